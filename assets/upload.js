// Files dropped anywhere on the page, or picked, are streamed to the server one at a time.
(() => {
  const lab = window.dash_clientside.facieslab;
  const LARGEST_BYTES = 2 ** 30;

  const send = (file, progress) =>
    new Promise((resolve, reject) => {
      const request = new XMLHttpRequest();
      request.open("PUT", `api/files?${new URLSearchParams({ name: file.name })}`);
      request.responseType = "json";
      request.upload.onprogress = (event) => progress(event.loaded);
      request.onload = () => (request.response?.reference ? resolve(request.response.reference) : reject(new Error(request.response?.problem ?? `${file.name}: the upload was refused.`)));
      request.onerror = () => reject(new Error(`${file.name}: it could not be sent. Drop files, not folders, and check that FaciesLab is running.`));
      request.send(file);
    });

  lab.upload = async (files, afresh = false) => {
    if (!files.length) return;
    const large = files.find((file) => file.size > LARGEST_BYTES);
    if (large) return lab.say(`${large.name}: a file may be 1 GB at most. Split it.`, "problem");
    const bar = Object.assign(document.createElement("progress"), { max: files.reduce((sum, file) => sum + file.size, 1), value: 0 });
    const label = lab.element("span", "");
    document.getElementById("messages").replaceChildren(lab.element("div", "message notice", [label, bar]));
    try {
      const references = [];
      let sent = 0;
      for (const file of files) {
        label.textContent = `Adding ${file.name}`;
        references.push(await send(file, (bytes) => (bar.value = sent + bytes)));
        sent += file.size;
      }
      label.textContent = "Reading…";
      bar.removeAttribute("value");
      lab.set("dropped", { data: { references, afresh, page: lab.state.page, time: Date.now() } });
    } catch (error) {
      lab.say(error.message, "problem");
    }
  };

  const picker = Object.assign(document.createElement("input"), { type: "file", multiple: true, hidden: true, id: "file-picker" });
  picker.onchange = () => (lab.upload([...picker.files], picker.dataset.afresh === "yes"), (picker.value = ""));
  document.body.append(picker);
  lab.pickFiles = ({ afresh = "no" } = {}) => {
    picker.dataset.afresh = afresh;
    picker.click();
  };

  /** A click on the Files tab, which the server acts on. */
  lab.filesClicked = ({ act }) => lab.set("files-click", { data: { ...JSON.parse(act), time: Date.now() } });

  const hasFiles = (event) => event.dataTransfer?.types.includes("Files");
  document.addEventListener("dragover", (event) => hasFiles(event) && (event.preventDefault(), document.body.classList.add("dropping")));
  document.addEventListener("dragleave", (event) => event.relatedTarget || document.body.classList.remove("dropping"));
  document.addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    document.body.classList.remove("dropping");
    lab.upload([...event.dataTransfer.files]);
  });

  /** A study that a server callback has saved and wants shown. */
  lab.studyArrived = async ({ page, ...opened }) => {
    await lab.save();
    lab.zooms.clear();
    lab.show(opened, { page });
  };
})();

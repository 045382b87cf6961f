// Files and folders dropped anywhere on the page, or picked, are streamed to the server one at a time.

import { followCount } from "../base/counting.js";
import { expose, setProps } from "../base/dash.js";
import { byId, element } from "../base/dom.js";
import { say } from "../base/messages.js";
import { passHeader, renewPass } from "../base/sign_in.js";
import { schema } from "../state/schema.js";
import { commit, redraw, state } from "../state/study.js";

const send = (file, progress) =>
  new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("PUT", `api/files?${new URLSearchParams({ name: file.name })}`);
    for (const [name, value] of Object.entries(passHeader())) request.setRequestHeader(name, value);
    request.responseType = "json";
    request.upload.onprogress = (event) => progress(event.loaded);
    request.onload = () =>
      request.response?.reference
        ? resolve(request.response.reference)
        : reject(new Error(request.response?.problem ?? `${file.name}: the upload was refused.`));
    request.onerror = () =>
      reject(new Error(`${file.name}: it could not be sent. Check that FaciesLab is running and its disk has room.`));
    request.send(file);
  });

/** Send files, each as {path, file}. One with no `file` is only listed. One that fails stops no other. */
async function upload(dropped, afresh = false) {
  if (document.documentElement.classList.contains("guest"))
    return say("A shared link opens that one study, and no files can be added to it. Ask its owner.", "problem");
  if (dropped.filter(({ file }) => file).length > schema.mostFiles)
    return say(`That is more than ${schema.mostFiles.toLocaleString("en")} files. Drop a smaller folder.`, "problem");
  const bar = Object.assign(document.createElement("progress"), {
    max: dropped.reduce((sum, { file }) => sum + (file?.size ?? 0), 1),
    value: 0,
  });
  const label = element("span", "");
  byId("messages").replaceChildren(element("div", "message notice", [label, bar]));
  await renewPass();
  const [files, problems] = [[], []];
  for (const { path, file } of dropped) {
    const sent = bar.value;
    label.textContent = `Adding ${path}`;
    try {
      if (file?.size > schema.largestFile)
        throw new Error(`${path}: a file may be ${schema.largestFile / 2 ** 30} GB at most. Split it.`);
      const progress = (bytes) => {
        bar.value = sent + bytes;
      };
      files.push({ path, reference: file ? await send(file, progress) : "" });
    } catch (error) {
      problems.push(error.message);
    }
  }
  if (!files.length) return say([...new Set(problems)].slice(0, 6).join("\n") || "That folder is empty.", "problem");
  label.textContent = "Reading…";
  bar.removeAttribute("value");
  followCount(
    () => label.isConnected,
    (words) => words && label.replaceChildren(words),
  );
  // Sending a file that is in use repairs its copy, if that was damaged.
  const study = JSON.stringify(state.study);
  if (files.some(({ reference }) => reference && study.includes(JSON.stringify(reference)))) redraw();
  setProps("dropped", { data: { files, problems, afresh, page: state.page, time: Date.now() } });
}

const loose = (files) => [...files].map((file) => ({ path: file.name, file }));

/** The files of a dropped entry. In a folder, only those of a type that can be used are read. */
async function filesOf(entry, inFolder = false) {
  const path = entry.fullPath.replace(/^\//, "");
  if (entry.isFile) {
    const wanted = !inFolder || schema.fromFolders.some((end) => path.toLowerCase().endsWith(end));
    return [{ path, file: wanted ? await new Promise((resolve) => entry.file(resolve, () => resolve(null))) : null }];
  }
  const [reader, found] = [entry.createReader(), []];
  if (inFolder && entry.name.startsWith(".")) return found;
  for (;;) {
    const batch = await new Promise((resolve) => reader.readEntries(resolve, () => resolve([])));
    if (!batch.length) return found.sort((one, other) => one.path.localeCompare(other.path));
    for (const inner of batch) found.push(...(await filesOf(inner, true)));
  }
}

const picker = Object.assign(document.createElement("input"), {
  type: "file",
  multiple: true,
  hidden: true,
  id: "file-picker",
});
picker.onchange = () => {
  if (picker.files.length) upload(loose(picker.files), picker.dataset.afresh === "yes");
  picker.value = "";
};
document.body.append(picker);
export function pickFiles({ afresh = "no" } = {}) {
  picker.dataset.afresh = afresh;
  picker.click();
}

/** A click on the Files tab. The server acts on any but a choice of file. */
export function filesClicked({ act }) {
  const asked = JSON.parse(act);
  if (asked.do === "select") commit({ file: [asked.path, asked.kind] });
  else setProps("files-click", { data: { ...asked, time: Date.now() } });
}

const hasFiles = (event) => event.dataTransfer?.types.includes("Files");
document.addEventListener("dragover", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});
document.addEventListener("dragleave", (event) => event.relatedTarget || document.body.classList.remove("dropping"));
document.addEventListener("drop", async (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  document.body.classList.remove("dropping");
  const { items, files } = event.dataTransfer;
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  const folders = entries.some((entry) => entry.isDirectory);
  upload(folders ? (await Promise.all(entries.map((entry) => filesOf(entry)))).flat() : loose(files));
});

expose({ pickFiles, filesClicked });

// Opens the study that the address names, saves each change, and keeps the address in step with the view.
(() => {
  const lab = window.dash_clientside.facieslab;
  const SAVE_AFTER_MS = 250;
  const RETRY_MS = 3000;
  let saved = null;
  let saving = false;
  let timer = null;

  const status = (words) => (document.getElementById("save-status").textContent = words);
  const unsaved = () => saved && !lab.same(saved.study, lab.state.study);

  /** Ask the server for JSON. A refusal throws its message, with `refused` set. */
  lab.ask = async (url, method = "GET", body = undefined, more = {}) => {
    const response = await fetch(url, { method, body: JSON.stringify(body), headers: { "Content-Type": "application/json" }, ...more });
    const answer = await response.json();
    if (answer.problem) throw Object.assign(new Error(answer.problem), { refused: true });
    return answer;
  };

  function writeAddress() {
    if (!saved) return;
    const { page, well } = lab.state;
    const query = new URLSearchParams({ study: saved.id, version: saved.version, page, well });
    const zoom = lab.zooms.get(well);
    if (zoom) query.set("depths", zoom.map((depth) => depth.toFixed(2)).join("_"));
    history.replaceState(null, "", `?${query}`);
  }

  /** Show a saved study: {id, version, study}. */
  lab.show = (opened, place = {}) => {
    saved = opened;
    lab.tell("opened");
    lab.commit({ study: opened.study, id: opened.id, ...place });
    status("saved");
    writeAddress();
  };

  lab.start = async () => {
    const query = new URLSearchParams(location.search);
    const depths = query.get("depths")?.split("_").map(Number);
    if (depths?.length === 2 && depths[0] < depths[1]) lab.zooms.set(query.get("well"), depths);
    let opened;
    try {
      opened = await lab.ask(`api/open?${query}`);
    } catch (error) {
      lab.show(await lab.ask("api/open"));
      return lab.say(error.message, "problem");
    }
    lab.show(opened, { page: query.get("page") ?? "interpret", well: query.get("well") });
    if (opened.notice) lab.say(opened.notice);
  };

  async function send() {
    const { study } = lab.state;
    const from = saved;
    try {
      const body = { version: from.version, study };
      const answer = await lab.ask(`api/studies/${from.id}`, "PUT", body, { keepalive: JSON.stringify(body).length < 30000 });
      if (saved !== from) return;
      saved = { ...answer, study };
      if (answer.id !== from.id) {
        saved.study = { ...study, title: answer.study.title };
        lab.commit({ id: answer.id, study: { ...lab.state.study, title: answer.study.title } });
        lab.say(`This study has a newer version, saved elsewhere. So that neither is lost, your work goes on as “${answer.study.title}”.`, "caution");
      }
      writeAddress();
      if (!unsaved()) status("saved");
    } catch (error) {
      status(error.refused ? "not saved" : "not saved: FaciesLab is not answering");
      if (error.refused && study === lab.state.study) lab.say(error.message, "problem");
      if (!error.refused) timer = setTimeout(lab.save, RETRY_MS);
    }
  }

  // One save at a time, so that each knows the version that it replaces.
  lab.save = async () => {
    clearTimeout(timer);
    while (saving) await saving;
    if (unsaved()) await (saving = send().finally(() => (saving = false)));
  };

  function saveSoon() {
    clearTimeout(timer);
    timer = setTimeout(() => (writeAddress(), lab.save()), SAVE_AFTER_MS);
  }

  lab.on("changed", ({ topic }) => {
    // Browsers ration changes of address, so a dragged slider or a spinning wheel must not make one for each step.
    if (topic === "layout") writeAddress();
    status(unsaved() ? "saving…" : "saved");
    saveSoon();
  });
  lab.on("zoomed", saveSoon);
})();

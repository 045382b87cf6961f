// Opens the study that the address names, saves each change, and keeps the address in step with the view.
(() => {
  const lab = window.dash_clientside.facieslab;
  const SAVE_AFTER_MS = 250;
  const LONGEST_PARTING_SAVE = 30000;
  const RETRY_MS = 3000;
  let saved = null;
  let saving = false;
  let failing = false;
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

  lab.writeAddress = writeAddress;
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
    lab.commit({ study: opened.study, id: opened.id, opened: lab.state.opened + 1, ...place });
    status("saved");
    writeAddress();
  };

  lab.start = async () => {
    const query = new URLSearchParams(location.search);
    const depths = query.get("depths")?.split("_").map(Number);
    if (depths?.length === 2 && depths[0] < depths[1]) lab.zooms.set(query.get("well"), depths);
    // A reload means the latest. Only a link or a bookmark asks for the version in the address.
    if (performance.getEntriesByType("navigation")[0]?.type === "reload") query.delete("version");
    let opened;
    try {
      opened = await lab.ask(`api/open?${query}`);
    } catch (error) {
      lab.show(await lab.ask("api/open"));
      return lab.say(error.message, "problem");
    }
    lab.show(opened, { page: query.get("page") ?? "interpret", well: query.get("well") });
    if (opened.notice) lab.say(opened.notice);
    if (opened.superseded) {
      query.delete("version");
      lab.say("This link shows an earlier version of the study. If you change it, your work goes on as a copy.", "caution");
      const latest = Object.assign(lab.element("a", "link", ["Open the latest"]), { href: `?${query}` });
      document.querySelector("#messages .message span").after(latest);
    }
  };

  async function send() {
    const { study } = lab.state;
    const from = saved;
    try {
      const body = { version: from.version, study };
      const answer = await lab.ask(`api/studies/${from.id}`, "PUT", body, { keepalive: JSON.stringify(study).length <= LONGEST_PARTING_SAVE });
      failing = false;
      if (saved !== from) return;
      saved = { ...answer, study };
      if (answer.id !== from.id) {
        saved.study = { ...study, title: answer.study.title };
        lab.becomeCopy(answer.id, answer.study.title);
        lab.say(`This study was changed or deleted elsewhere. So that nothing is lost, your work goes on as “${answer.study.title}”.`, "caution");
      }
      writeAddress();
      if (!unsaved()) status("saved");
    } catch (error) {
      failing = !error.refused;
      if (failing) {
        status("not saved: FaciesLab is not answering");
        timer = setTimeout(lab.save, RETRY_MS);
      } else if (saved === from && study === lab.state.study) {
        // A value that no study can hold would block every later save, so it is taken back.
        lab.revert(saved.study);
        lab.say(`${error.message} That change was taken back.`, "problem");
      }
    }
  }

  /** Save, and say whether all is saved. One goes at a time, so that each knows the version that it replaces. */
  lab.save = async () => {
    clearTimeout(timer);
    while (saving) await saving;
    if (unsaved()) await (saving = send().finally(() => (saving = false)));
    return !unsaved();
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
  document.addEventListener("visibilitychange", () => document.hidden && lab.save());
  addEventListener("beforeunload", (event) => {
    if (!unsaved()) return;
    // A save that starts now outlives the page, unless it is large or must wait its turn.
    if (failing || saving || JSON.stringify(lab.state.study).length > LONGEST_PARTING_SAVE) event.preventDefault();
    lab.save();
  });
})();

// The frame around the pages: navigation, messages, help in the status bar, and the buttons of tables.
(() => {
  const lab = window.dash_clientside.facieslab;
  const byId = (id) => document.getElementById(id);

  lab.say = (text, kind = "notice") => {
    const close = lab.element("button", "link", ["Dismiss"]);
    close.onclick = () => byId("messages").replaceChildren();
    const box = lab.element("div", `message ${kind}`, [lab.element("span", "", [text]), close]);
    byId("messages").replaceChildren(box);
    if (kind === "notice") setTimeout(() => box.remove(), 4000 + 50 * text.length);
  };
  lab.explain = ({ words }) => lab.say(words, "lasting");
  lab.messageArrived = ({ text, kind, revision }) => {
    if (revision === null || revision === lab.state.revision) lab.say(text, kind);
  };

  lab.download = (name, content) => {
    const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(content), download: name });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  };

  // The clipboard API is missing from pages that are shared over plain HTTP; this older way works on all.
  lab.copy = (text, done = "Copied.") => {
    const fill = (event) => (event.clipboardData.setData("text/plain", text), event.preventDefault());
    document.addEventListener("copy", fill, { once: true });
    lab.say(document.execCommand("copy") ? done : `The browser would not copy it. Here it is to select:\n${text}`);
  };

  // An element with one of these data attributes acts on a click, with no callback.
  const CLICKS = {
    page: (page) => lab.commit({ page }),
    set: (changes) => lab.edit(Object.entries(JSON.parse(changes)).map(([path, value]) => [path.split("."), value])),
    do: (name, data) => lab[name](data),
    copy: (text) => lab.copy(text),
    download: (text, data) => lab.download(data.name, new Blob(["\ufeff", text], { type: "text/csv" })),
  };
  document.addEventListener("click", ({ target }) => {
    for (const [name, act] of Object.entries(CLICKS)) {
      const data = target.closest?.(`[data-${name}]`)?.dataset;
      if (data) return act(data[name], data);
    }
  });

  for (const kind of ["mouseover", "focusin"]) {
    document.addEventListener(kind, ({ target }) => {
      if (byId("help")) byId("help").textContent = target.closest?.("[data-help]")?.dataset.help ?? "";
    });
  }

  document.addEventListener("keydown", (event) => {
    const key = event.key?.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || event.target.matches("input[type=text], textarea")) return;
    event.preventDefault();
    (key === "y" || event.shiftKey ? lab.redo : lab.undo)();
  });

  lab.on("opened", () => lab.set("studies-dialog", { opened: false }));
  lab.on("changed", ({ topic }) => {
    document.querySelector("#messages .problem")?.remove();
    if (topic === "layout") byId("status").textContent = "";
    for (const [name, possible] of Object.entries(lab.history())) byId(name).disabled = !possible;
    byId("study-title").textContent = lab.state.study.title;
    document.title = `${lab.state.study.title} · FaciesLab`;
  });
})();

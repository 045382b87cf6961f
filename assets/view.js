// The View menu: theme, presentation mode and links.
(() => {
  const lab = window.dash_clientside.facieslab;
  const root = document.documentElement;

  const showTheme = () => lab.set("theme", { forceColorScheme: localStorage.getItem("theme") ?? "light" });
  lab.on("opened", showTheme);
  lab.switchTheme = () => {
    localStorage.setItem("theme", localStorage.getItem("theme") === "dark" ? "light" : "dark");
    showTheme();
  };

  lab.present = () => {
    if (root.classList.toggle("presenting")) lab.say("← and → change the number of facies. Esc ends the presentation.");
    lab.plots.forEach(lab.render);
  };
  document.addEventListener("keydown", (event) => {
    if (!root.classList.contains("presenting") || event.target.matches("input, [role=slider]")) return;
    const k = lab.state.study.model.k + ({ ArrowLeft: -1, ArrowRight: 1 }[event.key] ?? 0);
    if (event.key === "Escape") lab.present();
    else if (k >= 2 && k <= lab.MOST_FACIES) lab.setValue("model.k", k);
  });

  lab.goToStop = ({ tour, stop, study }) => {
    document.querySelector("#tour p")?.classList.add("waiting");
    lab.set("tour-stop", { data: { tour, stop, study, time: Date.now() } });
  };
  lab.endTour = () => lab.set("tour", { children: null });

  lab.copyLink = async () => {
    if (!(await lab.save())) return lab.say("The latest change is not saved yet, so a link would not show it.", "problem");
    lab.writeAddress();
    const { link, shared } = await lab.ask(`api/link${location.search}`);
    const reach = shared ? "Anyone on your network who has it can open your studies." : "It works on this machine. For colleagues, start FaciesLab with --share.";
    lab.copy(link, `Copied the link. ${reach}`);
  };
})();

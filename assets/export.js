// The Export menu's buttons: send the tab's state, and save the file that comes back.
(() => {
  const lab = window.dash_clientside.facieslab;

  const fileName = (header) => {
    const encoded = header.match(/; filename\*=UTF-8''([^;"]+)$/);
    return encoded ? decodeURIComponent(encoded[1]) : header.match(/filename="?([^"]+)/)[1];
  };

  lab.exportFile = async ({ export: key }) => {
    const button = document.querySelector(`[data-export="${key}"]`);
    if (button.ariaBusy) return;
    const components = ["biplot-x", "biplot-y"].map((id, n) => Number(document.getElementById(id)?.value.slice(2)) || n + 1);
    const body = JSON.stringify({ state: lab.state, depths: lab.zooms.get(lab.state.well) ?? null, components });
    const working = lab.element("div", "message notice", [lab.element("span", "", ["Making the file…"]), document.createElement("progress")]);
    document.getElementById("messages").replaceChildren(working);
    button.ariaBusy = "true";
    try {
      const response = await fetch(`api/export/${key}`, { method: "POST", body, headers: { "Content-Type": "application/json" } });
      const header = response.headers.get("Content-Disposition");
      if (!response.ok) return lab.say("That export failed unexpectedly. The terminal that runs FaciesLab has the details.", "problem");
      if (!header) return lab.say((await response.json()).problem, "problem");
      lab.download(fileName(header), await response.blob());
      lab.say(`Downloaded ${fileName(header)}`);
    } catch {
      lab.say("The file did not arrive. Check that FaciesLab is still running.", "problem");
    } finally {
      button.ariaBusy = null;
    }
  };
})();

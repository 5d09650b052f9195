// The server renders every page. These scripts keep it fresh, draw its figures and open its dialogs.
import { drawCharts } from "./charts.js";
import { handleDialogs } from "./dialogs.js";
import { drawHeatMap } from "./heat.js";
import { keepLive } from "./live.js";
import { localizeTimes } from "./times.js";

function draw() {
  drawCharts();
  drawHeatMap();
}

localizeTimes(document);
draw();
document.addEventListener("console:theme", draw);

const refresh = keepLive(() => {
  htmx.process(document.body);
  draw();
});
handleDialogs(refresh);

document.addEventListener("keydown", (event) => {
  const search = document.getElementById("search");
  const busy = event.target.closest("input, select, textarea, dialog");
  if (search && event.key === "/" && !busy && !event.ctrlKey && !event.metaKey && !event.altKey) {
    event.preventDefault();
    search.focus();
  }
});

// A filter left empty stays out of the address, which people paste into tickets.
document.addEventListener("formdata", ({ target, formData }) => {
  if (target.method !== "get") return;
  for (const [name, value] of [...formData]) {
    if (value === "") formData.delete(name);
  }
});

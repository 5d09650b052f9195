// The heat map: one cell for each node, in name order. Lightness shows load and shapes show trouble, so that neither
// depends on telling hues apart. Marks do not shrink with the cells: one bad node in 10,000 still stands out.
//
// data-heat holds a line for each node: its state, its CPUs, the CPUs in use (empty if unknown) and its name.
import { colour, element, font, number, onNewWidth } from "./figures.js";

const MAX_HEIGHT = 440;
const MIN_CELL = 4;
const MAX_CELL = 44;
const TILE = { width: 124, height: 56 };
const MAX_TILES = 40;
const MIN_MARK = 11;
const HALO = 3.5;
const SHADES = 5;
const STATES = {
  o: { words: "" },
  f: { words: "has an open finding", mark: triangle },
  s: { words: "is silent", mark: cross },
  u: { words: "takes no jobs", mark: bar },
};
let map;

export function drawHeatMap() {
  const host = document.querySelector("[data-heat]");
  if (map?.host !== host) {
    map?.observer.disconnect();
    map = host && new HeatMap(host);
  }
  map?.update();
}

class HeatMap {
  constructor(host) {
    this.host = host;
    this.canvas = element("canvas", "");
    this.canvas.setAttribute("aria-hidden", "true");
    this.cursor = element("div", "cursor");
    this.readout = element("p", "readout");
    host.replaceChildren(this.canvas, this.cursor, this.readout);
    this.observer = onNewWidth(host, () => this.draw());

    this.canvas.addEventListener("pointermove", (event) => {
      if (event.pointerType !== "touch") this.select(this.nodeAt(event));
    });
    this.canvas.addEventListener("pointerleave", (event) => {
      if (event.pointerType !== "touch" && document.activeElement !== host) this.select(undefined);
    });
    // A finger is wider than a cell, so the first tap only shows which node it hit.
    this.canvas.addEventListener("pointerdown", (event) => (this.armed = this.nodeAt(event)?.name === this.chosen));
    this.canvas.addEventListener("click", (event) => {
      this.select(this.nodeAt(event));
      if (this.armed) this.open();
    });
    host.addEventListener("focus", () => {
      this.readout.setAttribute("aria-live", "polite");
      this.select(this.selected() ?? this.nodes[0]);
    });
    host.addEventListener("blur", () => {
      this.readout.removeAttribute("aria-live");
      this.select(undefined);
    });
    host.addEventListener("keydown", (event) => this.press(event));
  }

  update() {
    const lines = this.host.dataset.heat.split("\n");
    this.nodes = lines.map((line, index) => {
      const [state, cpus, used, name] = line.split("\t");
      const load = used === "" ? null : Number(used) / Math.max(1, Number(cpus));
      return { index, name, state, cpus: Number(cpus), used: used === "" ? null : Number(used), load };
    });
    this.draw();
  }

  draw() {
    const width = this.host.clientWidth;
    const grid = (this.grid = layOut(this.nodes.length, width));
    const height = Math.ceil(this.nodes.length / grid.columns) * grid.height + 2 * grid.top;
    this.canvas.width = Math.round(width * devicePixelRatio);
    this.canvas.height = Math.round(height * devicePixelRatio);
    this.canvas.style.width = `${width}px`;
    this.canvas.style.height = `${height}px`;
    const pen = this.canvas.getContext("2d");
    pen.scale(devicePixelRatio, devicePixelRatio);
    const names = ["surface", "text", "muted", "bad", "heat-ink-low", "heat-ink-high"];
    const paints = Object.fromEntries(names.map((name) => [name, colour(name)]));
    const shades = Array.from({ length: SHADES }, (_, shade) => colour(`heat-${shade}`));

    for (const node of this.nodes) drawCell(pen, node, this.box(node), grid, shades, paints);
    // Marks overlap where cells are small, so the gravest go on top. A halo sets each kind off from any shade.
    for (const state of ["u", "s", "f"]) {
      const marked = this.nodes.filter((node) => node.state === state);
      for (const node of marked) drawMark(pen, node, this.box(node), grid, paints.surface, HALO);
      for (const node of marked) drawMark(pen, node, this.box(node), grid, state === "f" ? paints.bad : paints.text, 0);
    }
    if (grid.left > MIN_MARK) this.drawRowNames(pen, paints);
    this.select(this.selected());
  }

  drawRowNames(pen, paints) {
    const { columns, height, left } = this.grid;
    Object.assign(pen, { font: font(11), fillStyle: paints.muted, textAlign: "right", textBaseline: "middle" });
    for (let index = 0; index < this.nodes.length; index += columns * Math.ceil(24 / height)) {
      const box = this.box(this.nodes[index]);
      pen.fillText(fit(pen, this.nodes[index].name, left - 10), left - 10, box.y + box.height / 2);
    }
  }

  box({ index }) {
    const { columns, width, height, gap, left, top } = this.grid;
    const x = left + (index % columns) * width;
    return { x, y: top + Math.floor(index / columns) * height, width: width - gap, height: height - gap };
  }

  nodeAt({ offsetX, offsetY }) {
    const { columns, width, height, left, top } = this.grid;
    const column = Math.floor((offsetX - left) / width);
    if (column < 0 || column >= columns) return undefined;
    return this.nodes[Math.floor((offsetY - top) / height) * columns + column];
  }

  /** By name, since nodes come and go between refreshes. */
  selected() {
    return this.chosen === undefined ? undefined : this.nodes.find((node) => node.name === this.chosen);
  }

  select(node) {
    this.chosen = node?.name;
    this.cursor.hidden = !node;
    const words = node ? describe(node) : this.host.dataset.hint;
    if (this.readout.textContent !== words) this.readout.textContent = words;
    this.readout.classList.toggle("muted", !node);
    if (!node) return;
    const { x, y, width, height } = this.box(node);
    Object.assign(this.cursor.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
  }

  open() {
    if (this.chosen !== undefined) location.assign(`/nodes/${encodeURIComponent(this.chosen)}`);
  }

  press(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const at = this.selected()?.index ?? 0;
    const { columns } = this.grid;
    const marked = this.nodes.filter((node) => STATES[node.state].mark);
    const moves = {
      ArrowLeft: at - 1,
      ArrowRight: at + 1,
      ArrowUp: at - columns,
      ArrowDown: at + columns,
      Home: 0,
      End: this.nodes.length - 1,
      n: (marked.find((node) => node.index > at) ?? marked[0])?.index,
      p: (marked.findLast((node) => node.index < at) ?? marked.at(-1))?.index,
    };
    if (event.key === "Enter") this.open();
    else if (event.key in moves) this.select(this.nodes[moves[event.key]] ?? this.nodes[at]);
    else return;
    event.preventDefault();
  }
}

/** Named tiles for a few nodes. Otherwise the largest squares that fit, in rows of a round number. */
function layOut(count, width) {
  const tiles = Math.max(1, Math.floor(width / TILE.width));
  if (count <= MAX_TILES && Math.ceil(count / tiles) * TILE.height <= MAX_HEIGHT) {
    const tileWidth = Math.floor(width / tiles);
    return { columns: tiles, width: tileWidth, height: TILE.height, gap: 6, left: 0, top: 0, tiles: true };
  }
  const top = Math.ceil(MIN_MARK / 2);
  const left = width > 600 ? 84 : top;
  for (let cell = MAX_CELL; ; cell--) {
    const most = Math.max(1, Math.floor((width - left - top) / cell));
    const round = most > 100 ? 10 : most > 20 ? 5 : 1;
    const columns = most - (most % round);
    if (cell === MIN_CELL || Math.ceil(count / columns) * cell <= Math.min(MAX_HEIGHT, 150 + count / 8)) {
      return { columns, width: cell, height: cell, gap: cell > 20 ? 3 : cell > 11 ? 2 : 1, left, top };
    }
  }
}

function drawCell(pen, node, { x, y, width, height }, grid, shades, paints) {
  const shade = Math.min(SHADES - 1, Math.floor(node.load * SHADES));
  const radius = width > 10 ? Math.min(5, width / 7) : 0;
  pen.beginPath();
  if (node.load === null) {
    // Hollow, so that unknown never looks like idle.
    pen.roundRect(x + 0.5, y + 0.5, width - 1, height - 1, radius);
    Object.assign(pen, { strokeStyle: paints.muted, lineWidth: 1 });
    pen.stroke();
  } else {
    pen.roundRect(x, y, width, height, radius);
    pen.fillStyle = shades[shade];
    pen.fill();
  }
  if (!grid.tiles) return;
  const ink = node.load === null ? "text" : shade < 3 ? "heat-ink-low" : "heat-ink-high";
  Object.assign(pen, { fillStyle: paints[ink], font: font(13, 600) });
  pen.fillText(fit(pen, node.name, width - 18), x + 10, y + 21);
  pen.font = font(12);
  pen.fillText(node.load === null ? "unknown" : `${Math.round(node.load * 100)}% used`, x + 10, y + 39);
}

function drawMark(pen, node, { x, y, width, height }, grid, paint, halo) {
  const size = grid.tiles ? 13 : Math.max(MIN_MARK - 2, Math.min(width * 0.62, 18));
  const centre = grid.tiles ? [x + width - 15, y + height - 15] : [x + width / 2, y + height / 2];
  pen.save();
  pen.translate(...centre);
  Object.assign(pen, { lineJoin: "round", lineCap: "round", strokeStyle: paint, fillStyle: paint });
  pen.beginPath();
  pen.lineWidth = STATES[node.state].mark(pen, size / 2) + halo;
  pen.fill();
  pen.stroke();
  pen.restore();
}

// Each shape traces its path, and returns the width of its line.

function triangle(pen, r) {
  pen.moveTo(0, -r);
  pen.lineTo(r, r * 0.8);
  pen.lineTo(-r, r * 0.8);
  pen.closePath();
  return 1;
}

function cross(pen, r) {
  for (const side of [-0.7, 0.7]) {
    pen.moveTo(side * r, -0.7 * r);
    pen.lineTo(-side * r, 0.7 * r);
  }
  return 2;
}

function bar(pen, r) {
  pen.moveTo(-0.7 * r, 0);
  pen.lineTo(0.7 * r, 0);
  return 2.5;
}

function describe({ name, state, cpus, used }) {
  const load = used === null ? `use of ${number(cpus)} CPUs unknown` : `${number(used)} of ${number(cpus)} CPUs used`;
  return `${name} ${STATES[state].words}`.trim() + `: ${load}`;
}

/** Cuts the front, since nodes differ at the end of their names. */
function fit(pen, name, width) {
  let text = name;
  for (let cut = 1; pen.measureText(text).width > width && cut < name.length; cut++) text = `…${name.slice(cut)}`;
  return text;
}

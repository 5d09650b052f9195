// Draws each [data-chart]: {times: [epoch seconds], lines: [{label, style, values}]}. A null is a gap, never a zero.
import { colour, element, font, number, onNewWidth } from "./figures.js";
import { format, moment } from "./times.js";

const DAY_SECONDS = 86400;
// Lines differ by their dashes as well as by their colours.
const STYLES = {
  actual: { width: 2, filled: true },
  limit: { width: 1.5, dash: [7, 4], stepped: true },
  pressure: { width: 2, dash: [2, 3] },
};
const charts = new Map();

export function drawCharts() {
  for (const [host, chart] of charts) {
    if (!host.isConnected) {
      chart.destroy();
      charts.delete(host);
    }
  }
  for (const host of document.querySelectorAll("[data-chart]")) {
    if (!charts.has(host)) charts.set(host, new Chart(host));
    charts.get(host).update();
  }
}

class Chart {
  constructor(host) {
    this.host = host;
    this.observer = onNewWidth(host, () => this.plot.setSize(this.size()));
    host.addEventListener("keydown", (event) => this.step(event));
    host.addEventListener("blur", () => {
      this.legend.removeAttribute("aria-live");
      this.plot.setCursor({ left: -10, top: -10 });
    });
  }

  update() {
    const { times, lines } = JSON.parse(this.host.dataset.chart);
    const data = [times, ...lines.map((line) => line.values)];
    const look = [document.documentElement.dataset.theme, ...lines.map((line) => line.label)].join();
    if (look === this.look) {
      this.plot.setData(data);
    } else {
      this.look = look;
      this.build(lines, data);
    }
    this.showValues(this.plot);
  }

  build(lines, data) {
    this.plot?.destroy();
    this.legend = element("div", "legend");
    this.values = lines.map((line) => {
      const item = this.legend.appendChild(element("span", `line ${line.style}`, `${line.label} `));
      return item.appendChild(element("b", ""));
    });
    this.when = this.legend.appendChild(element("span", "when"));
    const axis = { stroke: colour("muted"), font: font(11), ticks: { show: false } };
    const options = {
      ...this.size(),
      padding: [8, 20, 0, 0],
      legend: { show: false },
      cursor: { y: false, drag: { x: false, y: false } },
      scales: {
        x: { range: (plot, first, last) => [Math.min(first, last - 60), last] },
        y: { range: (plot, least, most) => [0, Math.max(most ?? 0, 1) * 1.12] },
      },
      axes: [
        { ...axis, size: 26, space: 90, grid: { show: false }, values: timeLabels },
        { ...axis, size: valueAxisWidth, space: 28, grid: { stroke: colour("line"), width: 1 }, values: valueLabels },
      ],
      series: [{}, ...lines.map(series)],
      hooks: { setCursor: [(plot) => this.showValues(plot)] },
    };
    this.host.replaceChildren(this.legend);
    this.plot = new uPlot(options, data, this.host);
  }

  size() {
    return { width: this.host.clientWidth, height: this.host.classList.contains("small") ? 130 : 210 };
  }

  /** The figures under the cursor, or else the latest. */
  showValues(plot) {
    const index = plot.cursor.idx ?? plot.data[0].length - 1;
    this.values.forEach((value, line) => (value.textContent = number(plot.data[line + 1][index])));
    this.when.textContent = moment(new Date(plot.data[0][index] * 1000));
  }

  step(event) {
    const times = this.plot.data[0];
    const last = times.length - 1;
    const now = this.plot.cursor.idx ?? last;
    const to = { ArrowLeft: now - 1, ArrowRight: now + 1, Home: 0, End: last }[event.key];
    if (to === undefined || event.altKey) return;
    event.preventDefault();
    this.legend.setAttribute("aria-live", "polite");
    this.plot.setCursor({ left: this.plot.valToPos(times[Math.max(0, Math.min(last, to))], "x"), top: 0 });
  }

  destroy() {
    this.observer.disconnect();
    this.plot.destroy();
  }
}

function series({ label, style }) {
  const { width, dash, filled, stepped } = STYLES[style];
  const stroke = colour(`chart-${style}`);
  return {
    label,
    stroke,
    width,
    dash: dash?.map((length) => length * devicePixelRatio),
    fill: filled ? `${stroke}26` : undefined,
    paths: stepped ? uPlot.paths.stepped({ align: 1 }) : undefined,
    points: { show: false, size: 6, fill: stroke, filter: lonePoints },
  };
}

/** A value between two gaps makes no line, so it gets a dot. */
function lonePoints(plot, line) {
  const values = plot.data[line];
  const lone = [...values.keys()].filter((i) => values[i] != null && values[i - 1] == null && values[i + 1] == null);
  return lone.length > 0 ? lone : null;
}

function timeLabels(plot, ticks, axis, space, stepSeconds) {
  const severalDays = plot.scales.x.max - plot.scales.x.min > DAY_SECONDS;
  return ticks.map((tick) => {
    const date = new Date(tick * 1000);
    const midnight = date.getHours() === 0 && date.getMinutes() === 0;
    if (stepSeconds >= DAY_SECONDS || (severalDays && midnight)) return format(date, "day");
    return format(date, stepSeconds < 60 ? "second" : "minute");
  });
}

function valueLabels(plot, ticks) {
  return ticks.map(number);
}

function valueAxisWidth(plot, labels) {
  return 14 + 7 * Math.max(2, ...(labels ?? []).map((label) => label.length));
}

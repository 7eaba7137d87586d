// The time of each recent tick, stacked by phase, against the budget.

import { chart, count, duration, key, list, make, recent, shape, shown, write } from "./panel.js";

const TICKS = 120;
const HEADROOM = 1.2;

/** @param {number[]} values */
function median(values) {
  return [...values].sort((a, b) => a - b)[values.length >> 1] ?? 0;
}

/** @param {number[]} values */
function sum(values) {
  return values.reduce((a, b) => a + b, 0);
}

/**
 * @param {HTMLElement} element
 * @param {import("./panel.js").Context} context
 * @returns {import("./panel.js").Panel}
 */
export function mount(element, context) {
  const zoom = make("input", "budget-zoom");
  zoom.type = "checkbox";
  const middle = make("b", "budget-median");
  const worst = make("b", "budget-worst");
  const over = make("b", "budget-over");
  const drawing = chart("Time of each recent tick, by phase");
  const label = make("span");
  const line = make("div", "budget-line", label);
  const legend = make("div", "p-legend");
  const figures = make("div", "p-figures",
    make("span", "", "median", middle), make("span", "", "worst", worst), make("span", "", "over budget", over));
  const body = make("div", "", figures, make("div", "p-chart budget-chart", drawing, line), legend);
  const empty = make("p", "p-note", "No tick has run yet.");
  body.hidden = true;
  element.append(make("div", "p-head", make("h2", "", "Tick time"), make("label", "", zoom, "Zoom in")), empty, body);

  /** @typedef {{name: string, index: number, outline: string, median: number}} Phase */
  const stack = list(drawing, (/** @type {Phase} */ p) => p.name,
    (p) => shape("path", { class: `phase-${p.index}` }),
    (path, p) => path.setAttribute("d", p.outline));
  const keys = list(legend, (/** @type {Phase} */ p) => p.name,
    (p) => make("span", "", key(`phase-${p.index}`, p.name), make("span", "p-number")),
    (entry, p) => write(entry.children[1], duration(p.median)));

  /** @type {import("./panel.js").Timeline | null} */
  let record = null;

  function draw() {
    if (!record) return;
    const { budget, phases, ticks } = record;
    body.hidden = ticks.length === 0;
    empty.hidden = !body.hidden;
    const totals = ticks.map((t) => sum(t.took));
    const most = Math.max(0, ...totals);
    const late = totals.filter((t) => t > budget).length;
    write(middle, duration(median(totals)));
    write(worst, duration(most));
    write(over, `${late} of ${count(ticks.length, "tick")}`);
    worst.classList.toggle("p-bad", late > 0);
    over.classList.toggle("p-bad", late > 0);

    // One very slow tick is cut off, so that it does not flatten the rest.
    const usual = median(totals);
    const top = HEADROOM * (zoom.checked ? Math.min(most, 3 * usual) || 1 : Math.max(budget, Math.min(most, 2 * Math.max(budget, usual))));
    const above = budget * HEADROOM > top * 1.001;
    line.style.bottom = `${100 * (above ? 1 / HEADROOM : budget / top)}%`;
    line.classList.toggle("above", above);
    write(label, above ? `${duration(top / HEADROOM)}; the budget is ${duration(budget)}` : `budget ${duration(budget)}`);

    const step = 100 / TICKS;
    const layers = phases.map((name, index) => ({
      name,
      index,
      median: median(ticks.map((t) => t.took[index])),
      outline: ticks.map((t, i) => {
        const floor = 100 - (100 * sum(t.took.slice(0, index))) / top;
        return `M${100 - (ticks.length - i) * step} ${floor}h${step}v${(-100 * t.took[index]) / top}h${-step}z`;
      }).join(""),
    }));
    stack(layers);
    keys(layers);
  }

  zoom.addEventListener("change", draw);
  return {
    async refresh() {
      if (!shown(element)) return;
      record = await recent(context, TICKS);
      draw();
    },
  };
}

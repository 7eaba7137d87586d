// The recent history of one chosen number, with a line for each side.

import { chart, list, make, shape, write } from "./panel.js";

/** @typedef {{name: string, ticks: number[], values: number[]}} Series */

/** @param {number} value */
function short(value) {
  return String(Number.isSafeInteger(value) ? value : Math.abs(value) > 1e15 ? value.toPrecision(6) : Number(value.toPrecision(6)));
}

export function historyPlot() {
  const choice = make("select", "plot-choice");
  choice.setAttribute("aria-label", "Value to plot");
  const drawing = chart("History of the chosen value");
  const lines = [0, 1].map((side) => shape("path", { class: `plot-line side-${side}` }));
  drawing.append(...lines);
  const [high, low, span] = ["plot-high", "plot-low", "plot-span"].map((name) => make("span", name));
  const element = make("div", "plot", make("div", "p-head", make("h3", "", "History"), choice), make("div", "p-chart", drawing, high, low, span));
  const options = list(choice, (/** @type {string} */ name) => name, (name) => new Option(name, name), () => {});

  /** @type {Series[][]} */
  let sides = [];
  // Outlives the selection, so that the same value can be looked at on one entity after another.
  let wanted = "";

  function draw() {
    const chosen = sides.map((all) => all.find((s) => s.name === choice.value));
    const values = chosen.flatMap((s) => s?.values ?? []);
    const ticks = chosen.flatMap((s) => s?.ticks ?? []);
    if (element.hidden) return;
    const least = Math.min(...values), most = Math.max(...values);
    const first = Math.min(...ticks), last = Math.max(...ticks);
    const x = (/** @type {number} */ t) => (100 * (t - first)) / (last - first);
    const y = (/** @type {number} */ v) => (most > least ? 78 - (56 * (v - least)) / (most - least) : 50);
    lines.forEach((line, side) => {
      const s = chosen[side];
      line.setAttribute("d", s?.ticks.length ? `M${s.ticks.map((t, i) => `${x(t)} ${y(s.values[i])}`).join("L")}` : "");
    });
    write(high, short(most));
    write(low, most > least ? short(least) : "");
    write(span, `ticks ${first}–${last}`);
  }

  choice.addEventListener("change", () => {
    wanted = choice.value;
    draw();
  });
  element.hidden = true;
  return {
    element,
    /** @param {Series[][]} series @param {boolean} fresh whether they are of another entity than the last */
    show(series, fresh) {
      sides = series;
      const all = series.flat().filter((s) => s.values.length > 1);
      const first = fresh || element.hidden;
      element.hidden = all.length === 0;
      options(all.map((s) => s.name));
      const best = all.find((s) => s.name === wanted) ?? all.find((s) => s.values.some((v) => v !== s.values[0]));
      if (first && best) choice.value = best.name;
      draw();
    },
  };
}

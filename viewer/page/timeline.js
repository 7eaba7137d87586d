// A lane of windows for each system, over the recent ticks.

import { count, duration, key, list, make, now, shown, write } from "./panel.js";
import { requestList } from "./requests.js";

/** @typedef {import("./panel.js").Span} Span @typedef {import("./panel.js").System} System */

const SPANS = [30, 60, 120, 240, 480];
// The share of the axis that lies past the playhead, where open windows end.
const FUTURE = 0.15;
// The furthest past its first tick that one call may ask for.
const REACH = 1023;

/** @param {string} system @param {Span} w @param {number} period */
function describe(system, w, period) {
  return [
    `${system}: ${w.fate}${w.issued ? ` at tick ${w.issued}` : ""}`,
    `view ${w.view}, trigger ${w.trigger}, expiry ${w.due}`,
    w.think === null ? (w.fate === "open" ? "still thinking" : "") : `thought for ${duration(w.think)} (${(w.think / period).toFixed(2)} ticks)`,
    w.stalled > 0 ? `stalled the game for ${duration(w.stalled)}` : "",
    w.fate === "open" ? "" : count(w.requests, "request") + (w.skipped ? `, ${w.skipped} skipped` : ""),
  ].filter(Boolean).join("\n");
}

/** Makes one window of the jobs that share a view, as the list of requests does. @param {Span[]} windows */
function byView(windows) {
  /** @type {Map<number, Span>} */
  const merged = new Map();
  for (const w of windows) {
    const other = merged.get(w.view);
    merged.set(w.view, !other ? w : {
      ...(w.due > other.due || w.fate === "open" ? w : other),
      think: w.think === null || other.think === null ? null : Math.max(w.think, other.think),
      stalled: Math.max(w.stalled, other.stalled),
      requests: w.requests + other.requests,
      skipped: w.skipped + other.skipped,
    });
  }
  return [...merged.values()];
}

/**
 * @param {HTMLElement} element
 * @param {import("./panel.js").Context} context
 * @returns {import("./panel.js").Panel}
 */
export function mount(element, context) {
  const span = make("select", "timeline-span", ...SPANS.map((n) => new Option(`${n} ticks`, String(n))));
  span.value = element.ownerDocument.body.clientWidth <= 760 ? "60" : "120";
  span.setAttribute("aria-label", "Ticks on the axis");
  const holding = make("span", "p-tag timeline-held", "held");
  holding.hidden = true;
  const marks = make("div", "timeline-marks");
  const playhead = make("div", "timeline-playhead", make("span"));
  const lanes = make("div", "timeline-lanes");
  const empty = make("p", "p-note");
  const tip = make("div", "timeline-tip");
  tip.setAttribute("role", "tooltip");
  tip.hidden = true;
  const requests = requestList(context, () => {
    lanes.querySelector(".chosen")?.classList.remove("chosen");
    chosen = null;
  });
  const legend = make("div", "p-legend", key("key-view", "view"), key("key-trigger", "trigger"), key("key-think", "think time"),
    key("key-expiry", "expiry"), key("key-stall", "stall"), key("key-drop", "drop"));
  element.append(make("div", "timeline",
    make("div", "timeline-main",
      make("div", "p-head", make("h2", "", "Windows"), legend, holding, span),
      make("div", "timeline-plot", make("div", "timeline-axis", marks, playhead), lanes), empty),
    requests.element), tip);

  let from = 0, ticks = 1, tick = 0, period = 1, pointing = false;
  /** @type {{system: string, view: number, side: number, fate: string} | null} */
  let chosen = null;
  /** @type {WeakMap<Element, (system: System) => void>} */
  const laneUpdates = new WeakMap();
  const place = (/** @type {number} */ t) => `${(100 * (t - from)) / ticks}%`;
  // The axis stands still under the pointer or the keyboard's focus: a moving window cannot be clicked.
  const held = () => !context.status.paused && (pointing || lanes.querySelector(":focus-visible") !== null);

  /** @param {HTMLElement} box */
  function showTip(box) {
    write(tip, box.getAttribute("aria-label") ?? "");
    tip.hidden = false;
    const { left, top } = box.getBoundingClientRect();
    tip.style.left = `${Math.max(4, Math.min(left, innerWidth - tip.offsetWidth - 4))}px`;
    tip.style.top = `${Math.max(4, top - tip.offsetHeight - 6)}px`;
  }

  /** @param {string} system @param {number} view */
  function createWindow(system, view) {
    const box = make("button", "", make("i", "window-view"), make("i", "window-think"));
    box.type = "button";
    box.tabIndex = -1;
    box.dataset.view = String(view);
    for (const event of ["pointerenter", "focus"]) box.addEventListener(event, () => showTip(box));
    for (const event of ["pointerleave", "blur"]) box.addEventListener(event, () => (tip.hidden = true));
    box.addEventListener("click", () => {
      lanes.querySelector(".chosen")?.classList.remove("chosen");
      box.classList.add("chosen");
      tip.hidden = true;
      chosen = { system, view, side: context.side, fate: box.dataset.fate ?? "" };
      requests.open({ system, view, side: context.side });
    });
    return box;
  }

  /** @param {HTMLElement} box @param {string} system @param {Span} w */
  function updateWindow(box, system, w) {
    const width = Math.max(1, w.due - w.trigger);
    const thought = w.think === null ? (w.fate === "open" ? tick - w.trigger : 0) : w.think / period;
    const [view, think] = box.querySelectorAll("i");
    box.className = "window";
    box.classList.toggle("stalled", w.stalled > 0);
    box.classList.toggle("thinking", w.think === null);
    box.classList.toggle("chosen", chosen?.system === system && chosen.view === w.view);
    box.dataset.fate = w.fate;
    box.setAttribute("aria-label", describe(system, w, period));
    box.style.left = place(w.trigger);
    box.style.width = place(from + width);
    view.style.width = `${(100 * (w.trigger - w.view)) / width}%`;
    think.style.width = `${Math.min(100, (100 * thought) / width)}%`;
  }

  /** @param {System} system */
  function createLane({ name }) {
    const facts = make("small");
    const label = make("div", "lane-label", make("span", "lane-name", name), facts);
    const track = make("div", "lane-track");
    const lane = make("div", "lane", label, track);
    const windows = list(track, (/** @type {Span} */ w) => w.view, (w) => createWindow(name, w.view), (box, w) => updateWindow(box, name, w));
    laneUpdates.set(lane, (system) => {
      label.title = `${name}: width ${system.width}, lag ${system.lag}, ${system.mode}, ${count(system.stalls, "stall")}`;
      write(facts, system.stalls ? count(system.stalls, "stall") : `width ${system.width}, lag ${system.lag}`);
      facts.classList.toggle("p-warn", system.stalls > 0);
      windows(byView(system.windows).filter((w) => w.due > from && w.trigger < from + ticks));
      // Each lane is one stop for Tab, and the arrows go on from there.
      for (const box of track.querySelectorAll("button")) box.tabIndex = box.nextElementSibling ? -1 : 0;
    });
    return lane;
  }

  const drawLanes = list(lanes, (/** @type {System} */ s) => s.name, createLane, (lane, s) => laneUpdates.get(lane)?.(s));
  const drawMarks = list(marks, (/** @type {number} */ t) => t, (t) => make("span", "", String(t)), (mark, t) => {
    mark.style.left = place(t);
    mark.classList.toggle("covered", Math.abs(t - tick) < (48 * ticks) / Math.max(1, marks.clientWidth));
  });

  lanes.addEventListener("pointerenter", () => (pointing = true));
  lanes.addEventListener("pointerleave", () => (pointing = false));
  lanes.addEventListener("keydown", (event) => {
    const box = /** @type {HTMLElement} */ (event.target);
    const lane = box.closest(".lane");
    /** @type {Record<string, Element | null | undefined>} */
    const moves = {
      ArrowLeft: box.previousElementSibling,
      ArrowRight: box.nextElementSibling,
      ArrowUp: lane?.previousElementSibling?.querySelector(".window:last-child"),
      ArrowDown: lane?.nextElementSibling?.querySelector(".window:last-child"),
    };
    const target = moves[event.key];
    if (target instanceof HTMLElement) target.focus();
    if (event.key === "Escape") requests.close();
    if (event.key in moves) event.preventDefault();
    // The page's own shortcuts use these keys too.
    if (event.key in moves || event.key === " " || event.key === "Escape") event.stopPropagation();
  });

  // A window that was open when chosen gets its requests later, even while the axis is held.
  async function follow() {
    if (chosen && chosen.side !== context.side) requests.close();
    const waiting = chosen;
    if (waiting?.fate !== "open") return;
    const { system, view, side } = waiting;
    /** @type {import("./panel.js").Timeline} */
    const record = await context.call("timeline", { side, from: view, to: view + REACH });
    const fate = byView(record.systems.find((s) => s.name === system)?.windows ?? []).find((w) => w.view === view)?.fate;
    if (chosen !== waiting || fate === "open") return;
    waiting.fate = fate ?? "";
    await requests.open({ system, view, side });
  }

  return {
    async refresh() {
      if (!shown(element)) return;
      await follow();
      holding.hidden = !held();
      if (held()) return;
      const length = Number(span.value);
      const startFor = (/** @type {number} */ t) => Math.max(0, t - Math.round(length * (1 - FUTURE)));
      const at = now(context);
      /** @type {import("./panel.js").Timeline} */
      const record = await context.call("timeline", { side: context.side, from: startFor(at), to: startFor(at) + REACH });
      if (held()) return;
      // A running game has gone on since the status was read.
      tick = Math.max(at, record.ticks.at(-1)?.tick ?? 0);
      [from, ticks, period] = [startFor(tick), length, 1e6 / context.status.rate];
      drawLanes(record.systems);
      write(empty, record.systems.length ? "" : "This game has no outside systems.");
      playhead.style.left = place(tick);
      write(playhead.children[0], String(tick));
      const step = ticks / (marks.clientWidth < 500 ? 3 : 6);
      const first = Math.ceil(from / step) * step;
      drawMarks(Array.from({ length: Math.ceil((from + ticks - first) / step) }, (_, i) => first + i * step));
    },
  };
}

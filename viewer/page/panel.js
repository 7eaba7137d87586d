// What the panels share: making elements, and changing them in place so that focus, scrolling and clicks survive.

/**
 * @typedef {object} Twin
 * @property {number} delayMs
 * @property {number} maxDelayMs
 * @property {number} tick
 * @property {string} hash
 * @property {string} twinHash
 * @property {number} agreed
 * @property {number | null} firstDifference
 * @property {string} [note]
 *
 * @typedef {object} Context The part of the page's context that the panels use.
 * @property {(name: string, body: object) => Promise<any>} call
 * @property {{rate: number, tick: number, hash: string, paused: boolean, can: {delay: boolean}, twin: Twin | null,
 *   sides: {name: string, tick: number}[]}} status
 * @property {number} side
 * @property {string | null} selected
 * @property {(id: string) => void} select
 *
 * @typedef {{refresh(): Promise<void>}} Panel
 *
 * @typedef {object} Span One window of a system.
 * @property {number} view
 * @property {number} trigger
 * @property {number} due
 * @property {number | null} think
 * @property {number} stalled
 * @property {string} fate
 * @property {number} issued
 * @property {number} requests
 * @property {number} skipped
 *
 * @typedef {{name: string, width: number, lag: number, mode: string, stalls: number, windows: Span[]}} System
 * @typedef {{tick: number, took: number[], stalled: number}} Tick
 * @typedef {{budget: number, phases: string[], ticks: Tick[], systems: System[]}} Timeline
 */

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function make(tag, className = "", ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/** @param {string} tag @param {Record<string, string>} attributes */
export function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** A drawing of 100 by 100 units that stretches to its box. @param {string} label */
export function chart(label) {
  return shape("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": label });
}

/** Leaves equal text alone, which keeps the user's selection of it. @param {Element} element @param {string} text */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Returns a function that makes parent's children match a list. An item whose key was there before keeps its element.
 * @template T
 * @template {Element} E
 * @param {Element} parent
 * @param {(item: T) => string | number} keyOf
 * @param {(item: T) => E} create
 * @param {(element: E, item: T) => void} update
 * @returns {(items: T[]) => void}
 */
export function list(parent, keyOf, create, update) {
  /** @type {Map<string | number, E>} */
  const elements = new Map();
  return (items) => {
    const wanted = new Map(items.map((item) => [keyOf(item), item]));
    for (const [key, element] of elements) {
      if (wanted.has(key)) continue;
      element.remove();
      elements.delete(key);
    }
    let next = parent.firstElementChild;
    for (const [key, item] of wanted) {
      const element = elements.get(key) ?? create(item);
      elements.set(key, element);
      update(element, item);
      if (element === next) next = element.nextElementSibling;
      else parent.insertBefore(element, next);
    }
  };
}

/** @param {number} microseconds */
export function duration(microseconds) {
  if (microseconds < 999.5) return `${Number(microseconds.toPrecision(microseconds < 10 ? 2 : 3))} µs`;
  if (microseconds < 999500) return `${Number((microseconds / 1e3).toPrecision(3))} ms`;
  return `${Number((microseconds / 1e6).toPrecision(3))} s`;
}

/** @param {number} n @param {string} noun */
export function count(n, noun) {
  return `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
}

/** An entry of a legend. @param {string} look @param {string} text */
export function key(look, text) {
  return make("span", "p-key", make("i", look), text);
}

/** Whether element is on show: one behind another tab asks the game for nothing. @param {HTMLElement} element */
export function shown(element) {
  return element.getClientRects().length > 0;
}

/** The tick of the side on show. @param {Context} context */
export function now({ status, side }) {
  return status.sides[side]?.tick ?? status.tick;
}

/** The record of the latest ticks. @param {Context} context @param {number} ticks @returns {Promise<Timeline>} */
export function recent(context, ticks) {
  const to = now(context);
  return context.call("timeline", { side: context.side, from: Math.max(0, to - ticks + 1), to });
}

// One window's requests, in the order issued and a page at a time.

import { make, write } from "./panel.js";

const PAGE = 200;

/**
 * @typedef {{source: string, sourceName: string, text: string, skipped: boolean, guard: boolean}} Request
 * @typedef {{system: string, view: number, side: number}} Choice
 */

/** @param {string} text @param {string} className @param {string} label @param {() => void} action */
function button(text, className, label, action) {
  const element = make("button", className, text);
  element.type = "button";
  element.setAttribute("aria-label", label);
  element.addEventListener("click", action);
  return element;
}

/**
 * @param {import("./panel.js").Context} context
 * @param {() => void} closed
 */
export function requestList(context, closed) {
  /** @type {Choice | null} */
  let choice = null;
  let offset = 0;
  let asked = 0;

  const title = make("h3", "requests-title");
  const range = make("span", "p-number requests-range");
  const back = button("‹", "requests-back", "Earlier requests", () => load(offset - PAGE));
  const next = button("›", "requests-next", "Later requests", () => load(offset + PAGE));
  const note = make("p", "p-note requests-note");
  const groups = make("div", "requests-groups");
  const element = make("div", "requests",
    make("div", "p-head", title, back, range, next, button("×", "requests-close", "Close the requests", close)), note, groups);
  element.hidden = true;

  function close() {
    choice = null;
    asked++;
    element.hidden = true;
    closed();
  }

  /** Only neighbours are grouped, so that the order stays the one issued. @param {Request[]} requests */
  function fill(requests) {
    groups.replaceChildren();
    let rows = make("ol");
    requests.forEach((r, i) => {
      if (r.source !== requests[i - 1]?.source) {
        const name = r.sourceName || r.source;
        rows = make("ol");
        groups.append(make("div", "requests-group", button(name, "requests-source", `Select ${name}`, () => context.select(r.source)), rows));
      }
      const row = make("li", r.skipped ? "skipped" : "", make("span", "p-number", String(offset + i + 1)), make("code", "", r.text));
      if (r.guard) row.append(make("span", "p-tag", "guard"));
      if (r.skipped) row.append(make("span", "p-tag p-warn", "skipped"));
      rows.append(row);
    });
    groups.scrollTop = 0;
  }

  /** @param {number} from */
  async function load(from) {
    const mine = ++asked;
    try {
      /** @type {{total: number, gone: boolean, requests: Request[]}} */
      const page = await context.call("window", { ...choice, offset: from });
      if (mine !== asked) return;
      offset = from;
      fill(page.requests);
      back.hidden = next.hidden = page.gone || page.total <= PAGE;
      back.disabled = offset === 0;
      next.disabled = offset + PAGE >= page.total;
      write(range, back.hidden ? `${page.total} in all` : `${offset + 1}–${offset + page.requests.length} of ${page.total}`);
      range.hidden = page.gone;
      write(note, page.gone ? "These requests are no longer kept. Pause, and choose a later window." : page.total === 0 ? "Nothing has been issued." : "");
    } catch (error) {
      if (mine === asked) write(note, error instanceof Error ? error.message : String(error));
    }
  }

  return {
    element,
    close,
    /** @param {Choice} chosen */
    async open(chosen) {
      choice = chosen;
      write(title, `${chosen.system}, view ${chosen.view}`);
      groups.replaceChildren();
      write(note, "");
      write(range, "");
      back.hidden = next.hidden = true;
      element.hidden = false;
      await load(0);
    },
  };
}

// Lays out the page and pulls from the server: one frame at a time, and nothing while the tab is hidden.

import { call, Lost } from "./api.js";
import { mount as budget } from "./budget.js";
import { mount as delay } from "./delay.js";
import { mountDifference } from "./difference.js";
import { get, write } from "./dom.js";
import { mount as inspector } from "./inspector.js";
import { mount as timeline } from "./timeline.js";
import { mountTransport } from "./transport.js";
import { mountWorld } from "./world.js";

/** @typedef {import("./api.js").Status} Status */

const idleMs = 250;
const retryMs = 1000;
const modes = { attached: "live game", run: "running here", replay: "replay", compare: "side by side" };

/** What is wrong, by who found it. */
const troubles = { world: "", game: "", order: "", panels: "" };

/** @param {keyof troubles} source @param {unknown} error "" when all is well again */
function report(source, error) {
  troubles[source] = error instanceof Error ? error.message : String(error);
  if (source === "world") document.body.classList.toggle("lost", error instanceof Lost);
  // The world's loop notices both the loss and the return.
  else if (error instanceof Lost) troubles[source] = "";
  const text = [...new Set(Object.values(troubles))].filter(Boolean).join("\n");
  write("#banner", text);
  get("#banner", HTMLElement).hidden = text === "";
}

/**
 * Repeats work, never overlapping, and returns a function that cuts the next rest short.
 * @param {keyof troubles} source
 * @param {() => Promise<number>} work gives the milliseconds to rest for
 */
function repeat(source, work) {
  let woken = false, rouse = () => {};
  (async () => {
    for (;;) {
      // A hidden tab gets no animation frames.
      await new Promise(requestAnimationFrame);
      woken = false;
      let rest = retryMs;
      try {
        rest = await work();
        report(source, "");
      } catch (error) {
        report(source, error);
      }
      if (woken || rest === 0) continue;
      await new Promise((resolve) => {
        rouse = () => resolve(null);
        setTimeout(resolve, rest);
      });
    }
  })();
  return () => {
    woken = true;
    rouse();
  };
}

/** @param {string} name */
function openTab(name) {
  document.body.dataset.tab = name;
  for (const tab of document.querySelectorAll("#tabs button")) tab.ariaPressed = String(tab.id === `tab-${name}`);
}

/** Builds the page round the first status, and returns the world's work. @param {Status} first */
function start(first) {
  let orders = Promise.resolve(), answered = 0;
  /** @param {Promise<unknown>} work */
  const attempt = (work) => work.then(() => report("order", ""), (error) => report("order", error));
  /** Sends orders one after another, so that they arrive as they were given. @param {object} order */
  const control = (order) => (orders = attempt(orders.then(async () => {
    context.status = await call("control", order);
    answered++;
    show();
    wakeWorld();
    wakePanels();
  })));
  /** @type {import("./api.js").Context} */
  const context = {
    status: first,
    side: 0,
    selected: null,
    call: (name, body) => call(name, { side: context.side, ...body }),
    seek(tick) {
      if (!context.status.paused) control({ pause: true });
      control({ seek: tick });
    },
    select(id) {
      context.selected = id;
      wakeWorld();
      wakePanels();
    },
  };

  const compare = first.mode === "compare";
  document.body.classList.toggle("compare", compare);
  const world = mountWorld(context, { wake: () => wakeWorld(), attempt });
  const parts = [mountTransport(context, control), ...(compare ? [mountDifference(context, world.reveal)] : [])];
  const panels = Object.entries(compare ? { inspector } : { inspector, timeline, budget, delay })
    .map(([id, mount]) => mount(get(`#${id}`, HTMLElement), context));
  const wakePanels = repeat("panels", async () => {
    for (const result of await Promise.allSettled(panels.map((panel) => panel.refresh()))) {
      if (result.status === "rejected") throw result.reason;
    }
    return idleMs;
  });

  get("#tabs", HTMLElement).hidden = false;
  openTab(compare ? "difference" : "inspector");
  get("#tabs", HTMLElement).addEventListener("click", ({ target }) => {
    if (target instanceof HTMLButtonElement && target.dataset.tab) openTab(target.dataset.tab);
    wakePanels();
  });
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    const within = (/** @type {string} */ selector) => event.target instanceof Element && event.target.closest(selector);
    if (within("select, input[type=text], input[type=search]") || (event.key === " " && within("button, summary, input[type=radio]"))) return;
    switch (event.key) {
      case " ": get("#pause", HTMLElement).click(); break;
      case ".": get("#step", HTMLElement).click(); break;
      case ",": if (context.status.can.seek) get("#back", HTMLElement).click(); break;
      case "f": world.fit(); break;
      case "r": world.toggleRay(); break;
      case "Escape": world.dropRay(); context.select(null); break;
      default: return;
    }
    event.preventDefault();
  });

  function show() {
    const { title, mode, tick, hash, error } = context.status;
    write("title", title ? `${title} · Shadowtick` : "Shadowtick");
    write("#title", title || "Shadowtick");
    write("#mode", modes[mode]);
    write("#tick", String(tick));
    write("#hash", hash);
    report("game", error);
    for (const part of parts) part();
  }

  return async () => {
    const before = answered, status = await call("status");
    // The answer to an order that came meanwhile may be the newer.
    if (before === answered) context.status = status;
    show();
    if (await world.update()) return 0;
    return status.paused && !status.seeking ? idleMs : 30;
  };
}

/** @type {(() => Promise<number>)|undefined} */
let pull;
const wakeWorld = repeat("world", async () => {
  pull ??= start(await call("status"));
  return pull();
});

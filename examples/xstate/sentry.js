import { assign, emit, setup } from "xstate";

const AIM_TICKS = 24;
const RELOAD_TICKS = 96;

// xstate's `after` runs on the wall clock, and a restored actor loses it. So a
// deadline is a tick in the context, and every event says what the tick is.
export const sentry = setup({
  types: {
    context: /** @type {{until: number}} */ ({}),
    events: /** @type {{type: "look", tick: number, runner?: string}} */ ({}),
    emitted: /** @type {{type: "fire", runner?: string}} */ ({}),
  },
  guards: {
    sees: ({ event }) => event.runner !== undefined,
    blind: ({ event }) => event.runner === undefined,
    due: ({ context, event }) => event.tick >= context.until,
  },
  actions: {
    wait: assign({ until: ({ event }, /** @type {number} */ ticks) => event.tick + ticks }),
    fire: emit(({ event }) => ({ type: "fire", runner: event.runner })),
  },
}).createMachine({
  context: { until: 0 },
  initial: "watching",
  states: {
    watching: {
      on: { look: { guard: "sees", target: "aiming" } },
    },
    aiming: {
      entry: { type: "wait", params: AIM_TICKS },
      on: {
        look: [
          { guard: "blind", target: "watching" },
          { guard: "due", target: "reloading", actions: "fire" },
        ],
      },
    },
    reloading: {
      entry: { type: "wait", params: RELOAD_TICKS },
      on: { look: { guard: "due", target: "watching" } },
    },
  },
});

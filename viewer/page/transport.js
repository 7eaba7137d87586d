import { get, write } from "./dom.js";

const speeds = [0.05, 0.1, 0.25, 0.5, 1, 2, 4, 8, 16];

/**
 * Pause, step, speed and the scrubber.
 * @param {import("./api.js").Context} context
 * @param {(order: object) => Promise<void>} control
 */
export function mountTransport(context, control) {
  const pause = get("#pause", HTMLButtonElement), step = get("#step", HTMLButtonElement), back = get("#back", HTMLButtonElement);
  const speed = get("#speed", HTMLSelectElement), scrub = get("#scrub", HTMLInputElement);
  let held = false, sending = false, speedsPending = 0;
  /** @type {number|null} */
  let target = null;

  speed.append(...speeds.map((s) => new Option(`${s}×`, String(s))));
  pause.addEventListener("click", () => control({ pause: !context.status.paused }));
  for (const [button, n] of /** @type {const} */ ([[step, 1], [back, -1]])) {
    button.addEventListener("click", () => {
      if (!context.status.paused) control({ pause: true });
      control({ step: n });
    });
  }
  speed.addEventListener("change", async () => {
    speedsPending++;
    await control({ speed: Number(speed.value) });
    speedsPending--;
  });
  scrub.addEventListener("pointerdown", () => (held = true));
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => (held = false));
  scrub.addEventListener("input", async () => {
    target = scrub.valueAsNumber;
    if (sending) return;
    sending = true;
    if (!context.status.paused) await control({ pause: true });
    while (target !== null) {
      const seek = target;
      target = null;
      await control({ seek });
    }
    sending = false;
  });

  return function show() {
    const { can, paused, tick, first, last, seeking, speed: now } = context.status;
    get("#transport", HTMLElement).hidden = !can.pause && !can.step && !can.speed && !can.seek;
    write("#pause", paused ? "Play" : "Pause");
    pause.disabled = !can.pause || (can.seek && first === last);
    step.disabled = !can.step || (can.seek && first === last);
    back.hidden = scrub.hidden = !can.seek;
    back.disabled = tick <= first;
    speed.disabled = !can.speed;
    if (speedsPending === 0 && speed.value !== String(now)) {
      if (![...speed.options].some((o) => o.value === String(now))) speed.append(new Option(`${now}×`, String(now)));
      speed.value = String(now);
    }
    if (!held && !sending && !seeking) Object.assign(scrub, { min: first, max: last, value: tick });
    // A label that changed its width would resize the scrubber under the pointer.
    get("#range", HTMLElement).style.width = `${Math.max(2 * String(last).length + 3, 9)}ch`;
    write("#range", !can.seek ? "" : seeking ? "seeking…" : `${tick} / ${last}`);
  };
}

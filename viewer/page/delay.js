// The slider that slows every AI system, and the evidence that the result stays the same.

import { count, duration, make, recent, shown, write } from "./panel.js";

const TICKS = 120;

/**
 * @param {HTMLElement} element
 * @param {import("./panel.js").Context} context
 * @returns {import("./panel.js").Panel}
 */
export function mount(element, context) {
  const slider = make("input", "delay-slider");
  slider.type = "range";
  slider.value = "0";
  slider.setAttribute("aria-label", "AI delay in milliseconds");
  const amount = make("output", "p-number delay-amount");
  const hash = make("dd", "delay-hash");
  const twinHash = make("dd", "delay-twin");
  const stalls = make("dd", "delay-stalls");
  const verdict = make("p", "delay-verdict");
  const caveat = make("p", "p-note");
  const failure = make("p", "p-note p-bad");
  element.append(
    make("div", "p-head", make("h2", "", "AI delay"), slider, amount),
    make("dl", "delay-facts",
      make("dt", "", "This run"), hash, make("dt", "", "Undelayed twin"), twinHash, make("dt", "", "Stalls"), stalls),
    verdict, caveat, failure);

  let sending = false;
  // The status may be older than the last move, so the slider follows it only once the two have met.
  let ahead = false;

  // One call at a time, so that the last position is the one that holds.
  async function send() {
    write(amount, `+${slider.value} ms`);
    ahead = true;
    if (sending) return;
    sending = true;
    try {
      for (let sent = NaN; sent !== slider.valueAsNumber; ) {
        sent = slider.valueAsNumber;
        await context.call("control", { delayMs: sent });
      }
      write(failure, "");
    } catch (error) {
      ahead = false;
      write(failure, error instanceof Error ? error.message : String(error));
    }
    sending = false;
  }
  slider.addEventListener("input", send);

  return {
    async refresh() {
      const { can, twin } = context.status;
      element.hidden = !can.delay || !twin;
      if (element.hidden || !twin) return;
      slider.max = String(twin.maxDelayMs);
      if (!sending && twin.delayMs === slider.valueAsNumber) ahead = false;
      if (!ahead) slider.value = String(twin.delayMs);
      write(amount, `+${slider.value} ms`);
      const compared = twin.agreed > 0 || twin.firstDifference !== null;
      write(hash, compared ? twin.hash : context.status.hash);
      write(twinHash, compared ? twin.twinHash : twin.delayMs > 0 ? "starting" : "starts with the slider");
      write(caveat, compared ? twin.note ?? "" : "");
      verdict.hidden = !compared;
      const same = twin.firstDifference === null;
      write(verdict, same ? `Same hash for ${count(twin.agreed, "tick")}` : `The hashes differ from tick ${twin.firstDifference}`);
      verdict.classList.toggle("differs", !same);

      if (!shown(element)) return;
      const { ticks, systems } = await recent(context, TICKS);
      const total = systems.reduce((n, s) => n + s.stalls, 0);
      const waited = ticks.reduce((n, t) => n + t.stalled, 0);
      write(stalls, total.toLocaleString("en") + (waited > 0 ? ` (${duration(waited)} in the last ${count(ticks.length, "tick")})` : ""));
      stalls.classList.toggle("p-warn", waited > 0);
    },
  };
}

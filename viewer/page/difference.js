import { get, make } from "./dom.js";

/**
 * The fields in which two sides differ. The first one that has an entity is chosen at once.
 * @param {import("./api.js").Context} context
 * @param {(id: string) => void} reveal
 */
export function mountDifference(context, reveal) {
  const element = get("#difference", HTMLElement);
  const go = make("button");
  let shown = "";
  go.addEventListener("click", () => context.seek(context.status.difference?.tick ?? 0));
  element.hidden = get("#tab-difference", HTMLElement).hidden = false;

  return function show() {
    const { difference, can, tick } = context.status, key = JSON.stringify(difference);
    go.hidden = !can.seek || tick === difference?.tick;
    if (key === shown) return;
    shown = key;
    if (!difference) {
      const heading = make("h2", "No difference");
      heading.className = "same";
      element.replaceChildren(heading);
      return;
    }
    const fields = difference.fields ?? [];
    const buttons = fields.map((f, i) => {
      const name = [f.entity, f.system, f.ticklite, f.fragment, f.field].filter(Boolean).join(" · ");
      const button = make("button", make("span", name), make("mark", `A: ${f.a}`), make("mark", `B: ${f.b}`));
      button.addEventListener("click", () => choose(i));
      return button;
    });
    /** @param {number} index */
    function choose(index) {
      buttons.forEach((b, i) => (b.ariaCurrent = String(i === index)));
      const id = fields[index]?.entity;
      if (!id) return;
      context.select(id);
      reveal(id);
    }
    go.textContent = `Back to tick ${difference.tick}`;
    element.replaceChildren(
      make("h2", `${difference.earliest ? "First difference" : "They differ"} at tick ${difference.tick}`),
      ...[difference.summary, ...(difference.rules ?? [])].map((text) => make("p", text)),
      make("ol", ...buttons.map((b) => make("li", b))),
      go,
    );
    choose(Math.max(fields.findIndex((f) => f.entity), 0));
  };
}

// The selected entity, or the globals. A comparison has a column for each side.

import { list, make, shown, write } from "./panel.js";
import { historyPlot } from "./plot.js";

/**
 * @typedef {object} Entity
 * @property {string} [name]
 * @property {boolean} alive
 * @property {{name: string, value: string}[]} [attributes]
 * @property {{name: string, value: string}[] | null} [body]
 * @property {{kind: string, id: string | number, every: number, ends: number, fields: string}[]} [ticklites]
 * @property {{name: string, path: string[]}[]} [trees]
 * @property {number} [moreTicklites]
 *
 * @typedef {{key: string, name: string, value: string}} Field
 * @typedef {{key: string, name: string, values: (string | undefined)[]}} Row
 */

const ABSENT = "—";

/** Parses JSON, keeping numbers as written: a double would hide a difference in the last bits. @param {string} text */
function parse(text) {
  // Writing a string again undoes needless escapes, such as Go's of "<".
  const quote = (/** @type {string} */ token) => JSON.stringify(token[0] === '"' ? JSON.stringify(JSON.parse(token)) : token);
  try {
    return JSON.parse(text.replace(/("(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*)(\s*:)?/g, (all, token, colon) => (colon ? all : quote(token))));
  } catch {
    return text;
  }
}

/** @param {unknown} value @returns {string} */
function spell(value) {
  if (Array.isArray(value)) return `[${value.map(spell).join(", ")}]`;
  if (value && typeof value === "object") return `{${Object.entries(value).map(([k, v]) => `${k}: ${spell(v)}`).join(", ")}}`;
  return String(value);
}

/** A row for each field of a struct. @param {string} key @param {string} name @param {unknown} value @returns {Field[]} */
function leaves(key, name, value) {
  const fields = value && typeof value === "object" && !Array.isArray(value) ? Object.entries(value) : [];
  if (fields.length === 0) return [{ key, name, value: spell(value) }];
  return fields.flatMap(([field, inner]) => leaves(`${key}\0${field}`, `${name}.${field}`, inner));
}

/** @type {Record<string, (entity: Entity) => Field[]>} */
const SECTIONS = {
  trees: (e) => (e.trees ?? []).map((t) => ({ key: t.name, name: t.name, value: t.path.join(" › ") || "not started" })),
  attributes: (e) => (e.attributes ?? []).flatMap((a) => leaves(a.name, a.name, parse(a.value))),
  body: (e) => (e.body ?? []).map((b) => ({ key: b.name, name: b.name, value: spell(parse(b.value)) })),
  ticklites: (e) => (e.ticklites ?? []).flatMap((t) => {
    const key = `${t.kind}\0${t.id}`;
    const schedule = `every ${t.every === 1 ? "tick" : `${t.every} ticks`}${t.ends ? `, until ${t.ends}` : ""}`;
    return [{ key, name: `${t.kind} #${t.id}`, value: schedule }, ...leaves(key, "", parse(t.fields)).filter((f) => f.name)];
  }).concat(e.moreTicklites ? [{ key: "", name: "not shown", value: String(e.moreTicklites) }] : []),
};

/** @type {Record<string, string>} */
const HEADINGS = { trees: "State tree", attributes: "Attributes", body: "Body", ticklites: "Ticklites" };

/** Lines the sides' fields up by key. @param {Field[][]} sides */
function merge(sides) {
  /** @type {Map<string, Row>} */
  const rows = new Map();
  sides.forEach((fields, side) => {
    for (const { key, name, value } of fields) {
      const row = rows.get(key) ?? { key, name, values: sides.map(() => undefined) };
      row.values[side] = value;
      rows.set(key, row);
    }
  });
  return [...rows.values()];
}

/** Lets a long name wrap before a dot. @param {string} name */
function breakable(name) {
  return name.split(/(?=\.)/).flatMap((part) => [part, make("wbr")]);
}

/** @param {string} name */
function section(name) {
  const body = make("tbody");
  const element = make("div", `inspector-${name}`, make("h3", "", HEADINGS[name]), make("table", "", body));
  element.hidden = true;
  const rows = list(body, (/** @type {Row} */ r) => r.key,
    (r) => make("tr", r.name.startsWith(".") ? "inner" : "", make("th", "", ...breakable(r.name)), ...r.values.map(() => make("td"))),
    (row, r) => {
      r.values.forEach((value, side) => write(row.cells[side + 1], value ?? ABSENT));
      row.classList.toggle("differs", r.values.some((value) => value !== r.values[0]));
    });
  return {
    element,
    /** @param {Entity[]} entities */
    show(entities) {
      const merged = merge(entities.map(SECTIONS[name]));
      element.hidden = merged.length === 0;
      rows(merged);
    },
  };
}

/**
 * @param {HTMLElement} element
 * @param {import("./panel.js").Context} context
 * @returns {import("./panel.js").Panel}
 */
export function mount(element, context) {
  const title = make("h2", "inspector-name");
  const tag = make("span", "p-number inspector-id");
  const note = make("p", "p-note inspector-note");
  const columns = make("div", "inspector-sides");
  const sideNames = list(columns, (/** @type {number} */ side) => side, (side) => make("span", `side-${side}`),
    (label, side) => write(label, `${"AB"[side]}: ${context.status.sides[side].name}`));
  const [trees, ...sections] = Object.keys(SECTIONS).map(section);
  const plot = historyPlot();
  element.append(make("div", "p-head", title, tag), note, plot.element, columns, trees.element, ...sections.map((s) => s.element));

  let last = "";
  return {
    async refresh() {
      if (!shown(element)) return;
      const selected = context.selected;
      const id = selected ?? "none";
      const comparing = context.status.sides.length > 0;
      const ask = (/** @type {string} */ name) => Promise.all((comparing ? [0, 1] : [0]).map((side) => context.call(name, { id, side })));
      /** @type {[Entity[], {series: import("./plot.js").Series[]}[]]} */
      const [entities, histories] = await Promise.all([ask("entity"), ask("history")]);
      if (selected !== context.selected) return;

      const globals = id === "none";
      const dead = entities.filter((e) => !e.alive).length;
      write(title, globals ? "Globals" : entities.find((e) => e.name)?.name ?? "Entity");
      write(tag, globals ? "" : id);
      if (globals) write(note, "Click a body to inspect it.");
      else write(note, dead === 0 ? "" : dead === entities.length ? "Not alive at this tick." : "Alive on one side only.");
      sideNames(comparing ? [0, 1] : []);
      for (const s of [trees, ...sections]) s.show(entities);
      plot.show(histories.map((h) => h.series), id !== last);
      last = id;
    },
  };
}

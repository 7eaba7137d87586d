/** A place in bytes. One that is made empty grows as it is written. */
export class Cursor {
  /** @param {DataView} [view] */
  constructor(view = new DataView(new ArrayBuffer(64)), at = 0) {
    this.view = view;
    this.at = at;
  }

  /** Passes so many bytes, and returns where they start. @param {number} size */
  skip(size) {
    return (this.at += size) - size;
  }

  /** Is skip for writing, and may replace the view. @param {number} size */
  reserve(size) {
    if (this.at + size > this.view.byteLength) {
      const larger = new Uint8Array(2 * (this.at + size));
      larger.set(new Uint8Array(this.view.buffer));
      this.view = new DataView(larger.buffer);
    }
    return this.skip(size);
  }

  /** @param {number} size */
  take(size) {
    return new Uint8Array(this.view.buffer, this.skip(size), size);
  }

  /** @param {Uint8Array} bytes */
  put(bytes) {
    const at = this.reserve(bytes.length);
    new Uint8Array(this.view.buffer).set(bytes, at);
  }
}

/**
 * How a type is laid out. size is for types that have just one. write takes undefined for zero.
 * @template [T=any]
 * @typedef {{size: number, read(from: Cursor): T, write(to: Cursor, value: any, name: string): void}} Codec
 */

export const encoder = new TextEncoder();
export const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** @type {(name: string, wanted: string, value: unknown) => never} */
function refuse(name, wanted, value) {
  throw new TypeError(`${name} must be ${wanted}, but is the ${typeof value} ${String(value)}`);
}

/** @type {(codec: Codec, value: unknown, name: string) => Uint8Array} */
export function encode(codec, value, name) {
  const to = new Cursor();
  codec.write(to, value, name);
  return new Uint8Array(to.view.buffer, 0, to.at);
}

/** @type {(kind: "Int8" | "Int16" | "Int32" | "Uint8" | "Uint16" | "Uint32", size: number) => Codec<number>} */
function small(kind, size) {
  const get = DataView.prototype[`get${kind}`];
  const set = DataView.prototype[`set${kind}`];
  return {
    size,
    read: (from) => get.call(from.view, from.skip(size), true),
    write(to, value = 0, name) {
      const at = to.reserve(size);
      if (typeof value === "number") set.call(to.view, at, value, true);
      if (get.call(to.view, at, true) !== value) refuse(name, `a whole number that fits ${kind}`, value);
    },
  };
}

/** @type {(signed: boolean, takesNumbers: boolean, wanted: string) => Codec<bigint>} */
function large(signed, takesNumbers, wanted) {
  const wrap = signed ? BigInt.asIntN : BigInt.asUintN;
  return {
    size: 8,
    read: (from) => (signed ? from.view.getBigInt64(from.skip(8), true) : from.view.getBigUint64(from.skip(8), true)),
    write(to, value = 0n, name) {
      if (takesNumbers && Number.isSafeInteger(value)) value = BigInt(value);
      if (typeof value !== "bigint" || wrap(64, value) !== value) refuse(name, wanted, value);
      const at = to.reserve(8);
      to.view.setBigInt64(at, value, true);
    },
  };
}

export const u8 = small("Uint8", 1);
export const i32 = small("Int32", 4);
export const u32 = small("Uint32", 4);
export const i64 = large(true, true, "a whole number of 64 bits");
export const u64 = large(false, true, "a whole number of 64 bits, and not negative");
export const id = large(false, false, "an id, which is a BigInt");
export const fixed = large(true, false, "fixed point, which is a BigInt of 64 bits (see fromNumber)");

/** A tick or a count. @type {Codec<number>} */
export const count = { ...i64, read: (from) => Number(i64.read(from)) };

/** @type {Codec<number>} */
export const double = {
  size: 8,
  read: (from) => from.view.getFloat64(from.skip(8), true),
  write(to, value = 0) {
    const at = to.reserve(8);
    to.view.setFloat64(at, value, true);
  },
};

/** @type {(holder: Codec<number>) => Codec<boolean>} */
export const boolean = (holder) => ({
  size: holder.size,
  read: (from) => holder.read(from) !== 0,
  write(to, value = false, name) {
    if (typeof value !== "boolean") refuse(name, "a boolean", value);
    holder.write(to, Number(value), name);
  },
});

/** @type {Codec<string>} */
const string = {
  size: 0,
  read: (from) => decoder.decode(from.take(u32.read(from))),
  write(to, value = "", name) {
    if (typeof value !== "string") refuse(name, "a string", value);
    const bytes = encoder.encode(value);
    u32.write(to, bytes.length, name);
    to.put(bytes);
  },
};

/**
 * Items that are left out are zero.
 * @template T
 * @param {Codec<T>} item
 * @param {number} length
 * @returns {Codec<T[]>}
 */
export function array(item, length) {
  return {
    size: item.size * length,
    read(from) {
      const items = [];
      for (let i = 0; i < length; i++) items.push(item.read(from));
      return items;
    },
    write(to, items = [], name) {
      if (typeof items !== "object" || !(items?.length <= length)) refuse(name, `an array of up to ${length}`, items);
      for (let i = 0; i < length; i++) item.write(to, items[i], name);
    },
  };
}

/** @type {(item: Codec) => Codec} */
const list = (item) => ({
  size: 0,
  read: (from) => array(item, u32.read(from)).read(from),
  write(to, items = [], name) {
    if (!Array.isArray(items)) refuse(name, "an array", items);
    u32.write(to, items.length, name);
    array(item, items.length).write(to, items, name);
  },
});

/**
 * Fields that are left out are zero.
 * @param {Record<string, Codec>} parts
 * @returns {Codec}
 */
export function record(parts) {
  const fields = Object.entries(parts);
  return {
    size: fields.reduce((sum, [, part]) => sum + part.size, 0),
    read(from) {
      /** @type {Record<string, unknown>} */
      const value = {};
      for (const [key, part] of fields) value[key] = part.read(from);
      return value;
    },
    write(to, value = {}, name) {
      if (typeof value !== "object" || value === null) refuse(name, "an object", value);
      for (const key in value) {
        if (!Object.hasOwn(parts, key)) throw new TypeError(`${name} has no field "${key}": use ${Object.keys(parts).join(", ")}`);
      }
      for (const [key, part] of fields) part.write(to, value[key], key);
    },
  };
}

/** @type {Codec<import("./fixed.js").Vec>} */
export const vec = record({ x: fixed, y: fixed });

/** @typedef {{kind: string, name?: string, len?: number, elem?: Schema, fields?: Schema[]}} Schema */

/** @type {Record<string, Codec>} */
const simple = {
  bool: boolean(u8), string, id, vec, q32: fixed, q16: i32,
  int8: small("Int8", 1), int16: small("Int16", 2), int32: i32, int64: i64,
  uint8: u8, uint16: small("Uint16", 2), uint32: u32, uint64: u64,
};

/** @type {(schema: Schema) => Codec} */
export function codecOf({ kind, len = 0, elem, fields = [] }) {
  if (kind === "struct") return record(Object.fromEntries(fields.map((field) => [field.name, codecOf(field)])));
  if (kind === "array" && elem) return array(codecOf(elem), len);
  if (kind === "list" && elem) return list(codecOf(elem));
  const lacking = () => {
    throw new TypeError(`a ${kind} has no JavaScript form: use the calls that take and give JSON`);
  };
  return simple[kind] ?? { size: 0, read: lacking, write: lacking };
}

// The server's calls, and the shapes of their answers.

/**
 * @typedef {{fragment: string, entity?: string, ticklite?: string, id?: string|number, system?: string, field: string, a: unknown, b: unknown}} Field
 * @typedef {{tick: number, earliest: boolean, summary: string, rules: string[]|null, fields: Field[]|null}} Difference
 * @typedef {{delayMs: number, maxDelayMs: number, tick: number, hash: string, twinHash: string, agreed: number, firstDifference: number|null}} Twin
 * @typedef {object} Status
 * @property {string} title
 * @property {"attached"|"run"|"replay"|"compare"} mode
 * @property {number} rate
 * @property {number} tick
 * @property {string} hash
 * @property {boolean} paused
 * @property {number} speed
 * @property {number} first
 * @property {number} last
 * @property {boolean} seeking
 * @property {{pause: boolean, step: boolean, speed: boolean, seek: boolean, delay: boolean}} can
 * @property {number} maxLag
 * @property {string} error
 * @property {Twin|null} twin
 * @property {{name: string, tick: number, hash: string}[]} sides
 * @property {Difference|null} difference
 */

/**
 * @typedef {[number, number]} Point
 * @typedef {{type: string, asleep: boolean, layers: number, shapes: {points: number[], radius: number, sensor: boolean}[]}} Look
 * @typedef {{tick: number, hash: string, ghostTick: number, bounds: number[], total: number, clipped: boolean|number, looks: Look[], bodies: number[], ghosts: number[], joints: number[]}} Frame
 * @typedef {{tick: number, hit: boolean, body?: string, name?: string, point?: Point, normal?: Point, fraction?: number, inside?: boolean}} Hit
 */

/**
 * What the panels share.
 * @typedef {object} Context
 * @property {(name: string, body?: object) => Promise<any>} call
 * @property {Status} status
 * @property {number} side
 * @property {string|null} selected
 * @property {(id: string|null) => void} select
 * @property {(tick: number) => void} seek
 */

const timeoutMs = 15000;

/** The server did not answer at all. */
export class Lost extends Error {}

/**
 * @param {string} name
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function call(name, body = {}) {
  let response, text;
  try {
    response = await fetch(`api/${name}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(timeoutMs),
    });
    text = await response.text();
  } catch (cause) {
    throw new Lost("The server does not answer. Is it still running? Trying again…", { cause });
  }
  if (response.ok) return JSON.parse(text);
  const isJSON = response.headers.get("Content-Type")?.includes("json");
  throw new Error(isJSON ? JSON.parse(text).error : `${name}: ${response.status} ${text}`);
}

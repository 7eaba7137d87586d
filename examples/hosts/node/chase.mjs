// The game of examples/hosts/chase.json, for Node and for examples/browser.

import { ONE, ST } from "../../../bindings/js/shadowtick.js";

/** @import { Library, Window } from "../../../bindings/js/shadowtick.js" */

const SIGHT = 10n * ONE;
const PREY_LAYER = 1 << 1;
const MIDDLE = { point: { x: 0n, y: 0n }, distance: 0n };

/** Sends each hunter at the nearest prey, or at the middle if it sees none. @param {Window} window */
function think(window) {
  const hunters = window.holders("effort");
  const spent = window.column("effort", hunters);
  const bodies = window.bodies(hunters);
  const hits = window.ask(bodies.map(({ position }) => ({ kind: ST.NEAREST, from: position, radius: SIGHT, layers: PREY_LAYER })));
  bodies.forEach(({ entity, position }, i) => {
    const prey = hits.find(({ query }) => query === i) ?? MIDDLE;
    const random = window.random(entity);
    const velocity = {
      x: prey.point.x - position.x + random.between(-ONE, ONE),
      y: prey.point.y - position.y + random.between(-ONE, ONE),
    };
    const batch = window.batch(entity);
    batch.set("effort", entity, spent[i] + prey.distance);
    batch.push([{ entity, kind: ST.SET_VELOCITY, value: velocity }]);
  });
}

/**
 * @param {Library} library
 * @param {string | Uint8Array} scene
 */
export function chase(library, scene) {
  return library.createGame().defineAttribute("effort", "number").defineSystem("ai", {}, think).scene(scene);
}

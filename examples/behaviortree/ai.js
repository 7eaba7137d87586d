import { serve } from "../../clients/node/shadowtick.mjs";
import { Hen, somewhere } from "./hen.js";

const GRAINS = 8;

/** @type {Map<string, Hen>} */
const hens = new Map();

serve({
  entities: {
    hens: { with: ["eaten"], body: true },
    grains: { with: ["grain"], body: true },
  },
}, (w) => {
  // After a load or a rollback, the trees' plans are for another world.
  if (w.report.break !== "none") hens.clear();

  const grains = w.entities.grains.flatMap(({ id, body }) => (body ? [{ id, position: body.position }] : []));
  for (let n = grains.length; n < GRAINS; n++) {
    w.batch().spawn({
      body: { type: "static", position: somewhere(), shapes: [{ kind: "circle", radius: 0.05, sensor: true }] },
      attributes: { grain: true },
    });
  }

  for (const { id, body } of w.entities.hens) {
    if (!body) continue;
    const hen = hens.get(id) ?? new Hen();
    hens.set(id, hen);
    const { velocity, peck } = hen.step(body.position, grains);
    w.batch(id).setVelocity(velocity);
    // Another hen may get there first, even in this window.
    if (peck) w.batch(id).requireAlive(peck).despawn(peck).add("eaten", 1).addGlobal("pecked", 1);
  }
});

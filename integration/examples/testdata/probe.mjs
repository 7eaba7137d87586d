// Uses every part of the client, as probe.py does.
import { serve } from "../../../clients/node/shadowtick.mjs";
import { writeFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";

console.log("a banner");

serve({ entities: { all: { attributes: ["text"] } }, globals: ["act"] }, async (w) => {
  console.log("stray output");
  process.stdout.write("and more");
  w.memory = (w.memory ?? 0) + 1;
  const [ball, child] = w.entities.all;
  const batch = w.batch(ball.id).setGlobal("windows", w.memory);

  if (w.globals.act === "throw") throw new Error("no model file");
  if (w.globals.act === "nan") batch.setVelocity([NaN, 0]);
  if (w.globals.act === "hang" && w.tick === 0) {
    writeFileSync("hanging", "");
    await setTimeout(3_600_000, null, { signal: w.signal });
  }

  const answers = await Promise.all([0, 5].map((y) => w.query([{ op: "cast", from: [-9, y], to: [9, y] }])));
  batch.addGlobal("hits", answers.flat().filter((answer) => answer.hit).length);
  batch.add("n", 2).setPosition([1, 0]).setVelocity([0.5, 0]).applyImpulse([1, 0]).request({ op: "set_spin", value: 1 });
  batch.set("parent", "self", batch.spawn({ attributes: { text: ball.attributes.text } }));
  if (child) w.batch(child.id).requireAlive().require("parent", ball.id).despawn();
  w.batch(ball.id).require("n", -1).add("n", 100);
});

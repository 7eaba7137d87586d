import { serve } from "../../clients/node/shadowtick.mjs";
import { createActor } from "xstate";
import { sentry } from "./sentry.js";

/** @import { Entity, Window } from "../../clients/node/shadowtick.mjs" */

const SIGHT = 8;
const FINISH = 12;
const RUNNERS = [1];
const SCENERY = [0];

serve({
  entities: {
    sentries: { with: ["brain"], attributes: ["brain"], body: true },
    runners: { with: ["speed"], attributes: ["speed", "start"], body: true },
  },
  inputs: true,
}, async (w) => {
  const seen = await look(w);
  const hit = w.entities.sentries.map((agent, i) => decide(w, agent, seen[i], (w.seed >>> i) % 2 === 0));
  for (const runner of w.entities.runners) run(w, runner, hit.includes(runner.id));
});

/**
 * Gives each sentry's nearest runner, unless it is hidden. That takes two round
 * trips, however many sentries there are.
 * @param {Window} w
 */
async function look(w) {
  const { sentries } = w.entities;
  const nearest = await w.query(sentries.map(({ body }) => (
    { op: "nearest", point: body?.position, within: SIGHT, layers: RUNNERS })));
  const cover = await w.query(sentries.map(({ id, body }, i) => (
    { op: "cast", from: body?.position, to: nearest[i].point ?? body?.position, layers: SCENERY, ignore: [id] })));
  return nearest.map((runner, i) => (cover[i].hit ? undefined : runner.body));
}

/**
 * Runs one sentry's machine, and gives the runner that it hit. The actor lasts for
 * this call only: all that it remembers is in the attribute.
 * @param {Window} w
 * @param {Entity} agent
 * @param {string | undefined} runner
 * @param {boolean} lucky
 */
function decide(w, { id, attributes: { brain } }, runner, lucky) {
  const batch = w.batch(id);
  const actor = createActor(sentry, { snapshot: brain ? JSON.parse(brain) : undefined });
  /** @type {string | undefined} */
  let hit;
  actor.on("fire", (shot) => {
    batch.add("shots", 1);
    if (lucky) hit = shot.runner;
  });
  actor.start().send({ type: "look", tick: w.tick, runner });
  const next = JSON.stringify(actor.getPersistedSnapshot());
  actor.stop();
  if (next !== brain) batch.set("brain", next);
  return hit;
}

/**
 * Runners cross the field, and start again when they finish or are hit. The first
 * player's stick steers them up and down.
 * @param {Window} w
 * @param {Entity} runner
 * @param {boolean} hit
 */
function run(w, { id, attributes: { speed, start }, body }, hit) {
  const steer = w.inputs.filter((input) => input.player === 0).at(-1)?.sticks[0][1] ?? 0;
  const batch = w.batch(id).setVelocity([speed, steer * speed]);
  if (hit || (body && body.position[0] > FINISH)) {
    batch.setPosition(start).addGlobal(hit ? "caught" : "escaped", 1);
  }
}

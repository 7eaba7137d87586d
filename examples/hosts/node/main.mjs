// Plays a scene with the AI in chase.mjs. After ".ci/hosts build":
//
//   node examples/hosts/node/main.mjs examples/hosts/chase.json 600

import { readFile } from "node:fs/promises";
import { hex, load } from "../../../bindings/js/shadowtick.js";
import { chase } from "./chase.mjs";

const [scene, ticks] = process.argv.slice(2);
if (!/^\d+$/.test(ticks)) {
  console.error("usage: node main.mjs SCENE TICKS");
  process.exit(2);
}
const library = await load(readFile(new URL("../../../build/shadowtick.wasm", import.meta.url)));
const world = chase(library, await readFile(scene)).createWorld();
world.stepTo(Number(ticks));
console.log(`{"tick": ${world.tick}, "hash": "${hex(world.hash)}"}`);

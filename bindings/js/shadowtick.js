// Shadowtick for Node and browsers, over its WebAssembly build. include/shadowtick.h has the rules of each call.
//
//   const library = await load(fetch("shadowtick.wasm"));
//   const world = library.createGame().scene(text).createWorld();
//   world.stepTo(600);
//   console.log(hex(world.hash));

export { ShadowtickError } from "./bridge.js";
export { ONE, fromNumber, hex, toNumber, vec } from "./fixed.js";
export { Game } from "./game.js";
export { Library, load } from "./library.js";
export * as ST from "./native.js";
export { Random } from "./random.js";
export { Session } from "./session.js";
export { Stage } from "./stage.js";
export { View } from "./view.js";
export { Window } from "./window.js";
export { World } from "./world.js";
export { Batch, Writer } from "./writer.js";

/** @typedef {import("./fixed.js").Entity} Entity */
/** @typedef {import("./fixed.js").Fixed} Fixed */
/** @typedef {import("./fixed.js").Vec} Vec */
/** @typedef {import("./structs.js").Body} Body */
/** @typedef {import("./structs.js").Contact} Contact */
/** @typedef {import("./structs.js").Held} Held */
/** @typedef {import("./structs.js").Hit} Hit */
/** @typedef {import("./structs.js").Joint} Joint */
/** @typedef {import("./structs.js").Options} Options */
/** @typedef {import("./structs.js").PhysicsInput} PhysicsInput */
/** @typedef {import("./structs.js").Query} Query */
/** @typedef {import("./structs.js").Room} Room */
/** @typedef {import("./structs.js").Rules} Rules */
/** @typedef {import("./structs.js").Shape} Shape */
/** @typedef {import("./structs.js").StageEvent} StageEvent */
/** @typedef {import("./structs.js").StockEvent} StockEvent */
/** @typedef {import("./structs.js").SystemDef} SystemDef */
/** @typedef {import("./structs.js").Ticket} Ticket */
/** @typedef {import("./structs.js").Timing} Timing */
/** @typedef {import("./structs.js").Transform} Transform */
/** @typedef {import("./ticklite.js").Instance} Instance */
/**
 * @template [Fields=any]
 * @typedef {import("./ticklite.js").Ticklite<Fields>} Ticklite
 */

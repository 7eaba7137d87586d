// Usage: node binding.mjs LIBRARY RELAY_URL. The library is the one in ./thinkers.

import assert from "node:assert/strict";
import { readFile, readdir } from "node:fs/promises";
import { test } from "node:test";
import { setImmediate, setTimeout } from "node:timers/promises";
import { ONE, ST, fromNumber, load, toNumber, vec } from "../../../../bindings/js/shadowtick.js";

/** @import { Game, Session, World } from "../../../../bindings/js/shadowtick.js" */

const [path, relay] = process.argv.slice(2);
const library = await load(readFile(path));
const ball = library.shape(ST.CIRCLE, { radius: ONE / 2n });

/** @type {(world: World, name: string) => any} */
const global = (world, name) => world.read((view) => view.get(name));

/** A ball that a ticklite kicks at random, and harder for each order. */
function kicking() {
  return library.createGame()
    .rules({ seed: 7, gravity: vec(0, -10) })
    .defineGlobal("kicks", "integer")
    .defineCommand("boost", "integer by, string why, vec path[]")
    .defineTicklite("kick", "integer count, vec force", {
      calculate(self, view, { random }) {
        for (const { value } of view.orders("boost")) self.count += value.by;
        self.count += 1n + view.held(0).buttons;
        self.force = { x: random.between(-ONE, ONE), y: 0n };
      },
      apply(self, writer, { owner }) {
        writer.set("kicks", 0n, self.count);
        writer.push([{ entity: owner, kind: ST.IMPULSE, value: self.force }]);
      },
    })
    .setup((writer) => {
      const owner = writer.spawn();
      writer.addBody(owner, {}, ball);
      writer.start("kick", { count: 100 }, { owner });
    });
}

test("every function of the header is bound, but those that need threads or files", async () => {
  const folder = new URL("../../../../bindings/js/", import.meta.url);
  const read = (/** @type {string} */ name) => readFile(new URL(name, folder), "utf8");
  const names = (await readdir(folder)).filter((name) => name.endsWith(".js") && name !== "native.js");
  const source = (await Promise.all(names.map(read))).join();
  const unbound = [...(await read("../../include/shadowtick.h")).matchAll(/^\w+ (st_\w+)\(/gm)]
    .map(([, name]) => name).filter((name) => !source.includes(`c.${name}(`));
  assert.deepEqual(unbound, ["st_fixed_from_double", "st_game_scene_file", "st_world_start", "st_world_stop"]);
});

test("numbers", () => {
  for (const text of ["0.1", "-0.1", "1.5", "-12345.678"]) {
    assert.equal(fromNumber(Number(text)), library.parse(text));
    assert.equal(library.format(library.parse(text)), text);
  }
  assert.equal(toNumber(library.mul(library.ratio(3n, 2n), library.hypot(3n * ONE, 4n * ONE))), 7.5);
  assert.throws(() => fromNumber(NaN), RangeError);
  const [a, b] = [library.random(1n), library.random(1n)];
  const first = a.bits();
  assert.notEqual(a.bits(), first);
  assert.equal(b.bits(), first);
});

test("a ticklite's fields are rolled back, saved and replayed", () => {
  const game = kicking();
  const world = game.createWorld();
  world.startRecording();
  world.order(0, "boost", { by: 1000, why: "é", path: [vec(1, 2)] });
  world.stepTo(10);
  const save = world.save();
  world.stepTo(30);
  const { hash } = world;
  assert.equal(global(world, "kicks"), 1130n);
  const replay = world.finishRecording();

  world.rollback(20);
  assert.equal(global(world, "kicks"), 1120n);
  world.stepTo(30);
  assert.equal(world.hash, hash);

  const other = game.createWorld();
  other.load(save);
  other.stepTo(30);
  assert.equal(other.hash, hash);

  const played = game.openReplay(replay);
  assert.equal(played.last, 30);
  assert.equal(played.world.stepTo(99), ST.NOTHING);
  assert.equal(played.world.hash, hash);
});

test("a replay of code that has since changed is a mismatch", () => {
  let step = 1n;
  const game = library.createGame()
    .defineTicklite("count", "integer n", { apply: (self) => void (self.n += step) })
    .setup((writer) => void writer.start("count"));
  const world = game.createWorld();
  world.startRecording();
  world.stepTo(5);
  step = 2n;
  assert.throws(() => game.openReplay(world.finishRecording()).world.stepTo(5), { status: ST.MISMATCH });
});

test("values, bodies and queries", () => {
  const world = library.createGame()
    .defineAttribute("motto", "string")
    .scene(`{"define": {"attributes": {"home": "vec", "calm": "bool"}, "tags": {"status": ["wet"]}, "links": ["guards"]},
      "bodies": [{"name": "wall", "type": "static", "position": [5, 0], "shapes": [{"kind": "box", "size": [2, 2]}]}]}`)
    .setup((writer) => {
      const [wall] = writer.entities();
      const [orc, rope] = [writer.spawn(), writer.spawn()];
      writer.write(ST.SET, "motto", [wall, orc], ["\ufeffstand", "charge ⚔"]);
      writer.set("home", orc, vec(1, -2));
      writer.set("status/wet", orc, true);
      writer.add("guards", orc, wall);
      writer.writeJSON(ST.SET, "calm", orc, "true");
      writer.addBody(orc, { velocity: vec(0, 3) }, { ...ball, friction: ONE });
      writer.addJoint(rope, { kind: ST.DISTANCE, a: wall, b: orc, length: 5n * ONE, collide: true });
    }).createWorld();
  world.read((view) => {
    const [wall, orc, rope] = view.entities();
    assert.equal(view.find("wall"), wall);
    assert.equal(view.find("door"), undefined);
    assert.deepEqual(view.column("motto", [wall, orc, rope]), ["\ufeffstand", "charge ⚔", ""]);
    assert.deepEqual(["home", "status/wet", "guards", "calm"].map((name) => view.get(name, orc)), [vec(1, -2), true, [wall], true]);
    assert.equal(view.get("home", wall), undefined);
    assert.deepEqual(JSON.parse(view.getJSON("home", orc) ?? ""), [1, -2]);
    assert.deepEqual(view.holders("home"), [orc]);
    assert.deepEqual(view.bodies([wall])[0].position, vec(5, 0));
    assert.equal(view.shapes(orc)[0].friction, ONE);
    assert.deepEqual([view.joint(rope)?.length, view.joint(rope)?.collide, view.joint(orc)], [5n * ONE, true, undefined]);
    const hits = view.ask([{ to: vec(0, 9), ignore: orc }, { to: vec(8, 0), ignore: orc }]);
    assert.deepEqual(hits.map(({ query, body, point }) => [query, body, point]), [[1, wall, vec(4, 0)]]);
  });
});

test("endings, stock events, cues and a stage", () => {
  /** @type {number[]} */
  const endings = [];
  const world = library.createGame()
    .defineCue("cry", "number pain")
    .defineHandler("stock.died", (writer, { subject, amount }) => writer.emit("cry", subject, { pain: amount }))
    .defineTicklite("sting", "", {
      apply(_, writer, it) {
        writer.hurt(it.owner, 0n, 9n * ONE);
        it.end = true;
      },
      expire: (_, __, { ending }) => void endings.push(ending),
    })
    .setup((writer) => {
      const owner = writer.spawn();
      writer.addBody(owner, { position: vec(2, 3) }, ball);
      writer.set("stock.health", owner, 5n * ONE);
      writer.start("sting", {}, { owner });
    }).createWorld();
  const stage = world.createStage();
  stage.watch("stock.health");
  stage.frame(0);
  world.stepTo(3);
  stage.cut();
  const { view } = stage.frame(25);
  assert.deepEqual(endings, [ST.FINISHED]);
  assert.deepEqual(stage.transforms(), [{ entity: view.entities()[0], x: 2, y: 3, angle: 0 }]);
  const events = [...stage.events()];
  assert.deepEqual(events.filter(({ name }) => name === "stock.health").map(({ value }) => value), [5n * ONE, 0n]);
  assert.deepEqual(events.find(({ name }) => name === "cry")?.value, { pain: 5n * ONE });
});

test("memory may grow in the middle of a callback", () => {
  const before = library.memoryBytes;
  const world = library.createGame()
    .defineGlobal("essay", "string")
    .defineTicklite("hoard", "integer n", {
      apply(self, writer) {
        // The room for a name is taken before the library refuses it.
        assert.throws(() => writer.get(" ".repeat(before / 3)), { status: ST.INVALID });
        writer.set("essay", 0n, "x".repeat(Number((self.n += 30000n))));
      },
    })
    .setup((writer) => void writer.start("hoard")).createWorld();
  world.stepTo(1);
  assert.ok(library.memoryBytes > before);
  assert.equal(global(world, "essay").length, 30000);
  assert.match(world.read((view) => view.exportJSON()) ?? "", /"n": ?30000/);
});

test("errors carry the library's message", () => {
  const game = kicking();
  const world = game.createWorld();
  assert.throws(() => game.scene('{"gravty": 1}', "a.json"), { name: "ShadowtickError", status: ST.INVALID, message: /a\.json:1:2.*"gravity"/ });
  assert.throws(() => global(world, "kick"), { message: /"kicks"/ });
  assert.throws(() => world.order(0, "bost", { by: 1 }), { message: /no command "bost"/ });
  assert.throws(() => world.order(0, "boost", { bye: 1 }), { name: "TypeError", message: /no field "bye"/ });
  assert.throws(() => world.order(0, "boost", { path: [{ x: 1 }] }), { name: "TypeError", message: /x must be fixed point/ });
  assert.throws(() => world.order(0, "boost", { by: 1n << 63n }), TypeError);
  assert.throws(() => game.defineGlobal("a\0b", "number"), TypeError);
  assert.throws(() => world.load(new Uint8Array(9)), { status: ST.INVALID });
  const view = world.pin();
  world.destroy();
  assert.throws(() => view.entities(), { status: ST.BAD_HANDLE });
  assert.throws(() => world.destroy(), { status: ST.BAD_HANDLE });
});

test("an exception fails its step, and the world goes on", () => {
  /** @type {() => any} */
  let act = () => {};
  const world = library.createGame()
    .defineTicklite("act", "", { apply: () => act() })
    .setup((writer) => void writer.start("act")).createWorld();
  const cause = new RangeError("out of cheese");
  act = () => {
    throw cause;
  };
  assert.throws(() => world.stepTo(1), { status: ST.FAILED, message: /"act".*out of cheese/s, cause });
  act = () => world.stepTo(9);
  assert.throws(() => world.stepTo(1), (/** @type {any} */ error) => error.cause.status === ST.IN_CALLBACK);
  act = async () => {};
  assert.throws(() => world.stepTo(1), { message: /cannot be async/ });
  assert.equal(world.tick, 0);
  act = () => {};
  assert.equal(world.stepTo(3), ST.OK);
  assert.throws(() => library.createGame().setup(() => assert.fail(cause)).createWorld(), { cause });
});

/** @type {(serve?: Parameters<Game["defineSystem"]>[2], timeoutMs?: number) => World} */
const served = (serve, timeoutMs) => library.createGame().defineSystem("ai", { width: 4, timeoutMs }, serve).createWorld();

test("a system's reports and memory", () => {
  /** @type {bigint[]} */
  const spawned = [];
  const world = served((window) => {
    spawned.push(...window.report().spawned.map(({ id }) => id));
    window.remember(Uint8Array.of((window.recall()[0] ?? 0) + 1));
    assert.equal(window.recall()[0], window.tick / 4 + 1);
    window.batch().spawn();
  });
  world.stepTo(13);
  assert.equal(spawned.length, 3);
  assert.deepEqual(spawned, world.read((view) => view.entities()));
  world.rollback(6);
  assert.equal(world.stepTo(20), ST.OK);
});

test("a gate that waits for JavaScript hands the thread back", async () => {
  const polled = served();
  assert.equal(polled.stepTo(99), ST.SERVE);
  const window = polled.poll("ai");
  assert.equal(polled.stepTo(99), ST.SERVE);
  assert.equal(polled.advance(100), ST.SERVE);
  assert.equal(polled.tick, 3);
  window?.submit("no idea");
  assert.throws(() => polled.stepTo(99), { status: ST.FAILED, message: /no idea/ });

  const [prompt, late] = [served((w) => void w.batch().spawn()), served(async (w) => setImmediate().then(() => w.batch().spawn()))];
  prompt.stepTo(20);
  while (late.stepTo(20) === ST.SERVE) await setImmediate();
  assert.equal(late.hash, prompt.hash);
  late.destroy();

  const rejected = served(() => Promise.reject(new Error("lost the plot")));
  rejected.stepTo(9);
  await setImmediate();
  assert.throws(() => rejected.stepTo(9), { status: ST.FAILED, message: /lost the plot/ });
  assert.throws(() => served(() => assert.fail("at once")).stepTo(9), { message: "at once" });
});

test("a promise that never settles times out", async () => {
  const world = served(() => new Promise(() => {}), 1);
  await assert.rejects(async () => {
    for (let tries = 0; tries < 200 && world.advance(10) >= 0; tries++) await setTimeout(1);
  }, { status: ST.FAILED, message: /"ai"/ });
});

test("Go's systems run on the one thread", () => {
  const thinking = (/** @type {string} */ name) => library.createGame().scene(`{"systems": [{"name": "${name}"}]}`).createWorld();
  const [quick, slow, stuck] = ["quick", "slow", "stuck"].map(thinking);
  for (let frame = 0; frame < 100 && quick.tick < 40; frame++) quick.advance(17);
  assert.ok(global(quick, "thoughts") >= 10n);
  assert.equal(slow.advance(100), ST.STALLED);
  assert.equal(slow.stepTo(12), ST.OK);
  assert.equal(global(slow, "thoughts"), 3n);
  assert.equal(stuck.advance(100), ST.STALLED);
  assert.throws(() => stuck.stepTo(12), { status: ST.FAILED, message: /"stuck"/ });
  for (const world of [quick, slow, stuck]) world.destroy();
});

/** @type {(peers: Session[], done: (peer: Session) => boolean) => Promise<void>} */
async function play(peers, done) {
  for (let last = performance.now(); !peers.every(done);) {
    await setTimeout(2);
    const elapsed = Math.min(performance.now() - last, 50);
    last = performance.now();
    for (const peer of peers) peer.advance(elapsed);
  }
}

test("two peers agree through a relay, though one reconnects", { timeout: 30000 }, async () => {
  const game = kicking().rules({ rate: 240 }).defineSystem("ai", {}, (window) => void window.batch().spawn());
  const peers = [0, 1].map(() => game.connect(relay, "room", { lastTick: 120 }));
  try {
    await play(peers, (peer) => peer.status().confirmed > 5);
    peers[0].world?.order(0, "boost", { by: 1000 });
    peers[1].reconnect();
    await play(peers, (peer) => peer.status().phase === ST.AGREED);
    assert.equal(peers[0].status().hash, peers[1].status().hash);
    assert.equal(peers[1].world?.read((view) => view.get("kicks"), 120), 1220n);
    assert.ok([...peers[1].events()].some(({ kind }) => /resynced/i.test(kind)));
  } finally {
    for (const peer of peers) peer.destroy();
  }
});

test("a closed socket is an error", { timeout: 30000 }, async () => {
  const socket = new WebSocket(relay);
  const peer = kicking().connect(() => socket, "lonely");
  await play([peer], () => peer.status().phase === ST.WAITING);
  socket.close();
  await assert.rejects(play([peer], () => false), { status: ST.FAILED, message: /call reconnect/ });
  peer.destroy();
});

test("shutdown ends every handle", () => {
  const world = kicking().createWorld();
  library.shutdown();
  assert.throws(() => world.tick, { status: ST.BAD_HANDLE });
  assert.equal(kicking().createWorld().stepTo(2), ST.OK);
});

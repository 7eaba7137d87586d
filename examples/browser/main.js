import { ST, hex, load, toNumber } from "../../bindings/js/shadowtick.js";
import { chase } from "../hosts/node/chase.mjs";

/** @import { Stage, View } from "../../bindings/js/shadowtick.js" */

const METRES = 26; // across the canvas
const HISTORY = 512; // ticks that can be rewound

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const output = /** @type {HTMLOutputElement} */ (document.querySelector("output"));
const rewind = /** @type {HTMLButtonElement} */ (document.querySelector("button"));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** @type {(view: View, entity: bigint) => void} */
function outline(view, entity) {
  for (const { kind, points, pointCount, radius } of view.shapes(entity)) {
    pen.beginPath();
    if (kind === ST.CIRCLE) pen.arc(toNumber(points[0].x), toNumber(points[0].y), toNumber(radius), 0, 2 * Math.PI);
    else for (const { x, y } of points.slice(0, pointCount)) pen.lineTo(toNumber(x), toNumber(y));
    pen.closePath();
    pen.fill();
    pen.stroke();
  }
}

/** @type {(stage: Stage, now: number) => void} */
function draw(stage, now) {
  const { view } = stage.frame(now);
  const scale = canvas.width / METRES;
  pen.reset();
  pen.lineWidth = 0.08;
  pen.strokeStyle = "#d7dce3";
  for (const { entity, x, y, angle } of stage.transforms()) {
    pen.setTransform(scale, 0, 0, -scale, canvas.width / 2 + x * scale, canvas.height / 2 - y * scale);
    pen.rotate(angle);
    pen.fillStyle = view.get("effort", entity) === undefined ? "#4f9dde" : "#e0704a";
    outline(view, entity);
  }
  output.value = `tick ${view.tick}, hash ${hex(view.hash)}`;
}

async function main() {
  const library = await load(fetch("../../build/shadowtick.wasm"));
  const scene = await (await fetch("../hosts/chase.json")).text();
  const world = chase(library, scene).createWorld({ history: HISTORY });
  const stage = world.createStage();

  const ticks = new URLSearchParams(location.search).get("ticks");
  if (ticks !== null) {
    world.stepTo(Number(ticks));
    stage.cut();
    draw(stage, performance.now());
    return;
  }

  let furthest = 0;
  rewind.disabled = false;
  rewind.onclick = () => {
    const { tick, rate } = world.progress();
    furthest = Math.max(furthest, tick);
    world.rollback(Math.max(tick - 2 * rate, furthest - HISTORY + 1, 0));
    stage.cut();
  };
  for (let last = await new Promise(requestAnimationFrame); ;) {
    const now = await new Promise(requestAnimationFrame);
    world.advance(now - last);
    draw(stage, now);
    last = now;
  }
}

main().catch((error) => (output.value = String(error)));

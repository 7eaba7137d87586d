// Draws a frame. Everything here is in the canvas's pixels.

/** @typedef {import("./api.js").Frame} Frame */
/** @typedef {import("./api.js").Hit} Hit */
/** @typedef {import("./api.js").Look} Look */
/** @typedef {import("./api.js").Point} Point */
/** @typedef {{pen: CanvasRenderingContext2D, camera: import("./camera.js").Camera, width: number, height: number}} Sheet */
/** @typedef {{from: Point, to: Point, realm: "present"|"shadow", answers: {present: Hit, shadow: Hit}|null}} Ray */

// A body is slot, generation, x, y, angle and look.
const stride = 6;
// The browser fills many short paths faster than one long one.
const batch = 64;
// More ghosts than this go under the bodies, whose colours they would hide.
const crowd = 500;
const turn = 2 * Math.PI;
// The arena has its red and blue teams on layers 2 and 3.
const byLayer = ["#6fdde8", "#6fdc7e", "#ff7d66", "#54a8ff", "#ff8fc7", "#ffe08a", "#c3e56b", "#d9a679"];
const colours = { ground: "#0d1117", static: "#5b6a84", kinematic: "#c9d3e3", ghost: "#b69cff", present: "#ffc857", dim: "#8f9cb0" };

/** @param {Look} look */
function colourOf(look) {
  if (look.type === "static" || look.type === "kinematic") return colours[look.type];
  return byLayer[Math.max(31 - Math.clz32(look.layers), 0) % byLayer.length];
}

/** How far a look reaches from its body's origin, in metres. @param {Look} look */
function reachOf(look) {
  let reach = 0;
  for (const { points, radius } of look.shapes) {
    for (let i = 0; i < points.length; i += 2) reach = Math.max(reach, Math.hypot(points[i], points[i + 1]) + radius);
  }
  return reach;
}

/** @param {Frame} frame @param {string|null} id @returns {{at: Point, reach: number}|null} */
export function find(frame, id) {
  const [slot, generation] = (id ?? "").split("v").map(Number), b = frame.bodies;
  for (let i = 0; i < b.length; i += stride) {
    if (b[i] === slot && b[i + 1] === generation) return { at: [b[i + 2], b[i + 3]], reach: reachOf(frame.looks[b[i + 5]]) };
  }
  return null;
}

/** The ghosts that are not just where their bodies are. @param {Frame} frame */
function moved({ bodies: b, ghosts: g }) {
  const bySlot = new Map(), kept = [];
  for (let i = 0; i < b.length; i += stride) bySlot.set(b[i], i);
  for (let i = 0; i < g.length; i += stride) {
    const j = bySlot.get(g[i]);
    if (j === undefined || [2, 3, 4].some((k) => Math.abs(g[i + k] - b[j + k]) > 0.002)) kept.push(...g.slice(i, i + stride));
  }
  return kept;
}

/** Adds a convex hull, grown by r, to the path. @param {CanvasRenderingContext2D} pen @param {number[]} p clockwise on screen @param {number} r */
function outline(pen, p, r) {
  const n = p.length;
  if (n === 2) {
    pen.moveTo(p[0] + r, p[1]);
    pen.arc(p[0], p[1], r, 0, turn);
    return;
  }
  let before = Math.atan2(p[n - 2] - p[0], p[1] - p[n - 1]);
  pen.moveTo(p[0] + r * Math.cos(before), p[1] + r * Math.sin(before));
  for (let i = 0; i < n; i += 2) {
    const j = (i + 2) % n, after = Math.atan2(p[i] - p[j], p[j + 1] - p[i + 1]);
    if (r > 0) pen.arc(p[i], p[i + 1], r, before, after);
    else pen.lineTo(p[i], p[i + 1]);
    before = after;
  }
  pen.lineTo(p[0] + r * Math.cos(before), p[1] + r * Math.sin(before));
}

/** @param {Sheet} sheet @param {Look[]} looks @param {number[]} b @param {boolean} ghost */
function bodies({ pen, camera, width, height }, looks, b, ghost) {
  const s = camera.scale, ox = width / 2 - camera.x * s, oy = height / 2 + camera.y * s;
  /** @type {number[][]} */
  const groups = looks.map(() => []);
  for (let i = 0; i < b.length; i += stride) groups[b[i + 5]].push(i);
  looks.forEach((look, index) => {
    if (groups[index].length === 0) return;
    const reach = reachOf(look) * s, alpha = look.asleep && look.type !== "static" ? 0.4 : 1;
    const seen = groups[index].filter((i) =>
      Math.abs(b[i + 2] - camera.x) * s < width / 2 + reach && Math.abs(b[i + 3] - camera.y) * s < height / 2 + reach);
    pen.fillStyle = pen.strokeStyle = ghost ? colours.ghost : colourOf(look);
    if (reach < 2.5) {
      const side = Math.max(1.7 * reach, 1.5);
      pen.globalAlpha = alpha * (ghost ? 0.45 : 1);
      for (const i of seen) pen.fillRect(ox + b[i + 2] * s - side / 2, oy - b[i + 3] * s - side / 2, side, side);
      return;
    }
    for (const { points, radius, sensor } of look.shapes) {
      const p = points.slice(), n = p.length, r = n <= 4 ? Math.max(radius * s, 1) : radius * s;
      const spoke = n === 2 && r > 7 && !ghost && !sensor;
      for (let first = 0; first < seen.length; first += batch) {
        pen.beginPath();
        for (const i of seen.slice(first, first + batch)) {
          const cos = Math.cos(b[i + 4]) * s, sin = Math.sin(b[i + 4]) * s;
          // Points come counter-clockwise, so they are turned round.
          for (let k = 0; k < n; k += 2) {
            p[n - 2 - k] = ox + b[i + 2] * s + points[k] * cos - points[k + 1] * sin;
            p[n - 1 - k] = oy - b[i + 3] * s - points[k] * sin - points[k + 1] * cos;
          }
          outline(pen, p, r);
          if (spoke) {
            pen.moveTo(p[0], p[1]);
            pen.lineTo(p[0] + radius * cos, p[1] - radius * sin);
          }
        }
        const stroked = reach > 7 || sensor || (ghost && b.length <= crowd * stride);
        pen.globalAlpha = alpha * (sensor ? 0.07 : ghost ? (stroked ? 0.14 : 0.4) : stroked ? 0.7 : 1);
        pen.fill();
        pen.globalAlpha = alpha * (ghost || sensor ? 0.65 : 1);
        if (stroked) pen.stroke();
      }
    }
  });
  pen.globalAlpha = 1;
}

/** @param {CanvasRenderingContext2D} pen @param {string} colour @param {Point[]} ends in pairs */
function lines(pen, colour, ends) {
  pen.strokeStyle = colour;
  pen.beginPath();
  ends.forEach((p, i) => (i % 2 ? pen.lineTo(...p) : pen.moveTo(...p)));
  pen.stroke();
}

/** @param {CanvasRenderingContext2D} pen @param {string} colour @param {Point} at @param {number} r */
function ring(pen, colour, at, r) {
  pen.strokeStyle = colour;
  pen.beginPath();
  pen.arc(...at, r, 0, turn);
  pen.stroke();
}

/** @param {Sheet} sheet @param {Ray} ray */
function beam(sheet, { from, to, realm, answers }) {
  const { pen, camera } = sheet, a = camera.toPixel(sheet, from), z = camera.toPixel(sheet, to);
  const tint = { present: colours.present, shadow: colours.ghost };
  pen.setLineDash([4, 5]);
  lines(pen, colours.dim, [a, z]);
  pen.setLineDash([]);
  pen.lineWidth = 2;
  ring(pen, tint[realm], a, 2);
  if (!answers) return;
  lines(pen, tint[realm], [a, camera.toPixel(sheet, answers[realm].point ?? to)]);
  for (const which of /** @type {const} */ (["shadow", "present"])) {
    const { hit, point, normal = [0, 0] } = answers[which];
    if (!hit || !point) continue;
    const at = camera.toPixel(sheet, point);
    ring(pen, tint[which], at, which === realm ? 6 : 3);
    if (which === realm) lines(pen, tint[which], [at, [at[0] + 20 * normal[0], at[1] - 20 * normal[1]]]);
  }
}

/** @param {Sheet} sheet @param {Frame} frame @param {{selected: string|null, differs: boolean, ray: Ray|null}} marks */
export function paint(sheet, frame, { selected, differs, ray }) {
  const { pen, camera, width, height } = sheet;
  pen.fillStyle = colours.ground;
  pen.fillRect(0, 0, width, height);

  const power = 10 ** Math.floor(Math.log10(50 / camera.scale));
  const cell = power * ([1, 2, 5].find((n) => n * power * camera.scale >= 50) ?? 10), gap = cell * camera.scale;
  const [ox, oy] = camera.toPixel(sheet, [0, 0]);
  pen.fillStyle = "#171e29";
  for (let x = ox % gap; x < width; x += gap) pen.fillRect(Math.round(x), 0, 1, height);
  for (let y = oy % gap; y < height; y += gap) pen.fillRect(0, Math.round(y), width, 1);

  pen.lineWidth = 1;
  const ghosts = moved(frame), crowded = ghosts.length > crowd * stride;
  if (crowded) bodies(sheet, frame.looks, ghosts, true);
  bodies(sheet, frame.looks, frame.bodies, false);
  if (!crowded) bodies(sheet, frame.looks, ghosts, true);
  /** @type {Point[]} */
  const anchors = [];
  for (let i = 0; i < frame.joints.length; i += 2) anchors.push(camera.toPixel(sheet, [frame.joints[i], frame.joints[i + 1]]));
  lines(pen, colours.kinematic, anchors);
  pen.fillStyle = colours.kinematic;
  for (const [x, y] of anchors) pen.fillRect(x - 1.5, y - 1.5, 3, 3);

  if (ray) beam(sheet, ray);
  const body = find(frame, selected);
  pen.lineWidth = 2;
  if (body) ring(pen, differs ? "#ff6b7a" : "#ffffff", camera.toPixel(sheet, body.at), body.reach * camera.scale + 6);

  pen.fillStyle = colours.dim;
  pen.fillRect(12, height - 11, gap, 2);
  pen.font = "11px system-ui, sans-serif";
  pen.fillText(`${Number(cell.toPrecision(1))} m`, 12, height - 16);
}

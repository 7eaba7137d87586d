import { call } from "./api.js";
import { Camera } from "./camera.js";
import { get, write } from "./dom.js";
import { listen } from "./gestures.js";
import { find, paint } from "./paint.js";

/** @typedef {import("./api.js").Point} Point */
/** @typedef {import("./api.js").Hit} Hit */
/** @typedef {import("./paint.js").Ray} Ray */

const crowd = 1000;

/**
 * The canvases and their tools.
 * @param {import("./api.js").Context} context
 * @param {{wake(): void, attempt(work: Promise<unknown>): void}} page
 */
export function mountWorld(context, page) {
  const camera = new Camera(), lag = get("#lag", HTMLInputElement), rayPanel = get("#ray", HTMLElement);
  const sides = (context.status.mode === "compare" ? [0, 1] : [0]).map((side) => ({
    side,
    figure: get(`#side-${side}`, HTMLElement),
    canvas: get(`#world-${side}`, HTMLCanvasElement),
    frame: /** @type {import("./api.js").Frame|null} */ (null),
    answers: /** @type {Ray["answers"]} */ (null),
    asked: "",
    cast: "",
  }));
  const size = () => ({ width: sides[0].canvas.clientWidth, height: sides[0].canvas.clientHeight });
  /** @type {{from: Point, to: Point}|null} */
  let ray = null;
  /** @type {string|null} */
  let wanted = null;
  let opening = true, fitting = true, casting = false, picks = 0, drawn = "";

  // The lag asked for outlasts a spell in which the game cannot reach that far back.
  let chosenLag = 16;
  lag.addEventListener("input", () => {
    chosenLag = lag.valueAsNumber;
    page.wake();
  });
  get("#tools", HTMLElement).hidden = false;
  rayPanel.addEventListener("change", page.wake);
  const fit = () => {
    fitting = true;
    page.wake();
  };
  /** @param {boolean} on */
  const setCasting = (on) => {
    casting = on;
    if (!on) ray = null;
    document.body.classList.toggle("casting", on);
    get("#tool-pan", HTMLElement).ariaPressed = String(!on);
    get("#tool-ray", HTMLElement).ariaPressed = String(on);
    page.wake();
  };
  get("#fit", HTMLElement).addEventListener("click", fit);
  get("#tool-pan", HTMLElement).addEventListener("click", () => setCasting(false));
  get("#tool-ray", HTMLElement).addEventListener("click", () => setCasting(true));
  const moved = () => {
    requestAnimationFrame(draw);
    page.wake();
  };
  for (const { side, figure, canvas } of sides) {
    figure.hidden = false;
    new ResizeObserver(moved).observe(canvas);
    listen(canvas, {
      casting: () => casting,
      pan(dx, dy) {
        camera.pan(dx, dy);
        moved();
      },
      zoom(at, factor) {
        camera.zoom(size(), at, factor);
        moved();
      },
      cast(from, to) {
        ray = { from: camera.toWorld(size(), from), to: camera.toWorld(size(), to) };
        context.side = side;
        moved();
      },
      pick(at, reach) {
        const mine = ++picks;
        page.attempt(call("entity", { side, at: camera.toWorld(size(), at), within: reach / camera.scale }).then(({ id }) => {
          if (mine !== picks) return;
          context.side = side;
          context.select(id === "none" ? null : id);
        }));
      },
    });
  }

  /** @param {Hit|undefined} h */
  function describe(h) {
    if (!h) return "drag across the world";
    if (!h.hit) return `tick ${h.tick}: nothing`;
    return `tick ${h.tick}: ${h.inside ? "inside " : ""}${h.name || h.body} at ${h.point?.map((v) => v.toFixed(2)).join(", ")}`;
  }

  function draw() {
    const { width, height } = size(), ratio = devicePixelRatio, { selected, status } = context;
    const realm = get("#ray-shadow", HTMLInputElement).checked ? "shadow" : "present";
    const differs = status.difference?.fields?.some((f) => f.entity === selected) ?? false;
    const key = JSON.stringify([camera, lag.value, width, height, ratio, selected, context.side, differs, realm, ray, casting, sides.map((s) => [s.asked, s.cast, s.frame?.hash, s.answers])]);
    if (key === drawn) return;
    drawn = key;
    for (const { side, figure, canvas, frame, answers } of sides) {
      const pen = canvas.getContext("2d", { alpha: false });
      if (!frame || !pen) continue;
      const w = Math.round(width * ratio), h = Math.round(height * ratio);
      if (canvas.width !== w || canvas.height !== h) Object.assign(canvas, { width: w, height: h });
      pen.setTransform(ratio, 0, 0, ratio, 0, 0);
      paint({ pen, camera, width, height }, frame, { selected, differs, ray: ray && { ...ray, realm, answers } });
      Object.assign(canvas.dataset, { tick: frame.tick, ghostTick: frame.ghostTick, ...camera, realm, selected: selected ?? "" });
      figure.classList.toggle("inspected", side === context.side);
      const count = `${frame.total.toLocaleString("en")} ${frame.total === 1 ? "body" : "bodies"}`;
      write(`#side-${side} output`, frame.clipped ? `${count}; zoom in to see them all` : count);
      if (sides.length > 1) write(`#side-${side} figcaption`, `${"AB"[side]}: ${status.sides[side].name}\ntick ${frame.tick}\n${frame.hash}`);
    }
    const { frame } = sides[0], had = frame ? frame.tick - frame.ghostTick : 0;
    const trail = had === 0 ? "no past" : `−${had} ${had === 1 ? "tick" : "ticks"}`;
    write("#lag-value", lag.value === "0" ? "off" : trail);
    rayPanel.hidden = !casting && !ray;
    const answers = ray && sides[context.side].answers;
    write("#answer-present", describe(answers?.present));
    write("#answer-shadow", describe(answers?.shadow));
  }

  /** Fetches what has changed, draws it, and says whether there was any. */
  async function update() {
    const whole = fitting || wanted !== null, reveal = wanted, refit = fitting, { status } = context;
    if (lag.max !== String(status.maxLag)) Object.assign(lag, { max: status.maxLag, value: Math.min(chosenLag, status.maxLag) });
    const before = sides.map((s) => s.asked + s.cast).join();
    await Promise.all(sides.map(async (s) => {
      const { tick, hash } = status.sides[s.side] ?? status, state = [tick, hash];
      const ask = { side: s.side, lag: lag.valueAsNumber, box: whole ? undefined : camera.box(size()) };
      const cast = { side: s.side, lag: ask.lag, ...ray };
      const asked = JSON.stringify([state, ask]), casted = JSON.stringify([state, cast]);
      // The game may have moved between the status and the answers, and since come back.
      const [frame, answers] = await Promise.all([
        asked === s.asked && s.frame?.hash === hash ? s.frame : call("frame", ask),
        casted === s.cast && s.answers?.present.tick === tick ? s.answers : ray && call("cast", cast),
      ]);
      Object.assign(s, { frame, answers, asked, cast: casted });
    }));
    const frames = sides.flatMap((s) => s.frame ?? []);
    if (refit) {
      camera.fit(size(), [0, 1, 2, 3].map((i) => (i < 2 ? Math.min : Math.max)(...frames.map((f) => f.bounds[i]))));
      // Seen whole, a long and crowded world is a sliver, so it opens on its middle.
      if (opening && frames[0].total > crowd) camera.fill(size(), frames[0].bounds);
      opening = false;
      // A world that starts empty is fitted when its first bodies come.
      fitting = frames.every((f) => f.total === 0);
    }
    if (reveal !== null) {
      const body = frames.map((f) => find(f, reveal)).find(Boolean);
      if (body) {
        [camera.x, camera.y] = body.at;
        camera.scale = Math.max(camera.scale, 8 / Math.max(body.reach, 0.05));
      }
      if (wanted === reveal) wanted = null;
    }
    draw();
    return before !== sides.map((s) => s.asked + s.cast).join();
  }

  return {
    update,
    fit,
    toggleRay: () => setCasting(!casting),
    dropRay: () => setCasting(false),
    /** Brings an entity to the middle. @param {string} id */
    reveal(id) {
      wanted = id;
      page.wake();
    },
  };
}

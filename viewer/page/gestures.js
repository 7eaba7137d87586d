/** @typedef {import("./api.js").Point} Point */
/**
 * All points are in the canvas's pixels.
 * @typedef {object} Gestures
 * @property {(dx: number, dy: number) => void} pan
 * @property {(at: Point, factor: number) => void} zoom
 * @property {(at: Point, reach: number) => void} pick
 * @property {(from: Point, to: Point) => void} cast
 * @property {() => boolean} casting whether a plain drag casts
 */

/** Turns mouse, touch and keys on a canvas into gestures. @param {HTMLCanvasElement} canvas @param {Gestures} on */
export function listen(canvas, on) {
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  /** @type {Point} */
  let start = [0, 0];
  let dragged = false, casting = false;
  /** @param {MouseEvent} event @returns {Point} */
  const place = (event) => {
    const box = canvas.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  };
  /** @param {Point} a @param {Point} b */
  const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
  /** @param {PointerEvent} event */
  const reach = (event) => (event.pointerType === "touch" ? 20 : 8);

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button === 2) return;
    canvas.setPointerCapture(event.pointerId);
    start = place(event);
    pointers.set(event.pointerId, start);
    dragged = pointers.size > 1;
    casting = !dragged && event.button === 0 && (event.shiftKey || on.casting());
  });
  canvas.addEventListener("pointermove", (event) => {
    const last = pointers.get(event.pointerId), now = place(event);
    if (!last || (!dragged && distance(start, now) < reach(event) / 2)) return;
    dragged = true;
    pointers.set(event.pointerId, now);
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) {
      on.pan((now[0] - last[0]) / 2, (now[1] - last[1]) / 2);
      on.zoom([(now[0] + other[0]) / 2, (now[1] + other[1]) / 2], Math.max(distance(now, other), 1) / Math.max(distance(last, other), 1));
    } else if (casting) {
      on.cast(start, now);
    } else {
      on.pan(now[0] - last[0], now[1] - last[1]);
    }
  });
  canvas.addEventListener("pointerup", (event) => {
    if (pointers.delete(event.pointerId) && !dragged) on.pick(place(event), reach(event));
  });
  canvas.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A pinch on a trackpad comes as small steps with Ctrl held.
    on.zoom(place(event), Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.002)));
  }, { passive: false });
  canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    /** @type {Point} */
    const middle = [canvas.clientWidth / 2, canvas.clientHeight / 2];
    switch (event.key) {
      case "ArrowLeft": on.pan(40, 0); break;
      case "ArrowRight": on.pan(-40, 0); break;
      case "ArrowUp": on.pan(0, 40); break;
      case "ArrowDown": on.pan(0, -40); break;
      case "+": case "=": on.zoom(middle, 1.25); break;
      case "-": on.zoom(middle, 0.8); break;
      case "Enter": on.pick(middle, 100); break;
      default: return;
    }
    event.preventDefault();
  });
}

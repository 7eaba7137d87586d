/** @typedef {import("./api.js").Point} Point */
/** @typedef {{width: number, height: number}} Size */

// Pixels to the metre.
const minScale = 0.001;
const maxScale = 20000;

/** Maps metres, y up, to the pixels of a canvas. Two sides share one. */
export class Camera {
  x = 0;
  y = 0;
  scale = 20;

  /** @param {Size} size @param {Point} pixel @returns {Point} */
  toWorld(size, [px, py]) {
    return [this.x + (px - size.width / 2) / this.scale, this.y - (py - size.height / 2) / this.scale];
  }

  /** @param {Size} size @param {Point} point @returns {Point} */
  toPixel(size, [x, y]) {
    return [size.width / 2 + (x - this.x) * this.scale, size.height / 2 - (y - this.y) * this.scale];
  }

  /** What is in view, with a margin so that a short pan shows no gap. @param {Size} size */
  box(size) {
    const w = (0.7 * size.width) / this.scale, h = (0.7 * size.height) / this.scale;
    return [this.x - w, this.y - h, this.x + w, this.y + h];
  }

  /** @param {Size} size @param {number[]} bounds */
  fit(size, [x0, y0, x1, y1]) {
    const toolbar = 44;
    const scale = 0.92 * Math.min(size.width / Math.max(x1 - x0, 2), (size.height - toolbar) / Math.max(y1 - y0, 2));
    this.scale = Math.min(Math.max(scale, minScale), maxScale);
    this.x = (x0 + x1) / 2;
    this.y = (y0 + y1) / 2 + toolbar / 2 / this.scale;
  }

  /** If the bounds are a sliver on screen, zooms in until their short side takes most of it. @param {Size} size @param {number[]} bounds */
  fill(size, [x0, y0, x1, y1]) {
    const across = x1 - x0 < y1 - y0 ? size.width / Math.max(x1 - x0, 2) : size.height / Math.max(y1 - y0, 2);
    if (across > 8 * this.scale) this.zoom(size, this.toPixel(size, [(x0 + x1) / 2, (y0 + y1) / 2]), (0.7 * across) / this.scale);
  }

  /** @param {number} dx @param {number} dy in pixels */
  pan(dx, dy) {
    this.x -= dx / this.scale;
    this.y += dy / this.scale;
  }

  /** Keeps what is under the pixel there. @param {Size} size @param {Point} pixel @param {number} factor */
  zoom(size, pixel, factor) {
    const before = this.toWorld(size, pixel);
    this.scale = Math.min(Math.max(this.scale * factor, minScale), maxScale);
    const after = this.toWorld(size, pixel);
    this.x += before[0] - after[0];
    this.y += before[1] - after[1];
  }
}

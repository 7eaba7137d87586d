// An AI that knows nothing of ticks or replays. The tree's `lotto` and `wait`
// use Math.random and the wall clock, and so does the code around it.
import { BehaviourTree, State } from "mistreevous";

/** @typedef {[number, number]} Point */
/** @typedef {{id: string, position: Point}} Grain */

const YARD = 5;
const REACH = 0.6;

const TREE = `root {
  lotto [4, 1] {
    sequence {
      action [ChooseGrain]
      action [Walk] while(GrainIsThere)
      wait [50, 300]
      action [Peck]
    }
    sequence {
      action [ChooseSpot]
      action [Walk]
    }
  }
}`;

/** @returns {Point} */
export function somewhere() {
  return [YARD * (2 * Math.random() - 1), YARD * (2 * Math.random() - 1)];
}

export class Hen {
  #speed = 3 + 2 * Math.random();
  /** @type {Point} */
  #position = [0, 0];
  /** @type {Grain[]} */
  #grains = [];
  /** @type {{id?: string, position: Point}} */
  #goal = { position: [0, 0] };
  /** @type {{velocity: Point, peck?: string}} */
  #wish = { velocity: [0, 0] };

  #tree = new BehaviourTree(TREE, {
    ChooseGrain: () => {
      const [nearest] = [...this.#grains].sort((a, b) => this.#distance(a.position) - this.#distance(b.position));
      if (!nearest) return State.FAILED;
      this.#goal = nearest;
      return State.SUCCEEDED;
    },
    ChooseSpot: () => {
      this.#goal = { position: somewhere() };
      return State.SUCCEEDED;
    },
    GrainIsThere: () => this.#grains.some((grain) => grain.id === this.#goal.id),
    Walk: () => {
      const [x, y] = this.#goal.position;
      const distance = this.#distance([x, y]);
      if (distance < REACH) return State.SUCCEEDED;
      const scale = this.#speed / distance;
      this.#wish.velocity = [(x - this.#position[0]) * scale, (y - this.#position[1]) * scale];
      return State.RUNNING;
    },
    Peck: () => {
      this.#wish.peck = this.#goal.id;
      return State.SUCCEEDED;
    },
  });

  /**
   * Gives what the hen wants to do next.
   * @param {Point} position
   * @param {Grain[]} grains
   */
  step(position, grains) {
    this.#position = position;
    this.#grains = grains;
    this.#wish = { velocity: [0, 0] };
    this.#tree.step();
    return this.#wish;
  }

  /** @param {Point} point */
  #distance([x, y]) {
    return Math.hypot(x - this.#position[0], y - this.#position[1]);
  }
}

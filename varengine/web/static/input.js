// A move as a person enters it, step by step. A step is a cell's number, a piece in hand or a button.

import { ownerOf } from "./turn.js";

export const handStep = (kind) => `hand:${kind}`;
const rotates = (move) => move.choices.some(({ type }) => type === "direction");
export const isCell = (step) => typeof step === "number";
export const buttonName = (step) => (!isCell(step) && step.startsWith("button:") ? step.slice("button:".length) : null);

function buttonStep(move) {
  if (move.name) return `button:${move.name}`;
  if (!move.origin) return "button:pass";
  return rotates(move) ? "button:turn" : "button:stay";
}

/** The routes by which a move can be entered, each with its `path` of steps. Castling has one onto the partner. */
function routesOf(move) {
  const { origin, stops, aim } = move;
  const chosen = move.choices.filter(({ type, value }) => type === "cell" && value).map(({ value }) => value);
  const paths = [];
  if (!origin) paths.push(aim ? [handStep(move.kind), aim] : [buttonStep(move)]);
  else if (aim !== origin || stops.length) paths.push([origin, ...stops, aim]);
  if (move.style.startsWith("castle") && move.partner !== aim) paths.push([origin, move.partner]);
  if (!paths.length) paths.push([origin, buttonStep(move)]);
  return paths.map((path) => ({ move, path: [...path, ...chosen] }));
}

const movesOf = (routes) => [...new Set(routes.map((route) => route.move))];

export class MoveInput {
  steps = [];

  /** Nothing can be entered unless it is `open`. */
  constructor(turn, open) {
    Object.assign(this, { turn, open, routes: open ? turn.moves.flatMap(routesOf) : [] });
  }

  #routesStartingWith(steps) {
    return this.routes.filter(({ path }) => steps.every((step, index) => path[index] === step));
  }

  /** The steps that may come next. */
  get next() {
    const steps = this.#routesStartingWith(this.steps).map(({ path }) => path[this.steps.length]);
    return [...new Set(steps)].filter((step) => step !== undefined);
  }

  /** The moves that the steps so far make in full. */
  get complete() {
    return movesOf(this.#routesStartingWith(this.steps).filter(({ path }) => path.length === this.steps.length));
  }

  /** The moves that are still possible after one more step. */
  movesThrough(step) {
    return this.steps.length ? movesOf(this.#routesStartingWith([...this.steps, step])) : [];
  }

  /** The `piece` that is being moved, and the cell that it is `at` so far. */
  get held() {
    const [route] = this.#routesStartingWith(this.steps);
    const [first] = this.steps;
    if (this.steps.length < 2) return { at: first, piece: this.turn.position[first] || route?.move.mover };
    const legs = this.steps.slice(0, route.move.stops.length + 2).filter(isCell);
    return { at: route.move.shoots ? route.move.origin : legs.at(-1), piece: route.move.mover };
  }

  /** A side may pick up its own piece even if that has no move, to be told why. */
  canBegin(step) {
    const { variant, position, side } = this.turn;
    const own = !isCell(step) || ownerOf(variant, position[step]) === side;
    return this.open && (own || this.#routesStartingWith([step]).length > 0);
  }

  /** The moves that a step finishes: none while there is more to enter. Null if it does not continue a move. */
  take(step) {
    if (this.next.includes(step)) {
      this.steps.push(step);
      return this.next.length ? [] : this.complete;
    }
    if (!this.steps.length || !isCell(step)) return null;
    if (step === this.steps.at(-1)) return this.complete.length ? this.complete : null;
    if (this.canBegin(step)) return null;
    // Accept the last cell of a chain without its stops, and the cell with the same name on another board.
    const names = this.turn.variant.labels.cells;
    const endsThere = ({ path }) => names[path.at(-1)] === names[step];
    const ending = movesOf(this.#routesStartingWith(this.steps).filter(endsThere));
    return ending.length ? ending : null;
  }
}

// A move as a person enters it, step by step. A step is a cell's number, a piece in hand or a button.
// This only narrows down the turn's routes. entry.js asks the questions, and plays the move.

import { offeredChoices } from "./moves.js";
import { EMPTY_PATTERN } from "./pattern.js";
import { controls, ownerOf } from "./turn.js";

export const handStep = (kind) => `hand:${kind}`;
export const kindInHand = (step) => Number(/^hand:(\d+)$/.exec(step)?.[1] ?? 0);
const rotates = (move) => move.choices.some(({ type }) => type === "direction");
export const isCell = (step) => typeof step === "number";
export const buttonName = (step) => (!isCell(step) && step.startsWith("button:") ? step.slice("button:".length) : null);

function buttonStep(move) {
  if (move.name) return `button:${move.name}`;
  if (!move.origin) return "button:pass";
  return rotates(move) ? "button:turn" : "button:stay";
}

/** A route, once for each `path` of steps by which it can be entered. Castling has one onto the partner. */
function withPaths(route) {
  const { move, legs } = route;
  const { origin, aim } = move;
  const chosen = offeredChoices(move).filter(({ type, value }) => type === "cell" && value).map(({ value }) => value);
  const paths = [];
  if (!origin) paths.push(aim ? [handStep(move.kind), aim] : [buttonStep(move)]);
  else if (aim !== origin || legs.length > 1) paths.push([origin, ...legs.map((leg) => leg.cell)]);
  if (move.style.startsWith("castle") && move.partner !== aim) paths.push([origin, move.partner]);
  if (!paths.length) paths.push([origin, buttonStep(move)]);
  return paths.map((path) => ({ ...route, path: [...path, ...chosen] }));
}

const movesOf = (routes) => [...new Set(routes.map((route) => route.move))];
const startingWith = (routes, steps) => routes.filter(({ path }) => steps.every((step, index) => path[index] === step));

/** The leg that a route's step makes. The first step only picks the piece, and a chosen cell is no leg. */
const legAt = (route, index) => route.legs[index - 1] ?? { victims: [] };

/** The members that all of some lists have. */
const common = ([first = [], ...rest]) => first.filter((member) => rest.every((list) => list.includes(member)));

export class MoveInput {
  steps = [];
  #allRoutes;
  #routes; // those that fit the answers about legs

  /** Nothing can be entered unless it is `open`. */
  constructor(turn, open) {
    Object.assign(this, { turn, open });
    this.#routes = this.#allRoutes = open ? turn.routes.flatMap(withPaths) : [];
  }

  /** Start afresh, with a first step or with none. */
  restart(...steps) {
    this.steps = steps;
    this.#routes = this.#allRoutes;
  }

  #routesThrough(...more) {
    return startingWith(this.#routes, [...this.steps, ...more]);
  }

  /** The steps that may come next. */
  get next() {
    const steps = this.#routesThrough().map(({ path }) => path[this.steps.length]);
    return [...new Set(steps)].filter((step) => step !== undefined);
  }

  /** The moves that the steps so far make in full. */
  get complete() {
    return movesOf(this.#routesThrough().filter(({ path }) => path.length === this.steps.length));
  }

  /** Whether the board shows the move as partly made. */
  get inProgress() {
    return this.steps.length > 2 || (this.steps.length === 2 && this.next.length > 0);
  }

  /**
   * The ways to make the last step, if they take different pieces. Each has its `leg`, its `routes`, and the `moves`
   * that end with it. A whole move that is no chain is not asked about as a leg.
   */
  get legOptions() {
    const [index, options] = [this.steps.length - 1, new Map()];
    for (const route of this.#routesThrough()) {
      const leg = legAt(route, index);
      if (!options.has(`${leg.victims}`)) options.set(`${leg.victims}`, { leg, routes: [] });
      options.get(`${leg.victims}`).routes.push(route);
    }
    const all = [...options.values()];
    if (all.length < 2 || !(this.next.length || all.every(({ leg }) => leg.captures))) return [];
    return all.map((option) => ({ ...option, moves: movesOf(option.routes.filter(({ path }) => !path[index + 1])) }));
  }

  chooseLeg(option) {
    this.#routes = option.routes;
  }

  /** Whether a step could have come next, had an earlier leg taken other pieces. */
  isRuledOut(step) {
    return !this.next.includes(step) && startingWith(this.#allRoutes, [...this.steps, step]).length > 0;
  }

  /** The victims of the legs so far: all that are `taken`, and those of them that are `gone` from the board. */
  get victims() {
    const legs = this.#routesThrough().map((route) => route.legs.slice(0, this.steps.length - 1));
    const victimsOf = (some) => some.flatMap((leg) => leg.victims);
    return {
      taken: common(legs.map(victimsOf)),
      gone: common(legs.map((some) => victimsOf(some.filter((leg) => !leg.victimsStay)))),
    };
  }

  /** The position as far as the move has come. */
  get position() {
    if (!this.inProgress) return this.turn.position;
    const [position, { at, piece }] = [this.turn.position.slice(), this.held];
    for (const cell of this.victims.gone) position[cell] = 0;
    if (piece && at) {
      if (isCell(this.steps[0])) position[this.steps[0]] = 0;
      position[at] = piece;
    }
    return position;
  }

  /** The `piece` that is being moved, and the cell that it is `at` so far. */
  get held() {
    const [route] = this.#routesThrough();
    const [first] = this.steps;
    if (this.steps.length < 2) return { at: first, piece: this.turn.position[first] || route?.move.mover };
    const cells = this.steps.slice(0, route.legs.length + 1).filter(isCell);
    return { at: route.move.shoots ? route.move.origin : cells.at(-1), piece: route.move.mover };
  }

  /** Where the board shows the pieces that some moves have yet to remove. */
  removedBy(moves) {
    return this.#shownCells(moves.flatMap((move) => move.removed));
  }

  /** The same for one more step: what its leg takes, what a move that it ends removes, and what every move does. */
  removedThrough(step) {
    if (!this.steps.length && isCell(step)) return [];
    const [index, routes] = [this.steps.length, this.#routesThrough(step)];
    return this.#shownCells([
      ...routes.flatMap((route) => (route.path[index + 1] ? legAt(route, index).victims : route.move.removed)),
      ...common(movesOf(routes).map((move) => move.removed)),
    ]);
  }

  #shownCells(removed) {
    if (!this.inProgress || !removed.length) return [...new Set(removed)];
    const [{ taken }, { at }] = [this.victims, this.held];
    const left = [...new Set(removed)].filter((cell) => !taken.includes(cell));
    return left.map((cell) => (cell === this.steps[0] ? at : cell));
  }

  /** A side may pick up a piece that it owns or controls even if that has no move, to be told why. */
  canBegin(step) {
    const { variant, position, side } = this.turn;
    const own = !isCell(step) || ownerOf(variant, position[step]) === side || controls(variant, side, position[step]);
    return this.open && (own || this.hasMoves(step));
  }

  /** Whether a legal move begins with a step. */
  hasMoves(step) {
    return startingWith(this.#allRoutes, [step]).length > 0;
  }

  /** Whether the piece has gone as far as it can, so that a further cell is one that the move chooses. */
  get isChoosing() {
    const routes = this.#routesThrough();
    const length = ({ move, legs }) => (move.origin || move.aim ? legs.length + 1 : 1);
    return routes.length > 0 && routes.every((route) => length(route) <= this.steps.length);
  }

  /** The steps so far and some more cells, as the pattern that their text would have. */
  patternWith(...more) {
    const { cells: names, kinds } = this.turn.variant.labels;
    const [steps, [route]] = [[...this.steps, ...more], this.#routesThrough()];
    const [first, kind] = [steps[0], kindInHand(steps[0])];
    const length = this.isChoosing ? route.legs.length + 1 : steps.length;
    // A button stands for a move on the spot.
    const named = (some) => some.map((step) => names[isCell(step) ? step : first]);
    if (!isCell(first) && !kind) return { ...EMPTY_PATTERN, form: "pass", words: named(steps.slice(1)) };
    const words = named(steps.slice(length)).map((name) => name.toLowerCase());
    if (!kind) return { ...EMPTY_PATTERN, cells: named(steps.slice(0, length)), words };
    return { ...EMPTY_PATTERN, form: "drop", piece: kinds[kind].letter, cells: named(steps.slice(1, 2)), words };
  }

  /** The moves that a step finishes: none while there is more to enter. Null if it does not continue a move. */
  take(step) {
    if (this.next.includes(step)) {
      this.steps.push(step);
      return this.next.length || this.legOptions.length ? [] : this.complete;
    }
    if (!this.steps.length || !isCell(step)) return null;
    if (step === this.steps.at(-1)) return this.complete.length ? this.complete : null;
    if (this.canBegin(step)) return null;
    // Accept the last cell of a chain without its stops, and the cell with the same name on another board.
    const names = this.turn.variant.labels.cells;
    const endsThere = ({ path }) => path.length > this.steps.length && names[path.at(-1)] === names[step];
    const ending = movesOf(this.#routesThrough().filter(endsThere));
    return ending.length ? ending : null;
  }
}

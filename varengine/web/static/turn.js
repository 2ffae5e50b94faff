// A position of a game, with its legal moves, check status and outcome.

import { wordFor } from "./moves.js";

export const kindOf = (variant, piece) => piece & variant.engine.layout.KIND;

/** A piece's side, or -1 for an empty cell or a hole. */
export function ownerOf(variant, piece) {
  const bits = (piece >> variant.engine.layout.OWNER_SHIFT) & ((1 << variant.labels.sides.length) - 1);
  return 31 - Math.clz32(bits); // the index of the highest bit
}

export class Turn {
  /** `move` led here from the turn `previous`. Both are null at the start. */
  constructor(variant, { position, cellStatus, check, ending, winners }, moves, previous, move) {
    Object.assign(this, { variant, position, cellStatus, check, moves, previous, move });
    const { slots } = variant.engine;
    const { verdicts, endings } = variant.labels;
    this.side = position[slots.turn];
    this.number = position[slots.number];
    const { result, text } = verdicts[winners];
    this.outcome = ending || !moves.length ? { result, text: text.replace("{}", () => endings[ending]) } : null;
  }

  /** The game's positions, up to this one. */
  positions() {
    const positions = [];
    for (let turn = this; turn; turn = turn.previous) positions.push(turn.position);
    return positions.reverse();
  }

  findMove(label) {
    return this.moves.find((move) => move.label === label);
  }

  /** The cells that the last move or its effects `visited`, and those where a piece was `taken` away. */
  lastMoveCells() {
    const { variant, move, previous, position } = this;
    if (!move) return { visited: [], taken: [] };
    const sideAndKind = (piece) => (piece ? `${ownerOf(variant, piece)} ${kindOf(variant, piece)}` : "");
    const cells = [...variant.labels.cells.keys()];
    const changed = cells.filter((cell) => sideAndKind(position[cell]) !== sideAndKind(previous.position[cell]));
    const route = [move.origin, ...move.stops, move.aim, move.target, move.partner].filter(Boolean);
    return {
      visited: [...new Set([...route, ...changed.filter((cell) => position[cell])])],
      taken: changed.filter((cell) => !position[cell] && (move.victims.includes(cell) || !route.includes(cell))),
    };
  }

  /** Why a move of the piece on a cell may be illegal, as far as the page can tell without a server. */
  reasonsIllegal(cell) {
    const { engine, labels } = this.variant;
    const isFrozen = this.cellStatus[cell] & engine.layout.FROZEN;
    if (isFrozen) return [{ text: `The piece on ${labels.cells[cell]} is frozen.` }];
    return this.check ? [{ text: "You are in check." }] : [];
  }

  isOut(side) {
    return Boolean((this.position[this.variant.engine.slots.out] >> side) & 1);
  }

  /** The kinds that a side holds, with their counts. */
  hand(side) {
    const { hands } = this.variant.engine.slots;
    const { kinds } = this.variant.labels;
    if (!hands) return [];
    const held = kinds.map((_, kind) => ({ kind, count: this.position[hands + side * kinds.length + kind] }));
    return held.filter(({ count }) => count);
  }

  /** The variables that hold something: each with its `holder`, its `values` and their `text`. */
  state() {
    const { SET_BITS } = this.variant.engine.layout;
    return this.variant.labels.state.flatMap(({ slots, words, isSet, ...variable }) =>
      Object.entries(slots).flatMap(([holder, slot]) => {
        const has = (member) => (this.position[slot + Math.floor(member / SET_BITS)] >> member % SET_BITS) & 1;
        const values = isSet ? [...Array(words * SET_BITS).keys()].filter(has) : [this.position[slot]];
        const text = values.map((value) => wordFor(this.variant, variable.type, value)).join(", ");
        return ["", "-", "0"].includes(text) ? [] : [{ ...variable, holder: Number(holder), values, text }];
      }),
    );
  }
}

// Writes the shortest text that names a move and no other. This mirrors the second half of game/algebraic.py.

import {
  LINKS, addsPlus, castles, castlingForm, castlingTargets, isBare, letterOf, matches, namedCell, namesOf,
} from "./matching.js";
import { wordsOf } from "./moves.js";
import { EMPTY_PATTERN, writePattern } from "./pattern.js";
import { pieceLetter } from "./placement.js";
import { fileOf, rankOf, writeValue } from "./values.js";

function victimsAreObvious(variant, move) {
  const isEnPassant = move.record[variant.engine.layout.FLAGS] & variant.notation.move.enPassantFlags;
  return !move.victims.length || (move.victims.length === 1 && (move.victims[0] === namedCell(move) || isEnPassant));
}

/** Ways to write the move that led to a turn, from the shortest. One of another player's piece has the long form. */
function* candidatePatterns({ variant, move, position }) {
  const [letter, bare] = [letterOf(variant, move.kind), isBare(variant, move)];
  const [plus, victims] = [addsPlus(variant, move, move.promotion), namesOf(variant, move.victims)];
  const words = wordsOf(variant, move).map((word, index) => {
    const { type, promotes } = move.choices[index];
    return type === "kind" && !promotes ? word.toUpperCase() : word;
  });
  const quietLink = move.isControlled ? "-" : "";
  const base = {
    ...EMPTY_PATTERN,
    piece: bare && move.origin ? "" : letter,
    cells: namesOf(variant, [namedCell(move)]),
    link: LINKS[move.style] ?? (victims.length ? "x" : quietLink),
    promotion: plus ? "" : letterOf(variant, move.promotion),
    victims: victimsAreObvious(variant, move) || move.stops.length ? [] : victims,
    words: move.detail ? [...words, move.detail] : words,
    plus,
  };
  const whole = { ...base, cells: namesOf(variant, [move.origin, ...move.stops, namedCell(move)]) };
  if (castles(move)) {
    if (move.isControlled) {
      yield { ...whole, words };
    } else {
      const form = { ...base, form: castlingForm(variant, move), piece: "", victims: [] };
      yield { ...form, words };
      yield { ...form, words: [...words, castlingTargets(variant, move)] };
    }
    whole.words = [...words, variant.labels.cells[move.partnerTarget]];
  } else if (!move.origin) {
    yield { ...base, form: move.style };
    return;
  } else if (move.style === "stay") {
    if (!position[move.origin]) yield { ...base, piece: letter, link: "", vanishes: true };
    else if (words.length && !victims.length) yield { ...base, piece: letter, link: "" };
  } else if (!move.isControlled && !move.stops.length) {
    const file = fileOf(variant, move.origin);
    if (!(bare && base.link)) yield base;
    // A bare file before a quiet move, as in `de4`, would read as a capture.
    if (file !== "x" && (base.piece || base.link)) yield { ...base, file };
    if (base.piece) yield { ...base, rank: rankOf(variant, move.origin) };
  }
  yield bare && !whole.link ? { ...whole, link: "-" } : whole;
  yield { ...whole, victims };
}

/** The cells as the move alone would leave them. */
function withoutEffects({ variant, move, previous, position }) {
  const cells = previous.position.slice(0, variant.labels.cells.length);
  for (const cell of [...move.victims, move.origin, move.partner]) cells[cell] = 0;
  cells[move.partnerTarget] = previous.position[move.partner];
  cells[move.target] = move.promotion ? (move.mover & ~variant.engine.layout.KIND) | move.promotion : move.mover;
  if (move.origin === move.target && !position[move.origin]) cells[move.origin] = 0;
  return cells;
}

/** What the effects did to the board: `+Pe2` appears, `-d4` goes, `*e1` becomes a hole. */
function effectNotes(turn) {
  const { variant, move, position } = turn;
  const { KIND, WALL, MOVE_TYPE } = variant.engine.layout;
  const { owners, perCopy } = variant.notation.world;
  if (!variant.notation.move.hasEffects[move.record[MOVE_TYPE]]) return "";
  const expected = withoutEffects(turn);
  // On every copy of the board, since crossing to another copy needs no note.
  const piecesOn = (cells, first) => {
    const pieces = new Set();
    for (let cell = first; cell < expected.length; cell += perCopy) pieces.add(cells[cell] & (KIND | WALL | owners));
    return [...pieces].filter(Boolean).sort((a, b) => a - b);
  };
  const notes = [];
  for (let cell = 1; cell <= perCopy; cell += 1) {
    const [before, actual] = [piecesOn(expected, cell), piecesOn(position, cell)];
    const name = writeValue(variant, "cell", cell);
    const added = actual.filter((piece) => !before.includes(piece));
    notes.push(...added.map((piece) => (piece === WALL ? `*${name}` : `+${pieceLetter(variant, piece)}${name}`)));
    if (!added.length && actual.length < before.length) notes.push(`-${name}`);
  }
  return notes.length ? `[${notes.join(",")}]` : "";
}

/** Whether a player whom the move checks is out at once, or is to move and cannot. */
function mates(turn, checked) {
  const { engine, labels } = turn.variant;
  if (checked & turn.position[engine.slots.out]) return true;
  if (turn.moves.length || !turn.check) return false;
  // With two players, the check may come from an earlier move of the same turn.
  return labels.players === 2 ? turn.side !== turn.previous.side : Boolean((checked >> turn.side) & 1);
}

/** The signs of check and mate, and the `+` of a promotion. */
function suffix(turn, promotionPlus) {
  const { alternating, plusPromotes } = turn.variant.notation.move;
  const checked = alternating ? turn.check << turn.side : turn.givenChecks;
  if (mates(turn, checked)) return `${promotionPlus}#`;
  return checked && !plusPromotes ? "+" : promotionPlus;
}

/** The move that led to a turn, in short algebraic notation. */
export function writeAlgebraic(turn) {
  const { variant, move } = turn;
  const { moves } = turn.previous;
  const [names, words] = [variant.labels.cells, wordsOf(variant, move)];
  const isRival = (other) => castles(move) || other.partner || names[namedCell(other)] === names[namedCell(move)];
  const rivals = moves.filter(isRival);
  for (const pattern of candidatePatterns(turn)) {
    const [text, plus] = [writePattern(pattern), pattern.plus ? "+" : ""];
    // As it would be read: without a dash, and with the capitals of chosen kinds made small again.
    const asRead = { link: pattern.link.replace("-", ""), words: [...words, ...pattern.words.slice(words.length)] };
    const found = matches(variant, { ...pattern, ...asRead }, rivals);
    // The text must match this move alone, and must not be another move's coordinates.
    const isTaken = moves.some((other) => other !== move && other.label === text + plus);
    if (found.length === 1 && found[0] === move && !isTaken) return text + effectNotes(turn) + suffix(turn, plus);
  }
  return move.label;
}

// The FEN field that carries the keys of earlier positions. This mirrors game/history_field.py.

import { TextError } from "./strings.js";

const BITS_PER_DIGIT = 6;

function writeSlot({ digits, digitsPerSlot }, value) {
  const digitAt = (index) => digits[(value >> (BITS_PER_DIGIT * (digitsPerSlot - 1 - index))) & (digits.length - 1)];
  return Array.from({ length: digitsPerSlot }, (_, index) => digitAt(index)).join("");
}

/** The slots of the keys in a text. None if it is malformed. */
function readSlots({ prefix, digits, digitsPerSlot, maxSlots }, text) {
  const values = [...text.slice(prefix.length)].map((digit) => digits.indexOf(digit));
  const length = values.length / digitsPerSlot;
  if (!text.startsWith(prefix) || values.includes(-1) || length % 2 || length > maxSlots) return [];
  const digitsOf = (index) => values.slice(index * digitsPerSlot, (index + 1) * digitsPerSlot);
  return Array.from({ length }, (_, index) => digitsOf(index).reduce((slot, value) => (slot << BITS_PER_DIGIT) | value));
}

/** The whole field, or nothing for an empty history. A key takes two slots, and the second is never 0. */
export function writeHistory(variant, { name, place }, position) {
  const format = variant.notation.fen.historyFormat;
  let text = "";
  for (let slot = place; slot < place + format.maxSlots && position[slot + 1]; slot += 2) {
    text += writeSlot(format, position[slot]) + writeSlot(format, position[slot + 1]);
  }
  return text && `${name}=${format.prefix}${text}`;
}

/** `text` is what follows the `=`. */
export function readHistory(variant, history, text, position) {
  const slots = readSlots(variant.notation.fen.historyFormat, text);
  if (!slots.length || slots.some((value, index) => index % 2 && !value)) {
    throw new TextError(`the field \`${history.name}\` is damaged; leave it out to forget the earlier positions`);
  }
  clearHistory(variant, history, position);
  position.set(slots, history.place);
}

export function clearHistory(variant, { place }, position) {
  position.fill(0, place, place + variant.notation.fen.historyFormat.maxSlots);
}

// Asks which of several moves with the same cells is meant.

import { byId, capitalised, html, setChildren } from "./dom.js";
import { wordFor } from "./moves.js";
import { icon } from "./pieces.js";
import { ownerOf } from "./turn.js";

const STYLES = { swap: "swap", castle: "castle", castle_onto: "castle" };

/** What sets each of the moves apart, in words. */
function descriptions(variant, moves) {
  const { cells, kinds } = variant.labels;
  const names = (list) => list.map((cell) => cells[cell]).join(", ");
  const chosen = ({ type, value }) => {
    if (!type) return "none";
    return type === "kind" ? kinds[value].name : wordFor(variant, type, value);
  };
  const aspects = [
    (move) => (move.promotion ? kinds[move.promotion].name : `remain ${kinds[move.kind].name}`),
    (move) => move.name.replaceAll("_", " ") || STYLES[move.style] || "",
    (move) => move.choices.map(chosen).join(", "),
    (move) => (move.stops.length ? `by ${names(move.stops)}` : ""),
    (move) => (move.partner && move.style !== "swap" ? `partner to ${cells[move.partnerTarget]}` : ""),
    (move) => (move.victims.length ? `take ${names(move.victims)}` : ""),
  ].filter((aspect) => new Set(moves.map(aspect)).size > 1);
  return moves.map((move) => capitalised(aspects.map((aspect) => aspect(move)).filter(Boolean).join(", ") || "move"));
}

/** A key names a promotion by its piece's letter, or else by the initial of its name. A digit names any option. */
function moveForKey(variant, moves, key) {
  const kind = (move) => variant.labels.kinds[move.promotion];
  const named = (word) => moves.find((move) => word(kind(move))?.toLowerCase() === key.toLowerCase());
  return named(({ letter }) => letter) ?? named(({ name }) => name[0]) ?? moves[Number(key) - 1];
}

/** The move that the person picks, or undefined. `preview` is called with the one that they point at. */
export function choose(variant, moves, preview) {
  const [dialog, words] = [byId("chooser"), descriptions(variant, moves)];
  const promotes = moves.some((move) => move.promotion);
  return new Promise((resolve) => {
    let pressed = false; // the tap that opened the dialog may end in a click on whichever option is under the finger
    const isDeliberate = (event) => pressed || !event.detail; // a click from the keyboard has no `detail`
    const pick = (move) => {
      resolve(move);
      dialog.close();
    };
    const options = moves.map((move, index) => {
      const letter = variant.labels.kinds[move.promotion].letter;
      const keys = [letter, `${index + 1}`].filter((key) => key.length === 1);
      const key = keys.find((key) => moveForKey(variant, moves, key) === move);
      const point = () => preview(move);
      const onclick = (event) => isDeliberate(event) && pick(move);
      return html("button", { "data-move": move.label, onclick, onpointerenter: point, onfocus: point },
        promotes && move.mover && icon(ownerOf(variant, move.mover), move.promotion || move.kind),
        html("span", {}, words[index], html("small", {}, move.label)),
        key && html("kbd", {}, key));
    });
    setChildren(byId("options"), options);
    dialog.onkeydown = (event) => {
      const move = !event.ctrlKey && !event.metaKey && moveForKey(variant, moves, event.key);
      event.stopPropagation();
      if (move) pick(move);
    };
    dialog.onpointerdown = ({ clientX, clientY }) => {
      pressed = true;
      const { left, right, top, bottom } = dialog.getBoundingClientRect();
      if (clientX < left || clientX > right || clientY < top || clientY > bottom) dialog.close();
    };
    byId("cancel").onclick = (event) => isDeliberate(event) && dialog.close();
    dialog.onclose = () => {
      if (!dialog.open) resolve(undefined);
    };
    dialog.showModal();
  });
}

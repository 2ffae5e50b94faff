// Takes a person's move, clicked or typed, and hands it to the controller or says why it is not legal.

import { chooseLeg, chooseMove } from "./chooser.js";
import { byId } from "./dom.js";
import { isCell } from "./input.js";
import { Refusals } from "./refusals.js";
import { showError } from "./status.js";

export class MoveEntry {
  #prepared = new WeakSet(); // the turns whose moves the engine has been asked to try
  #typing = Promise.resolve(); // the reading of the last text that was typed

  constructor(controller) {
    this.controller = controller;
    this.refusals = new Refusals(controller);
    byId("board").addEventListener("drawn", () => this.#findRemovals().catch(showError));
  }

  /** As soon as a person is to move, find out what each move would remove, for the marks. */
  async #findRemovals() {
    const { turn, open } = this.controller.input;
    if (!open || this.#prepared.has(turn)) return;
    this.#prepared.add(turn);
    await this.controller.engine.findRemovals(turn);
    const { input } = this.controller;
    if (input.turn === turn && input.steps.length) this.controller.draw();
  }

  /** Take one step of a move: go on with it, begin another, or say why it cannot be. */
  step(step, { dropped = false } = {}) {
    const { input } = this.controller;
    if (!input.open) return !isCell(step) || input.turn.position[step] ? this.refusals.ofClosedTurn() : undefined;
    const moves = input.take(step);
    if (moves?.length) return this.finish(moves, dropped);
    this.refusals.clear();
    if (!moves) this.#beginAgain(step, dropped);
    else if (input.steps.length === 1 && input.turn.isFrozen(step)) this.refusals.ofPiece(step);
    this.controller.draw();
    return input.legOptions.length ? this.#askAboutLeg(dropped) : undefined;
  }

  /** A step does not go on with the move. Put the piece down or pick another, and say what was wrong, if anything. */
  #beginAgain(step, dropped) {
    const [{ input }, { refusals }] = [this.controller, this];
    const [first] = input.steps;
    const isNew = step !== input.steps.at(-1);
    const begins = !dropped && isNew && input.canBegin(step);
    const picksAnother = begins && (!input.inProgress || step === first || !isCell(step));
    if (!input.steps.length || picksAnother) refusals.ofPick(step, first);
    else if (!isNew) {
      if (input.inProgress && !input.isChoosing) refusals.ofMove(input.patternWith());
    } else if (input.isRuledOut(step)) refusals.ofRuledOutLeg(input.patternWith(step));
    else if (isCell(step)) refusals.ofMove(input.patternWith(step));
    if (begins) input.restart(step);
    else input.restart();
  }

  async #askAboutLeg(dropped) {
    const { input, variant } = this.controller;
    const option = await chooseLeg(variant, input.legOptions, ({ leg }) => this.mark(leg.victims));
    if (!option || input !== this.controller.input) return this.cancel();
    input.chooseLeg(option);
    return input.next.length ? this.controller.draw() : this.finish(input.complete, dropped);
  }

  async finish(moves, dropped = false) {
    const { board, input } = this.controller;
    if (moves.length > 1) this.controller.draw();
    const preview = (move) => this.mark(input.removedBy([move]));
    const move = moves.length > 1 ? await chooseMove(input.turn, moves, preview, board.quarters) : moves[0];
    // A piece that has come leg by leg does not slide along its route again.
    if (move) this.controller.play(input.turn, move, dropped || input.inProgress);
    else this.cancel();
  }

  /** Mark some cells as victims. */
  mark(cells) {
    this.controller.board.highlight(cells);
  }

  /** Put down the piece that is being moved. False if there is none. */
  cancel() {
    const { input } = this.controller;
    const had = input.steps.length > 0;
    input.restart();
    this.controller.draw();
    return had;
  }

  /** Play a move that was typed, after any that were typed before it. Resolves to whether it was one. */
  type(text) {
    const done = this.controller.beginWait();
    return (this.#typing = this.#typing.then(() => this.#playTyped(text)).catch(showError).finally(done));
  }

  async #playTyped(text) {
    if (!text) return false;
    await this.controller.changesMade();
    const { turn, open } = this.controller.input;
    if (this.controller.game.fault) throw this.controller.game.fault;
    if (!open) {
      this.refusals.ofClosedTurn(text);
      return false;
    }
    const { move, pattern } = await this.controller.notation.readMove(turn, text);
    if (move) this.controller.play(turn, move);
    else await this.refusals.ofMove(pattern, text);
    return Boolean(move);
  }
}

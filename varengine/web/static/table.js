// Runs a game: joins the engine, the people and the computer to what is on the screen.

import { Board } from "./board.js";
import { choose } from "./chooser.js";
import { byId, html } from "./dom.js";
import { Entry, handStep, isCell } from "./entry.js";
import { Game } from "./game.js";
import { Record } from "./record.js";
import { Seats } from "./seats.js";
import { say, sayError, sayRefused, showActions, showStatus } from "./status.js";
import { FORMAT, keep, recall, recallFormat1 } from "./storage.js";

const SHORTEST_THOUGHT = 350; // milliseconds, so that the eye can follow

export class Table {
  viewer = 0; // the side at the bottom
  away = false;
  #queue = Promise.resolve();
  #waiting = 0;
  #thought = null;

  constructor(host, engine) {
    Object.assign(this, { host, engine, variant: host.variant });
    this.levels = Array(this.variant.labels.players).fill(0); // 0 is a person
    this.game = new Game(engine, host);
    this.board = new Board(this.variant);
    this.seats = new Seats(this);
    this.record = new Record(this);
  }

  /** Take up the saved game, if there is one. */
  async resume() {
    const saved = recall(this.variant.key) ?? (this.host.ask ? null : await this.#savedByEarlierExport());
    await this.game.load({ moves: this.variant.opening.moves });
    if (saved) {
      this.levels = this.levels.map((_, side) => saved.levels?.[side] ?? 0);
      this.viewer = saved.viewer % this.levels.length || 0;
      this.game.putAside = saved.putAside ?? [];
      await this.game.load(saved.game).catch((error) => {
        this.game.putAside.push(saved.game);
        sayError({ message: `the saved game does not fit these rules: ${error.message}` });
      });
    }
    const [refused] = this.game.unplayed;
    if (refused) say(html("p", {}, `${refused} is no longer legal, so the game stops before it.`));
    this.seats.arrange(this.viewer);
    this.#changed();
  }

  /**
   * An export of format 1 kept its game under a hash of its whole engine, which a new export cannot work out. So this
   * takes up each such game whose moves are all legal here. It leaves them where they are, for the pages that saved them.
   */
  async #savedByEarlierExport() {
    const fitting = [];
    for (const saved of recallFormat1()) {
      const games = [...(saved.putAside ?? []), saved.game];
      if (games.some((game) => game.moves?.length) && (await this.game.allowsAll(games))) fitting.push(saved);
    }
    const last = fitting.pop();
    if (!last) return null;
    const others = fitting.flatMap((saved) => [...(saved.putAside ?? []), saved.game]);
    return { ...last, putAside: [...others, ...(last.putAside ?? [])] };
  }

  /** Change the game, after any change that is still under way. The page is `aria-busy` until all are done. */
  #change(work) {
    this.#waiting += 1;
    document.body.ariaBusy = true;
    this.entry = new Entry(this.game.turn, false);
    this.#queue = this.#queue.then(async () => {
      say();
      let glide;
      try {
        glide = await work();
      } catch (error) {
        sayError(error);
      }
      this.#waiting -= 1;
      this.#changed();
      if (glide) this.board.glide(glide);
    });
  }

  #changed() {
    const { game, levels, viewer } = this;
    const level = game.atEnd && !game.turn.outcome && !this.away ? levels[game.turn.side] : 0;
    keep(this.variant.key, { format: FORMAT, game: game.saved(), putAside: game.putAside, levels, viewer });
    this.entry = new Entry(game.turn, !level && !game.turn.outcome && !this.#waiting);
    this.#think(level);
    showStatus(game.turn, level > 0);
    byId("undo").disabled = !game.canUndo;
    byId("redo").disabled = game.atEnd;
    this.record.draw(game);
    this.layOut();
    document.body.ariaBusy = this.#waiting > 0;
  }

  /** Have the computer think at a level, or at 0 not at all. */
  async #think(level) {
    const { turn } = this.game;
    if (this.#thought?.turn === turn && this.#thought.level === level) return;
    const thought = (this.#thought = { turn, level });
    this.engine.stopThinking();
    if (!level) return;
    const pause = new Promise((resolve) => setTimeout(resolve, SHORTEST_THOUGHT));
    try {
      const [move] = await Promise.all([this.engine.think(turn, level), pause]);
      if (thought === this.#thought) this.#play(turn, move);
    } catch (error) {
      this.seat(turn.side, 0);
      this.#change(() => sayError({ message: `the computer cannot go on: ${error.message}` }));
    }
  }

  #play(turn, move, dropped = false) {
    this.#change(async () => {
      if (turn !== this.game.turn) return null;
      await this.game.play(move).catch((error) => {
        this.levels[turn.side] = 0; // or the computer would never give up the turn
        throw error;
      });
      return dropped ? null : move;
    });
  }

  /** Fit the board to the window. Beside the panels it has a height to fill, and above them most of the screen's. */
  layOut() {
    const table = byId("table");
    const beside = getComputedStyle(table).getPropertyValue("--beside") === "1";
    const seats = byId("near-seats").offsetHeight + byId("far-seats").offsetHeight;
    const least = this.variant.picture.planes.length > 1 ? 640 : 300; // scrolling is better than tiny cells
    const height = beside ? table.clientHeight - seats : Math.max(0.8 * innerHeight - seats, least);
    const [space, quarters] = [{ width: table.clientWidth, height }, this.variant.picture.quarters[this.viewer]];
    const layout = JSON.stringify([space, quarters]);
    if (layout !== this.layout) this.board.layOut(quarters, space);
    this.layout = layout;
    this.draw();
  }

  draw() {
    const { entry, levels } = this;
    this.board.draw(entry.turn, entry);
    this.seats.draw(entry.turn, entry, levels);
    showActions(entry, this);
    this.board.element.dispatchEvent(new Event("drawn"));
  }

  /** Take one step of a move: go on with it, begin another, or say why it cannot be. */
  step(step, { dropped = false } = {}) {
    const { entry } = this;
    const [before, moves] = [[...entry.steps], entry.take(step)];
    if (moves?.length) return this.finish(moves, dropped);
    if (entry.open) say();
    if (!moves) {
      const begins = !dropped && entry.canBegin(step) && step !== before.at(-1);
      entry.steps = begins ? [step] : [];
      if (!begins && before.length && isCell(step) && step !== before.at(-1)) this.#explain([...before, step]);
    }
    return this.draw();
  }

  async finish(moves, dropped = false) {
    const { entry } = this;
    if (moves.length > 1) this.draw();
    const move = moves.length > 1 ? await choose(this.variant, moves, (move) => this.board.point([move])) : moves[0];
    if (move) this.#play(entry.turn, move, dropped);
    else this.cancel();
  }

  /** Put down the piece that is being moved. False if there is none. */
  cancel() {
    const had = this.entry.steps.splice(0).length > 0;
    this.draw();
    return had;
  }

  async #explain(steps) {
    const { cells, kinds } = this.variant.labels;
    const { entry } = this;
    const held = kinds.find((_, kind) => handStep(kind) === steps[0]);
    const text = (held ? `${held.letter}@` : "") + steps.filter(isCell).map((cell) => cells[cell]).join("");
    const answer = await this.host.ask?.("move", { ...this.game.line(this.game.ply), text }).catch(() => null);
    if (entry === this.entry) sayRefused(text, answer?.why ?? entry.turn.hindrances(steps[0]));
  }

  /** Play a move that was typed. Resolves to whether it was one. */
  async type(text) {
    const { turn, open } = this.entry;
    if (!open || !text) return false;
    const exact = turn.moveLabelled(text);
    const answer = exact ? null : await this.host.ask?.("move", { ...this.game.line(this.game.ply), text });
    const move = exact ?? turn.moveLabelled(answer?.move);
    if (move) this.#play(turn, move);
    else sayRefused(text, answer?.why ?? [{ text: `Type coordinates, such as \`${turn.moves[0].label}\`.` }]);
    return Boolean(move);
  }

  #isStop = (side) => !this.levels[side] || this.levels.every(Boolean);

  undo() {
    const { game } = this;
    this.#change(() => (game.ply || !game.canUndo ? game.step(-1, this.#isStop) : game.bringBack()));
  }

  redo() {
    this.#change(() => this.game.step(1, this.#isStop));
  }

  goTo(ply) {
    this.#change(() => this.game.goTo(ply));
  }

  async #replace(saved, news) {
    const before = this.game.putAside;
    await this.game.replace(saved);
    const onclick = () => this.#change(() => this.game.bringBack());
    say(html("p", {}, news), this.game.putAside !== before && html("button", { onclick }, "Bring back the last game"));
  }

  reset() {
    this.#change(() => this.#replace({ moves: [] }, "A new game has begun."));
  }

  /** Begin from a text in the form `fen` or `pgn`. If it is faulty, it stays in its box to be mended. */
  async open(form, text) {
    try {
      const { fen, moves } = await this.host.ask(form, { text });
      const saved = { fen: fen === this.variant.opening.fen ? null : fen, moves };
      this.#change(() => this.#replace(saved, `The ${form.toUpperCase()} is loaded.`));
    } catch (error) {
      sayError(error);
    }
  }

  flip() {
    this.#change(() => {
      this.viewer = (this.viewer + 1) % this.levels.length;
      this.seats.arrange(this.viewer);
    });
  }

  seat(side, level) {
    this.#change(() => void (this.levels[side] = level));
  }

  setAway(away) {
    this.#change(() => void (this.away = away));
  }
}

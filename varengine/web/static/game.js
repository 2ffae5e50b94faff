// The turns of the game, the ply that is shown, and the earlier games that a reset has put aside.

const MAX_PUT_ASIDE = 10;

export class Game {
  turns = [];
  ply = 0;
  fen = null; // the first position, if it is not the variant's own
  unplayed = []; // saved moves that the rules have come to refuse; they are kept in case the rules change back
  putAside = [];

  constructor(engine, host) {
    Object.assign(this, { engine, host });
  }

  get turn() {
    return this.turns[this.ply];
  }

  get atEnd() {
    return this.ply === this.turns.length - 1;
  }

  get canUndo() {
    return this.ply > 0 || this.putAside.length > 0;
  }

  /** The labels of the moves up to a ply, or of all. */
  labels(ply = Infinity) {
    return this.turns.slice(1, ply + 1).map((turn) => turn.move.label);
  }

  /** The game up to a ply, in the form that the server's API takes. */
  line(ply) {
    return { fen: this.fen ?? this.host.variant.opening.fen, moves: this.labels(ply) };
  }

  saved() {
    return { fen: this.fen, moves: [...this.labels(), ...this.unplayed], ply: this.ply };
  }

  /** Play through a saved game, as far as the rules allow. If that throws, nothing has changed. */
  async load({ fen = null, moves, ply = moves.length }) {
    const { position } = fen ? await this.host.ask("fen", { text: fen }) : this.host.variant.opening;
    const turns = [await this.engine.first(position)];
    for (const label of moves) {
      const move = turns.at(-1).findMove(label);
      if (!move) break;
      turns.push(await this.engine.after(turns.at(-1), move));
    }
    Object.assign(this, { fen, turns, unplayed: moves.slice(turns.length - 1) });
    this.goTo(ply);
  }

  /** Whether every move of some saved games is legal here. */
  async areLegal(games) {
    const trial = new Game(this.engine, this.host);
    try {
      for (const game of games) {
        await trial.load(game);
        if (trial.unplayed.length) return false;
      }
    } catch {
      return false;
    }
    return true;
  }

  /** Begin another game, in such a way that `undo` brings this one back. */
  async replace(saved) {
    const old = this.saved();
    await this.load(saved);
    if (old.moves.length || old.fen) this.putAside = [...this.putAside, old].slice(-MAX_PUT_ASIDE);
  }

  async restorePrevious() {
    await this.load(this.putAside.at(-1));
    this.putAside.pop();
  }

  async play(move) {
    if (this.turns[this.ply + 1]?.move !== move) {
      this.turns.splice(this.ply + 1, Infinity, await this.engine.after(this.turn, move));
      this.unplayed = [];
    }
    this.ply += 1;
  }

  goTo(ply) {
    this.ply = Math.max(0, Math.min(ply, this.turns.length - 1));
  }

  /** Go back (-1) or on (1) to the next turn of a side that is `wanted`, or as far as the game goes. */
  step(direction, wanted) {
    do this.goTo(this.ply + direction);
    while (this.ply > 0 && !this.atEnd && !wanted(this.turn.side));
  }
}

// The move list, the FEN and the PGN. With a server they are in its notation, and without one in coordinates.

import { byId, html, setChildren } from "./dom.js";

export class NotationPanels {
  #request = 0; // counts the requests to the server, so that a late reply can be ignored
  #san = new WeakMap(); // by turn: the short notation of the move that led to it

  constructor(controller) {
    this.controller = controller;
    const { host, variant } = controller;
    byId("pgn").readOnly = !host.ask;
    for (const form of ["fen", "pgn"]) {
      byId(`${form}-form`).onsubmit = (event) => {
        event.preventDefault();
        controller.open(form, byId(form).value);
      };
    }
    byId("save").onclick = () => {
      const href = URL.createObjectURL(new Blob([byId("pgn").value], { type: "application/x-chess-pgn" }));
      html("a", { href, download: `${variant.name}.pgn` }).click();
      URL.revokeObjectURL(href);
    };
  }

  async draw(game) {
    const request = ++this.#request;
    const turns = [...game.turns];
    const { host } = this.controller;
    this.#list(game);
    byId("pgn").value = this.#coordinatePgn(game);
    byId("fen").value = "";
    // If the server has gone, the page says so elsewhere, and play goes on in coordinates.
    const written = await host.ask?.("record", { ...game.line(), ply: game.ply }).catch(() => null);
    if (!written || request !== this.#request) return;
    written.san.forEach((name, index) => this.#san.set(turns[index + 1], name));
    byId("fen").value = written.fen;
    byId("pgn").value = written.pgn;
    this.#list(game);
  }

  /** The plies, grouped by their move number. */
  #rounds(game) {
    const rounds = new Map();
    game.turns.forEach((turn, ply) => {
      if (!ply) return;
      if (!rounds.has(turn.previous.number)) rounds.set(turn.previous.number, []);
      rounds.get(turn.previous.number).push({ turn, ply });
    });
    return [...rounds];
  }

  #list(game) {
    const list = byId("moves");
    const button = ({ turn, ply }) =>
      html("button", { "data-key": ply, "aria-current": ply === game.ply, onclick: () => this.controller.goTo(ply) },
        this.#san.get(turn) ?? turn.move.label);
    setChildren(list, this.#rounds(game).map(([number, plies]) => {
      const skipped = plies[0].turn.previous.side > 0 && html("span", {}, "…");
      return html("li", {}, html("span", {}, `${number}`), html("div", {}, skipped, plies.map(button)));
    }));
    const current = list.querySelector("[aria-current=true]");
    list.scrollTop = current ? current.offsetTop - list.clientHeight / 2 : 0;
  }

  #coordinatePgn(game) {
    const result = game.turns.at(-1).outcome?.result ?? "*";
    const tags = [...this.controller.variant.tags.filter((tag) => !game.fen || !/^\[(FEN|SetUp) /.test(tag))];
    if (game.fen) tags.push('[SetUp "1"]', `[FEN "${game.fen}"]`);
    const rounds = this.#rounds(game).map(([number, plies]) =>
      [`${number}.`, ...plies.map(({ turn }) => turn.move.label)].join(" "));
    return [...tags, `[Result "${result}"]`, "", ...rounds, result, ""].join("\n");
  }
}

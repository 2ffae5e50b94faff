"""Why a move is legal or not, from the steps of judging that the engine itself takes."""

from collections.abc import Iterator
from dataclasses import replace

from varengine.core.layout import KIND
from varengine.diagnostics import FenError, IllegalMove
from varengine.explain import obstacles
from varengine.explain.causes import Cause, Explanation, Scene
from varengine.explain.phrases import describe_move, listing, sentence, spaced
from varengine.explain.refusals import refusal_cause
from varengine.explain.tracer import Refusal
from varengine.game.access import fields_of, game_of, loaded_of
from varengine.game.board import Board
from varengine.game.move import Move
from varengine.game.rights import EnPassantField
from varengine.notation.moves import Pattern
from varengine.notation.words import read_value

MAX_CAUSES = 4
# Of several ways to one cell, those that failed for these reasons are told only if there is no better one.
_VAGUE = ("nothing-to-take", "not-frozen", "cannot-travel")


def explain(board: Board, move: Move | str) -> Explanation:
    text, scene = str(move).strip(), Scene(board)
    try:
        found = board.parse_move(text)
    except IllegalMove:
        causes = [*_ending(scene, board)]
        if not scene.tracer.is_stopped(scene.position):
            # After a result that leaves the moves, such as a draw by repetition, it is not the result that forbids.
            causes = causes * (not board.legal_moves) + _best(
                list(_Inquiry(scene, board, loaded_of(board.variant).algebraic.read(text)).causes())
            )
        return Explanation(text, False, tuple(causes))
    return Explanation(text, True, tuple(_legal(scene, board, found)))


def _best(causes: list[Cause]) -> list[Cause]:
    telling = [cause for cause in causes if cause.code not in _VAGUE]
    telling = telling or [cause for cause in causes if cause.code != "cannot-travel"] or causes
    return list({cause.text: cause for cause in reversed(telling)}.values())[::-1][:MAX_CAUSES]


def _ending(scene: Scene, board: Board, tense: str = "is") -> Iterator[Cause]:
    if outcome := board.outcome():
        span = next((each.span for each in game_of(scene.variant).endings if each.name == outcome.termination), None)
        yield Cause("game-over", f"The game {tense} over, {outcome}.", span)


def _legal(scene: Scene, board: Board, move: Move) -> Iterator[Cause]:
    facts, after = fields_of(move), board.copy()
    after.push(move)
    move_rule = next(
        move_rule for (move_rule, _), move_type in scene.context.move_types.items() if move_type == facts.move_type
    )
    who = scene.piece(facts.origin) if facts.origin else f"a {spaced(move.piece)}" if move.piece else "the player"
    deeds = [
        f"goes to {scene.name(facts.target)}" if facts.target != facts.origin else "stays" if move.piece else "passes"
    ]
    if facts.partner:
        deeds.append(f"brings {scene.piece(facts.partner)} to {scene.name(facts.partner_target)}")
    deeds += [f"takes {scene.pieces(facts.victims)}"] if facts.victims else []
    deeds += [f"becomes a {spaced(move.promotion)}"] if move.promotion else []
    deeds += ["gives check"] if after.is_check() and after.turn != board.turn else []
    text = f"{board.san(move)}: {who} {listing(deeds)}. It {describe_move(move_rule.travel)}"
    if move_rule.rule.name not in (name.text for name in scene.context.definition.pieces):
        text += f", by {scene.rule(move_rule.rule.name, move_rule.travel.span)}"
    yield Cause("legal", text + ".", move_rule.travel.span)
    yield from _ending(scene, after, "is then")


class _Inquiry:
    """A pattern that names no legal move."""

    def __init__(self, scene: Scene, board: Board, pattern: Pattern) -> None:
        self.scene, self.board, self.pattern, self.world = scene, board, pattern, scene.world
        self.refusals = scene.tracer.legal_moves(scene.position)[1]

    def causes(self) -> Iterator[Cause]:
        pattern, world = self.pattern, self.world
        if strange := [name for name in pattern.cells if name not in world.grid.names]:
            yield Cause(
                "no-cell", f"The board has no cell {strange[0]}.", self.scene.context.definition.game.where("board")
            )
        elif pattern.piece and not read_value(world, "kind", pattern.piece):
            letters = " ".join(kind.letter for kind in world.kinds[1:])
            yield Cause("no-piece", f"No piece of this game has the letter {pattern.piece}. The letters are {letters}.")
        else:
            yield from (
                self.refused(pattern)
                or self.chained()
                or self.misnamed()
                or self.early()
                or self.passing()
                or self.unreached()
            )

    def refused(self, pattern: Pattern) -> list[Cause]:
        """Moves that fit the text, and that a rule dropped."""
        by_move = {id(each.move): each for each in self.refusals if each.move and each.reason}
        fits = loaded_of(self.scene.variant).algebraic.matches(pattern, [r.move for r in by_move.values() if r.move])
        return [refusal_cause(self.scene, self.board, by_move[id(move)]) for move in fits]

    def chained(self) -> list[Cause]:
        """Legal chains that begin as the text does."""
        names, cells = self.world.grid.names, self.pattern.cells
        routes = {move: (move.origin, *(names[c] for c in fields_of(move).stops)) for move in self.board.legal_moves}
        for length in range(len(cells), 1, -1):
            if moves := [move for move, route in routes.items() if route[:length] == cells[:length]]:
                if any((*route, move.target) == cells for move, route in routes.items()):
                    break  # The cells are right, so it is something else that the text has wrong.
                fault = "cannot stop on" if length == len(cells) else "cannot go on like that from"
                options = listing(sorted(map(self.board.san, moves))[:12], "or")
                text = f"The move {fault} {cells[length - 1]}. It can be played as {options}."
                return [
                    Cause("chain", text, game_of(self.scene.variant).move_types[fields_of(moves[0]).move_type].span)
                ]
        return []

    def misnamed(self) -> list[Cause]:
        """Moves between the same cells, of which the text says something untrue."""
        pattern, scene = self.pattern, self.scene
        ends = pattern.cells[:1] + pattern.cells[1:][-1:]
        loose = replace(pattern, cells=ends, link="", promotion="", victims=(), words=(), vanishes=False)
        loose = replace(loose, link="x") if pattern.link == "x" and not pattern.piece and len(ends) == 1 else loose
        if moves := [
            move for move in self.board.legal_moves if loaded_of(scene.variant).algebraic.matches(loose, [move])
        ]:
            wrong = "captures nothing" if pattern.link == "x" and not moves[0].victims else "cannot be made in that way"
            text = f"That move {wrong}. It can be played as {listing(sorted(map(self.board.san, moves))[:12], 'or')}."
            return [Cause("misnamed", text, game_of(scene.variant).move_types[fields_of(moves[0]).move_type].span)]
        if found := self.refused(loose):
            return found
        unchosen = [
            each
            for each in self.refusals
            if each.move and loaded_of(scene.variant).algebraic.matches(loose, [each.move])
        ]
        return [refusal_cause(scene, self.board, each) for each in unchosen[:1]]

    def early(self) -> list[Cause]:
        """Moves that failed a condition as they were being found. Only their ends are known."""
        origins = self.origins() if self.pattern.form == "travel" else [0]
        return [refusal_cause(self.scene, self.board, r) for r in self.refusals if not r.move and self.ends(r, origins)]

    def passing(self) -> list[Cause]:
        """A position forgets an en passant right that cannot be used, so ask what would forbid it if it were there."""
        scene, position = self.scene, list(self.scene.position)
        try:
            EnPassantField(game_of(scene.variant)).read((self.pattern.cells or ("-",))[-1], position)
        except FenError:
            return []
        refusals = [each for each in scene.tracer.legal_moves(position)[1] if each.move and each.reason]
        fits = [
            each
            for each in refusals
            if each.move and loaded_of(scene.variant).algebraic.matches(self.pattern, [each.move])
        ]
        return [refusal_cause(scene, self.board, each) for each in fits]

    def ends(self, refusal: Refusal, origins: list[int]) -> bool:
        scene, pattern, names = self.scene, self.pattern, self.world.grid.names
        if pattern.form.startswith("O"):
            spans = [move_type.span for move_type, _ in loaded_of(scene.variant).castling.rules]
            place = refusal.reason and refusal.reason.span
            inside = place and any(s.source == place.source and s.start <= place.start < s.end for s in spans)
            leaps = abs(self.world.grid.points[refusal.origin][0] - self.world.grid.points[refusal.target][0]) > 1
            royal = scene.position[refusal.origin] & KIND in loaded_of(scene.variant).castling.leaders
            wing = loaded_of(scene.variant).castling.wing(scene.us, refusal.origin, refusal.target)
            return bool(royal and (inside or leaps)) and wing == ("K" if pattern.form == "O-O" else "Q")
        if pattern.form == "drop" and obstacles.drop_obstacle(scene, self.kind, refusal.target).code != "cannot-travel":
            return False
        stays = pattern.link == "*" and refusal.target == refusal.origin
        return refusal.origin in origins and (stays or names[refusal.target] == (pattern.cells or ("",))[-1])

    @property
    def kind(self) -> int:
        return read_value(self.world, "kind", self.pattern.piece or "-") or 0

    def origins(self) -> list[int]:
        """The cells of our pieces that the text could mean."""
        pattern, world, grid = self.pattern, self.world, self.world.grid
        named = pattern.cells[0] if len(pattern.cells) > 1 or pattern.vanishes else ""
        bare = not named and not pattern.piece and any(kind.bare for kind in world.kinds)
        return [
            cell
            for cell in grid.cells
            if (piece := self.scene.position[cell]) & world.movable(self.scene.us)
            and named in ("", grid.names[cell])
            and pattern.piece in ("", world.kind(piece).letter)
            and (world.kind(piece).bare or not bare)
            and pattern.file in ("", grid.file_name(cell))
            and pattern.rank in ("", str(grid.rank_number(cell)))
        ]

    def unreached(self) -> Iterator[Cause]:
        scene, pattern, grid = self.scene, self.pattern, self.world.grid
        if pattern.form == "pass":
            yield Cause("no-such-move", sentence(f"no rule lets {scene.side(scene.us)} pass here"))
        elif pattern.form == "drop":
            yield obstacles.drop_obstacle(scene, self.kind, grid.by_name[pattern.cells[-1].lower()])
        elif pattern.form != "travel":
            yield from self.castling()
        elif not (origins := self.origins()):
            yield self.no_piece()
        else:
            causes = {origin: self.obstacles(origin) for origin in origins}
            if len(origins) > 1 and all(c.code == "cannot-travel" for found in causes.values() for c in found):
                kinds = listing(dict.fromkeys(self.world.kind(scene.position[cell]).words for cell in origins), "or")
                text = f"no {kinds} of {scene.side(scene.us)}'s can travel to {pattern.cells[-1]}"
                yield replace(causes[origins[0]][0], text=sentence(text))
            else:
                yield from (cause for found in causes.values() for cause in found)

    def obstacles(self, origin: int) -> list[Cause]:
        scene, pattern, grid = self.scene, self.pattern, self.world.grid
        target = grid.by_name[pattern.cells[-1].lower()] + grid.copy_of(origin) * grid.per_copy
        found = list(obstacles.travel_obstacles(scene, origin, target))
        if (found or len(pattern.cells) > 1) and (cause := obstacles.frozen(scene, origin)):
            return [cause]
        if found and (cause := obstacles.imitating(scene, origin, target)):
            return [cause]
        for rule in scene.context.rules:
            if rule.powers.together and scene.position[origin] & KIND in rule.kinds and found:
                text = f"{scene.piece(origin)} moves only jointly, by {scene.rule(rule.name, rule.powers.span)}"
                found = [cause for cause in found if cause.code in ("occupied", "blocked")] or [
                    Cause("together", sentence(f"{text}, and no move of its partner fits"), rule.powers.together.span)
                ]
        found = found or list(obstacles.castling_obstacles(scene, origin, target=target))
        return found or [obstacles.out_of_reach(scene, origin, target)]

    def castling(self) -> list[Cause]:
        scene, wing = self.scene, "K" if self.pattern.form == "O-O" else "Q"
        castling = loaded_of(scene.variant).castling
        if not castling.rules:
            return [Cause("no-such-move", "This game has no castling.")]
        causes: list[Cause] = []
        for cell in self.world.grid.cells:
            piece = scene.position[cell]
            if self.world.owner(piece) == scene.us and piece & KIND in castling.leaders:
                cause = obstacles.frozen(scene, cell)
                causes += [cause] if cause else obstacles.castling_obstacles(scene, cell, wing=wing)
        text = f"no piece of {scene.side(scene.us)}'s stands where it could castle on that side"
        return causes or [Cause("no-right", sentence(text), castling.rules[0][0].span)]

    def no_piece(self) -> Cause:
        scene, pattern, world = self.scene, self.pattern, self.world
        if len(pattern.cells) == 1 and not pattern.vanishes:
            kinds = [world.kinds[self.kind]] if self.kind else [kind for kind in world.kinds if kind.bare]
            place = f" on file {pattern.file}" if pattern.file else f" on rank {pattern.rank}" if pattern.rank else ""
            words = listing((kind.words for kind in kinds), "or") if kinds else "piece"
            return Cause("no-piece", sentence(f"{scene.side(scene.us)} has no {words}{place}"))
        cells = [c for c in world.grid.cells if world.grid.names[c] == pattern.cells[0] and scene.position[c] & KIND]
        if not cells:
            return Cause("no-piece", f"There is no piece on {pattern.cells[0]}.")
        piece = scene.position[cells[0]]
        if piece & world.movable(scene.us):
            return Cause("no-piece", sentence(f"{scene.piece(cells[0])} is no {world.kinds[self.kind].words}"))
        text = f"it is {scene.side(scene.us)}'s turn, and {scene.piece(cells[0])} is {scene.side(world.owner(piece))}'s"
        return Cause("not-its-turn", sentence(text))

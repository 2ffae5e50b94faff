"""Matches patterns to legal moves, and finds the shortest pattern that names each."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from varengine.core.layout import CHANGES_MORE, KIND, WALL
from varengine.core.program import Program
from varengine.game.driver import Turn
from varengine.game.move import Move, MoveFields, promotes_by_plus
from varengine.game.rights import Castling
from varengine.notation.moves import Pattern, parse_move
from varengine.notation.placement import piece_letter
from varengine.notation.words import write_value
from varengine.primitives.captures.passing import Passing

_LINKS = {"swap": "<>", "shoot": "*"}


class Algebraic:
    def __init__(self, program: Program, castling: Castling) -> None:
        self.program, self.world, self.castling = program, program.world, castling
        self.names = self.world.grid.names
        self.has_bare = any(kind.bare for kind in self.world.kinds)
        # Where `+` is a promotion, as in shogi, it cannot also be a check.
        self.plus_promotes = any(kind.letter.startswith("+") for kind in self.world.kinds)

    def _castling_form(self, facts: MoveFields) -> str:
        return (
            "O-O" if self.castling.wing(self.world.owner(facts.mover), facts.origin, facts.partner) == "K" else "O-O-O"
        )

    def _ends(self, facts: MoveFields) -> str:
        """Where a piece and its partner end, which tells castlings on one wing apart."""
        return self.names[facts.target] + self.names[facts.partner_target] if facts.partner else ""

    def read(self, text: str) -> Pattern:
        """The pattern of a text. A small letter that is no file of the board is a piece's, as in `nf3`."""
        grid = self.world.grid
        pattern = parse_move(text, levels=grid.size[2] > 1)
        if pattern.file and not pattern.piece and pattern.file not in grid.file_letters[: grid.size[0]]:
            return replace(pattern, piece=pattern.file.upper(), file="")
        return pattern

    def unknown_in(self, pattern: Pattern) -> str:
        """A remark on the first cell or piece of a pattern that the game does not have, if there is one."""
        letters = [kind.letter for kind in self.world.kinds[1:]]
        if pattern.piece and pattern.piece not in letters:
            return f"no piece has the letter `{pattern.piece}` ({' '.join(letters)})"
        return next((f"the board has no cell {cell}" for cell in pattern.cells if cell not in self.names), "")

    def _fits_cells(self, pattern: Pattern, move: Move) -> bool:
        facts, grid = move._facts, self.world.grid
        castles, kind = facts.style.startswith("castle"), self.world.kind(facts.mover)
        if pattern.form == "pass":
            return facts.style in ("pass", "stay")
        if pattern.form.startswith("O"):
            return castles and self._castling_form(facts) == pattern.form
        *before, target = pattern.cells
        if target != self.names[facts.aim] and not (castles and target == self.names[facts.partner]):
            return False
        if (pattern.form == "drop") != (facts.style == "drop") or pattern.piece not in ("", kind.letter):
            return False
        if before and before not in ([move.origin], [self.names[cell] for cell in (facts.origin, *facts.stops)]):
            return False
        # With neither a letter nor an origin it is the bare kind's move, and a quiet one unless it says more.
        quiet = pattern.link or pattern.file or pattern.vanishes or pattern.form == "drop" or not facts.victims
        if not pattern.piece and not before and self.has_bare and not (kind.bare and quiet):
            return False
        return (
            pattern.file in ("", grid.file_name(facts.origin))
            and pattern.rank in ("", str(grid.rank_number(facts.origin)))
            and (bool(facts.victims) if pattern.link == "x" else pattern.link in ("", _LINKS.get(facts.style)))
            and (not pattern.vanishes or facts.style == "stay")
        )

    def _fits_details(self, pattern: Pattern, move: Move) -> bool:
        facts = move._facts
        letter = self.world.kinds[facts.promotion].letter or "="
        extras = {*move._details, facts.name, self.names[facts.partner_target], "x" + "".join(move.victims)}
        extras.add(self._ends(facts))
        words = [
            word
            for index, word in enumerate(pattern.words)
            if word.lower() not in map(str.lower, extras) or facts.words[index : index + 1] == (word,)
        ]
        return (
            pattern.promotion in ("", letter, letter.lstrip("+"))
            and (not pattern.victims or sorted(pattern.victims) == sorted(move.victims))
            and tuple(words) == facts.words[: len(words)]
        )

    def matches(self, pattern: Pattern, moves: Iterable[Move]) -> list[Move]:
        """The moves that fit. Where the pattern is silent, the plainer moves win."""
        found = [move for move in moves if self._fits_cells(pattern, move) and self._fits_details(pattern, move)]
        plus = pattern.plus and self.plus_promotes
        preferences: list[Callable[[MoveFields], bool]] = [
            lambda facts: facts.style != "shoot",
            lambda facts: not facts.style.startswith("castle"),
            lambda facts: facts.style != "stay",
            lambda facts: promotes_by_plus(self.program, facts) if plus else not facts.promotion,
            lambda facts: len(facts.words) <= len(pattern.words),
            lambda facts: len(pattern.cells) < 2 or len(facts.stops) == len(pattern.cells) - 2,
        ]
        for plain in preferences if len(found) > 1 else ():
            found = [move for move in found if plain(move._facts)] or found
        return found

    def _patterns(self, move: Move, after: Sequence[int], *, long: bool) -> Iterator[Pattern]:
        """Ways to write a move, from the shortest."""
        facts, kind, grid = move._facts, self.world.kind(move._facts.mover), self.world.grid
        plus = promotes_by_plus(self.program, facts)
        usual = facts.victims in ((), (facts.aim,)) or (facts.flags & Passing.mark and len(facts.victims) == 1)
        base = Pattern(
            piece="" if kind.bare and facts.origin else kind.letter,
            cells=(self.names[facts.aim],),
            link=_LINKS.get(facts.style) or ("x" if facts.victims else "-" * long),
            promotion="" if plus else self.world.kinds[facts.promotion].letter,
            victims=() if usual or facts.stops else move.victims,
            words=facts.words + move._details,
            plus=plus,
        )
        whole = replace(base, cells=tuple(self.names[cell] for cell in (facts.origin, *facts.stops, facts.aim)))
        if facts.style.startswith("castle"):
            form = replace(base, form=self._castling_form(facts), piece="", victims=())
            yield from (
                replace(form, words=facts.words),
                replace(form, words=(*facts.words, self._ends(facts))),
            )
            whole = replace(whole, words=(*facts.words, self.names[facts.partner_target]))
        elif not facts.origin:
            yield replace(base, form=facts.style)
            return
        elif facts.style == "stay":
            if not after[facts.origin]:
                yield replace(base, piece=kind.letter, link="", vanishes=True)
            elif facts.words and not facts.victims:
                yield replace(base, piece=kind.letter, link="")
        elif not long and not facts.stops:
            if not (kind.bare and base.link):
                yield base
            # A bare file before a quiet move, as in `de4`, would read as a capture.
            if grid.file_name(facts.origin) != "x" and (base.piece or base.link):
                yield replace(base, file=grid.file_name(facts.origin))
            if base.piece:
                yield replace(base, rank=str(grid.rank_number(facts.origin)))
        yield from (replace(whole, link=whole.link or "-" * kind.bare), replace(whole, victims=move.victims))

    def write(self, move: Move, before: Turn, after: Turn, *, long: bool = False) -> str:
        position = memoryview(after.position).cast("i")
        castles = move._facts.style.startswith("castle")
        rivals = [
            other
            for other in before.moves.values()
            if castles or self.names[other._facts.aim] == self.names[move._facts.aim] or other._facts.partner
        ]
        for pattern in self._patterns(move, position, long=long):
            text = str(pattern)
            read = replace(pattern, link=pattern.link.strip("-"))
            if self.matches(read, rivals) == [move] and before.moves.get(text + "+" * pattern.plus, move) == move:
                notes = self._side_effects(move._facts, memoryview(before.position).cast("i"), position)
                mate = after.check and not after.moves
                return (
                    text
                    + notes
                    + "+" * (pattern.plus or (after.check and not mate and not self.plus_promotes))
                    + "#" * mate
                )
        return move.uci()

    def _side_effects(self, facts: MoveFields, before: Sequence[int], after: Sequence[int]) -> str:
        """What the effects did to the board: `+Pe2` appears, `-d4` goes, `*e1` becomes a hole."""
        world, grid = self.world, self.world.grid
        if (
            not self.program.move_types[facts.move_type].traits & CHANGES_MORE
            and not self.program.constants["settling"]
            and not self.program.constants["finishes"]
        ):
            return ""
        expected = list(before[: grid.count + 1])
        for cell in (*facts.victims, facts.origin, facts.partner):
            expected[cell] = 0
        expected[facts.partner_target] = before[facts.partner]
        expected[facts.target] = facts.mover & ~KIND | facts.promotion if facts.promotion else facts.mover
        if facts.origin == facts.target and not after[facts.origin]:
            expected[facts.origin] = 0
        notes = []
        for cell in range(1, grid.per_copy + 1):
            # Crossing to another copy of the board needs no note.
            was, now = (
                {p & (KIND | WALL | world.owners) for p in cells[cell : grid.count + 1 : grid.per_copy]} - {0}
                for cells in (expected, after)
            )
            name = write_value(world, "cell", cell)
            notes += [
                f"*{name}" if piece == WALL else f"+{piece_letter(world, piece)}{name}" for piece in sorted(now - was)
            ]
            notes += [f"-{name}"] * (now < was)
        return f"[{','.join(notes)}]" if notes else ""

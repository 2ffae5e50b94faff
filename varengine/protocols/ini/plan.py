"""The game to be written: its kinds of piece, the words for them, and the parts of the file so far."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TypeAlias

from varengine.diagnostics import Report, Span, VariantError, fault
from varengine.protocols.ini.gait import BadBetza, Gait, read_gait
from varengine.protocols.ini.phrases import by_side, listed, region_text
from varengine.protocols.ini.settings import ALL, NOWHERE, Cell, Origin, Pair, Region, Settings
from varengine.protocols.ini.start import Kind, Start, read_start
from varengine.protocols.ini.tables import key_for, piece_types, table, type_with
from varengine.protocols.ini.values import BadValue

Keys: TypeAlias = dict[str, object]
BOTH = (0, 1)
MAX_INLINE = 14


def trait(kind: Kind) -> str:
    return piece_types()[kind.type].trait


def sided(value: Callable[[int], str], sides: Iterable[int] = BOTH) -> str:
    """A value for each of the sides that may need it."""
    texts = [value(side) for side in sides]
    return by_side(texts[0], texts[-1])


class Plan:
    def __init__(self, settings: Settings, section: Span) -> None:
        self.settings, self.section, self.report = settings, section, Report()
        self.board: Region = frozenset(
            (x, y) for x in range(1, settings.files + 1) for y in range(1, settings.ranks + 1)
        )
        self.owners: dict[Kind, tuple[int, ...]] = {}  # every kind of the game, and the sides that may come to own it
        self.zones: dict[str, str] = {}
        self.state: Keys = {}
        self.define: dict[str, str] = {}
        self.rules: dict[str, Keys] = {}
        self.end: Keys = {}

    def refusal(self, field: str, why: str, hint: str = "", beside: str = "") -> VariantError:
        """The error for the key that set a field. `beside` is another field, which is part of the cause."""
        origin, other = self.origin(field), self.origin(beside)
        inherited = f", which `{origin.parent}` sets," if origin.parent else ""
        company = f" beside `{other.key}`" if beside else ""
        related = ((other.span, f"`{other.key}` is set here"),) if beside and other.span != origin.span else ()
        return fault("refused-key", f"`{origin.key}`{inherited} is refused{company}: {why}", origin.span, hint, related)

    def refuse(self, field: str, why: str, hint: str = "", beside: str = "") -> None:
        self.report.extend(self.refusal(field, why, hint, beside).diagnostics)

    def clash(self, field: str, *others: str) -> None:
        """Refuse a field beside each of the others that is switched on."""
        for other in filter(self.is_on, others):
            self.refuse(field, "the two together are not translated", beside=other)

    def is_on(self, field: str) -> bool:
        return bool(getattr(self.settings, field) != getattr(Settings(), field))

    def origin(self, field: str) -> Origin:
        origin = self.settings.origins.get(field)
        return origin if origin and origin.parent != self.section.text else Origin(key_for(field), self.section)

    @cached_property
    def start(self) -> Start:
        try:
            return read_start(self.settings)
        except BadValue as error:
            raise self.refusal("start", str(error)) from None

    def betza(self, kind: Kind) -> str:
        return self.settings.betza.get(kind.type, piece_types()[kind.type].betza or "")

    def gait(self, kind: Kind) -> Gait:
        try:
            return read_gait(self.betza(kind))
        except BadBetza as error:
            raise self.refusal(kind.type, str(error)) from None

    def kinds(self, *types: str) -> list[Kind]:
        return [kind for kind in self.owners if kind.type in types or ALL in types]

    def with_trait(self, word: str) -> list[Kind]:
        return [kind for kind in self.owners if trait(kind) == word]

    def library_piece(self, kind: Kind) -> tuple[str, str] | None:
        """The name and letter of the library's piece that moves as this kind does."""
        rows = table("pieces")["library"].items()
        return next(((name, letter) for name, (letter, betza) in rows if read_gait(betza) == self.gait(kind)), None)

    @cached_property
    def _type_names(self) -> dict[str, str]:
        types = dict.fromkeys(type for kind in self.owners for type in kind if type)
        fixed = [type for type in types if piece_types()[type].betza is not None]
        names = {type: re.sub("[A-Z]", lambda capital: "_" + capital[0].lower(), type) for type in fixed}
        for type in types:
            if type not in names:
                found = self.library_piece(Kind(type))
                promotes = any(type in types for types in self.settings.promoters)
                wishes = [*[type_with("infantry")] * promotes, *(found or ())[:1]]
                plain = f"piece_{self.letter(type)}"
                names[type] = next((wish for wish in wishes if wish not in names.values()), plain)
        return names

    def letter(self, type: str) -> str:
        return self.settings.letters[type]

    def name(self, kind: Kind) -> str:
        return f"promoted_{self._type_names[kind.base]}" if kind.base else self._type_names[kind.type]

    def names(self, kinds: Iterable[Kind]) -> str:
        return listed(map(self.name, kinds))

    def is_a(self, piece: str, kinds: list[Kind]) -> str:
        """The condition that a piece is of one of these kinds."""
        if len(kinds) < 2:
            return f"{piece}.{self.name(kinds[0])}" if kinds else "false"
        return f"{piece} in {self.names(kinds)}"

    def army(self, types: Iterable[str], side: str = "us") -> str:
        """A side's pieces of some types."""
        kinds = self.kinds(*types)
        words = self.names(kinds)
        if len(kinds) == len(self.owners):
            return f"{side}.pieces"
        if len(kinds) > 2 and len({kind.type for kind in kinds}) == 1:
            self.define[name := f"any_{self._type_names[kinds[0].type]}"] = words
            words = name
        return f"{side}.pieces & {words}"

    def owned(self, kind: str) -> str:
        """How many pieces we have of a kind that is known only in play."""
        self.define["owned(k)"] = "count(q for q in us.pieces if q.kind == k)"
        return f"owned({kind})"

    def seen(self, cell: Cell, side: int) -> Cell:
        """Black sees cells mirrored, and directions turned round."""
        return (cell[0], self.settings.ranks + 1 - cell[1]) if side else cell

    def zone(self, name: str, regions: Pair[Region], sides: Iterable[int] = BOTH) -> str:
        """The words for each side's region. A long one becomes a zone of the board."""

        def text(side: int) -> str:
            cells = frozenset(self.seen(cell, side) for cell in regions[side] & self.board)
            return region_text(cells, self.settings.files, self.settings.ranks)

        words = sided(text, sides)
        if len(words) <= MAX_INLINE and "|" not in words:
            return words
        for known, other in self.zones.items():
            if other == words:
                return known
        name += f"_{len(self.zones) + 1}" * (name in self.zones)
        self.zones[name] = words
        return name

    def range(self, kind: Kind) -> Pair[Region]:
        """The cells on which each side's pieces of a kind may arrive."""
        white, black = self.settings.ranges.get(kind.type, (NOWHERE, NOWHERE))
        return (white or self.board) & self.board, (black or self.board) & self.board

    def is_confined(self, kind: Kind) -> bool:
        return any(self.range(kind)[side] != self.board for side in self.owners[kind])

    def dead_ends(self, kind: Kind) -> Pair[Region]:
        """The cells from which a kind would have no quiet move, if such cells are barred."""
        if not self.settings.no_dead_pieces:
            return NOWHERE, NOWHERE
        gait = read_gait(piece_types()[kind.type].betza or self.betza(kind))
        vectors, free = {each for stride in gait.quiet for each in stride.targets}, self.board - self.start.walls

        def dead(sign: int) -> Region:
            return frozenset(
                (x, y) for x, y in free if all((x + a * sign, y + b * sign) not in free for a, b in vectors)
            )

        return dead(1), dead(-1)

    @property
    def makes_walls(self) -> bool:
        return bool(self.kinds(*self.settings.petrified)) or (self.settings.blast and self.settings.blast_petrifies)

    @property
    def has_hands(self) -> bool:
        return self.settings.drops or (self.settings.to_hand and not self.settings.endless_hands)

"""Every built-in name, attribute, function and effect, with its help. The reference page is made from this."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])


class Phase(Enum):
    """The key under which an expression is written. It decides which built-ins the expression may use."""

    FIXED = "a value that is worked out when the file loads"
    MOVE = "a move's own keys"
    BORROW = "`imitate` or `together`"
    FREEZE = "`immobilize`"
    REQUIRE = "`require`"
    EFFECT = "an effect"
    SETTLE = "`settle`"
    CHECK = "a rule's `check`"
    SAFE = "`safe`"
    OWN_ALLOW = "a move's own `allow`"
    ALLOW = "`allow`, `prefer` or `most`"
    FINALLY = "`finally` or `next`"
    END = "an ending"


ANYWHERE = frozenset(Phase)
AFTER_GENERATION = ANYWHERE - {Phase.FIXED, Phase.MOVE}
ALLOW_PHASES = frozenset({Phase.OWN_ALLOW, Phase.ALLOW})
CHECK_PHASES = ALLOW_PHASES | {Phase.SAFE, Phase.FINALLY, Phase.END}
ATTACK_PHASES = CHECK_PHASES | {Phase.CHECK}


@dataclass(frozen=True)
class Builtin:
    name: str
    # The parameters' types; `?` marks an optional one. A `term` is passed without being lowered. With the single type
    # `terms`, `lower` gets the term of the whole call and then the term of each argument.
    params: tuple[str, ...]
    help: str
    example: str
    phases: frozenset[Phase]
    lower: Callable[..., Any]
    needs_choices: bool  # its value is known only once the move's choices are made
    looks_ahead: bool  # it makes the move to find its value


NAMES: dict[str, Builtin] = {}
FUNCTIONS: dict[str, Builtin] = {}
EFFECTS: dict[str, Builtin] = {}
# A cell has the attributes of a piece, a piece those of a kind. A move's attributes are plain names too.
ATTRIBUTES: dict[str, dict[str, Builtin]] = {type: {} for type in ("move", "piece", "kind", "side", "direction")}


def builtin(
    table: dict[str, Builtin],
    signature: str,
    help: str,
    example: str,
    phases: frozenset[Phase] = ANYWHERE,
    *,
    needs_choices: bool = False,
    looks_ahead: bool = False,
) -> Callable[[F], F]:
    """Register the function that lowers a built-in, such as `around(cell, directions?)`.

    It gets the scope, and then an attribute's subject or a call's arguments, which `types.convert` has converted to
    the types in `signature`. It returns a staged value, unless it is an effect.
    """
    name, _, params = signature.rstrip(")").partition("(")

    def register(lower: F) -> F:
        table[name] = Builtin(
            name, tuple(filter(None, params.split(", "))), help, example, phases, lower, needs_choices, looks_ahead
        )
        return lower

    return register


def builtins_named(names: Iterable[str]) -> list[Builtin]:
    """Every built-in value that one of these names could stand for."""
    tables = (NAMES, FUNCTIONS, *ATTRIBUTES.values())
    return [table[name] for name in names for table in tables if name in table]

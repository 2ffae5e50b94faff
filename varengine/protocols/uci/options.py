"""The options that `uci` lists and `setoption` sets."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from varengine.diagnostics import Error, did_you_mean
from varengine.search.limits import LEVELS, MAX_MEMORY, MEMORY

FULL_SKILL = 20
EMPTY = "<empty>"


@dataclass(frozen=True)
class Options:
    variant: str
    variant_path: str = ""
    threads: int = 1
    memory: int = MEMORY
    ponder: bool = False
    skill: int = FULL_SKILL
    overhead: int = 30  # milliseconds
    castles_onto: bool = False

    @property
    def level(self) -> int | None:
        """The skills from 0 to 19 are spread over the levels."""
        if self.skill == FULL_SKILL:
            return None
        return 1 + max(0, self.skill) * len(LEVELS) // FULL_SKILL


@dataclass(frozen=True)
class Option:
    name: str
    type: str
    field: str = ""  # the field of `Options` that it sets
    min: int = 0
    max: int = 0

    def read(self, text: str) -> str | int | bool:
        if self.type == "spin":
            if not re.fullmatch(r"[+-]?[0-9]{1,9}", text) or not self.min <= int(text) <= self.max:
                raise Error(f"{self.name} takes a whole number from {self.min} to {self.max}, not `{text[:40]}`")
            return int(text)
        if self.type == "check":
            if text.lower() not in ("true", "false"):
                raise Error(f"{self.name} takes `true` or `false`, not `{text[:40]}`")
            return text.lower() == "true"
        return "" if text == EMPTY else text


OPTIONS = (
    Option("Threads", "spin", "threads", 1, 256),
    Option("Hash", "spin", "memory", 1, MAX_MEMORY),
    Option("Clear Hash", "button"),
    Option("Ponder", "check", "ponder"),
    Option("Skill Level", "spin", "skill", -FULL_SKILL, FULL_SKILL),
    Option("Move Overhead", "spin", "overhead", 0, 5000),
    Option("UCI_Chess960", "check", "castles_onto"),
    Option("UCI_Variant", "combo", "variant"),
    Option("VariantPath", "string", "variant_path"),
)


def option_lines(defaults: Options, variants: list[str]) -> Iterator[str]:
    for option in OPTIONS:
        line = f"option name {option.name} type {option.type}"
        if option.field:
            value = getattr(defaults, option.field)
            line += f" default {str(value).lower() if option.type == 'check' else value or EMPTY}"
        if option.type == "spin":
            line += f" min {option.min} max {option.max}"
        if option.type == "combo":
            line += "".join(f" var {name}" for name in variants)
        yield line


def parse_setoption(text: str) -> tuple[Option, str]:
    """The option and the value in what follows `setoption`. A value keeps its inner spaces, as a path needs."""
    if not (found := re.fullmatch(r"name\s+(.+?)(?:\s+value(?:\s+(.*))?)?", text)):
        raise Error("write `setoption name NAME value VALUE`")
    name = " ".join(found[1].split())
    for option in OPTIONS:
        if option.name.lower() == name.lower():
            return option, found[2] or ""
    raise Error(f"no option is named `{name[:60]}`; {did_you_mean(name, [option.name for option in OPTIONS])}")

"""Checks a file in every way that there is: it loads, its tests hold, and it plays."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from varengine.authoring.examples import run_test
from varengine.authoring.lints import lint
from varengine.authoring.subjects import Subject, files_named
from varengine.authoring.trial import play_trials
from varengine.diagnostics import Diagnostic, LimitError, Report, VariantError
from varengine.game.board import Variant
from varengine.game.load import load_recipe
from varengine.game.recipe import Recipe, name_of, names_of


@dataclass(frozen=True)
class ValidationResult:
    """What was found in one file. `sort` is None if the file could not be read."""

    file: str
    sort: str | None
    tests: int  # how many ran
    diagnostics: list[Diagnostic]


def validate(
    variant: str | os.PathLike[str],
    *,
    rules: Iterable[str | os.PathLike[str]] = (),
    pieces: Mapping[str, str] | None = None,
    engine: str = "native",
) -> list[Diagnostic]:
    """The errors and warnings of a game, a rule file, a piece file or a folder of them. An empty list means none.

    It loads each file, runs its `tests` and plays short seeded games. The other arguments are those of `load`.
    """
    found = examine(name_of(variant), names_of(rules), pieces or {}, engine)
    return list(dict.fromkeys(diagnostic for findings in found for diagnostic in findings.diagnostics))


def examine(name: str, rules: tuple[str, ...], pieces: Mapping[str, str], engine: str) -> Iterator[ValidationResult]:
    """The findings for each file that `name` stands for."""
    try:
        paths = files_named(name)
    except VariantError as error:
        yield ValidationResult(name, None, 0, list(error.diagnostics))
        return
    for path in paths:
        yield _examine_file(path, rules, tuple(pieces.items()), engine)


def _examine_file(
    path: Path, rules: tuple[str, ...], pieces: tuple[tuple[str, str], ...], engine: str
) -> ValidationResult:
    report, sort, ran = Report(), None, 0
    with report.catching():
        subject = Subject.read(path)
        sort = subject.sort.noun
        warnings: list[list[Diagnostic]] = []
        for host, tests in subject.hosts(report).items():
            plain = subject.recipe(host, engine)
            whole = plain._replace(rules=plain.rules + rules, pieces=plain.pieces + pieces)
            if (variant := _built(whole, report)) is None:
                continue
            # Tests speak of the file as it is written, unless it cannot stand without the additions.
            tested = _built(plain, Report()) or variant if rules or pieces else variant
            for test in tests:
                run_test(tested, test, report)
            ran += len(tests)
            if play_trials(variant, report):
                warnings.append(lint(variant, subject))
        # What is idle in one game may be at work in another.
        report.extend(found for some in warnings[:1] for found in some if all(found in other for other in warnings))
    return ValidationResult(str(path), sort, ran, report.diagnostics)


def _built(recipe: Recipe, report: Report) -> Variant | None:
    try:
        with report.catching():
            return load_recipe(recipe)
    except LimitError as error:
        report.add(error.diagnostic)
    return None

"""Validates a file: loads it, runs its tests, plays trial games and lints it."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from varengine.authoring.file_tests import run_test
from varengine.authoring.hints import about_hints, hidden_file_hints
from varengine.authoring.lints import lint
from varengine.authoring.subjects import DEFAULT_GAME, Subject, files_named, is_folder
from varengine.authoring.trial import play_trials
from varengine.definition.recognition import is_variant_file, not_a_variant
from varengine.diagnostics import Diagnostic, LimitError, Report, VariantError
from varengine.game.board import Variant
from varengine.game.load import load_recipe
from varengine.game.recipe import Recipe, name_of, names_of, pieces_by_letter
from varengine.storage.confinement import Confinement, confined_to


@dataclass(frozen=True)
class ValidationResult:
    """What was found in one file. `category` is None if the file could not be read."""

    file: str
    category: str | None
    tests: int  # how many were run
    diagnostics: list[Diagnostic]
    note: str = ""  # how the file was taken, where that may surprise
    hints: tuple[Diagnostic, ...] = ()  # kept apart, since they never make a file fail


def validate(
    variant: str | os.PathLike[str],
    *,
    rules: Iterable[str | os.PathLike[str]] = (),
    pieces: Mapping[str, str] | None = None,
    engine: str = "native",
    within: str | os.PathLike[str] | None = None,
    hints: bool = False,
) -> list[Diagnostic]:
    """The errors and warnings of a game, a rule file, a piece file or a folder of them. An empty list means none.

    It loads each file, runs its `tests` and plays short seeded games. With `hints`, it also lists where players need
    an `about`, and where a shipped name hides a file. The other arguments are those of `load`.
    """
    results = validate_files(name_of(variant), names_of(rules), pieces_by_letter(pieces), engine, confined_to(within))
    found = (each for result in results for each in (*result.diagnostics, *(result.hints if hints else ())))
    return list(dict.fromkeys(found))


def validate_files(
    name: str, rules: tuple[str, ...], pieces: Mapping[str, str], engine: str, within: Confinement | None = None
) -> Iterator[ValidationResult]:
    """The result for each file that `name` stands for."""
    try:
        paths = files_named(name, within)
    except VariantError as error:
        yield ValidationResult(name, None, 0, list(error.diagnostics))
        return
    for path in paths:
        result = _validate_file(path, rules, tuple(pieces.items()), engine, within)
        yield _quoting_only_a_variant(result) if is_folder(name, within) else result


def _quoting_only_a_variant(result: ValidationResult) -> ValidationResult:
    """For a file that the user did not name: a folder may hold other YAML, or a link to any file."""
    sources = (found.span.source for found in result.diagnostics if found.span)
    own = next((source for source in sources if source.name == result.file), None)
    if own is None or is_variant_file(own):
        return result
    failed = any(found.level == "error" for found in result.diagnostics)
    diagnostic = replace(not_a_variant(result.file, None), level="error" if failed else "warning")
    return replace(result, diagnostics=[diagnostic], hints=())


def _validate_file(
    path: Path, rules: tuple[str, ...], pieces: tuple[tuple[str, str], ...], engine: str, within: Confinement | None
) -> ValidationResult:
    report, category, tests_run, note = Report(), None, 0, ""
    hints: list[Diagnostic] = []
    with report.catching():
        subject = Subject.read(path, within)
        category = subject.category.noun
        if subject.is_untested_rule:
            note = f"it is no game alone, so it was tried as a rule file on {DEFAULT_GAME}; a game needs `extends`"
        warnings: list[list[Diagnostic]] = []
        for game, tests in subject.tests_by_game(report).items():
            as_written = subject.recipe(game, engine)
            with_additions = as_written._replace(rules=as_written.rules + rules, pieces=as_written.pieces + pieces)
            if (variant := _try_load(with_additions, subject, report)) is None:
                continue
            tested = variant
            if rules or pieces:
                # Tests run on the file as it is written, unless it loads only with the additions.
                tested = _try_load(as_written, subject, Report()) or variant
            for test in tests:
                run_test(tested, test, report)
            tests_run += len(tests)
            if play_trials(variant, report):
                warnings.append(lint(variant, subject))
                hints += [*hidden_file_hints(variant, subject), *about_hints(variant, subject)]
        if warnings:
            # What is unused in one game may be used in another, so a warning must occur in all of them.
            report.extend(warning for warning in warnings[0] if all(warning in others for others in warnings))
    return ValidationResult(str(path), category, tests_run, report.diagnostics, note, tuple(dict.fromkeys(hints)))


def _try_load(recipe: Recipe, subject: Subject, report: Report) -> Variant | None:
    try:
        with report.catching():
            return load_recipe(recipe, subject.reader())
    except LimitError as error:
        report.add(error.diagnostic)
    return None

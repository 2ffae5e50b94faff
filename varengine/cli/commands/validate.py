import json

import click

from varengine.authoring.validation import ValidationResult, examine
from varengine.cli.options import engine_option, json_option, piece_option, with_option
from varengine.diagnostics import Diagnostic


@click.command("validate")
@click.argument("names", nargs=-1, required=True, metavar="FILE...")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@with_option
@piece_option
@engine_option
@json_option
def command(
    names: tuple[str, ...], strict: bool, rules: tuple[str, ...], pieces: dict[str, str], engine: str, as_json: bool
) -> None:
    """Check files, folders or names, and run their tests."""
    files: list[dict[str, object]] = []
    shown: set[Diagnostic] = set()  # A fault in a parent is a fault of each file that extends it.
    for findings in (findings for name in names for findings in examine(name, rules, pieces, engine)):
        ok = not any(strict or found.level == "error" for found in findings.diagnostics)
        diagnostics = [found.as_json() for found in findings.diagnostics]
        files.append(
            {
                "file": findings.file,
                "sort": findings.sort,
                "ok": ok,
                "tests": findings.tests,
                "diagnostics": diagnostics,
            }
        )
        if not as_json:
            for found in findings.diagnostics:
                if found not in shown:
                    click.echo(found)
            shown.update(findings.diagnostics)
            click.echo(f"{findings.file}: {'ok' if ok else 'failed'} ({_counts(findings)})")
    passed = all(file["ok"] for file in files)
    if as_json:
        click.echo(json.dumps({"ok": passed, "files": files}))
    if not passed:
        click.get_current_context().exit(1)


def _counts(findings: ValidationResult) -> str:
    levels: list[str] = [found.level for found in findings.diagnostics]
    counts = {"error": levels.count("error"), "warning": levels.count("warning"), "test": findings.tests}
    return ", ".join(f"{count} {noun}{'s' * (count != 1)}" for noun, count in counts.items() if count) or "no tests"

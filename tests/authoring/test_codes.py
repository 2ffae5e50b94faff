"""docs/validate.md lists the codes that a variant file can get."""

import ast
import re

from support import ROOT

from varengine.storage.lookup import CATEGORIES

PAGE = (ROOT / "docs/validate.md").read_text(encoding="utf-8")


def codes_in_source():
    """The first argument of each call that makes a diagnostic, and each first value assigned to `code`."""
    for path in set((ROOT / "varengine").rglob("*.py")) - set((ROOT / "varengine/protocols").rglob("*.py")):
        text = path.read_text(encoding="utf-8")
        yield from re.findall(r'\b(?:fault|report\.error|Diagnostic|_warning)\(\s*"([a-z-]+)"', text)
        for values in re.findall(r"^ +code, (?:message|hint) = (\(?\".*)", text, re.MULTILINE):
            pairs = (node for node in ast.walk(ast.parse(values)) if isinstance(node, ast.Tuple))
            yield from (pair.elts[0].value for pair in pairs)
    yield from (f"unknown-{category.noun}" for category in CATEGORIES)


def test_the_tables_have_every_code_and_no_other():
    cells = re.findall(r"^\| (`[^|]+)\|", PAGE.partition("## Codes")[2], re.MULTILINE)
    assert set(re.findall(r"`([a-z-]+)`", " ".join(cells))) == set(codes_in_source())

"""The benchmarks use private code, and nothing else runs them."""

import ast

import pytest
from support import ROOT


@pytest.mark.parametrize("script", sorted((ROOT / "benchmarks").glob("*.py")), ids=lambda path: path.name)
def test_the_names_that_a_benchmark_imports_exist(script):
    """With `fromlist`, `__import__` also finds a name that is a submodule."""
    missing = [
        f"{node.module}.{alias.name}"
        for node in ast.walk(ast.parse(script.read_text(encoding="utf-8")))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("varengine")
        for alias in node.names
        if not hasattr(__import__(node.module, fromlist=[alias.name]), alias.name)
    ]
    assert not missing

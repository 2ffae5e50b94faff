from pathlib import Path

import pytest

from varengine.diagnostics import VariantError
from varengine.storage.decoding import MAX_FILE_BYTES
from varengine.syntax.limits import MAX_NESTING, MAX_NODES
from varengine.syntax.reader import read_file, read_value


def refusal(read, what):
    with pytest.raises(VariantError) as caught:
        read(what, "f")
    (found,) = caught.value.diagnostics
    return found.code


def nested(depth, inside=""):
    return "[" * depth + inside + "]" * depth


def test_nesting():
    assert read_value(nested(MAX_NESTING), "f").span.end == 2 * MAX_NESTING
    assert refusal(read_value, nested(MAX_NESTING + 1)) == "too-deep"
    assert refusal(read_value, "[" * 2000) == "too-deep"
    assert refusal(read_value, "- " * MAX_NODES) == "too-deep"
    assert refusal(read_value, "- " * 2000) == "too-deep"


def test_nesting_counts_through_aliases():
    assert len(read_value(f"a: &a {nested(20)}\nb: {nested(19, '*a')}", "f").entries) == 2
    assert refusal(read_value, f"a: &a {nested(20)}\nb: {nested(20, '*a')}") == "too-deep"


def test_alias_bombs():
    levels = [f"l{level + 1}: &l{level + 1} [{', '.join([f'*l{level}'] * 9)}]" for level in range(9)]
    assert refusal(read_value, "\n".join(["l0: &l0 x", *levels])) == "too-many-nodes"
    assert refusal(read_value, f"[&a {'x' * 100_000}{', *a' * 100}]") == "too-many-nodes"


def test_node_count_without_aliases():
    assert refusal(read_value, "[" + "a," * MAX_NODES + "]") == "too-many-nodes"


def test_nested_merges_count_each_copy():
    keys = ", ".join(f"k{number}: 1" for number in range(7000))
    assert refusal(read_value, "{<<: " * 30 + "{" + keys + "}" * 31) == "too-many-nodes"


def test_size(tmp_path):
    path = tmp_path / "big.yaml"
    path.write_bytes(b"a: 1\n".ljust(MAX_FILE_BYTES, b"#"))
    assert read_file(path).get("a").text == "1"
    path.write_bytes(b"a: 1\n".ljust(MAX_FILE_BYTES + 1, b"#"))
    assert refusal(read_file, path) == "file-too-large"
    assert refusal(read_value, "é" * MAX_FILE_BYTES) == "file-too-large"


def test_paths_that_hold_no_file(tmp_path):
    assert refusal(read_file, tmp_path) == "not-a-file"
    assert refusal(read_file, tmp_path / "missing.yaml") == "file-not-found"
    assert refusal(read_file, Path("a\0b")) == "file-not-found"


def test_an_unreadable_file(tmp_path, monkeypatch):
    def deny(*_):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(Path, "open", deny)
    assert refusal(read_file, tmp_path / "locked.yaml") == "unreadable-file"

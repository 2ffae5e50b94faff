"""Whatever a file holds, the outcome is a game that both engines play alike, or a `varengine.Error`."""

from functools import partial

import pytest
from support import GAMES, ROOT

from . import fuzzing

pytestmark = pytest.mark.medium

GENERATORS = {
    "expressions": fuzzing.with_expression,
    "keys": fuzzing.with_keys,
    "betza": fuzzing.with_betza,
    "typos": partial(fuzzing.mutated, fuzzing.BASE),
}


@pytest.mark.parametrize("generator", GENERATORS)
@pytest.mark.parametrize(
    "seeds", [range(16), pytest.param(range(16, 200), marks=pytest.mark.slow)], ids=["few", "many"]
)
def test_made_up_files(generator, seeds):
    loaded = {fuzzing.assert_result_or_error(GENERATORS[generator](seed)) for seed in seeds}
    assert loaded == {True, False}, "the files should be neither all sound nor all broken"


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_corrupted_shipped_games(name):
    text = (ROOT / "variants" / f"{name}.yaml").read_text(encoding="utf-8")
    assert not all([fuzzing.assert_result_or_error(fuzzing.mutated(text, seed)) for seed in range(15)])  # noqa: C419


def test_a_broken_definition_beside_a_question_about_other_moves():
    text = fuzzing.BASE.replace("v + v", "v +").replace("about: It does nothing.", "require: siblings and twice(1)")
    assert not fuzzing.assert_result_or_error(text)

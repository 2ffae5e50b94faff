import pytest

import varengine


@pytest.fixture(params=["interpreter", pytest.param("native", marks=pytest.mark.slow)])
def engine(request):
    return request.param


@pytest.fixture
def chess_with(engine):
    """A board of chess with some more lines in its file."""
    return lambda text, fen=None: varengine.loads("extends: chess\n" + text, engine=engine).board(fen)


@pytest.fixture
def fault():
    """The code of the first error in such a file, and the text that it points at."""

    def first_error(text):
        with pytest.raises(varengine.VariantError) as raised:
            varengine.loads("extends: chess\n" + text, engine="interpreter")
        found = raised.value.diagnostics[0]
        return found.code, found.span.text

    return first_error

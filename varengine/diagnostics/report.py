"""Collects the faults of one run, so that a user sees them all at once."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from varengine.diagnostics.errors import VariantError
from varengine.diagnostics.messages import Diagnostic, Span
from varengine.diagnostics.suggest import canonical

MAX_DIAGNOSTICS = 100
# Faults that point at a name which nothing declares.
_UNDECLARED = frozenset(
    {"unknown-name", "unknown-attribute", "unknown-function", "unknown-state", "unknown-side", "unknown-parameter"}
)


def fault(
    code: str, message: str, span: Span | None, hint: str = "", related: tuple[tuple[Span, str], ...] = ()
) -> VariantError:
    """An error with one diagnostic, ready to raise."""
    return VariantError([Diagnostic(code, message, span, hint, related=related)])


def already_reported() -> VariantError:
    """An error that abandons a step, because of a fault that the report has."""
    return VariantError(())


class Report:
    """Diagnostics in the order of their places, each once.

    One that `gives_up` raises all that it has at the first `limit` or when it is full, since going on may be costly.
    """

    def __init__(self, *, gives_up: bool = False) -> None:
        self._gives_up = gives_up
        self._lost: set[str] = set()
        self._found: dict[tuple[str, str, Span | None], Diagnostic] = {}

    @property
    def diagnostics(self) -> list[Diagnostic]:
        files = list(dict.fromkeys(found.span and found.span.source for found in self._found.values()))
        return sorted(
            self._found.values(),
            key=lambda found: (files.index(found.span and found.span.source), found.span.start if found.span else 0),
        )

    @property
    def failed(self) -> bool:
        return any(found.level == "error" for found in self._found.values())

    def lose(self, *words: str) -> None:
        """Note keys and names that a reported fault has spoilt, so that their absence is no second fault."""
        self._lost.update(map(canonical, words))

    def has_lost(self, *words: str) -> bool:
        return not self._lost.isdisjoint(map(canonical, words))

    def add(self, diagnostic: Diagnostic) -> None:
        if diagnostic.code in _UNDECLARED and diagnostic.span and self.has_lost(diagnostic.span.text):
            return
        if len(self._found) < MAX_DIAGNOSTICS or (diagnostic.level == "error" and not self.failed):
            self._found.setdefault((diagnostic.code, diagnostic.message, diagnostic.span), diagnostic)
        if self._gives_up and (diagnostic.code == "limit" or len(self._found) >= MAX_DIAGNOSTICS):
            self.raise_errors()

    def extend(self, diagnostics: Iterable[Diagnostic]) -> None:
        for diagnostic in diagnostics:
            self.add(diagnostic)

    def error(
        self, code: str, message: str, span: Span | None, hint: str = "", related: tuple[tuple[Span, str], ...] = ()
    ) -> None:
        self.add(Diagnostic(code, message, span, hint, related=related))

    @contextmanager
    def catching(self) -> Iterator[None]:
        """Note a `VariantError` raised in the block, and go on after it."""
        try:
            yield
        except VariantError as error:
            self.extend(error.diagnostics)

    def raise_errors(self) -> None:
        if self.failed:
            raise VariantError(found for found in self.diagnostics if found.level == "error")

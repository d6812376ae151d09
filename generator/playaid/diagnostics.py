"""What playaid tells an author: a place, a cause and a hint."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

Severity = Literal["error", "warning"]


@dataclass(frozen=True, slots=True)
class Place:
    """A line of a source file, relative to the rule set, and the amendment that the file belongs to."""

    file: str
    line: int = 1
    amendment: str | None = None

    def at(self, line: int) -> "Place":
        return Place(self.file, line, self.amendment)

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


@dataclass(frozen=True)
class Diagnostic:
    """One finding. `file` is relative to the rule set's folder, and `code` is stable."""

    severity: Severity
    code: str
    file: str
    line: int
    message: str
    hint: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.severity}: {self.message} {self.hint}"


class PlayaidError(Exception):
    """The input has errors; `diagnostics` lists them all."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


class Mistake(Exception):
    """A cause and a hint. Code that does not know the place leaves it to whoever catches this."""

    def __init__(self, code: str, message: str, hint: str, place: Place | None = None) -> None:
        super().__init__(message)
        self.code, self.message, self.hint, self.place = code, message, hint, place


@contextmanager
def located(place: Place) -> Iterator[None]:
    """A mistake made inside the block, that has no place yet, is at this one."""
    try:
        yield
    except Mistake as mistake:
        mistake.place = mistake.place or place
        raise


class AlreadyReported(Exception):
    """The work rests on something that has its own diagnostic, so a second one would only be noise."""


class Findings:
    """Collects diagnostics, each once, so that one run reports every mistake."""

    def __init__(self, diagnostics: Iterable[Diagnostic] = ()) -> None:
        self._seen: dict[Diagnostic, None] = {}
        self._lines_in_error: set[tuple[str, int]] = set()
        self.extend(diagnostics)

    def __iter__(self) -> Iterator[Diagnostic]:
        return iter(sorted(self._seen, key=lambda found: (found.file, found.line)))

    def extend(self, diagnostics: Iterable[Diagnostic]) -> None:
        for found in diagnostics:
            self._seen[found] = None
            if found.severity == "error":
                self._lines_in_error.add((found.file, found.line))

    def error(self, code: str, place: Place, message: str, hint: str) -> None:
        self.extend([Diagnostic("error", code, place.file, place.line, message, hint)])

    def warning(self, code: str, place: Place, message: str, hint: str) -> None:
        self.extend([Diagnostic("warning", code, place.file, place.line, message, hint)])

    def record(self, mistake: Mistake, place: Place) -> None:
        self.error(mistake.code, mistake.place or place, mistake.message, mistake.hint)

    @contextmanager
    def catching(self, place: Place) -> Iterator[None]:
        """Record a mistake made inside the block, and carry on after it."""
        try:
            yield
        except Mistake as mistake:
            self.record(mistake, place)
        except AlreadyReported:
            pass

    @property
    def has_errors(self) -> bool:
        return bool(self._lines_in_error)

    def has_error_at(self, place: Place) -> bool:
        return (place.file, place.line) in self._lines_in_error

    def stop_on_errors(self) -> None:
        if self.has_errors:
            raise PlayaidError(self)

"""The limit on the total work of a rule set, in all its editions.

Work is counted, not timed, so that every computer gives the same answer. A step is what one operator of a formula
takes, about a microsecond, or 40 bytes that are kept. Whatever takes time or memory that an author can multiply
calls `spend`, before it does so where it can.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from playaid.diagnostics.mistakes import Place, refusal

MAX_STEPS = 12_000_000
STEPS_PER_ENTERED_ROW = 3_000
STEPS_PER_HINT = 1_000  # it may compare a word with a thousand others
LETTERS_PER_STEP = 10

Given = ParamSpec("Given")
Result = TypeVar("Result")


@dataclass(slots=True)
class Work:
    limit: int
    spent: int = 0
    place: Place = Place("game.yaml")  # of what is being worked on
    results: dict[Hashable, Any] = field(default_factory=dict)

    def spend(self, steps: int, place: Place | None = None) -> None:
        self.spent += steps
        self.place = place or self.place
        if self.spent > self.limit:
            self.spent = 0  # this rule set is done with, and what the program does next is not to blame
            message = f"This rule set takes more than {self.limit:,} steps of work. playaid stopped here."
            hint = (
                "Look for a generator inside another, many dice, or a very large table or text. "
                "Each option is checked as a whole rule set: remove those that are no longer used."
            )
            raise refusal(self.place, message, hint)


_CURRENT: ContextVar[Work] = ContextVar("work")


def begin() -> None:
    """Count anew, for the rule set that this thread is about to read."""
    _CURRENT.set(Work(MAX_STEPS))


@contextmanager
def apart() -> Iterator[None]:
    """For playaid's own files: they are read once, so counting them would burden only the first rule set."""
    token = _CURRENT.set(Work(MAX_STEPS))
    try:
        yield
    finally:
        _CURRENT.reset(token)


def current() -> Work:
    return _CURRENT.get(None) or Work(MAX_STEPS)


def spend(steps: int, place: Place | None = None) -> None:
    current().spend(steps, place)


def once(function: Callable[Given, Result]) -> Callable[Given, Result]:
    """Keeps results for the other editions. A cache that outlived the rule set would change the next one's count."""

    @wraps(function)
    def remembering(*arguments: Given.args, **named: Given.kwargs) -> Result:
        results, key = current().results, (function, *arguments, *named.items())
        if key not in results:
            results[key] = function(*arguments, **named)
        result: Result = results[key]
        return result

    return remembering

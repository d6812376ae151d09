"""Which line of the source each formula is made for, so that what Excel refuses can be reported there."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from playaid.diagnostics import Place, located
from playaid.formula.types import Symbol
from playaid.rules.model import Field


@dataclass(frozen=True)
class Origin:
    name: str
    place: Place
    is_typed: bool = False


current_origin: ContextVar[Origin | None] = ContextVar("origin", default=None)


def origin_of(symbol: Symbol, field: Field) -> Origin:
    return Origin(str(symbol), field.formula.place if field.formula else field.place, field.is_given)


@contextmanager
def coming_from(origin: Origin) -> Iterator[None]:
    """The formulas and the mistakes that are made inside the block, on whichever sheet, are this origin's."""
    before = current_origin.set(origin)
    try:
        with located(origin.place):
            yield
    finally:
        current_origin.reset(before)

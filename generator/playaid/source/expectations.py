"""An example's `is`, read as the type that its formula turns out to have."""

from datetime import date
from fractions import Fraction

from playaid.diagnostics import Mistake
from playaid.formula.cards import read_cards
from playaid.formula.types import UNKNOWN, Type
from playaid.formula.values import Roll, RowRef, Value
from playaid.rules.evaluation import Evaluation
from playaid.rules.quoting import plain_value
from playaid.rules.results import exact_form
from playaid.source import literals
from playaid.spelling import fold

_BLANK = ("", "none", "blank", "null", "vide")


def agrees(evaluation: Evaluation, value: Value, type_: Type, expected: str | tuple[str, ...]) -> bool:
    if isinstance(value, tuple):
        texts = [text for text in expected.split(",") if text.strip()] if isinstance(expected, str) else expected
        pairs = zip(value, texts, strict=False)
        return len(value) == len(texts) and all(
            agrees(evaluation, item, type_.item or UNKNOWN, text.strip()) for item, text in pairs
        )
    if not isinstance(expected, str):
        return False
    try:
        return _is(evaluation, value, type_, expected)
    except Mistake:
        return False


def _is(evaluation: Evaluation, value: Value, type_: Type, text: str) -> bool:
    habits = literals.Habits(evaluation.rules.about.language)
    match value:
        case None:
            return fold(text) in _BLANK
        case bool():
            return value is literals.read_boolean(text)
        case int() | Fraction():
            return value == literals.read_number(text, habits)
        case date():
            return value == literals.read_date(text, habits)
        case Roll():
            return value == literals.read_roll(text)
        case frozenset():
            return value == read_cards(text)
        case RowRef():
            return fold(text) in (fold(str(exact_form(evaluation, value))), fold(evaluation.name_of(value)))
    return plain_value(evaluation, value, type_).split() == text.split()

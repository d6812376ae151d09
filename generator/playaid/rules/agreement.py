"""The last guard on a translation: it leaves every result as it was."""

from collections.abc import Callable
from functools import partial

from playaid.diagnostics import AlreadyReported, Findings, Mistake, Place
from playaid.formula.types import VALUES, Kind
from playaid.formula.values import Value
from playaid.rules.evaluation import Evaluation

_RESULTS = (Kind.NUMBER, Kind.BOOLEAN, Kind.DATE, Kind.ROW)


def check_agreement(source: Evaluation, translated: Evaluation, place: Place, findings: Findings) -> None:
    """It catches what no translator can help, such as a formula that compares a number as the language writes it."""
    for symbol in (symbol for tangle in source.program.order for symbol in tangle):
        field, type_ = source.program.fields[symbol], source.schema.types[symbol]
        if not field.formula or symbol.owner.kind == "calculator" or (type_.item or type_).kind not in _RESULTS:
            continue
        before, after = (
            [_outcome(partial(its.value, symbol.name))]
            if symbol.owner == VALUES
            else [_outcome(partial(its.member, row, symbol.name)) for row in its.rows(symbol.owner.name)]
            for its in (source, translated)
        )
        if before != after:
            message = f"In this language `{symbol}` ({field.formula.place}) would give another result."
            findings.error("bad-translation", place, message, "Have that formula compare numbers or rows, not text.")
            return


def _outcome(read: Callable[[], Value]) -> Value:
    try:
        return read()
    except (Mistake, AlreadyReported):
        return Mistake

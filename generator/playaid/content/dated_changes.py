"""What an amendment changes from its turn, beside what held before."""

from collections.abc import Iterator
from itertools import islice

from playaid.content.lines import Lines
from playaid.content.model import Part, Tag
from playaid.formula.types import VALUES
from playaid.formula.values import RowRef
from playaid.rules.model import Amendment
from playaid.rules.past import cells_in

_MAX_LISTED = 12


def old_and_new(lines: Lines, amendment: Amendment) -> Iterator[Part]:
    """The typed values and cells. A formula has no one amount to show."""
    texts = list(islice(_changes(lines, amendment), _MAX_LISTED + 1))
    texts[_MAX_LISTED:] = ["…"] * (len(texts) > _MAX_LISTED)
    if texts:
        yield Tag("ul", tuple(Tag("li", (Tag("p", lines.typed(text, amendment.place)),)) for text in texts))


def _changes(lines: Lines, amendment: Amendment) -> Iterator[str]:
    evaluation, rules, labels = lines.evaluation, lines.evaluation.rules, lines.labels
    for at, period in enumerate(rules.past):
        for symbol, before in period.cells.items() if period.end == rules.starts.get(amendment.id) else ():
            field = evaluation.program.fields[symbol]
            for index, (old, new) in enumerate(zip(before, cells_in(rules, symbol, at + 1), strict=False)):
                if old.value != new.value and new.place.amendment == amendment.id and not field.hidden:
                    row = "" if symbol.owner == VALUES else evaluation.name_of(RowRef(symbol.owner.name, index))
                    what = ", ".join(filter(None, [row, field.full_label + (f" ({field.unit})" if field.unit else "")]))
                    type_ = evaluation.schema.types[symbol]
                    now = evaluation.write(new.value, type_) or "–"
                    was = evaluation.write(old.value, period.fields[symbol].type or type_) or "–"
                    yield f"{what}{labels['colon']}{now}, {labels['instead of']} {was}"

"""What an amendment changes from its turn, beside what held before."""

from collections.abc import Iterator
from itertools import islice

from playaid.content.lines import Lines
from playaid.content.model import Part, Tag
from playaid.formula.types import VALUES
from playaid.formula.values import RowRef
from playaid.rules.model import Amendment, Document
from playaid.rules.past import cells_in
from playaid.rules.prose import Insert, pieces_in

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


def changes_in_campaign(lines: Lines, document: Document) -> Iterator[Part]:
    """For a sheet that reports on entries. One that must fit its sides says it in its stamp alone."""
    rules = lines.evaluation.rules
    if rules.starts and not document.sides and _reports_on_entries(lines, document):
        for amendment in (rules.amendments[id_] for id_ in sorted(rules.starts, key=rules.starts.__getitem__)):
            title = Tag("p", lines.typed(amendment.title, amendment.place), "question")
            byline = Tag("p", lines.typed(lines.origins.kind_and_date(amendment), amendment.place), "byline")
            yield Tag("div", (title, byline, *old_and_new(lines, amendment)), "entry")


def _reports_on_entries(lines: Lines, document: Document) -> bool:
    rules, program = lines.evaluation.rules, lines.evaluation.program
    pieces = (piece for section in rules.sections(document) for piece in pieces_in(section.body))
    nodes = (program.try_compile(piece.formula) for piece in pieces if isinstance(piece, Insert))
    return any(rules.tables[name].turn for node in nodes if node for name in program.sources(node)[1])

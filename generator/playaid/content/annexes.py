"""The annexes on rulings and on the amendments applied, what each of those changed, and the credits."""

from collections.abc import Iterator
from itertools import islice

from playaid.content.lines import Lines
from playaid.content.model import Part, Tag
from playaid.formula.types import VALUES
from playaid.formula.values import RowRef
from playaid.rules.model import Amendment
from playaid.rules.past import cells_in

_MAX_LISTED = 12


def rulings(lines: Lines) -> Iterator[Part]:
    """In the order of the rules that they are about."""
    outline = lines.evaluation.outline
    order = {id_: at for at, id_ in enumerate(outline.by_id)}
    standing = [its for its in lines.evaluation.rules.rulings if not (its.rule and outline.is_removed(its.rule))]
    standing.sort(key=lambda its: order[outline.find(its.rule).section.id] if its.rule else len(order))
    for ruling in standing:
        about: tuple[Part, ...] = ()
        if ruling.rule:
            about = (Tag("span", (lines.link(ruling.rule, ruling.place),), "number"), *lines.typed(" ", ruling.place))
        question = Tag("p", (*about, *lines.prose(ruling.question)), "question")
        yield Tag("div", (question, Tag("p", lines.prose(ruling.answer))), "entry")


def amendments_applied(lines: Lines) -> Iterator[Part]:
    rules = lines.evaluation.rules
    for amendment in (rules.amendments[id_] for id_ in rules.applied):
        title = Tag("p", lines.typed(amendment.title, amendment.place), "question")
        yield Tag("div", (title, *about_amendment(lines, amendment), *old_and_new(lines, amendment)), "entry")


def credits(lines: Lines) -> Iterator[Part]:
    for credit in lines.evaluation.rules.about.credits:
        yield Tag("p", lines.prose(credit), "credit")


def about_amendment(lines: Lines, amendment: Amendment) -> Iterator[Part]:
    """Who made it, when and why, what it includes and what it removes."""
    rules, labels, place = lines.evaluation.rules, lines.labels, amendment.place
    byline = ", ".join(filter(None, [lines.origins.kind_and_date(amendment), amendment.author]))
    yield Tag("p", lines.typed(byline, place), "byline")
    if amendment.reason:
        yield Tag("p", lines.prose(amendment.reason))
    included = [rules.amendments[id_].title for id_ in amendment.includes]
    removed = [removal.label for removal in rules.removals if removal.amendment == amendment.id]
    for label, names in ((labels["includes"], included), (labels["removes"], removed)):
        if names:
            yield Tag("p", lines.typed(f"{label}{labels['colon']}{', '.join(names)}.", place))


def old_and_new(lines: Lines, amendment: Amendment) -> Iterator[Part]:
    """What it changes from its turn, beside what held before: values and cells. A formula has no one amount to show."""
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

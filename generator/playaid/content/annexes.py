"""The annexes on rulings and on the amendments applied, and the credits."""

from collections.abc import Iterator

from playaid.content.dated_changes import old_and_new
from playaid.content.lines import Lines
from playaid.content.model import Part, Tag
from playaid.rules.model import Amendment


def rulings(lines: Lines) -> Iterator[Part]:
    """In the order of the rules that they are about."""
    outline = lines.evaluation.outline
    order = {id_: at for at, id_ in enumerate(outline.by_id)}
    standing = [its for its in lines.evaluation.rules.rulings if not (its.rule and outline.is_removed(its.rule))]
    for ruling in sorted(
        standing, key=lambda its: order[outline.find(its.rule).section.id] if its.rule else len(order)
    ):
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


def credits(lines: Lines) -> Iterator[Part]:
    for credit in lines.evaluation.rules.about.credits:
        yield Tag("p", lines.prose(credit), "credit")

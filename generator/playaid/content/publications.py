"""A publication: its body, its annexes, its titles, and the stamp that tells one printing from another."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from playaid.base.diagnostics import Place
from playaid.content.blocks import Blocks
from playaid.content.fingerprints import fingerprint
from playaid.content.lines import Lines, about_turn
from playaid.content.model import Cover, Heading, PageFormat, Part, Publication, Stamp, Tag, Text, bullets, rewritten
from playaid.content.terms import Term, read_terms, spellings_of
from playaid.content.typography import keep_together
from playaid.formula.types import VALUES, RowRef
from playaid.rules.evaluation import Evaluation
from playaid.rules.model import Amendment, Document, Image, RuleSet
from playaid.rules.outline import Rule
from playaid.rules.past import cells_in
from playaid.rules.prose import Picture

_MAX_LISTED = 12

_ROOM_IN_STAMP = 100  # letters
_TURNS_IN_STAMP = 2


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
        yield bullets(lines.typed(text, amendment.place) for text in texts)


def _changes(lines: Lines, amendment: Amendment) -> Iterator[str]:
    evaluation, rules, labels = lines.evaluation, lines.evaluation.rules, lines.labels
    for at, period in enumerate(rules.past):
        for symbol, before in period.cells.items() if period.end == rules.starts.get(amendment.id) else ():
            field = evaluation.program.fields[symbol]
            for index, (old, new) in enumerate(zip(before, cells_in(rules, symbol, at + 1), strict=False)):
                if old.differs_from(new) and new.place.amendment == amendment.id and not field.hidden:
                    row = "" if symbol.owner == VALUES else evaluation.name_of(RowRef(symbol.owner.name, index))
                    what = ", ".join(filter(None, [row, field.full_label + (f" ({field.unit})" if field.unit else "")]))
                    type_ = evaluation.schema.types[symbol]
                    now = evaluation.write(new.value, type_) or "–"
                    was = evaluation.write(old.value, period.fields[symbol].type or type_) or "–"
                    yield f"{what}{labels['colon']}{now}, {labels['instead of']} {was}"


@dataclass(frozen=True)
class Body:
    """A document's own rules and tables, to which its kind may add."""

    lines: Lines
    sections: list[tuple[Rule, list[Part]]]
    parts: list[Part]

    @cached_property
    def terms(self) -> list[Term]:
        return read_terms(self.lines)

    @staticmethod
    def of(evaluation: Evaluation, document: Document) -> "Body":
        outline = evaluation.outline.of(document)
        lines = Lines(evaluation, {rule.section.id for rule in outline}, is_book=document.shown.is_book)
        blocks = Blocks(lines)
        sections = [(rule, blocks.section(rule)) for rule in outline]
        parts = [part for _, its in sections for part in its]
        if document.shown.every_table:
            every = evaluation.rules.own_tables().values()
            unshown = [its.name for its in every if its.name not in blocks.tables_shown and not its.terms]
            tables = [blocks.whole_table(name) for name in unshown]
            parts += annex(lines, "tables", tables, document.place) if parts else tables
        return Body(lines, sections, parts)


def publication(body: Body, document: Document, pages: PageFormat, cover: Cover) -> Publication:
    about, stamp = body.lines.evaluation.rules.about, stamp_of(body.lines, fingerprint((cover, body.parts)))
    parts, spellings = rewritten(body.parts, _with_inch_sign), tuple(spellings_of(body.terms))
    return Publication(document, pages, about.language, about.labels, about.theme, cover, parts, stamp, spellings)


def _with_inch_sign(part: Part) -> list[Part]:
    """Once the fingerprint is taken, since it counts a column's unit as it is typed."""
    match part:
        case Tag(role="unit", children=[Text('(")') as unit]):
            return [replace(part, children=(replace(unit, text="(″)"),))]
    return [part]


def annex(lines: Lines, label: str, parts: Iterable[Part], place: Place) -> list[Part]:
    content = list(parts)
    return [Heading(lines.typed(lines.labels[label], place), 1, f"annex-{label}"), *content] if content else []


def titles_of(lines: Lines, document: Document) -> Cover:
    about = lines.evaluation.rules.about

    def text(words: str) -> Text:
        return Text(keep_together(words), document.place.at(1))

    subtitle = text(about.subtitle) if about.subtitle else None
    return Cover(text(about.title), subtitle, text(document.title or lines.labels[document.kind]), None, (), None)


def cover_picture(rules: RuleSet) -> Image | None:
    pieces = rules.about.cover.pieces if rules.about.cover else ()
    return next((rules.images.get(piece.path) for piece in pieces if isinstance(piece, Picture)), None)


def stamp_of(lines: Lines, content_fingerprint: str) -> Stamp:
    rules, labels = lines.evaluation.rules, lines.labels
    return Stamp(
        f"{labels['version']} {rules.about.version}" if rules.about.version else "",
        lines.evaluation.writer.date(rules.about.date) if rules.about.date else "",
        _amendments_in_brief(lines),
        content_fingerprint,
    )


def _amendments_in_brief(lines: Lines) -> str:
    """Their titles or, if that is long, the errata as a count and the others without what they include."""
    rules = lines.evaluation.rules

    def dated(words: str, amendments: list[Amendment]) -> str:
        starts = sorted({rules.starts[its.id] for its in amendments if its.id in rules.starts})
        turns = ", ".join(about_turn(rules, lines.labels, "from", start) for start in starts[-_TURNS_IN_STAMP:])
        return f"{words} ({turns})" if turns else words

    applied = [rules.amendments[id_] for id_ in rules.applied]
    titles = [dated(amendment.title, [amendment]) for amendment in applied]
    if len("".join(titles)) > _ROOM_IN_STAMP:
        errata = [amendment for amendment in applied if amendment.kind == "erratum"]
        implied = {id_ for amendment in applied for id_ in amendment.includes}
        counted = f"{len(errata)} {lines.labels['errata']}"
        titles = [dated(counted if len(errata) > 1 else errata[0].title, errata)] if errata else []
        titles += [dated(its.title, [its]) for its in applied if its.kind != "erratum" and its.id not in implied]
    return f"{lines.labels['with']}{lines.labels['colon']}{' + '.join(titles)}" if titles else ""

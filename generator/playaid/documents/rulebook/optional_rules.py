"""The annex of optional rules that a rulebook does not apply, complete enough to play them from."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from playaid.base.diagnostics import Place
from playaid.content.blocks import Blocks
from playaid.content.lines import Lines
from playaid.content.model import Heading, Part, Tag, bullets, plain
from playaid.content.publications import about_amendment
from playaid.content.tables import printed_table
from playaid.formula.types import PROSE, VALUES, Kind, Symbol
from playaid.rules.evaluation import Evaluation
from playaid.rules.model import Amendment, Document, Table
from playaid.rules.prose import Section


def optional_rules(book: Lines, document: Document, with_option: Callable[[str], Evaluation]) -> Iterator[Part]:
    rules = book.evaluation.rules
    options = [its for its in rules.amendments.values() if its.kind == "optional" and its.id not in rules.applied]
    if options:
        yield Tag("p", book.typed(book.labels["options intro"], document.place), "byline")
    for option in options:
        # Its references give the numbers of this book, where a rule that it adds has none.
        edition = with_option(option.id)
        blocks = Blocks(Lines(edition, book.anchors, outline=book.evaluation.outline))
        yield Heading(book.typed(option.title, option.place), 2, f"option-{len(option.id)}-{option.id}")
        yield from about_amendment(blocks.lines, option)
        for section in edition.rules.sections(edition.rules.documents.get(document.id)):
            yield from _prose(book, blocks, section, option)
        yield from _values(book, blocks.lines, option)
        yield from _limits(blocks.lines, option)
        for table in edition.rules.own_tables().values():
            yield from _rows(blocks, table, option) if table.name not in blocks.tables_shown else ()


def _prose(book: Lines, blocks: Blocks, section: Section, option: Amendment) -> Iterator[Part]:
    own = [piece for piece in section.body if piece.place.amendment == option.id]
    if not own:
        return
    labels, place = book.labels, own[0].place
    title = blocks.lines.line(section.title.pieces if section.title else (), pages=False)
    if not (known := book.evaluation.outline.get(section.id)):
        lead = book.typed(labels["new rule"] + labels["colon"], place)
    else:
        lead = book.typed(f"{labels['replaces' if len(own) == len(section.body) else 'adds to']} ", place)
        lead += (book.link(section.id, place), *book.typed(", ", place)) if known.number else ()
    yield Tag("p", (*lead, *title), "question")
    yield from blocks.blocks(own)


def _values(book: Lines, lines: Lines, option: Amendment) -> Iterator[Part]:
    rules, items = lines.evaluation.rules, []
    for name, field in rules.own_values().items():
        source = rules.value_cells.get(name) or field.formula
        if not source or source.place.amendment != option.id or field.hidden:
            continue
        parts = (*book.typed(field.label + book.labels["colon"], source.place), *_value(lines, name, source.place))
        old = _value(book, name, source.place) if name in book.evaluation.rules.values else ()
        if old and plain(old) != plain(_value(lines, name, source.place)):
            parts += (*book.typed(f", {book.labels['instead of']} ", source.place), *old)
        items.append(parts)
    if items:
        yield bullets(items)


def _value(lines: Lines, name: str, place: Place) -> tuple[Part, ...]:
    evaluation = lines.evaluation
    type_, unit = evaluation.schema.types[Symbol(VALUES, name)], evaluation.rules.values[name].unit
    if type_.kind in (Kind.RESULT, Kind.VIEW):
        return ()
    return (*lines.cell(evaluation.value(name), type_, place), *lines.typed(f"\u00a0{unit}" if unit else "", place))


def _limits(lines: Lines, option: Amendment) -> Iterator[Part]:
    """Those of any army that the option adds or changes."""
    evaluation = lines.evaluation
    for table in (evaluation.rules.tables[army.derived("limits")] for army in evaluation.rules.armies.values()):
        rows = (row for row in evaluation.rows(table.name) if table.rows[row.index].place.amendment == option.id)
        if said := [lines.cell(evaluation.member(row, "rule"), PROSE, option.place) for row in rows]:
            yield bullets(said)


def _rows(blocks: Blocks, table: Table, option: Amendment) -> Iterator[Part]:
    """The rows that the option adds or changes, as they then read."""
    has_new_formula = any(its.formula and its.formula.place.amendment == option.id for its in table.columns.values())
    changed = {
        at
        for at, row in enumerate(table.rows)
        if has_new_formula or any(cell.place.amendment == option.id for cell in row.cells.values())
    }
    if changed:
        view = blocks.lines.evaluation.run(blocks.lines.evaluation.program.view_of(table.name))
        rows = tuple(row for row in view.rows if row.row.index in changed)
        yield printed_table(blocks.lines, replace(view, rows=rows), table, option.place)

"""One version, resolved for comparing: in words that stay alike wherever a thing stands and whatever number it has."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from playaid.base.diagnostics import AlreadyReported, Mistake, Place
from playaid.base.spelling import slug
from playaid.content.blocks import Blocks
from playaid.content.fingerprints import digest
from playaid.content.footnotes import with_notes_in_brackets
from playaid.content.lines import Lines, Origins
from playaid.content.model import (
    CellBreak,
    Column,
    Figure,
    Heading,
    Part,
    PrintedTable,
    RuleLink,
    Tag,
    Text,
    cells_in_full,
    plain,
    rewritten,
)
from playaid.formula.counts import spelt_with
from playaid.formula.operations import key_of
from playaid.formula.tree import Member, Node, Tabulation
from playaid.formula.types import PROSE, VALUES, Call, Kind, Owner, Passage, RowRef, Symbol, Value, View
from playaid.rules.evaluation import Evaluation
from playaid.rules.outline import Rule, number_sections
from playaid.rules.plain_results import Exact, exact_form
from playaid.rules.prose import Element, Formula, Insert, Picture, Piece, Prose, Reference, Words, pieces_in
from playaid.versions.diff.changes import Change
from playaid.versions.diff.renamed_ids import FormulaMeanings, Ids, ids_between, relabelled

_WAITS_FOR_ENTRIES = (Mistake, AlreadyReported)  # what working out a value raises, until its ledger is filled
_BLOCKS = ("p", "ul", "ol", "li", "div", "aside", "header", "blockquote", "pre", "hr")


class Version:
    """An edition, with the ids under which it is compared. What waits for entries has the value None."""

    def __init__(self, evaluation: Evaluation, ids: Ids) -> None:
        self.evaluation, self.rules, self.ids = evaluation, evaluation.rules, ids
        self.meanings, self.labels = FormulaMeanings(evaluation, ids), evaluation.rules.about.labels["errata"]
        self.lines = Lines(evaluation, evaluation.outline.by_id)
        self.origins = Origins(evaluation, self.lines.labels, shown=True)
        self._parts: dict[tuple[str, Place], tuple[Part, ...]] = {}

    @cached_property
    def outline(self) -> dict[str, Rule]:
        """Every rule by its id, in the order of the rulebooks. Text above a first heading goes by its file."""
        found = self.evaluation.outline.by_id
        for name, sections in self.rules.files.items():
            if untitled := [section for section in sections if not section.title]:
                whole = replace(untitled[0], body=tuple(piece for its in untitled for piece in its.body))
                found = {name: next(number_sections([whole])), **found}
        return found

    @cached_property
    def in_books(self) -> dict[str, Rule]:
        """Those of the rules that a rulebook prints."""
        books = self.evaluation.outline.books.values()
        return {rule.section.id or rule.section.place.file: rule for book in books for rule in book}

    @cached_property
    def hidden_columns(self) -> set[str]:
        """The hidden columns that no rule shows, as `table.column`."""
        inserts = (node for rule in self.outline.values() for node in self.inserts(rule.section.body))
        views = (node for node in inserts if isinstance(node, Tabulation))
        shown = {cell.symbol for view in views for cell in view.cells if isinstance(cell, Member)}
        return {str(symbol) for symbol, field in self.rules.fields().items() if field.hidden and symbol not in shown}

    def rule_parts(self, rule: Rule) -> tuple[Part, ...]:
        key = rule.section.id, rule.section.place
        if key not in self._parts:
            self._parts[key] = tuple(_BlocksWithSources(self.lines, self.ids).section(rule))
        return self._parts[key]

    def inserts(self, pieces: Iterable[Piece]) -> list[Node]:
        formulas = (piece.formula for piece in pieces_in(pieces) if isinstance(piece, Insert))
        return list(filter(None, map(self.evaluation.program.try_compile, formulas)))

    def amendments_behind(self, nodes: Iterable[Node | None], row: RowRef | None = None) -> tuple[str, ...]:
        """Those that set something which these formulas read."""
        found: list[str] = []
        for node in filter(None, nodes):
            with suppress(*_WAITS_FOR_ENTRIES):
                found += self.origins.of_result(node, row)
        return tuple(dict.fromkeys(found))

    def amendments_of(self, symbol: Symbol, row: RowRef | None, origin: str | None, old: "Version") -> tuple[str, ...]:
        """`origin` set the cell. If the old version applies it too, a newer amendment may stand behind its formulas."""
        if origin and origin not in old.rules.applied:
            return (origin,)
        program, cell = self.evaluation.program, self.evaluation.typed_cell(symbol, row)
        pieces = pieces_in(cell.value.pieces) if cell and isinstance(cell.value, Prose) else ()
        quoted = (program.try_compile(its.formula, symbol.owner) for its in pieces if isinstance(its, Insert))
        return (*filter(None, [origin]), *self.amendments_behind([program.nodes.get(symbol), *quoted], row))

    def notes_on(self, changes: Iterable[Change]) -> tuple[Part, ...]:
        """A line for each amendment that made any of them, which also says from which turn it holds."""
        return self.origins.notes({id_: () for change in changes for id_ in change.amendments})

    def value(self, symbol: Symbol, row: RowRef | None = None) -> Value:
        with suppress(*_WAITS_FOR_ENTRIES):
            return self.evaluation.member(row, symbol.name) if row else self.evaluation.value(symbol.name)
        return None

    def exact(self, value: Value) -> Exact:
        with suppress(*_WAITS_FOR_ENTRIES):
            return as_text(self._passage(value)) if isinstance(value, Passage) else exact_form(self.evaluation, value)
        return None

    def result(self, value: Value) -> object:
        """What counts of a value, in comparing it."""
        if isinstance(value, Passage):
            return gist(self._passage(value))
        with suppress(*_WAITS_FOR_ENTRIES):
            return self._under_new_ids(value) if self.ids.rows else self.exact(value)
        return None

    def _under_new_ids(self, value: Value) -> Exact:
        match value:
            case RowRef():
                return spelt_with(self.ids.row(value.table, key_of(self.evaluation, value)), value)
            case tuple():
                return list(map(self._under_new_ids, value))
            case View():
                return [self._under_new_ids(row.cells) for row in value.rows]
            case Call():
                outputs = self.evaluation.schema.calculators[value.calculator].outputs
                return {name: self._under_new_ids(self.evaluation.member(value, name)) for name in outputs}
        return exact_form(self.evaluation, value)

    def typed(self, symbol: Symbol, row: RowRef | None = None) -> object:
        """What the author typed in the cell; None if a formula fills it."""
        cell = self.evaluation.typed_cell(symbol, row)
        if cell is None or cell.value is None:
            return None
        if isinstance(cell.value, Prose):
            return self.typed_gist(cell.value.pieces, symbol.owner)
        return self.result(cell.value)

    def typed_gist(self, pieces: Iterable[Piece], owner: Owner = VALUES) -> str:
        """A hash of prose as its author wrote it, with each formula by its meaning and not its result."""
        return digest(_typed(pieces, lambda formula: self.meanings.of(formula, owner)))

    def printed(self, symbol: Symbol, row: RowRef | None = None) -> tuple[Part, ...]:
        value, field = self.value(symbol, row), self.evaluation.program.fields[symbol]
        type_ = self.evaluation.schema.types[symbol]
        if value is None or type_.kind in (Kind.RESULT, Kind.VIEW):
            return ()
        cell = self.evaluation.typed_cell(symbol, row)
        place = cell.place if cell else field.place
        unit = f"\u00a0{field.unit}" if field.unit else ""
        return (*self.lines.cell(value, type_, place), *self.lines.typed(unit, place))

    def _passage(self, passage: Passage) -> tuple[Part, ...]:
        return self.lines.cell(passage, PROSE, Place("."))


def comparable(old: Evaluation, new: Evaluation) -> tuple[Version, Version]:
    """Both go by the ids of the new version."""
    ids = ids_between(old.rules, new.rules)
    return Version(relabelled(old, new), ids), Version(new, Ids(involved=ids.involved))


def gist(parts: Iterable[Part]) -> str:
    """A hash of what they say. A reference counts by the rule that it names, and marks of amendments do not count."""
    return digest(rewritten(parts, _essence))


def as_text(parts: Iterable[Part]) -> str:
    """Plain text, with a line for each paragraph."""
    lines = (" ".join(line.split()) for line in "".join(_texts(with_notes_in_brackets(parts))).split("\0"))
    return "\n".join(filter(None, lines))


class _BlocksWithSources(Blocks):
    def __init__(self, lines: Lines, ids: Ids) -> None:
        super().__init__(lines)
        self._ids = ids

    def table(self, node: Node, place: Place) -> PrintedTable:
        table = super().table(node, place)
        assert isinstance(node, Tabulation)
        return replace(table, source=self._ids.name(node.rows.item.type.of)) if node.shown else table

    def profiles(self, node: Tabulation, place: Place) -> list[Part]:
        """Their rows are compared cell by cell, as any table's are."""
        return [self.table(node, place)]


def _typed(pieces: Iterable[Piece], meaning: Callable[[Formula], object]) -> list[object]:
    typed: list[object] = []
    for piece in pieces:
        match piece:
            case Words():
                typed.append(replace(piece, text=piece.text.replace("’", "'")))
            case Insert():
                typed.append(("insert", meaning(piece.formula)))
            case Reference():
                typed.append(("reference", slug(piece.id)))
            case Picture():
                typed.append(("picture", piece.path, piece.layout, _typed(piece.children, meaning)))
            case Element("footnote"):  # its label does not print
                typed.append(("footnote", _typed(piece.children, meaning)))
            case Element():
                typed.append((piece.tag, piece.attributes, _typed(piece.children, meaning)))
    return typed


def _essence(part: Part) -> Iterable[Part]:
    match part:
        case RuleLink() if part.anchor:
            return [Text(f"\0{part.anchor}\0", part.label.place)]
        case Heading():
            return [Heading(part.children, 0, "")]
        case Tag(role="origin" | "origin unbarred"):
            return []
        case Tag(role="amended"):
            return part.children
        case Tag(role="appended"):
            return [replace(part, role="")]
        case PrintedTable() if part.source:  # its rows are compared by themselves
            return [Tag("table", (), part.source)]
        case PrintedTable():
            columns = tuple(Column(its.heading, over=its.over, span=its.span) for its in part.columns)
            is_merged = any(line.spans for line in part.lines)  # then a row's place is part of what it says
            lines = part.lines if is_merged else tuple(sorted(part.lines, key=digest))
            return [replace(part, columns=columns, lines=lines)]
    return [part]


def _texts(parts: Iterable[Part]) -> Iterator[str]:
    for part in parts:
        match part:
            case PrintedTable() if part.source:
                yield f"\0[{part.source}]\0"
            case PrintedTable():
                overs = [[column.over for column in part.columns]] if any(its.over for its in part.columns) else []
                rows = [*overs, [column.heading for column in part.columns], *cells_in_full(part.lines)]
                yield "\0".join(["", plain(part.title), *(" | ".join(map(plain, row)) for row in rows), ""])
            case CellBreak():
                pass
            case Tag() | Heading():
                edge = "" if _is_inline(part) and not (isinstance(part, Tag) and part.name == "br") else "\0"
                yield from (edge, *_texts(part.children), edge)
            case _:
                yield plain([part]) if _is_inline(part) else f"\0{plain([part])}\0"


def _is_inline(part: Part) -> bool:
    if isinstance(part, Tag):
        return part.name not in _BLOCKS
    return isinstance(part, Text | RuleLink) or (isinstance(part, Figure) and part.is_inline)

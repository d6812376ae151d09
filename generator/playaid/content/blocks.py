"""Paragraphs, lists, boxes, figures and tables, and the sections that they make up."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import dropwhile, groupby

from playaid.content.footnotes import without_notes
from playaid.content.lines import Lines
from playaid.content.model import Figure, Heading, Paging, Part, PrintedTable, Tag, Text, plain
from playaid.content.placing import beside, with_large_pictures_freed, with_text_beside
from playaid.content.tables import printed_table, typed_table
from playaid.diagnostics import Mistake, Place
from playaid.formula.tree import Node, Tabulation
from playaid.formula.types import Kind
from playaid.formula.values import View
from playaid.rules.outline import Rule
from playaid.rules.prose import Element, Formula, Insert, Picture, Piece, Section, Words, is_block
from playaid.spelling import fold

_PAGINGS: tuple[Paging, ...] = ("own-page", "new-page", "keep")  # the strongest first
_BOXES = {
    **dict.fromkeys(["example", "exemple"], "example"),
    **dict.fromkeys(["warning", "attention", "caution", "danger", "important"], "warning"),
}


class Blocks:
    def __init__(self, lines: Lines) -> None:
        self.lines = lines
        self.tables_shown: set[str] = set()

    def section(self, rule: Rule) -> list[Part]:
        section, lines = rule.section, self.lines
        lines.amendments_met.clear()
        parts: list[Part] = []
        if section.title:
            title = lines.line(section.title.pieces, pages=False)
            parts.append(Heading(title, rule.depth, f"rule-{section.id}", rule.number, _paging(section)))
        body: list[Part] = []
        for amendment, pieces in groupby(section.body, lambda piece: piece.place.amendment):
            is_appended = lines.origins.shown and amendment != section.body[0].place.amendment
            body += [_as_appended(part) if is_appended else part for part in self.blocks(pieces)]
        parts += _without_echo(body, plain(without_notes(parts)))
        return [*parts, *lines.origins.notes(dict.fromkeys([*section.amended_by, *lines.amendments_met], ()))]

    def blocks(self, pieces: Iterable[Piece]) -> Iterator[Part]:
        return with_large_pictures_freed(self._inner(pieces))

    def _inner(self, pieces: Iterable[Piece]) -> Iterator[Part]:
        return with_text_beside(self._each(pieces))

    def _each(self, pieces: Iterable[Piece]) -> Iterator[Part]:
        for are_blocks, run in groupby(pieces, is_block):
            if not are_blocks:
                yield from self._paragraph(run)
                continue
            for block in run:
                assert isinstance(block, Element)
                with self.lines.evaluation.findings.catching(block.place):
                    yield from self._block(block)

    def whole_table(self, name: str) -> PrintedTable:
        place = self.lines.evaluation.rules.tables[name].place
        return self.table(self.lines.evaluation.program.view_of(name), place)

    def table(self, node: Node, place: Place) -> PrintedTable:
        assert isinstance(node, Tabulation)
        evaluation, name = self.lines.evaluation, node.rows.item.type.of if node.shown or not node.columns else ""
        self.tables_shown.add(name)
        try:
            view = evaluation.run(node)
        except Mistake as mistake:
            if not (node.shown and evaluation.is_for_want_of_entries(mistake, node)):
                raise
            view = View(
                evaluation.run(node.title),
                node.columns,
                (),
                node.wide,
                shown=node.shown,
                lines=evaluation.evaluator.lines(node, {}),
            )
        if not node.shown:
            self.lines.amendments_met += self.lines.origins.of_result(node, None)
        return printed_table(self.lines, view, evaluation.rules.tables.get(name), place)

    def _block(self, block: Element) -> Iterator[Part]:
        match block.tag:
            case "p":
                yield from self._paragraph(block.children)
            case "table":
                yield typed_table(self.lines, block)
            case "header":
                yield Tag("header", self.lines.line(block.children))
            case "pre":
                yield Tag("pre", tuple(Text(it.text, it.place) for it in block.children if isinstance(it, Words)))
            case "aside":
                yield self._box(block)
            case tag:
                yield Tag(tag, tuple(self._inner(block.children)), start=int(block.attributes.get("start", 1)))

    def _box(self, block: Element) -> Tag:
        role, children = _BOXES.get(block.attributes["class"], "note"), tuple(self._inner(block.children))
        if not (children and isinstance(children[0], Tag) and children[0].name == "header"):
            word = block.attributes["class"]
            title = self.lines.labels[role] if word in _BOXES or word == "note" else word.capitalize()
            children = (Tag("header", self.lines.typed(title, block.place)), *children)
        return Tag("aside", children, role)

    def _paragraph(self, pieces: Iterable[Piece]) -> Iterator[Part]:
        """A table or a picture on a line of its own breaks the paragraph around it, and so does a wide picture."""
        pieces, run, at_sides = list(pieces), list[Piece](), list[Figure]()
        crowded = {piece.place for piece in pieces if not isinstance(piece, Picture) and not _is_space(piece)}
        is_placed = any(isinstance(piece, Picture) and piece.layout.placing for piece in pieces)
        for piece in [*pieces, None]:
            standing: Part | None = None
            if isinstance(piece, Picture) and piece.layout.placing in ("left", "right"):
                at_sides.append(self.lines.figure(piece, None, is_inline=False))
                continue
            if isinstance(piece, Picture) and (piece.layout.placing or piece.place not in crowded):
                standing = self.lines.figure(piece, None, is_inline=False)
            elif isinstance(piece, Insert) and piece.alone and (node := self._as_table(piece.formula)):
                standing = self.table(node, piece.place)
            elif piece:
                run.append(piece)
                continue
            if all(map(_is_space, run)):
                yield from at_sides
            else:
                yield from beside(at_sides, [Tag("p", self.lines.line(_trimmed(run) if is_placed else run))])
            run, at_sides = [], []
            yield from filter(None, [standing])

    def _as_table(self, formula: Formula) -> Node | None:
        program = self.lines.evaluation.program
        node = program.compile(formula)
        if node.type.table:
            return program.view_of(node)
        return node if node.type.kind is Kind.VIEW else None


def _paging(section: Section) -> Paging:
    return next((mark for mark in _PAGINGS if mark in section.marks), "")


def _trimmed(run: list[Piece]) -> list[Piece]:
    """Without the space that followed its picture."""
    first, *rest = dropwhile(_is_space, run)
    return [replace(first, text=first.text.lstrip()) if isinstance(first, Words) else first, *rest]


def _as_appended(part: Part) -> Part:
    if isinstance(part, Tag) and part.role == "beside":
        return replace(part, children=tuple(map(_as_appended, part.children)))
    return replace(part, role="appended") if isinstance(part, Tag) and part.name in ("p", "ul", "ol") else part


def _is_space(piece: Piece) -> bool:
    return not piece.text.strip() if isinstance(piece, Words) else isinstance(piece, Element) and piece.tag == "br"


def _without_echo(body: list[Part], heading: str) -> list[Part]:
    """A section's only table needs no title if the heading has just given it."""
    tables = [part for part in body if isinstance(part, PrintedTable)]
    if len(tables) == 1 and fold(plain(tables[0].title)) == fold(heading).partition(",")[0].partition(" (")[0]:
        return [replace(part, title=()) if isinstance(part, PrintedTable) else part for part in body]
    return body

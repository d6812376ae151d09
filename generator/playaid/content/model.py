"""A resolved document, as every renderer gets it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Literal, TypeGuard

from playaid.base.diagnostics import Place
from playaid.content.fingerprints import UNPRINTED
from playaid.rules.model import Document, Image, Labels, Theme
from playaid.rules.prose import Placing

Align = Literal["left", "center", "right"]
Paging = Literal["", "new-page", "own-page", "keep"]

CONTAINERS = ("ul", "ol", "li", "blockquote", "aside", "div")  # the tags that hold blocks


@dataclass(frozen=True)
class Text:
    text: str
    place: Place


@dataclass(frozen=True)
class Tag:
    """A paragraph, list, box, emphasis and so on, named by its HTML tag.

    A `footnote` stands where it is cited, and holds its words. A `div` with the role `beside` holds a figure that is
    placed left or right, then the blocks that stand next to it.
    """

    name: str
    children: "tuple[Part, ...]"
    role: str = ""
    address: str = ""  # of a link
    start: int = 1  # of a numbered list
    # Of the rule that a link leads to, for paper. Like a page number it follows from the rest, so it is not compared.
    rule_number: str = field(default="", compare=False)
    anchor: str = field(default="", compare=False)  # of a term's definition, to which links lead

    @property
    def is_profile(self) -> bool:
        return self.role.partition(" ")[0] == "profile"


class CellBreak(Tag):
    """A line that ends inside a cell, after a space. Like any end of a line in the source, no fingerprint counts it."""

    is_unhashed = True


CELL_BREAK = CellBreak("br", ())


@dataclass(frozen=True)
class RuleLink:
    label: Text
    anchor: str = field(metadata=UNPRINTED)  # empty when the rule is in another document
    page: Literal["", "brackets", "comma"] = ""  # how its page number follows


@dataclass(frozen=True)
class Figure:
    image: Image | None
    caption: "tuple[Part, ...]"
    is_inline: bool
    missing: Text | None = None  # what the frame says that stands in for it
    is_changed: bool = False  # since another version, so it has a change bar
    width: float = 0  # as the author asks, in points
    share: float = 0  # or as a part of the room that it stands in: 1 is all of it
    placing: Placing = ""

    @property
    def is_icon(self) -> bool:
        """A small picture in a line takes the line's height, unless it is given a size."""
        return bool(self.is_inline and self.image and self.image.height <= 100 and not (self.width or self.share))

    @property
    def is_at_side(self) -> bool:
        return self.placing in ("left", "right")


@dataclass(frozen=True)
class Heading:
    children: "tuple[Part, ...]"
    depth: int
    anchor: str = field(metadata=UNPRINTED)
    number: str = ""
    paging: Paging = ""
    is_changed: bool = False


@dataclass(frozen=True)
class Column:
    heading: "tuple[Part, ...]"
    align: Align = "left"
    is_to_fill: bool = False  # by hand, so it needs room
    over: "tuple[Part, ...]" = ()  # a heading above its own, shared with the neighbours that have the same
    span: int = 1  # the columns that its heading covers; 0 if the one before covers it


@dataclass(frozen=True)
class Line:
    cells: "tuple[tuple[Part, ...], ...]"
    is_group: bool = False  # its one cell is a heading for the lines below
    is_changed: bool = False
    spans: tuple[tuple[int, int], ...] = ()  # if any is merged: each cell's columns and rows, (0, 0) if it is covered
    is_remark: bool = False  # it has one cell, as a group's heading has, but goes on with the line above


@dataclass(frozen=True)
class PrintedTable:
    title: "tuple[Part, ...]"
    columns: tuple[Column, ...]
    lines: tuple[Line, ...]
    across: "tuple[Part, ...]" = ()  # what the headings after the first are values of
    wide: bool | None = None
    blank_lines: int = 0  # to fill in by hand
    notes: "tuple[Tag, ...]" = ()
    is_changed: bool = False
    source: str = field(default="", metadata=UNPRINTED)  # the table whose rows it shows, where `diff` has noted it
    role: str = ""  # one that has any fills its room, and shares its widths with those of that role and those headings

    @property
    def has_header(self) -> bool:
        return any(column.heading for column in self.columns)

    @property
    def has_cells_merged_down(self) -> bool:
        return any(down > 1 for line in self.lines for _, down in line.spans)


Part = Text | Tag | RuleLink | Figure | Heading | PrintedTable


@dataclass(frozen=True)
class TableCell:
    """A cell as renderers draw it: a merged one once, with the room that it takes."""

    parts: tuple[Part, ...]
    column: int  # its first
    across: int = 1
    down: int = 1


@dataclass(frozen=True)
class Cover:
    title: Text
    subtitle: Text | None
    document: Text  # which of the rule set's documents this is
    authors: Text | None
    description: tuple[Part, ...]
    picture: Image | None


@dataclass(frozen=True)
class Stamp:
    """What tells one printing from another."""

    version: str
    date: str
    amendments: str
    fingerprint: str


@dataclass(frozen=True)
class PageFormat:
    template: str  # which the `css` engine starts from
    has_cover: bool = False  # and contents, running heads and page numbers in references; else a masthead
    is_dense: bool = False  # its type is sized to fill its sides
    is_compact: bool = False  # and is made smaller, if that saves a side
    columns: int | None = None
    sides: int | None = None
    is_landscape: bool = False
    bleed: float = 0  # around the trimmed page, for a print shop


@dataclass(frozen=True)
class Spelling:
    """Words that name a term of the glossary."""

    words: str
    anchor: str
    is_keyword: bool  # other tables list it in their cells
    is_rated: bool  # a rating may follow it


@dataclass(frozen=True)
class Publication:
    document: Document
    format: PageFormat
    language: str
    labels: Labels
    theme: Theme
    cover: Cover
    body: tuple[Part, ...]
    stamp: Stamp
    spellings: tuple[Spelling, ...] = ()

    @property
    def fingerprint(self) -> str:
        return self.stamp.fingerprint


def bullets(items: Iterable[tuple[Part, ...]]) -> Tag:
    """A list with a paragraph in each item."""
    return Tag("ul", tuple(Tag("li", (Tag("p", item),)) for item in items))


def holds_blocks(part: Part) -> TypeGuard[Tag]:
    return isinstance(part, Tag) and part.name in CONTAINERS


def texts_of(parts: Iterable[Part]) -> Iterator[Text]:
    """All that the parts say, in reading order."""
    for part in parts:
        match part:
            case Text():
                yield part
            case RuleLink():
                yield part.label
            case Figure():
                yield from filter(None, [part.missing])
                yield from texts_of(() if part.is_inline and part.image else part.caption)
            case PrintedTable():
                yield from texts_of((*part.title, *part.across))
                yield from texts_of(inner for over, _ in _sharing(part) for inner in over)
                yield from texts_of(inner for column in part.columns for inner in column.heading)
                yield from texts_of(inner for line in part.lines for cell in line.cells for inner in cell)
                yield from texts_of(part.notes)
            case _:
                yield from texts_of(part.children)


def plain(parts: Iterable[Part]) -> str:
    return "".join(text.text for text in texts_of(parts))


def rewritten(parts: Iterable[Part], rewrite: Callable[[Part], Iterable[Part]]) -> tuple[Part, ...]:
    """Each part, the inner ones first and in reading order, replaced with what `rewrite` makes of it."""
    return tuple(new for part in parts for new in rewrite(_with_inside(part, lambda its: rewritten(its, rewrite))))


def parts_in(parts: Iterable[Part]) -> list[Part]:
    """Every part at any depth, in the order in which `rewritten` meets them."""
    return [its for part in parts for its in (*parts_in(_inside(part)), part)]


def header_rows(table: PrintedTable) -> list[list[TableCell]]:
    """None, one or two. Above the columns that share no heading, the upper row has empty boxes."""
    if not table.has_header:
        return []
    columns = table.columns
    lower = [TableCell(column.heading, at, column.span) for at, column in enumerate(columns) if column.span]
    above = [column.over or (table.across if at else ()) for at, column in enumerate(columns)]
    runs = (list(run) for _, run in groupby(range(len(columns)), above.__getitem__))
    return [[TableCell(above[run[0]], run[0], len(run)) for run in runs], lower] if any(above) else [lower]


def cells_of(line: Line, table: PrintedTable) -> list[TableCell]:
    if line.is_group:
        return [TableCell(line.cells[0], 0, len(table.columns))]
    spans = line.spans or [(1, 1)] * len(line.cells)
    return [
        TableCell(cell, at, *span) for at, (cell, span) in enumerate(zip(line.cells, spans, strict=True)) if all(span)
    ]


def cells_in_full(lines: Sequence[Line]) -> list[list[tuple[Part, ...]]]:
    """What each line says: a merged cell stands in every place that it covers."""
    rows = [list(line.cells) for line in lines]
    for top, line in enumerate(lines):
        for left, (across, down) in enumerate(line.spans):
            for row in rows[top : top + down]:
                row[left : left + across] = [line.cells[left]] * across
    return rows


def _inside(part: Part) -> Iterable[Part]:
    match part:
        case Text() | RuleLink():
            return ()
        case Figure():
            return part.caption
        case PrintedTable():
            heads = (its for over, columns in _sharing(part) for its in (over, *(one.heading for one in columns)))
            headings = (inner for head in heads for inner in head)
            cells = (inner for line in part.lines for cell in line.cells for inner in cell)
            return (*part.title, *part.across, *headings, *cells, *part.notes)
    return part.children


def _with_inside(part: Part, new: Callable[[Iterable[Part]], tuple[Part, ...]]) -> Part:
    match part:
        case Text() | RuleLink():
            return part
        case Figure():
            return replace(part, caption=new(part.caption))
        case PrintedTable():
            return replace(
                part,
                title=new(part.title),
                across=new(part.across),
                columns=tuple(_new_columns(part, new)),
                lines=tuple(replace(line, cells=tuple(map(new, line.cells))) for line in part.lines),
                notes=tuple(note for note in new(part.notes) if isinstance(note, Tag)),
            )
    return replace(part, children=new(part.children))


def _new_columns(table: PrintedTable, new: Callable[[Iterable[Part]], tuple[Part, ...]]) -> Iterator[Column]:
    for over, columns in _sharing(table):
        over = new(over)
        yield from (replace(its, over=over, heading=new(its.heading)) for its in columns)


def _sharing(table: PrintedTable) -> Iterator[tuple[tuple[Part, ...], Iterator[Column]]]:
    """Each upper heading, once, with the columns under it."""
    return groupby(table.columns, lambda column: column.over)

"""When two versions word a thing alike, wherever it stands and whatever numbers the rules have."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from playaid.content.fingerprints import digest
from playaid.content.footnotes import with_notes_in_brackets
from playaid.content.grids import cells_in_full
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
    plain,
    rewritten,
)
from playaid.rules.prose import Element, Formula, Insert, Picture, Piece, Reference, Words
from playaid.spelling import slug

Meaning = Callable[[Formula], object]


def typed_wording(pieces: Iterable[Piece], meaning: Meaning) -> str:
    return digest(_typed(pieces, meaning))


def _typed(pieces: Iterable[Piece], meaning: Meaning) -> list[object]:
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


def wording(parts: Iterable[Part]) -> str:
    """A reference counts by the rule that it names, and the marks of amendments do not count."""
    return digest(rewritten(parts, _essence))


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
            return [
                replace(part, columns=columns, lines=part.lines if is_merged else tuple(sorted(part.lines, key=digest)))
            ]
    return [part]


def as_text(parts: Iterable[Part]) -> str:
    """Plain text, with a line for each paragraph."""
    lines = (" ".join(line.split()) for line in "".join(_texts(with_notes_in_brackets(parts))).split("\0"))
    return "\n".join(filter(None, lines))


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
                edge = "" if is_inline(part) and not (isinstance(part, Tag) and part.name == "br") else "\0"
                yield from (edge, *_texts(part.children), edge)
            case _:
                yield plain([part]) if is_inline(part) else f"\0{plain([part])}\0"


_BLOCKS = ("p", "ul", "ol", "li", "div", "aside", "header", "blockquote", "pre", "hr")


def is_inline(part: Part) -> bool:
    if isinstance(part, Tag):
        return part.name not in _BLOCKS
    return isinstance(part, Text | RuleLink) or (isinstance(part, Figure) and part.is_inline)

"""A run of prose as one line of Markdown for the translator, and the translator's line as prose again."""

import ast
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from urllib.parse import quote

from playaid.diagnostics import Findings, Mistake, Place
from playaid.formula.syntax import parse
from playaid.rules.prose import (
    Element,
    Insert,
    Layout,
    Picture,
    Piece,
    Reference,
    Words,
    is_note,
    pieces_in,
    without_notes,
)
from playaid.source.markdown import read_with_notes
from playaid.source.translations.units import Translation, mismatch
from playaid.spelling import fold, slug

_READ_AS_MARKUP = re.compile(
    r"[*`]|\\(?=[^\w\s]|_|$)|(?<![^\W_])_|_(?![^\W_])|~(?=~)|<(?=[/!a-zA-Z])|&(?=#?\w+;)|\](?=\()"
)
_EMPHASIS = {"strong": "**", "em": "*", "s": "~~"}


def as_markdown(pieces: Iterable[Piece]) -> str:
    """The same however the source was wrapped."""
    return re.sub(r"[ \t\n]+", " ", _written(list(pieces))).strip(" ")


def _written(pieces: Sequence[Piece]) -> str:
    parts = [_piece(piece) for piece in pieces]
    for at, piece in enumerate(pieces):
        if isinstance(piece, Element) and piece.tag in _EMPHASIS:
            inside, mark = parts[at][len(piece.tag) + 2 : -len(piece.tag) - 3], _EMPHASIS[piece.tag]
            before, after = parts[at - 1][-1:] if at else "", "".join(parts[at + 1 : at + 2])[:1]
            if _takes_stars(before, inside[:1]) and _takes_stars(after, inside[-1:]):
                parts[at] = mark + inside + mark
    return "".join(parts)


def _takes_stars(outer: str, inner: str) -> bool:
    return (
        bool(inner.strip())
        and "*" not in (outer, inner)
        and (inner.isalnum() or not (outer.isalnum() or outer in ("{", "}", "[", "]")))
    )


def _piece(piece: Piece) -> str:
    match piece:
        case Words(text):
            return re.sub(r"\{\{|\[\[", r"\\\g<0>", _READ_AS_MARKUP.sub(r"\\\g<0>", text))
        case Insert(formula):
            return f"{{{{ {formula.text} }}}}"
        case Reference(id_):
            return f"[[{id_}]]"
        case Picture(path, caption):
            return f"![{_written(caption)}]({quote(path, safe='/:')})"
    if is_note(piece):
        return f"[^{piece.attributes['label']}]"
    if piece.tag == "a":
        return f"[{_written(piece.children)}]({re.sub(r'[ ()]', _percent, piece.attributes.get('href', ''))})"
    if piece.tag == "code" and "`" not in (code := words_of(piece.children)):
        return f"`{code}`"
    return "<br>" if piece.tag == "br" else f"<{piece.tag}>{_written(piece.children)}</{piece.tag}>"


def _percent(found: re.Match[str]) -> str:
    return quote(found[0])


def words_of(pieces: Iterable[Piece]) -> str:
    """Not those of footnotes, which are translated by themselves."""
    return "".join(piece.text for piece in pieces_in(without_notes(pieces)) if isinstance(piece, Words))


def read_translation(translation: Translation, source: Sequence[Piece]) -> tuple[Piece, ...]:
    """With the source's own formulas, footnotes and pictures' settings in it.

    Raises Mistake unless it has exactly those, and its references.
    """
    findings = Findings()
    place = Place(translation.place.file, translation.place.line, source[0].place.amendment)
    notes = {
        fold(its.attributes["label"]): its for its in pieces_in(source) if isinstance(its, Element) and is_note(its)
    }
    pieces = read_with_notes(translation.text.strip(), place, notes, findings)
    for found in (its for its in findings if its.severity == "error"):
        raise Mistake("bad-translation", found.message, found.hint, place)
    wanted, given = list(_marks(source)), list(_marks(pieces))
    lost, added = _beyond(wanted, given), _beyond(given, wanted)
    if lost or added:
        raise mismatch(lost, added, place)
    originals: dict[str, list[Piece]] = {}
    for key, piece in wanted:
        originals.setdefault(key, []).append(piece)
    return _with_originals(pieces, originals)


def _marks(pieces: Iterable[Piece]) -> Iterator[tuple[str, Piece]]:
    for piece in pieces:
        match piece:
            case Element("footnote"):
                yield f"note {fold(piece.attributes['label'])}", piece
                continue
            case Insert():
                yield _meaning(piece), piece
            case Reference(id_):
                yield f"rule {slug(id_)}", piece
            case Picture(path):
                yield f"picture {path}", piece
            case Element("a") if piece.attributes.get("href", "").startswith("#"):
                yield f"link {slug(piece.attributes['href'])}", piece
        if isinstance(piece, Element | Picture):
            yield from _marks(piece.children)


def _meaning(insert: Insert) -> str:
    """Spaces and the kind of quotes make no other formula."""
    text = re.sub(r"[ \t\n]+", " ", insert.formula.text)
    try:
        return ast.dump(parse(text).root)
    except Mistake:
        return text


def _beyond(marks: list[tuple[str, Piece]], others: list[tuple[str, Piece]]) -> list[str]:
    extra, pieces = Counter(key for key, _ in marks) - Counter(key for key, _ in others), dict(marks)
    return [as_markdown([pieces[key]]) for key in extra]


def _with_originals(pieces: Iterable[Piece], originals: dict[str, list[Piece]]) -> tuple[Piece, ...]:
    def own(piece: Piece) -> Piece:
        original = originals[next(_marks([piece]))[0]].pop(0) if isinstance(piece, Insert | Picture) else None
        if isinstance(original, Insert):
            return replace(original, alone=False)
        if isinstance(piece, Picture) and isinstance(original, Picture) and piece.layout == Layout():
            piece = replace(piece, layout=original.layout)
        if isinstance(piece, Element | Picture) and not is_note(piece):
            return replace(piece, children=_with_originals(piece.children, originals))
        return piece

    return tuple(map(own, pieces))

"""Text that runs right to left, and words that run against the text around them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby

from babel import Locale, UnknownLocaleError

from playaid.content.model import Figure, Heading, Part, PrintedTable, RuleLink, Tag, Text, plain, rewritten

RIGHT_TO_LEFT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_WORD = re.compile(rf"([\w\u0300-\u036f{RIGHT_TO_LEFT}]+|\W)")  # `\w` leaves out accents and vowel marks
_DIRECTIONS = {"L": "ltr", "R": "rtl", "AL": "rtl"}
_PARAGRAPHS = ("p", "li", "header", "summary", "footnote")
_INLINE = ("a", "b", "code", "del", "em", "i", "ins", "mark", "s", "sc", "small", "span", "strong", "sub", "sup", "u")


@cache
def direction_of(language: str) -> str:
    try:
        return Locale.parse(language, sep="-").text_direction
    except (UnknownLocaleError, ValueError):
        return direction_of(language.rpartition("-")[0]) if "-" in language else "ltr"


def with_directions(parts: Sequence[Part], language: str) -> Sequence[Part]:
    """A paragraph that runs the other way gets the role `runs-rtl` or `runs-ltr`, and so does a `bdi` of such words."""
    usual = direction_of(language)
    if usual == "ltr" and not re.search(f"[{RIGHT_TO_LEFT}]", plain(parts)):
        return parts
    return rewritten(parts, lambda part: [_directed(part, usual)])


def _directed(part: Part, usual: str) -> Part:
    match part:
        case Tag() if part.name in _PARAGRAPHS:
            letters = _letters(part.children)
            other = next((its for its in letters if letters[its] > 2 * letters[usual]), "")
            if other and part.name == "p" and not part.role:
                return replace(part, children=_isolated(part.children, other), role=f"runs-{other}")
            return replace(part, children=_isolated(part.children, usual))
        case Heading():
            return replace(part, children=_isolated(part.children, usual))
        case Figure():
            return replace(part, caption=_isolated(part.caption, usual))
        case PrintedTable():
            columns = (replace(its, heading=_isolated(its.heading, usual)) for its in part.columns)
            lines = (replace(its, cells=tuple(_isolated(cell, usual) for cell in its.cells)) for its in part.lines)
            return replace(part, title=_isolated(part.title, usual), columns=tuple(columns), lines=tuple(lines))
    return part


def _letters(parts: Iterable[Part]) -> Counter[str]:
    return Counter(filter(None, (_DIRECTIONS.get(unicodedata.bidirectional(letter)) for letter in plain(parts))))


def _is_inline(part: Part) -> bool:
    return isinstance(part, Text | RuleLink) or (isinstance(part, Tag) and part.name in _INLINE)


def _isolated(parts: Sequence[Part], around: str) -> tuple[Part, ...]:
    """Without this, a number after such words would join them, and WeasyPrint would misplace a bold one among them."""
    other = "ltr" if around == "rtl" else "rtl"
    if other not in _letters(parts):
        return tuple(parts)
    done: list[Part] = []
    for is_usual, some in groupby(_words(parts), lambda its: not _is_inline(its) or around in _letters([its])):
        words = list(some)
        if is_usual:
            done += (_with_inside(its, around) for its in words)
        elif run := _run(words, other):
            isolated = Tag("bdi", _joined(words[run.start : run.stop]), f"runs-{other}")
            done += [*words[: run.start], isolated, *words[run.stop :]]
        else:
            done += words
    return _joined(done)


def _with_inside(part: Part, around: str) -> Part:
    if isinstance(part, Tag) and _is_inline(part):
        return replace(part, children=_isolated(part.children, around))
    return part


def _run(words: Sequence[Part], direction: str) -> range:
    """From the first with letters to the last, or to its closing bracket. `2d6 + 1` keeps its number too."""
    lettered = [at for at, word in enumerate(words) if _letters([word])]
    if not lettered:
        return range(0)
    texts = [plain([word]) for word in words]
    start, end = lettered[0], lettered[-1]
    for at in range(end + 1, len(words)):
        if texts[at] in (".", ",", ";"):
            break
        end = at if direction == "ltr" and texts[at].isdigit() else end
    if texts[start : end + 1].count("(") > texts[start : end + 1].count(")") and ")" in texts[end:]:
        end = texts.index(")", end)
    return range(start, end + 1)


def _words(parts: Iterable[Part]) -> Iterator[Part]:
    for part in parts:
        if isinstance(part, Text):
            yield from (replace(part, text=word) for word in _WORD.findall(part.text))
        else:
            yield part


def _joined(parts: Iterable[Part]) -> tuple[Part, ...]:
    joined: list[Part] = []
    for part in parts:
        if isinstance(part, Text) and joined and isinstance(last := joined[-1], Text):
            joined[-1] = replace(last, text=last.text + part.text)
        else:
            joined.append(part)
    return tuple(joined)

"""The marks that authors type for bold, italics and keywords, as playaid's prose. All else in their text is text."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from playaid.importers.model import Table

_BOLD, _ITALIC, _KEYWORD = "b", "i", "sc"
_STYLES = {"**": _BOLD, "__": _BOLD, "*": _ITALIC, "_": _ITALIC, "^^": _KEYWORD}

_CLUSTER = re.compile(r"[*_^]+")
_SIGNS = re.compile(r"\*+|_+|\^+")
_STARTS_A_PHRASE = re.compile(r"""[\w\[(«“‘"'¿¡]|[-+−–]\w""")
_SAFE_BESIDE_STARS = re.compile(r"""[\s\-.,:;!?()\[\]/"']?""")
_READ_AS_MARKUP = re.compile(
    r"[\\*`]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|<(?=\S)|(?<=<)!|(?<=\])\(|(?<=\[)[\^!]|^-(?=--)"
    r"|(?P<doubled>[{\[~=%])(?=(?P=doubled))|(?<=\{)\{|(?<=\[)\[|(?<=~)~"
)


class _Run(NamedTuple):
    text: str
    styles: frozenset[str]


def without_marks(text: str) -> str:
    return "".join(run.text for run in _runs(text)) if _CLUSTER.search(text) else text


def as_prose(text: str) -> str:
    return _without_blank_lines(_written(list(_runs(text)), (_BOLD, _ITALIC, _KEYWORD)))


def with_marks(table: Table) -> Table:
    """A column that may hold marks comes as `prose`. If it holds none it is text, which needs no backslashes."""
    allowed = [its.name for its in table.columns if its.type == "prose"]
    marked = [name for name in allowed if any(without_marks(cell) != cell for cell in table.cells(name))]
    spellers = dict.fromkeys(allowed, _without_blank_lines) | dict.fromkeys(marked, as_prose)
    unmarked = set(allowed) - set(marked)
    return replace(
        table,
        columns=tuple(replace(its, type="text") if its.name in unmarked else its for its in table.columns),
        rows=tuple({name: spellers.get(name, str)(cell) for name, cell in row.items()} for row in table.rows),
    )


def _without_blank_lines(text: str) -> str:
    return text.replace("\n\n", "\n")


def _runs(text: str) -> Iterator[_Run]:
    """No mark reaches from one paragraph into the next."""
    for at, paragraph in enumerate(text.split("\n\n")):
        yield from [_Run("\n\n", frozenset())] if at else []
        done, depths = 0, Counter[str]()
        for start, mark, step in [*sorted(_paired_marks(paragraph)), (len(paragraph), "", 0)]:
            yield from [_Run(paragraph[done:start], frozenset(+depths))] if start > done else []
            depths[_STYLES.get(mark, "")] += step
            done = start + len(mark)


def _paired_marks(text: str) -> Iterator[tuple[int, str, int]]:
    """Where each stands, with 1 if it opens and -1 if it closes. Authors cross them freely: `**^^Foot**^^`."""
    opened: dict[str, int] = {}
    for cluster in _CLUSTER.finditer(text):
        before, after = text[cluster.start() - 1 : cluster.start()], text[cluster.end() : cluster.end() + 2]
        starts, in_a_word = bool(_STARTS_A_PHRASE.match(after)), before.isalnum() and after[:1].isalnum()
        ends = bool(before.strip()) or ("^^" in cluster[0] and not starts)
        starts |= "^^" in cluster[0] and "**" in cluster[0] and not before.strip()  # no smiley, nor a footnote's sign
        for signs in _SIGNS.finditer(text, *cluster.span()):
            at, sign = signs.start(), signs[0][0]
            if in_a_word and (sign == "_" or signs[0] == "*" or (before + after[0]).isdigit()):  # a_b, 2*D6, 2**3
                continue
            for mark in _marks_in(signs[0]):
                if ends and opened.get(mark, at) < cluster.start():
                    yield from ((opened.pop(mark), mark, 1), (at, mark, -1))
                elif starts and (len(mark) == 2 or not before.isalnum()):
                    opened[mark] = at
                at += len(mark)


def _marks_in(signs: str) -> list[str]:
    return [signs] if signs in _STYLES else [signs[:2], signs[2]] if signs in ("***", "___") else []


def _written(runs: Sequence[_Run], styles: Sequence[str]) -> str:
    """With stars where Markdown is sure to read them, and with tags elsewhere."""
    if not styles:
        return _READ_AS_MARKUP.sub(r"\\\g<0>", "".join(run.text for run in runs))
    style, grouped = styles[0], groupby(runs, lambda run: styles[0] in run.styles)
    groups = [(is_styled, list(its)) for is_styled, its in grouped]
    parts = ["", *(_written(its, styles[1:]) for _, its in groups), ""]
    for at, (is_styled, its) in enumerate(groups, 1):
        if is_styled:
            sides = parts[at - 1][-1:], parts[at + 1][:1]
            takes_stars = style == _BOLD or (style == _ITALIC and _BOLD not in its[0].styles)
            takes_stars &= parts[at] == parts[at].strip() and all(map(_SAFE_BESIDE_STARS.fullmatch, sides))
            stars = "**" if style == _BOLD else "*"
            parts[at] = f"{stars}{parts[at]}{stars}" if takes_stars else f"<{style}>{parts[at]}</{style}>"
    return "".join(parts)

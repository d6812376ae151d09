"""One line of playaid's Markdown, from runs of text that each know their look. People's text stays text."""

import re
import string
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal
from xml.etree.ElementTree import Element

from playaid.importers.html.tree import style_of
from playaid.source.files import tidy

_MARKS = ("strong", "em", "u", "s", "sc", "small", "mark", "sup", "sub", "code")  # from the outside in
_MARK_OF_TAG = {mark: mark for mark in _MARKS} | {
    **{"b": "strong", "dt": "strong", "summary": "strong", "i": "em", "cite": "em", "dfn": "em", "var": "em"},
    **{"del": "s", "strike": "s", "ins": "u", "kbd": "code", "samp": "code", "tt": "code", "pre": "code"},
}
# Each mark's property in CSS, and the values that give it.
_IN_CSS = {
    "strong": ("font-weight", "bold|[6-9]00"),
    "em": ("font-style", "italic|oblique"),
    "u": ("text-decoration", "underline"),
    "s": ("text-decoration", "line-through"),
    "sc": ("font-variant", "small-caps"),
    "sup": ("vertical-align", "super"),
    "sub": ("vertical-align", "sub"),
}
_INHERITED = ("strong", "em", "sc")  # so that `normal` takes them away
LOOK_PROPERTIES = frozenset(name for name, _ in _IN_CSS.values())

_STARTS_A_TAG = re.compile(r"<(?=[\w/!?])")
_SIGN = re.compile(r"[\\*_`\[~]|&(?=#?\w+;)|(?<=\{)\{|\{(?!\{)|(?<=\])\(|(?<=%)%|(?<==)=|(?<=\s)\^(?=[\w-]+\s*$)")
_STARTS_A_BLOCK = re.compile(
    r"^(?:(?=[-+](?:\s|-|$)|#{1,6}(?:\s|$)|>|!!!|\?\?\?|:::)|\d{1,9}(?=[.)](?:\s|$))|\[\^\w+\]\s*(?=:))"
)
_UNSAFE_IN_TICKS = re.compile(r"[`<*\\\[\]{%=&|]")
_BEFORE_A_BRACKET = {"!": "\\!", "^": "\\^", "[": "&#91;", "\\": "&#92;"}
_NUMBER = r"\d{1,3}(?:\.\d{1,3})*"
_STARRED = re.compile(r"<strong><em>([^<*]+)</em></strong>|<strong>([^<*]+)</strong>|<em>([^<*]+)</em>")


@dataclass(frozen=True)
class Look:
    marks: frozenset[str] = frozenset()
    link: str = ""
    keeps_lines: bool = False

    def inside(self, element: Element) -> "Look":
        style, mark = style_of(element), _MARK_OF_TAG.get(element.tag)
        if (not style and not mark) or "code" in self.marks:
            return self
        marks = {*self.marks, *filter(None, [mark])}
        for mark, (name, values) in _IN_CSS.items():
            if re.search(values, style.get(name, "")):
                marks.add(mark)
            elif mark in _INHERITED and style.get(name, "inherit") != "inherit":
                marks.discard(mark)
        keeps_lines = self.keeps_lines or element.tag == "pre" or style.get("white-space", "").startswith("pre")
        return Look(frozenset(marks), self.link, keeps_lines)


@dataclass(frozen=True)
class Run:
    """Words as they were typed, or else the Markdown of a picture, a footnote's mark or a line's end."""

    kind: Literal["words", "picture", "note", "break"]
    text: str
    look: Look = Look()

    @property
    def is_blank(self) -> bool:
        return self.kind == "break" or not self.text.strip()


BREAK = Run("break", "<br>")


def with_mark(run: Run, mark: str) -> Run:
    return replace(run, look=replace(run.look, marks=run.look.marks | {mark}))


def without_marks(runs: Iterable[Run], *marks: str) -> list[Run]:
    return [replace(run, look=replace(run.look, marks=run.look.marks.difference(marks))) for run in runs]


def shared_marks(runs: Iterable[Run]) -> frozenset[str]:
    """Those that all the words have."""
    marks = [run.look.marks for run in runs if run.kind == "words" and not run.is_blank]
    return frozenset.intersection(*marks) if marks else frozenset()


def as_title(runs: Sequence[Run]) -> list[Run]:
    """On one line, without the type that all headings have, and with its typed number in plain text."""
    runs = without_marks(runs, "strong", "u", *shared_marks(runs) - {"code", "s"})
    runs = [Run("words", " ") if run.kind == "break" else run for run in runs]
    count = next((at for at, run in enumerate(runs) if run.kind != "words" or re.search(r"[^\W\d]", run.text)), None)
    if count is None or runs[count].kind != "words" or any(run.look.link for run in runs[:count]):
        return runs
    start = "".join(run.text for run in runs[: count + 1])
    found = re.match(rf"\s*({_NUMBER})([.)]?)(\s*)(?=[^\W\d])", start)
    if not found or not (found[2] or found[3]):
        return runs
    # `12 knights` has no number, but a tab or a row of spaces sets one apart.
    is_set_apart = "\t" in found[3] or found[3].count("\xa0") > 1
    sign = found[2] or "." * (is_set_apart and not ("." in found[1] and start[found.end()].isupper()))
    return [Run("words", f"{found[1]}{sign} "), replace(runs[count], text=start[found.end() :]), *runs[count + 1 :]]


def write_line(runs: Sequence[Run], *, holds_markdown: bool = False, is_caption: bool = False) -> str:
    runs = _spaced([without_marks([run], "u")[0] if run.look.link else run for run in runs], holds_markdown)
    runs = [
        replace(run, text=_typed(run, before, after, holds_markdown, is_caption)) if run.kind == "words" else run
        for before, run, after in zip([BREAK, *runs], runs, [*runs[1:], BREAK], strict=False)
    ]
    parts = (
        _wrapped("[", _marked(list(its), _MARKS), f"]({link})") if link else _marked(list(its), _MARKS)
        for link, its in groupby(runs, lambda run: run.look.link)
    )
    return _STARRED.sub(_with_stars, "".join(parts))


def as_paragraph(line: str) -> str:
    """So that `1. ` or `- ` at its start begins no list."""
    return _STARTS_A_BLOCK.sub(r"\g<0>\\", line)


def _spaced(runs: Sequence[Run], holds_markdown: bool) -> list[Run]:
    """Neighbours that look alike are joined, and spaces are counted as a browser counts them."""
    spaced: list[Run] = []
    for (kind, look), alike in groupby(runs, lambda run: (run.kind, replace(run.look, keeps_lines=False))):
        if kind == "words":
            text = tidy("".join(run.text for run in alike))
            if not holds_markdown:
                text = re.sub(r"\s{2,}|[\t\n]", " ", text)
            if not spaced or spaced[-1].kind == "break" or spaced[-1].text[-1].isspace():
                text = text.lstrip()
            spaced += [Run(kind, text, look)] * bool(text)
        elif kind == "break":
            _trim(spaced)
            spaced += [BREAK] * bool(spaced) * min(2, len(list(alike)))
        else:
            spaced += alike
    _trim(spaced)
    return spaced


def _trim(runs: list[Run]) -> None:
    while runs and runs[-1].is_blank:
        runs.pop()
    if runs:
        runs[-1] = replace(runs[-1], text=runs[-1].text.rstrip())


def _typed(run: Run, before: Run, after: Run, holds_markdown: bool, is_caption: bool) -> str:
    text = run.text
    if "code" in run.look.marks and not _UNSAFE_IN_TICKS.search(text):
        return text
    if holds_markdown and "code" not in run.look.marks:  # a tag that is still in it was typed with &lt;
        return re.sub(r"(`[^`]+`|<https?://)|<(?=[\w/!?])", lambda found: found[1] or "&lt;", text)
    text = _STARTS_A_TAG.sub("&lt;", _SIGN.sub(r"\\\g<0>", text))
    if run.look.link or is_caption:
        text = text.replace("]", "\\]")
    if is_caption:  # Obsidian types a picture's size after this sign
        text = text.replace("|", "&#124;")
    if before.kind == "note" and text.startswith("("):
        text = "\\" + text
    if after.kind in ("note", "picture") or after.look.link not in ("", run.look.link):
        text = re.sub(r"\\?[\\\[]$|[!^]$", lambda found: _BEFORE_A_BRACKET[found[0][-1]], text)
    return text


def _marked(runs: Sequence[Run], marks: Sequence[str]) -> str:
    marks = [mark for mark in marks if any(mark in run.look.marks for run in runs)]
    return "".join(_by_mark(runs, marks[0], marks[1:]) if marks else (run.text for run in runs))


def _by_mark(runs: Sequence[Run], mark: str, others: Sequence[str]) -> Iterator[str]:
    for is_marked, alike in groupby(runs, lambda run: mark in run.look.marks):
        text = _marked(list(alike), others)
        if is_marked and mark == "code" and not _UNSAFE_IN_TICKS.search(text):
            yield _wrapped("`", text, "`")
        else:
            yield _wrapped(f"<{mark}>", text, f"</{mark}>") if is_marked else text


def _wrapped(before: str, text: str, after: str) -> str:
    core = text.strip()
    return text.replace(core, before + core + after, 1) if core else text


def _with_stars(found: re.Match[str]) -> str:
    """Stars are easier to edit than tags, but count only beside letters: `**Note:**text` would print them."""
    assert found.lastindex
    core, stars = found[found.lastindex], "*" * (4 - found.lastindex)
    before, after = found.string[max(0, found.start() - 9) : found.start()], found.string[found.end() : found.end() + 9]
    if before.endswith(("*", "</strong>", "</em>")) or after.startswith(("*", "<strong>", "<em>")):
        return found[0]
    edges = ((core[0], before[-1:]), (core[-1], after[:1]))
    counts = all(inner.isalnum() or outer.isspace() or outer in string.punctuation for inner, outer in edges)
    return stars + core + stars if counts else found[0]

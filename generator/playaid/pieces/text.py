"""Breaks text into lines, and sets them. Each word is measured once, in ems, so trying another size costs little."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from reportlab.pdfbase.ttfonts import TTFont

from playaid.content.model import Align
from playaid.content.pieces import Art, Run, Runs
from playaid.fonts import HEADINGS, Face
from playaid.pieces import paths
from playaid.pieces.lettering import Lettering, Style
from playaid.pieces.sketch import Letters, Placed, Sketch

# A line may end after a space, or after a hyphen or a slash between letters.
_CHUNK = re.compile(r"\n|[ \t]+|[^ \t\n]+?(?:(?<=\w\w[-/])(?=[^\W\d]{2})|(?=[ \t\n]|$))")
_BREAKS_AFTER = ("-", "/")
_SHARE = {"left": 0, "center": 0.5, "right": 1}
_SCALES = {"sup": 0.7, "sub": 0.7, "small": 0.85, "unit": 0.55}
_RISES = {"sup": 0.33, "sub": -0.12}
_RULES = {"u": -0.13, "mark": -0.13, "s": 0.27}
_CAP_HEIGHT = 0.67


class Look(NamedTuple):
    font: TTFont
    scale: float
    rise: float
    rule: float  # the height of a line under or through it
    spacing: float


class Fragment(NamedTuple):
    look: Look
    text: str
    width: float
    art: Art | None = None


class Word(NamedTuple):
    fragments: tuple[Fragment, ...]
    width: float
    space: Fragment | None = None  # that follows it
    ends_line: bool = False


class Block(NamedTuple):
    lines: list[tuple[Sequence[Word], float]]  # each with its width
    size: float
    leading: float

    @property
    def height(self) -> float:
        return len(self.lines) * self.size * self.leading

    @property
    def width(self) -> float:
        return max((width for _, width in self.lines), default=0) * self.size

    def draw(self, sketch: Sketch, x: float, top: float, width: float, colour: str, align: Align = "center") -> None:
        size = self.size
        y = top - size * (self.leading + _CAP_HEIGHT) / 2
        for words, used in self.lines:
            at = x + (width - used * size) * _SHARE[align]
            for look, text, advance, art in _merged(words):
                if art:
                    sketch.add(Placed(art, at, y - size * 0.17, advance * size, size, colour))
                else:
                    letters = size * look.scale
                    sketch.add(
                        Letters(text, look.font, letters, at, y + look.rise * size, colour, look.spacing * letters)
                    )
                if look.rule:
                    sketch.fill(paths.rectangle(at, y + look.rule * size, advance * size, size / 18), colour)
                at += advance * size
            y -= size * self.leading


def _merged(words: Sequence[Word]) -> Iterable[tuple[Look, str, float, Art | None]]:
    fragments = [its for word in words for its in (*word.fragments, word.space) if its]
    if words and words[-1].space:
        fragments.pop()
    look, text, width, art = fragments[0] if fragments else (None, "", 0.0, None)
    for fragment in fragments[1:]:
        if look and (fragment.look is not look or art or fragment.art):
            yield look, text, width, art
            look, text, width, art = fragment
        else:
            text, width = text + fragment.text, width + fragment.width
    if look:
        yield look, text, width, art


def dotted(*words: str) -> str:
    return " · ".join(filter(None, words))


def wrap(words: Sequence[Word], size: float, width: float, leading: float = 1.2) -> Block | None:
    """None if a word is wider than the line."""
    room, start, used, gap = width / size + 1e-6, 0, 0.0, 0.0
    lines: list[tuple[Sequence[Word], float]] = []
    for at, (_, advance, space, ends_line) in enumerate(words):
        if advance > room:
            return None
        if used + gap + advance > room:
            lines.append((words[start:at], used))
            start, used, gap = at, 0, 0
        used, gap = used + gap + advance, space.width if space else 0
        if ends_line:
            lines.append((words[start : at + 1], used))
            start, used, gap = at + 1, 0, 0
    return Block([*lines, (words[start:], used)] if start < len(words) else lines, size, leading)


def balanced(words: Sequence[Word], size: float, width: float, leading: float = 1.2) -> Block | None:
    """With lines of about one length, as centred text wants."""
    block = wrap(words, size, width, leading)
    if block and len(block.lines) > 1:
        mean = sum(used for _, used in block.lines) * size / len(block.lines)
        for narrower in (mean * 1.1, mean * 1.25):
            even = wrap(words, size, narrower, leading) if narrower < width else None
            if even and len(even.lines) == len(block.lines):
                return even
    return block


class Compositor:
    def __init__(self, faces: Sequence[Face]) -> None:
        self.lettering = Lettering(faces)
        self._words: dict[tuple[Style, tuple[str, ...]], dict[str, Word]] = {}
        self._looks: dict[Look, Look] = {}
        self.words = lru_cache(maxsize=256)(self._split)  # labels, figures and feet recur all through a deck

    def _split(self, text: Runs | str, style: Style) -> Sequence[Word]:
        words: list[Word] = []
        is_open = False  # the last word may go on in the next run
        for run in (Run(text),) if isinstance(text, str) else text:
            known = self._words.setdefault((style, run.tags), {})
            for chunk in _CHUNK.findall(run.text) if not run.art else ["\ufffc"]:
                if chunk == "\n":
                    words += [] if words and not words[-1].ends_line else [Word((), 0)]
                    words[-1], is_open = words[-1]._replace(ends_line=True), False
                    continue
                is_space = chunk[0] in " \t"
                chunk = " " if is_space else chunk
                word = (None if run.art else known.get(chunk)) or self._word(chunk, style, run, known)
                if is_space:
                    if words and not words[-1].ends_line:
                        words[-1] = Word(words[-1].fragments, words[-1].width, word.fragments[0])
                elif is_open:
                    words[-1] = Word(words[-1].fragments + word.fragments, words[-1].width + word.width)
                else:
                    words.append(word)
                is_open = not is_space and not (len(chunk) > 2 and chunk.endswith(_BREAKS_AFTER))
        return words

    def _word(self, text: str, style: Style, run: Run, known: dict[str, Word]) -> Word:
        tags = run.tags
        style = style._replace(
            family=HEADINGS if "code" in tags else style.family,
            bold=(style.bold or "strong" in tags or "mark" in tags) and "unit" not in tags,
            italic=style.italic or "em" in tags,
        )
        scale = min((_SCALES.get(tag, 1) for tag in tags), default=1)
        rise, rule = (next((by[tag] for tag in tags if tag in by), 0) for by in (_RISES, _RULES))

        def look(font: TTFont) -> Look:
            made = Look(font, scale, rise, rule, style.spacing)
            return self._looks.setdefault(made, made)

        if run.art:
            width = min(4, run.art.image.width / run.art.image.height)
            return Word((Fragment(look(self.lettering.font(style)), "", width, run.art),), width)
        spelt = self.lettering.spell(text, style)
        fragments = tuple(Fragment(look(font), letters, width * scale) for font, letters, width in spelt)
        return known.setdefault(text, Word(fragments, sum(its.width for its in fragments)))

    def line(self, text: Runs | str, style: Style, size: float) -> Block:
        return wrap(self.words(text, style), size, float("inf"), 1) or Block([], size, 1)

"""The size and the manner in which a box's words are set. Typst breaks the lines."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from playaid.content.pieces import Box
from playaid.render.pieces.bench import Gauge

SHARES = {"left": 0, "justify": 0, "centre": 0.5, "right": 1, "auto": 0.5}  # of the spare room, before the text
SHORT_TEXT = 60  # letters
SLACK = 0.01  # points

_LETTER = 0.45  # ems, more or less
_CENTRED_UP_TO, _HYPHENATED_FROM, _BALANCED_UP_TO = 6, 3, 3  # lines
_STEP = 0.92


class Fit(NamedTuple):
    size: float
    width: float  # at which its lines break
    used: float  # by the longest
    height: float
    align: str
    hyphenate: bool = False

    def lines(self, box: Box) -> int:
        return round(self.height / self.size / box.style.line_height)


def fitted(gauge: Gauge, box: Box, size: float, width: float, height: float = math.inf) -> Fit | None:
    for trial, most in _trials(box, size):
        if most and gauge.unbroken(box)[0] * trial > most * width + SLACK:
            continue
        fit = set_in(gauge, box, trial, width)
        if fit and fit.height <= height + SLACK and not (most and fit.lines(box) > most):
            return fit
    return None


def set_in(gauge: Gauge, box: Box, size: float, width: float) -> Fit | None:
    """None if a word is wider than the line."""
    style, letters = box.style, len(gauge.wording.text(box))
    if width <= 0:
        return None
    guess = letters * _LETTER * size / width  # lines
    align = style.align if style.align != "auto" else "centre" if guess <= _CENTRED_UP_TO else "left"
    if letters <= SHORT_TEXT or guess < 2:
        used, height = gauge.unbroken(box)
        if used * size <= width + SLACK:
            return Fit(size, used * size + 1, used * size, height * size, align.replace("justify", "left"))
    is_running = align == "justify" or (align == "left" and guess >= _HYPHENATED_FROM and not style.lines)
    hyphenate = is_running if style.hyphenate is None else style.hyphenate
    fit = _wrapped(gauge, box, Fit(size, width, 0, 0, align, hyphenate))
    if not fit and not hyphenate and style.hyphenate is None and (size <= style.smallest or guess >= _HYPHENATED_FROM):
        return _wrapped(gauge, box, Fit(size, width, 0, 0, align, True))
    if fit and (align == "centre" or style.lines) and 1 < fit.lines(box) <= _BALANCED_UP_TO:
        return _balanced(gauge, box, fit)
    return fit


def _trials(box: Box, size: float) -> Iterator[tuple[float, int]]:
    """Sizes, each with the most lines allowed in it. The card's own type shrinks only with the rest of the card."""
    lines, smallest = box.style.lines, min(size, box.style.smallest)
    if not (lines or box.style.font_size.points):
        yield size, 0
        return
    count = math.ceil(math.log(smallest / size, _STEP))
    sizes = [*(round(size * _STEP**at, 2) for at in range(count)), smallest]
    yield from ((its, lines) for its in (sizes if not lines or box.kind == "figures" else sizes[:4]))
    if lines:
        yield from ((its, lines + 1) for its in sizes[3:7] or [smallest])
        yield from ((its, lines + 2) for its in sizes[6:])
        yield smallest, lines + 4


def _wrapped(gauge: Gauge, box: Box, asked: Fit) -> Fit | None:
    used, height = gauge.measure(box, asked.size, asked.width, "hyphenated" if asked.hyphenate else "plain")
    if used >= asked.width - 1e-4:
        return None
    if asked.align == "justify":
        used, height = gauge.measure(box, asked.size, asked.width, "justified" if asked.hyphenate else "spread")
    return Fit(asked.size, asked.width, used, height, asked.align, asked.hyphenate)


def _balanced(gauge: Gauge, box: Box, fit: Fit) -> Fit:
    """With lines of about one length, as headings and centred text want."""
    mean = gauge.unbroken(box)[0] * fit.size / fit.lines(box)
    for width in (its for its in (mean * 1.1, mean * 1.25) if its < fit.used):
        if (even := _wrapped(gauge, box, fit._replace(width=width))) and even.height <= fit.height + SLACK:
            return even
    return fit

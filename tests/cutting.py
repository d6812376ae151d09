"""Reading sheets of pieces back, as someone with a ruler and a knife would. Lengths are in millimetres, y upwards."""

import ctypes
import math
import re
from typing import NamedTuple

import pypdfium2
import pytest
from PIL import Image, ImageChops, ImageStat
from pypdfium2 import raw

MM = 72 / 25.4
PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}
POKER = (63.5, 88.9)


def near(expected):
    return pytest.approx(expected, abs=0.1)


def deck(settings="", rows=None, kind="cards", top=""):
    """A rule set with one document, `deck`. `rows` is a CSV file, or a number of pieces: F01 with B01 behind it."""
    if not isinstance(rows, str | bytes):
        rows = "name,reverse\n" + "".join(f"F{at:02},B{at:02}\n" for at in range(1, (rows or 1) + 1))
        settings += ", stats: []"
    document = ", ".join(filter(None, [f"kind: {kind}, table: troops", settings.strip(", ")]))
    game = f'title: Test\nversion: "1.2"\ndocuments:\n  deck: {{{document}}}\n{top}'
    return {"game.yaml": game, "tables/troops.csv": rows}


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @classmethod
    def around(cls, points):
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def size(self):
        return self.right - self.left, self.top - self.bottom

    @property
    def centre(self):
        return (self.left + self.right) / 2, (self.bottom + self.top) / 2

    @property
    def corners(self):
        return [(x, y) for x in (self.left, self.right) for y in (self.bottom, self.top)]

    def grown(self, by):
        return Box(self.left - by, self.bottom - by, self.right + by, self.top + by)

    def holds(self, other):
        return all(self.left <= x <= self.right and self.bottom <= y <= self.top for x, y in other.corners)

    def meets(self, other):
        return (
            self.left < other.right and other.left < self.right and self.bottom < other.top and other.bottom < self.top
        )


class Word(NamedTuple):
    text: str
    box: Box
    up: tuple[int, int]
    points: float  # the size of its type


class Stroke(NamedTuple):
    """One unbroken part of a path, with the control points of its curves."""

    points: list[tuple[float, float]]
    box: Box
    is_filled: bool
    is_black: bool
    is_dashed: bool


class Sheet(NamedTuple):
    size: tuple[float, float]
    letters: list[Word]
    words: list[Word]
    strokes: list[Stroke]

    def named(self, pattern):
        return [word for word in self.words if re.fullmatch(pattern, word.text)]

    def outlines(self, size):
        """Of this size, upright or turned. Each counts once, however often it is drawn."""
        boxes = []
        for box in (its.box for its in self.strokes if sorted(its.box.size) == near(sorted(size))):
            boxes += [] if any(math.dist(box, its) < 0.1 for its in boxes) else [box]
        return boxes

    def piece(self, word, size):
        [box] = [its for its in self.outlines(size) if its.holds(word.box)]
        return box

    def marks(self, axis):
        """The crop marks that give places along this axis."""
        lines = (its for its in self.strokes if its.is_black and len(its.points) == 2)
        return [its for its in lines if its.box.size[axis] < 0.01 and 2 < its.box.size[1 - axis] < 5]

    def cuts(self, axis):
        return sorted({round(mark.box[axis], 2) for mark in self.marks(axis)})


def sheets(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return [_sheet(page) for page in document]


def _sheet(page):
    text, letters, words, is_open = page.get_textpage(), [], [], False
    for at in range(text.count_chars()):
        if (letter := chr(raw.FPDFText_GetUnicode(text, at))).isspace():
            is_open = False
            continue
        raw.FPDFText_GetMatrix(text, at, matrix := raw.FS_MATRIX())
        box, scale = Box(*(edge / MM for edge in text.get_charbox(at))), math.hypot(matrix.c, matrix.d)
        up = round(matrix.c / scale), round(matrix.d / scale)
        letters.append(word := Word(letter, box, up, raw.FPDFText_GetFontSize(text, at) * scale))
        if is_open and words[-1].box.grown(5).meets(box):
            start = words.pop()
            word = start._replace(text=start.text + letter, box=Box.around(start.box.corners + box.corners))
        words.append(word)
        is_open = True
    strokes = [its for path in page.get_objects([raw.FPDF_PAGEOBJ_PATH]) for its in _strokes(path)]
    return Sheet(tuple(side / MM for side in page.get_size()), letters, words, strokes)


def matrix_of(drawn):
    """From its own space to the page's."""
    return drawn.get_matrix().multiply(matrix_of(drawn.container)) if drawn.container else drawn.get_matrix()


def _strokes(path):
    matrix, parts = matrix_of(path), []
    for at in range(raw.FPDFPath_CountSegments(path)):
        segment = raw.FPDFPath_GetPathSegment(path, at)
        raw.FPDFPathSegment_GetPoint(segment, x := ctypes.c_float(), y := ctypes.c_float())
        parts += [[]] if raw.FPDFPathSegment_GetType(segment) == raw.FPDF_SEGMENT_MOVETO else []
        parts[-1].append(tuple(its / MM for its in matrix.on_point(x.value, y.value)))
    raw.FPDFPath_GetDrawMode(path, filled := ctypes.c_int(), stroked := ctypes.c_int())
    raw.FPDFPageObj_GetStrokeColor(path, *(colour := [ctypes.c_uint() for _ in "rgba"]))
    is_black, is_dashed = stroked.value and not any(its.value for its in colour[:3]), raw.FPDFPageObj_GetDashCount(path)
    return [Stroke(its, Box.around(its), bool(filled.value), bool(is_black), is_dashed > 0) for its in parts]


def rendered(pdf, page=0, box=None, per_mm=4):
    with pypdfium2.PdfDocument(pdf) as document:
        image, height = document[page].render(per_mm / MM).to_pil().convert("RGB"), document[page].get_height() / MM
    edges = box and (box.left, height - box.top, box.right, height - box.bottom)
    return image.crop([round(edge * per_mm) for edge in edges]) if box else image


def ink(pdf):
    """In pages of solid colour: the mean of the cyan, magenta and yellow that they take."""
    with pypdfium2.PdfDocument(pdf) as document:
        return sum(1 - sum(ImageStat.Stat(page.render(0.7).to_pil()).mean[:3]) / 765 for page in document)


def difference(one, other):
    """Between two pictures of any size, from 0 to 255."""
    small = (its.convert("RGB").resize((40, 56), Image.Resampling.BOX) for its in (one, other))
    return max(ImageChops.difference(*small).convert("L").tobytes())

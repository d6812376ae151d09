"""From sets of pieces to a PDF that has been read back."""

import io
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from playaid.base.diagnostics import Findings
from playaid.base.paper import Printing, paper_size
from playaid.content.pieces import CURRENT_COLOUR, Flip, PieceSet, is_icon
from playaid.render.pieces import guard
from playaid.render.pieces.bench import Bench, bench_for
from playaid.render.pieces.marks import Group, Letters, Mark, Picture, Placed, Shape
from playaid.render.pieces.paths import Strokes, sketched
from playaid.render.pieces.sheets import STAMP_MARGIN, Page, Tile, may_have_backs, sheets, single_pages, tiles_of
from playaid.render.pieces.sketch import notice
from playaid.rules.model import Image

_AT_A_TIME = 300  # sides: Typst's memory grows with them


def print_pieces(sets: Sequence[PieceSet], printing: Printing, findings: Findings) -> bytes:
    """Each set starts a sheet. The bytes are not to be used if the findings gain an error."""
    with volumes_of(sets, printing, findings) as (volumes, pages, flip):
        return _bound(volumes, pages, flip) if volumes else b""


@contextmanager
def volumes_of(
    sets: Sequence[PieceSet], printing: Printing, findings: Findings
) -> Iterator[tuple[list[bytes], list[Page], Flip | None]]:
    """None at all if a piece does not fit. They have been read back when the block ends."""
    own, volumes, all_pages, readings = Findings(), list[bytes](), list[Page](), []
    with ExitStack() as benches, ThreadPoolExecutor(1) as reader:  # one batch is read back while the next is set
        flip, paged = _paged([benches.enter_context(bench_for(its, printing)) for its in sets], printing, own)
        for bench, pages in () if own.has_errors else paged:
            for pdf, batch in typeset_in_batches(bench, pages):
                volumes.append(pdf)
                readings += [] if printing.guides else [reader.submit(guard.lost_text, bench, pdf, batch)]
            all_pages += pages
        yield volumes, all_pages, flip
    findings.extend([*own, *(found for its in readings for found in its.result())])


def check_fit(piece_set: PieceSet, printing: Printing, findings: Findings) -> None:
    """Lays it out, without drawing it."""
    with bench_for(piece_set, printing) as bench:
        _paged([bench], printing, findings)


def typeset_in_batches(bench: Bench, pages: Sequence[Page]) -> Iterator[tuple[bytes, Sequence[Page]]]:
    count = max(1, _AT_A_TIME // max(1, *(len(page.spots) for page in pages[:4])))
    for start in range(0, len(pages), count):
        if start:
            bench.press.forget()
        batch = pages[start : start + count]
        yield _typeset(bench, [page.marks for page in batch]), batch


def _paged(
    benches: Sequence[Bench], printing: Printing, findings: Findings
) -> tuple[Flip | None, list[tuple[Bench, list[Page]]]]:
    """If any set is two-sided, all take its flip, and those with no backs get blank ones."""
    width, height = sorted(paper_size(printing.paper))
    paper, paged, count = (width, height), [], 0
    tiled = [(bench, _tiles(bench, height - 2 * STAMP_MARGIN, findings)) for bench in benches]
    two_sided = (its.set for its, tiles in tiled if may_have_backs(its.set, tiles) and not its.set.sheets.one_per_page)
    flip = next((its.sheets.flip for its in two_sided), None)
    for bench, tiles in (its for its in tiled if its[1]):
        with findings.catching(bench.set.document.place):
            pages = single_pages(bench, tiles) if bench.set.sheets.one_per_page else sheets(bench, tiles, paper, flip)
            pages += [Page(Group(*paper, []))] if flip and (count + len(pages)) % 2 else []
            paged.append((bench, pages))
            count += len(pages)
    if not (paged or findings.has_errors):
        [sketch] = benches[0].gauge.settled([partial(notice, benches[0], paper, "nothing")])
        paged.append((benches[0], [Page(sketch.group())]))
    return flip, paged


def _tiles(bench: Bench, room: float, findings: Findings) -> list[Tile]:
    guard.check_letters(bench, findings)
    each_once = tiles_of(bench, findings, room)
    guard.check_places(bench, [tile for tiles in each_once for tile in tiles], findings)
    return [tile for tiles in each_once for tile in tiles * tiles[0].piece.copies]


def _bound(volumes: Sequence[bytes], pages: Sequence[Page], flip: Flip | None) -> bytes:
    """With what a printer needs to know. A picture that several volumes hold is kept once."""
    from pypdf import PdfWriter
    from pypdf.generic import NameObject, RectangleObject

    writer = PdfWriter(clone_from=io.BytesIO(volumes[0]))
    for volume in volumes[1:]:
        writer.append(io.BytesIO(volume))
    for printed, page in zip(writer.pages, pages, strict=True):
        if page.is_trimmed:
            printed.trimbox, printed.bleedbox = RectangleObject(page.spots[0].box), printed.mediabox
    for _ in range(3 if volumes[1:] else 0):  # a mask, then its picture, then the drawing that holds that
        writer.compress_identical_objects()
    preferences: Any = writer.viewer_preferences or writer.create_viewer_preferences()
    preferences.print_scaling = NameObject("/None")
    if flip:
        preferences.duplex = NameObject("/DuplexFlipShortEdge" if flip == "short-edge" else "/DuplexFlipLongEdge")
    writer.write(file := io.BytesIO())
    return file.getvalue()


def _typeset(bench: Bench, pages: Sequence[Group]) -> bytes:
    press, script = bench.press, _Script(bench)
    sizes = [(page.width, page.height, script.number(page)) for page in pages]
    press.give("job", bench.gauge.wording.job)
    if script.drawings:
        press.give("drawings", list(script.drawings.values()))
        press.put("drawings.pdf", press.pdf("pieces/drawings.typ", is_tagged=False))
    if script.sketches:
        press.put("sketches.pdf", sketched(script.sketches))
    press.give("marks", (f"{bench.set.game} – {bench.set.title}", script.marks, sizes))
    return press.pdf("pieces/sheets.typ", is_tagged=False)


class _Script:
    """Marks as `sheets.typ` reads them."""

    def __init__(self, bench: Bench) -> None:
        self._press, self._wording = bench.press, bench.gauge.wording
        self._numbers: dict[object, int] = {}
        self._pages: dict[str, int] = {}
        self.marks: list[tuple[Any, ...]] = []
        self.drawings: dict[str, object] = {}
        self.sketches: list[Strokes] = []

    def number(self, mark: Mark | Strokes) -> int:
        if (number := self._numbers.get(mark)) is None:
            self.marks.append(self._spelt(mark))
            number = self._numbers[mark] = len(self.marks) - 1
        return number

    def _spelt(self, mark: Mark | Strokes) -> tuple[Any, ...]:
        match mark:
            case Group(width, height, placed, clip, turn):
                inside = [(round(x, 3), round(y, 3), self.number(its)) for x, y, its in _flattened(placed, 0, 0)]
                return "group", width, height, inside, clip and (clip.name, clip.corners), turn
            case Letters(box, size, width, align, colour, hyphenate, halo, strong_colour):
                words = self._wording.paragraphs(box, lambda image: self._file(image, colour[:7], box.style.opacity))
                manners = ("spread", "justified") if align == "justify" else ("plain", "hyphenated")
                look = self._wording.look(box.style)
                return "letters", look, words, size, manners[hyphenate], width, align, colour, halo, strong_colour
            case Shape():
                return "shape", *mark
            case Picture(image, width, height, colour, opacity):
                return "picture", self._file(image, colour, opacity), width, height
        self.sketches.append(mark)
        return "picture", {"file": "sketches.pdf", "page": len(self.sketches)}, *mark.page_size

    def _file(self, image: Image, colour: str, opacity: float) -> object:
        if colour and is_icon(image):
            image = replace(image, data=CURRENT_COLOUR.sub(colour.encode(), image.data))
        file = self._press.picture(image, opacity=opacity)
        if not file["file"].endswith(".svg"):
            return {"file": file["file"], "page": 1}
        self.drawings[file["file"]] = file
        return {"file": "drawings.pdf", "page": self._pages.setdefault(file["file"], len(self._pages) + 1)}


def _flattened(placed: Sequence[Placed], left: float, top: float) -> Iterator[Placed]:
    """Typst takes longer over a group than over the one or two marks in it."""
    for x, y, mark in placed:
        if type(mark) is Group and len(mark.placed) < 3 and not (mark.clip or mark.turn):
            yield from _flattened(mark.placed, left + x, top + y)
        else:
            yield left + x, top + y, mark

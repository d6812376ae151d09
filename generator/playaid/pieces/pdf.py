"""From sets of pieces to a PDF that has been read back."""

import io
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from typing import Any

from playaid.content.pieces import Flip, PieceSet
from playaid.diagnostics import Findings
from playaid.paper import Printing, paper_size
from playaid.pieces import guard
from playaid.pieces.imposition import STAMP_MARGIN
from playaid.pieces.pages import Page, blank_page, may_have_backs, sheets, single_pages
from playaid.pieces.strays import check_places
from playaid.pieces.studio import Studio, studio_for
from playaid.pieces.tiles import Tile, tiles_of
from playaid.pieces.typesetting import typeset

_AT_A_TIME = 300  # sides: Typst's memory grows with them


def print_pieces(sets: Sequence[PieceSet], printing: Printing, findings: Findings) -> bytes:
    """Each set starts a sheet. The bytes are not to be used if the findings gain an error."""
    own, volumes, all_pages, readings = Findings(), list[bytes](), list[Page](), []
    with ExitStack() as studios, ThreadPoolExecutor(1) as reader:  # one batch is read back while the next is set
        flip, paged = _paged([studios.enter_context(studio_for(its, printing)) for its in sets], printing, own)
        for studio, pages in () if own.has_errors else paged:
            for pdf, batch in typeset_in_batches(studio, pages):
                volumes.append(pdf)
                readings += [] if printing.guides else [reader.submit(guard.lost_text, studio, pdf, batch)]
            all_pages += pages
        bound = b"" if own.has_errors else _bound(volumes, all_pages, flip)
    findings.extend([*own, *(found for its in readings for found in its.result())])
    return bound


def proofread(piece_set: PieceSet, printing: Printing, findings: Findings) -> None:
    """Finds what printing it would refuse."""
    with studio_for(piece_set, printing) as studio:
        _paged([studio], printing, findings)


def typeset_in_batches(studio: Studio, pages: Sequence[Page]) -> Iterator[tuple[bytes, Sequence[Page]]]:
    count = max(1, _AT_A_TIME // max(1, *(len(page.spots) for page in pages[:4])))
    for start in range(0, len(pages), count):
        if start:
            studio.press.forget()
        batch = pages[start : start + count]
        yield typeset(studio, [page.marks for page in batch]), batch


def _paged(
    studios: Sequence[Studio], printing: Printing, findings: Findings
) -> tuple[Flip | None, list[tuple[Studio, list[Page]]]]:
    """If any set is two-sided, all take its flip, and those with no backs get blank ones."""
    width, height = sorted(paper_size(printing.paper))
    paper, paged, count = (width, height), [], 0
    tiled = [(studio, _tiles(studio, height - 2 * STAMP_MARGIN, findings)) for studio in studios]
    two_sided = (its.set for its, tiles in tiled if may_have_backs(its.set, tiles) and not its.set.sheets.one_per_page)
    flip = next((its.sheets.flip for its in two_sided), None)
    for studio, tiles in (its for its in tiled if its[1]):
        with findings.catching(studio.set.document.place):
            pages = (
                single_pages(studio, tiles) if studio.set.sheets.one_per_page else sheets(studio, tiles, paper, flip)
            )
            pages += [blank_page(paper)] if flip and (count + len(pages)) % 2 else []
            paged.append((studio, pages))
            count += len(pages)
    if not (paged or findings.has_errors):
        from playaid.pieces.calibration import notice

        [sketch] = studios[0].gauge.settled([partial(notice, studios[0], paper, "nothing")])
        paged.append((studios[0], [Page(sketch.group())]))
    return flip, paged


def _tiles(studio: Studio, room: float, findings: Findings) -> list[Tile]:
    guard.check_letters(studio, findings)
    each_once = tiles_of(studio, findings, room)
    check_places(studio, [tile for tiles in each_once for tile in tiles], findings)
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

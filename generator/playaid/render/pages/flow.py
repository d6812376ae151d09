"""The body in bands: some in columns, some across the page.

A wide item closes the columns, so that it stays with its rule: Typst could only float it to the top of a page, and
WeasyPrint can drop text around `column-span`.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from playaid.content.model import Figure, Heading, Part, PrintedTable, Tag, holds_blocks, plain
from playaid.render.pages.geometry import MIN_FONT_SIZE, Geometry
from playaid.render.pages.tables import TableFitter

INDENT = 1.6  # of a list or a box, in ems
FIXED_LETTER = 0.603  # its width in a fixed-width block, in ems
SHARES = {"old": 0.37, "new": 0.57}  # of the room, for two versions side by side
BRIEF_LIST = 300  # letters in one that is not to break

_MAX_INTRODUCTION = 260  # letters in a paragraph that goes with the wide item below it
_SHORT_CONTENTS = 24  # lines: only while they are this few do the contents go down to the sub-rules


@dataclass
class Band:
    is_wide: bool
    starts_page: bool = False
    parts: list[Part] = field(default_factory=list)
    kept_with: str = ""  # the anchor of the rule, if any, whose bands are to stand on one page

    @property
    def is_plate(self) -> bool:
        """Its one figure fills a page."""
        return bool(self.parts) and _is_plate(self.parts[0])

    def room_on(self, page: Geometry) -> float:
        return page.body_width if self.is_wide else page.column_width


def bands(body: Sequence[Part], page: Geometry, fitter: TableFitter, *, wide_chapters: bool = False) -> list[Band]:
    fitter.acquaint(body)
    rough = [Band(page.columns == 1)]
    kept: Heading | None = None  # the rule that is being kept on one page
    for part in body:
        last, is_wide = rough[-1], page.columns == 1 or _is_wide(part, page, fitter)
        is_wide |= wide_chapters and opens_chapter(part)
        if isinstance(part, Heading) and (part.paging or (kept and part.depth <= kept.depth)):
            is_inside = kept and part.depth > kept.depth and part.paging == "keep"
            turns = part.paging in ("new-page", "own-page") or (kept and kept.paging == "own-page" and not is_inside)
            kept = kept if is_inside else part if part.paging in ("own-page", "keep") else None
            lead = [] if turns else _take_headings(last.parts)
            turns = turns or (last.starts_page and not last.parts)
            rough.append(Band(is_wide, bool(turns), lead, kept.anchor if kept else ""))
        elif _is_plate(part) or last.is_plate:
            rough.append(Band(is_wide, last.starts_page and not last.parts, [], last.kept_with))
        elif is_wide != last.is_wide and not (isinstance(part, Tag) and part.role.startswith("origin")):
            lead = _take_lead(last.parts) if is_wide and not isinstance(part, Heading) else []
            rough.append(Band(is_wide, last.starts_page and not last.parts, lead, last.kept_with))
        rough[-1].parts.append(part)
    for band in rough:
        band.parts = list(_fitted(band.parts, band.room_on(page), page, fitter))
    return [band for band in rough if band.parts]


def contents_of(body: Sequence[Part]) -> list[Heading]:
    headings = [part for part in body if isinstance(part, Heading)]
    depth = 3 if sum(heading.depth <= 3 for heading in headings) <= _SHORT_CONTENTS else 2
    return [heading for heading in headings if heading.depth <= depth]


def opens_chapter(part: Part) -> bool:
    return isinstance(part, Heading) and part.depth == 1 and not part.anchor.startswith("annex-")


def is_introduction(part: Part) -> bool:
    return isinstance(part, Tag) and part.name == "p" and len(plain([part])) <= _MAX_INTRODUCTION


def widest_line(block: Tag) -> float:
    """Of a fixed-width block with its padding, in ems."""
    return FIXED_LETTER * max(map(len, plain([block]).expandtabs(4).split("\n"))) + 1.4


def _is_plate(part: Part) -> bool:
    return isinstance(part, Figure) and part.placing == "full-page" and part.image is not None


def _is_wide(part: Part, page: Geometry, fitter: TableFitter) -> bool:
    if isinstance(part, Tag) and part.name == "pre":
        return widest_line(part) * MIN_FONT_SIZE > page.column_width
    if isinstance(part, Tag):
        return part.role in ("comparison", "page-wide", "profile page-wide")
    if isinstance(part, PrintedTable):
        return fitter.needs_the_page(part, page) if part.wide is None else part.wide
    if isinstance(part, Figure) and (part.placing or part.width or part.share):
        return part.placing in ("wide", "full-page") or part.width > page.column_width + 1
    if isinstance(part, Figure) and part.image:
        is_drawing = part.image.media_type == "image/svg+xml"  # its size is meant; a photograph's is chance
        is_panorama = part.image.width > 1.8 * part.image.height
        return part.image.width > 1.3 * page.column_width and (is_drawing or is_panorama)
    return False


def _take_lead(parts: list[Part]) -> list[Part]:
    """The headings, and the sentence, that introduce a wide item."""
    cut = len(parts)
    if cut and is_introduction(last := parts[-1]):
        follows_heading = cut == 1 or isinstance(parts[-2], Heading)
        cut -= follows_heading or getattr(last, "role", "") == "profile-group" or plain([last]).rstrip().endswith(":")
    sentence, parts[cut:] = parts[cut:], []
    return [*_take_headings(parts), *sentence]


def _take_headings(parts: list[Part]) -> list[Part]:
    cut = len(parts)
    while cut and isinstance(parts[cut - 1], Heading):
        cut -= 1
    lead, parts[cut:] = parts[cut:], []
    return lead


def _fitted(parts: Iterable[Part], room: float, page: Geometry, fitter: TableFitter) -> Iterator[Part]:
    for part in parts:
        if isinstance(part, PrintedTable):
            yield from fitter.fit(part, room, page.table_font_size)
        elif isinstance(part, Tag) and part.role == "beside" and isinstance(figure := part.children[0], Figure):
            beside = room - page.picture_width(figure, room) - page.font_size
            yield replace(part, children=tuple(_fitted(part.children, beside, page, fitter)))
        elif isinstance(part, Tag) and part.name == "div":
            yield replace(part, children=tuple(_fitted(part.children, room * SHARES.get(part.role, 1), page, fitter)))
        elif holds_blocks(part):
            inner = room - (0 if part.name == "li" else INDENT * page.font_size)
            yield replace(part, children=tuple(_fitted(part.children, max(inner, room / 2), page, fitter)))
        else:
            yield part

"""The body in bands: some in columns, some across the page.

WeasyPrint can drop text around `column-span` and floats, so a wide item closes the columns instead.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from playaid.content.model import Figure, Heading, Part, PrintedTable, Tag, plain
from playaid.pages.geometry import Geometry
from playaid.pages.tables import TableFitter

_INDENT = 1.6  # of a list or a box, in ems
_MAX_INTRODUCTION = 260  # letters in a paragraph that goes with the wide item below it
_SHARES = {"old": 0.37, "new": 0.57}  # of the room, for two versions side by side


@dataclass
class Band:
    is_wide: bool
    starts_page: bool = False
    parts: list[Part] = field(default_factory=list)


def bands(body: Iterable[Part], page: Geometry, fitter: TableFitter) -> list[Band]:
    rough = [Band(page.columns == 1)]
    own_page_depth = 0  # of the rule that is keeping a page to itself
    for part in body:
        is_wide = page.columns == 1 or _is_wide(part, page, fitter)
        if isinstance(part, Heading) and (part.paging or part.depth <= own_page_depth):
            own_page_depth = part.depth if part.paging == "own-page" else 0
            rough.append(Band(is_wide, starts_page=True))
        elif is_wide != rough[-1].is_wide and not (isinstance(part, Tag) and part.role.startswith("origin")):
            lead = _take_lead(rough[-1].parts) if is_wide else []
            rough.append(Band(is_wide, rough[-1].starts_page and not rough[-1].parts, lead))
        rough[-1].parts.append(part)
    for band in rough:
        band.parts = list(_fitted(band.parts, page.body_width if band.is_wide else page.column_width, page, fitter))
    return [band for band in rough if band.parts]


def _is_wide(part: Part, page: Geometry, fitter: TableFitter) -> bool:
    if isinstance(part, Tag):
        return part.role == "comparison"
    if isinstance(part, PrintedTable):
        return fitter.needs_the_page(part, page) if part.wide is None else part.wide
    if isinstance(part, Figure) and part.image:
        is_drawing = part.image.media_type == "image/svg+xml"  # its size is meant; a photograph's is chance
        is_panorama = part.image.width > 1.8 * part.image.height
        return part.image.width > 1.3 * page.column_width and (is_drawing or is_panorama)
    return False


def _take_lead(parts: list[Part]) -> list[Part]:
    """The headings, and the sentence, that introduce a wide item."""
    cut = len(parts)
    if cut and isinstance(last := parts[-1], Tag) and last.name == "p" and len(plain([last])) <= _MAX_INTRODUCTION:
        follows_heading = cut == 1 or isinstance(parts[-2], Heading)
        cut -= follows_heading or plain([last]).rstrip().endswith(":")
    while cut and isinstance(parts[cut - 1], Heading):
        cut -= 1
    lead, parts[cut:] = parts[cut:], []
    return lead


def _fitted(parts: Iterable[Part], room: float, page: Geometry, fitter: TableFitter) -> Iterator[Part]:
    for part in parts:
        if isinstance(part, PrintedTable):
            yield from fitter.fit(part, room, page.table_font_size)
        elif isinstance(part, Tag) and part.name == "div":
            yield replace(part, children=tuple(_fitted(part.children, room * _SHARES.get(part.role, 1), page, fitter)))
        elif isinstance(part, Tag) and part.name in ("ul", "ol", "li", "aside", "blockquote"):
            inner = room - (0 if part.name == "li" else _INDENT * page.font_size)
            children = tuple(_fitted(part.children, max(inner, room / 2), page, fitter))
            yield replace(part, children=children)
        else:
            yield part

"""About how tall a part will be, in points, before it is set. It errs on the tall side."""

import math

from playaid.content.model import Figure, Heading, Part, PrintedTable, Tag, plain
from playaid.pages.geometry import Geometry
from playaid.pages.tables import FittedTable

_LETTER = 0.48  # its width, in ems
_LINE, _GAP, _ROW = 1.38, 0.5, 1.7
_HOLDS_BLOCKS = frozenset(["div", "aside", "blockquote", "ul", "ol", "li"])


def height_of(part: Part, room: float, page: Geometry) -> float:
    em = page.font_size
    match part:
        case FittedTable():
            return part.height
        case PrintedTable():
            return _ROW * em * (2 + len(part.lines) + part.blank_lines)
        case Figure(image=image) if image:
            shown = page.picture_width(part, room) * image.height / image.width
            return shown + height_of(Tag("p", part.caption), room, page)
        case Heading():
            return 3 * em
        case Tag("pre"):
            return _LINE * em * (2 + plain([part]).count("\n"))
        case Tag(name) if name in _HOLDS_BLOCKS:
            return sum(height_of(child, room - em, page) for child in part.children)
        case Tag():
            breaks = sum(isinstance(child, Tag) and child.name == "br" for child in part.children)
            pictures = [child for child in part.children if isinstance(child, Figure) and not child.is_icon]
            lines = breaks + math.ceil(len(plain([part])) * _LETTER * em / max(room, em))
            return em * (_LINE * lines + _GAP) + sum(height_of(its, room, page) for its in pictures)
    return 0

"""For whoever designs a layout: each box with its line in the file, the cut, and the safe area."""

from playaid.content.boxes import Box
from playaid.paper import MM
from playaid.pieces.marks import HEXAGON, Group, Letters, Placed, Shape
from playaid.pieces.studio import label

SAFE_ON_A_CARD, SAFE_ON_A_COUNTER = 3 * MM, 1 * MM
BOX, TRIM, SAFE = "#e6007e", "#ff2a00", "#00a0e9"


def around_box(box: Box, width: float, height: float) -> Group:
    number = Letters(label(str(box.place.line), bold=True), 4, 12, "left", BOX, halo="#ffffff")
    return Group(width, height, [(0, 0, Shape("rectangle", width, height, (), BOX, 0.25)), (0.5, -2, number)])


def around_piece(cut: Shape, safe: float) -> list[Placed]:
    down = safe * (HEXAGON if cut.name == "hexagon" else 1)
    inside = Shape(cut.name, cut.width - 2 * safe, cut.height - 2 * down, (), SAFE, 0.5, 2)
    return [(0, 0, cut._replace(fill=(), outline=TRIM, thickness=0.7)), (safe, down, inside)]

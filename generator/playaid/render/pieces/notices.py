"""Pages that hold no pieces: a notice, and the sheet that measures how far a printer sets backs from fronts."""

from playaid.base.diagnostics import Mistake
from playaid.base.paper import MM
from playaid.content.colours import INK
from playaid.content.pieces import words
from playaid.render.pieces import paths
from playaid.render.pieces.bench import BLACK, Bench, label
from playaid.render.pieces.marks import Group
from playaid.render.pieces.sketch import Sketch, one_line, title, wrapped

_REACH, _APART = 10, 25 * MM  # of a scale, in millimetres each way; and from the centre to it
_LEAST_SIDE = 145  # millimetres


def calibration_pages(bench: Bench, paper: tuple[float, float]) -> list[Group]:
    """The back's scales are not moved by the offset, so what is read on them is the whole offset to set."""
    if min(paper) < _LEAST_SIDE * MM:
        message = f"The calibration sheet needs paper of at least {_LEAST_SIDE} mm each way."
        raise Mistake("piece-overflow", message, "Choose a larger `paper`, or take away `calibration`.")
    front, back = notice(bench, paper, "calibration front"), notice(bench, paper, "calibration back")
    arm = 40 * MM
    front.stroke(paths.line((-arm, 0), (arm, 0)) + paths.line((0, -arm), (0, arm)), BLACK, 0.6)
    back.stroke(paths.circle(*bench.set.sheets.offset, 0.7 * MM), BLACK, 0.3)
    for name in "xy":
        _scale(back, bench, name)
    return [front.group(), back.group()]


def notice(bench: Bench, paper: tuple[float, float], name: str) -> Sketch:
    """About the centre of the page."""
    shrink, labels = min(1, paper[0] / (210 * MM), paper[1] / (279 * MM)), bench.set.labels["pieces"]
    sketch, margin = Sketch(*paper, (paper[0] / 2, paper[1] / 2)), 30 * MM * shrink
    heading = title(words(labels["calibration"] if name.startswith("calibration") else bench.set.title))
    top, width = paper[1] / 2 - margin, paper[0] - 2 * margin
    for box, size in ((heading, 20 * shrink), (label(labels[name], "text", line_height=1.4), max(7, 11 * shrink))):
        if block := wrapped(bench, box, size, width):
            sketch.write(block, -width / 2, top, width, INK, "left")
            top -= block.height + 12
    return sketch


def _scale(sketch: Sketch, bench: Bench, name: str) -> None:
    def point(along: float, out: float) -> paths.Point:
        return (along, _APART + out) if name == "x" else (_APART + out, along)

    def write(text: str, size: float, at: paths.Point) -> None:
        sketch.write(one_line(bench, text, size, bold=True), at[0], at[1] + size / 2, 0, INK)

    for half in range(-2 * _REACH, 2 * _REACH + 1):
        along, length = half / 2 * MM, 3 if half % 2 else 6 if half % 10 else 10
        sketch.stroke(paths.line(point(along, 0), point(along, length)), BLACK, 0.25)
        if half % 10 == 0:
            write(f"{half // 2}".replace("-", "−"), 7, point(along, 17))
    write(name, 12, point(0, 32))

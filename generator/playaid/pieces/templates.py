"""Range templates: a disc, or a sector that opens upwards."""

from playaid.content.colours import INK
from playaid.content.pieces import Piece, Scale
from playaid.pieces import paths
from playaid.pieces.marks import Group
from playaid.pieces.rulers import SMALLEST, note_line, numbers_of, title_block
from playaid.pieces.sketch import Block, Sketch, inks_of, one_line
from playaid.pieces.studio import SOFT, Studio, does_not_fit


def _size(scale: Scale) -> tuple[float, float]:
    x, y = paths.towards(0, 0, scale.length, 90 - scale.angle / 2)
    return 2 * (x if scale.angle < 180 else scale.length), scale.length - min(0, y)


def template(studio: Studio, piece: Piece, scale: Scale) -> Group:
    inks, radius, (width, height) = inks_of(piece.front.colour, studio.economy), scale.length, _size(scale)
    sketch, numbers = Sketch(width, height, (width / 2, height - radius)), numbers_of(studio, scale)
    start, end = 90 - scale.angle / 2, 90 + scale.angle / 2

    def sector(reach: float) -> paths.Path:
        return (
            paths.circle(0, 0, reach)
            if scale.angle == 360
            else paths.line((0, 0)) + paths.arc(reach, start, end, joined=True) + paths.CLOSE
        )

    def across(y: float) -> float:
        """The room for a line of text at this height."""
        x, rise = paths.towards(0, 0, 1, start)
        chord = 2 * max(0, radius**2 - y**2) ** 0.5
        return float((min(chord, 2 * y * x / rise) if scale.angle < 180 else chord) - 8)

    taken: list[tuple[float, float]] = [(-5, 5)]

    def place(block: Block, top: float, colour: str) -> bool:
        bottom = top - block.height
        if block.width > min(across(top), across(bottom)) or any(bottom < high and low < top for low, high in taken):
            return False
        taken.append((bottom - 1, top + 1))
        sketch.fill(paths.rounded(-block.width / 2 - 3, bottom - 1, block.width + 6, block.height + 2, 2), inks.paper)
        sketch.write(block, 0, top, 0, colour)
        return True

    steps = [min(radius, at * scale.step) for at in range(1, len(scale.numbers))]
    for at, reach in reversed(list(enumerate(steps))):
        sketch.fill(sector(reach), inks.tint and (inks.tint if at % 2 else inks.shade))
        sketch.stroke(paths.arc(reach, start, end), inks.hairline, 0.4)
    for reach, _ in scale.marks:
        sketch.stroke(paths.arc(reach, start, end), inks.colour, 0.8, dash=3)
    sketch.stroke(sector(radius), inks.colour, 0.3)
    sketch.stroke(paths.arc(radius - 2, start, end), inks.colour, 4 if inks.band else 0.5, within=sector(radius))
    sketch.stroke(paths.line((-4, 0), (4, 0)) + paths.line((0, -4), (0, 4)), inks.colour, 0.5, within=sector(radius))
    for reach, text in scale.marks:
        label = one_line(studio, text, SMALLEST + 0.5)
        if not any(place(label, reach + shift, INK) for shift in (-2, 9, -10)):
            raise does_not_fit(piece, "template", SMALLEST, f"Shorten the label “{text[:60]}”, or leave that mark out.")
    tops = [-7, *([] if radius < 80 else [-radius * 0.3])][::-1] if scale.angle == 360 else []
    tops += [radius - max(9, (radius - steps[-2] - 22) / 2)] if len(steps) > 1 and radius - steps[-2] > 36 else []
    tops += [radius * share for share in (0.7, 0.8, 0.6, 0.88, 0.5, 0.4)]
    for top in tops:
        far = top - radius * 0.4 if top < 0 else top - radius * 0.25
        room = min(across(top), across(far))
        if (
            room > 0
            and (title := title_block(studio, piece, scale, room, top - far))
            and place(title, top, inks.colour)
        ):
            place(note_line(studio, piece), top - title.height - 2.5, SOFT)
            break
    else:
        raise does_not_fit(piece, "template", SMALLEST, "Shorten its heading, or give it fewer `marks`.")
    for reach, number in zip(steps, numbers[1:-1], strict=False):
        place(number, reach + 3.5, INK)
    return sketch.group()

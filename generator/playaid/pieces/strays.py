"""A layout of one's own may put a box anywhere: past the cut, or on another's words."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from playaid.diagnostics import Findings, Place
from playaid.pieces.marks import Group, Letters, Picture
from playaid.pieces.studio import Studio
from playaid.pieces.text_boxes import SHARES
from playaid.pieces.tiles import Tile

_SLACK = 0.25  # ems: a line is taller than its letters
_HINT = "Move it, or give it a `width` or a `height`. `build --guides` draws the boxes."


class _Ink(NamedTuple):
    mark: Letters | Picture
    place: Place
    corners: list[tuple[float, float]]
    is_clipped: bool = False  # by a box that holds it

    def meets(self, corners: Sequence[tuple[float, float]]) -> bool:
        spans = zip(zip(*self.corners, strict=True), zip(*corners, strict=True), strict=True)
        return all(min(mine) < max(its) and min(its) < max(mine) for mine, its in spans)


def check_places(studio: Studio, tiles: Sequence[Tile], findings: Findings) -> None:
    """Each box is named once, with the first piece that shows its fault."""
    named = set[Place]()
    faces = {face: tile for tile in reversed(tiles) for face in (tile.back, tile.front) if face}
    for face, tile in reversed(faces.items()) if studio.set.own_layout else ():
        for place, is_lost, fault in _faults(studio, face):
            if place not in named:
                named.add(place)
                tell = findings.error if is_lost and not studio.guides else findings.warning
                tell("piece-overflow" if is_lost else "layout", place, f"On `{tile.piece.name[:80]}`, {fault}.", _HINT)


def _faults(studio: Studio, face: Group) -> Iterator[tuple[Place, bool, str]]:
    upright = []
    for ink in _inked(face, studio.is_rtl):
        if isinstance(ink.mark, Picture):
            if not ink.meets([(0, 0), (face.width, face.height)]):
                yield ink.place, False, "this picture is wholly past the cut"
        elif not all(_is_inside(studio, *corner) for corner in ink.corners):
            yield ink.place, True, "the text of this box goes past the cut"
        elif ink.is_clipped:
            yield ink.place, True, "the text of this box is cut off by the rounded box that holds it"
        elif ink.mark.box.style.opacity > 0.5 and abs(ink.corners[0][0] - ink.corners[1][0]) < 0.01:
            upright.append((ink, studio.gauge.wording.text(ink.mark.box)))
    for (under, text), (over, other) in combinations(upright, 2):
        if text != other and under.place != over.place and under.meets(over.corners):  # the same twice is a shadow
            yield over.place, False, f"the text of this box runs into that of line {under.place.line}"


def _is_inside(studio: Studio, x: float, y: float) -> bool:
    across, up = (abs(2 * at / side - 1) for at, side in zip((x, y), studio.set.size, strict=True))
    if studio.set.shape == "round":
        return math.hypot(across, up) <= 1
    return across <= 1 and up + across / 2 * (studio.set.shape == "hexagon") <= 1


def _inked(group: Group, is_rtl: bool) -> Iterator[_Ink]:
    cos, sin = math.cos(math.radians(group.turn)), math.sin(math.radians(group.turn))
    across, down = group.width / 2, group.height / 2
    for left, top, mark in group.placed:
        found = list(_inked(mark, is_rtl)) if isinstance(mark, Group) else []
        if isinstance(mark, Picture):
            found = [_Ink(mark, mark.place, [(x, y) for x in (0, mark.width) for y in (0, mark.height)])]
        elif isinstance(mark, Letters) and (width := mark.ink[0]):
            start, slack = (mark.width - width) * abs(is_rtl - SHARES[mark.align]), _SLACK * mark.size
            corners = [(x, y) for x in (start + 0.1, start + width - 0.1) for y in (slack, mark.ink[1] - slack)]
            found = [_Ink(mark, mark.box.place, corners)]
        for ink in found:
            moved = [(left + x - across, top + y - down) for x, y in ink.corners]
            is_clipped = ink.is_clipped or bool(group.clip and any(abs(x) > across or abs(y) > down for x, y in moved))
            turned = [(across + x * cos - y * sin, down + x * sin + y * cos) for x, y in moved]
            yield _Ink(ink.mark, ink.place, turned, is_clipped)

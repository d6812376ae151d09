"""The fingerprints of pieces.

Released ones are printed on cards, and hash the `repr` of the tuples here. So their names and fields must stay as they
are, and whatever else counts is added only where it is set.
"""

import hashlib
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple

from playaid.base.fonts import INSCRIBED, TEXT, Faces, shipped_faces
from playaid.content import pieces
from playaid.content.fingerprints import digest
from playaid.content.model import CellBreak, Figure, Part, PrintedTable, RuleLink, Tag, Text
from playaid.content.pieces import Box, Words
from playaid.documents.cards.settings import PiecePlan
from playaid.rules.model import About, Image


class Art(NamedTuple):
    digest: str
    is_icon: bool


class Run(NamedTuple):
    text: str
    tags: tuple[str, ...] = ()
    art: Art | None = None


class SmallTable(NamedTuple):
    title: object
    header: object
    lines: object
    aligns: object


class Side(NamedTuple):
    colour: str
    heading: object
    category: str
    corner: object
    picture: object
    stats: object
    body: object
    details: object
    scale: object


class Fingerprints:
    """For one document."""

    def __init__(self, about: About, plan: PiecePlan) -> None:
        self._art, self._box, self._style = cache(_art), cache(self._digest_of), cache(digest)
        theme, layout = about.theme, plan.layout
        self._has_own_layout = bool(layout and not layout.is_shipped)
        logo = self._art(theme.logo) if theme.logo else None
        fonts = _font_names(_as_released(theme.faces) if theme.name == "period" else theme.faces)
        self._look = repr((about.title, plan.shape, plan.size, theme.accent, logo, fonts))
        chosen = {
            "layout": layout and layout.is_shipped and not layout.is_usual and layout.name,
            "fonts": layout and [_font_names(faces) for _, faces in layout.fonts],
            "type": self._has_own_layout and layout and (layout.size, dict(layout.front.settings).get("font_size")),
            "type size": plan.type_size,
            "crop": plan.crop is not None and repr(plan.crop),
            "keywords": plan.keywords,
            "overflow": plan.overflow != "error" and plan.overflow,
        }
        self._look += "".join(repr(its) for its in chosen.items() if its[1])

    def of(self, front: pieces.Side, back: pieces.Side | None, rule: str, faces: Iterable[Box]) -> str:
        """A shipped layout counts by its name, so that a later playaid may mend it. One's own counts box by box."""
        if self._has_own_layout:
            return short_digest((self._look, *map(self._box, faces)))
        extras = [self._item(its) for side in (front, back) if side for its in side.extras]
        extras += [self._runs(front.size_and_cost)] if front.size_and_cost else []
        return short_digest((self._look, self._side(front), back and self._side(back), rule, *extras))

    def _digest_of(self, box: Box) -> str:
        picture, words = box.picture and self._art(box.picture), [self._runs(its) for its in box.paragraphs]
        held = (box.kind, self._style(box.style), words, picture, list(map(self._box, box.boxes)), box.when)
        return hashlib.sha256(repr(held).encode()).hexdigest()

    def _side(self, side: pieces.Side) -> Side:
        picture = self._art(side.picture) if isinstance(side.picture, Image) else side.picture
        stats, body, details = (tuple(map(self._item, its)) for its in (side.stats, side.body, side.details))
        heading, category, corner = map(self._runs, (side.heading, side.category, side.corner))
        spelt = "".join(run.text for run in category)
        return Side(side.colour, heading, spelt, corner, picture, stats, body, details, side.scale)

    def _item(self, its: pieces.Stat | pieces.Block) -> object:
        if isinstance(its, pieces.Stat):
            runs: Any = self._runs(its.value)
            return pieces.Stat(its.label, runs, its.unit)
        if not isinstance(its, PrintedTable):
            return self._runs(its)
        header, aligns = tuple(map(self._runs, pieces.header_of(its))), tuple(one.align for one in its.columns)
        lines = tuple(tuple(map(self._runs, line.cells)) for line in its.lines) + ((),) * its.blank_lines
        return SmallTable(self._runs(its.title), header, lines, aligns)

    def _runs(self, parts: Words) -> tuple[Run, ...]:
        """Neighbours in one style run together, so that how the source is cut up makes no difference."""
        runs: list[Run] = []
        for run in self._flattened(parts, ()):
            if runs and runs[-1].tags == run.tags and not (run.art or runs[-1].art):
                run = Run(runs.pop().text + run.text, run.tags)
            runs.append(run)
        return tuple(runs) if any(run.art or run.text.strip() for run in runs) else ()

    def _flattened(self, parts: Iterable[Part], tags: tuple[str, ...]) -> Iterator[Run]:
        for part in parts:
            match part:
                case Text(text) | RuleLink(Text(text)) | Figure(missing=Text(text)):
                    yield Run(text, tags)
                case Figure(image=Image() as image):
                    yield Run("", tags, self._art(image))
                case CellBreak():
                    pass
                case Tag("br"):
                    yield Run("\n", tags)
                case Tag(name, children):
                    yield from self._flattened(children, tags if name in ("span", "a") else (*tags, name))


def short_digest(content: object) -> str:
    return hashlib.sha256(repr(content).encode()).hexdigest()[:8]


def _art(image: Image) -> Art:
    return Art(hashlib.sha256(image.data).hexdigest(), pieces.is_icon(image))


def _font_names(faces: Faces) -> list[str]:
    return [hashlib.sha256(its.file).hexdigest() if isinstance(its.file, bytes) else its.file.name for its in faces]


def _as_released(faces: Faces) -> Faces:
    """The period design's own fonts count as the usual ones."""
    usual = dict(zip(shipped_faces(TEXT, "Crimson Text"), shipped_faces(TEXT, "Spectral"), strict=True))
    return tuple(usual.get(face, face) for face in faces if face != INSCRIBED)

"""The size of a deck's type, and what becomes of a card that needs less, or more room."""

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial

from playaid.content.boxes import Box
from playaid.content.pieces import Piece
from playaid.diagnostics import Findings, Mistake
from playaid.pieces.arranger import Arranger, Level, TooLong
from playaid.pieces.continuations import MAX_PARTS, Flow
from playaid.pieces.marks import Group
from playaid.pieces.studio import Studio, boxes_in, does_not_fit
from playaid.pieces.text_boxes import SHORT_TEXT

SPILL = 4.25  # points: of the backs around their block, so that a printer's drift leaves no white edge

Card = tuple[Group, Group | None]  # a front and a back

_SHARED_DOWN_TO = 0.8  # of the largest type: a card that needs less than this shrinks alone
_SQUEEZES = (0.92, 0.84, 0.76, 0.68, 0.6, 0.5, 0.4, 0.25)
_TRIED_FIRST = 6


def _levels(studio: Studio, smallest: float) -> Iterator[Level]:
    """Once the card's own type is at its smallest, headings and figures shrink further."""
    largest, scale = studio.set.type_sizes.largest, studio.set.type_sizes.scale
    least, step = min(largest, smallest), max(0.5, largest // 10 / 2)
    size = largest
    while size > least:
        yield Level(size, scale, (size - least) / (largest - least))
        size -= step
    yield from (Level(least * squeeze, scale * squeeze, 0) for squeeze in (1, *_SQUEEZES))


@dataclass(eq=False)
class _Search:
    """For the largest type that a face fits in. It keeps its place while measures are fetched."""

    face: Box
    bleed: float
    arrangers: Sequence[Arranger]
    level: int = 0
    drawn: Group | None = None
    fault: Box | None = None
    may_fit: bool = False

    def go_on(self) -> None:
        while not self.drawn and self.level < len(self.arrangers):
            is_in_doubt = bool(self.fault) and not self.may_fit  # if the smallest fails too, the others are not tried
            try:
                drawn = self.arrangers[-1 if is_in_doubt else self.level].face(self.face, self.bleed)
                self.drawn, self.may_fit = None if is_in_doubt else drawn, True
            except TooLong as error:
                self.level, self.fault = len(self.arrangers) if is_in_doubt else self.level + 1, error.box


class Deck:
    def __init__(self, studio: Studio) -> None:
        self._studio, self._set, self._gauge = studio, studio.set, studio.gauge
        faces = [its for its in (*(piece.faces[0] for piece in self._set.whole[:1]), self._set.spare_back) if its]
        self._smallest = faces[0].style.smallest if faces else 0
        self._levels = list(_levels(studio, self._smallest))
        self._arrangers = [Arranger(studio, level) for level in self._levels]
        bleed = self._set.sheets.bleed
        self._bleeds = bleed, max(bleed, SPILL * (self._set.shape == "card"))
        self._search = cache(lambda face, side: _Search(face, self._bleeds[side], self._arrangers))
        self._level = self._shared_level()

    def cards(self, findings: Findings) -> dict[str, list[Card]]:
        """Those of each piece that fits, by its key."""
        pieces = self._set.pieces
        self._settle(pieces, self._level)
        tasks = [
            partial(self._cards_of, piece, _Continuing(piece.faces[0], self._arrangers, self._level))
            for piece in pieces
        ]
        cards, faults = {}, []
        for piece, made in zip(pieces, self._gauge.settled(tasks), strict=True):
            if isinstance(made, _Search):
                faults.append((piece, made))
            else:
                cards[piece.key] = made
        self._report(faults, findings)
        for piece, _ in faults if self._studio.guides else ():
            cards[piece.key] = [self._overflowing(piece)]
        return cards

    def spare_back(self) -> Group | None:
        search = self._set.spare_back and self._search(self._set.spare_back, 1)
        self._gauge.settled([search.go_on] if search else [])
        return search.drawn if search else None

    def _shared_level(self) -> int:
        """The wordiest few go first, so that the others are mostly laid out once."""
        sizes, text = self._set.type_sizes, self._gauge.wording.text
        whole = [piece for piece in self._set.whole if not piece.is_blank]
        lowest = sum(its.size >= _SHARED_DOWN_TO * sizes.largest for its in self._levels[1 : -len(_SQUEEZES)])
        lowest *= not sizes.is_chosen
        seen, level = set[Box](), 0
        own = [(piece, list(boxes_in(piece.faces, seen))) for piece in whole]
        self._gauge.foresee(box for _, boxes in own for box in boxes if len(text(box)) <= SHORT_TEXT)
        wordiest = heapq.nlargest(_TRIED_FIRST, own, key=lambda its: sum(len(text(box)) for box in its[1]))
        for some in (wordiest, own):
            self._gauge.settled(self._arrangers[level].rehearsals(box for _, boxes in some for box in boxes))
            needs = (its.level for its in self._settle([piece for piece, _ in some], level) if its.level <= lowest)
            level = max(needs, default=level)
        return level

    def _settle(self, pieces: Sequence[Piece], level: int) -> list[_Search]:
        searches = list({self._search(face, side): 0 for its in pieces for side, face in enumerate(its.faces)})
        for search in searches:
            if search.level < level:
                search.level, search.drawn = level, None
        self._gauge.settled([its.go_on for its in searches if not its.drawn])
        return searches

    def _cards_of(self, piece: Piece, continuing: "_Continuing") -> list[Card] | _Search:
        front, *others = (self._search(face, side) for side, face in enumerate(piece.faces))
        if others and not others[0].drawn:
            return others[0] if front.drawn or self._set.overflow != "error" else front
        back = others[0].drawn if others else None
        parts = continuing.parts() if self._set.overflow != "error" and front.level > self._level else None
        if not parts:
            return [(front.drawn, back)] if front.drawn else front
        if self._set.overflow != "back" or (piece.back and not piece.back.is_ornamental):
            return [(its, back) for its in self._drawn(parts, 0)]
        backs: list[Group | None] = [*self._drawn(parts[1::2], 1), back]
        return list(zip(self._drawn(parts[::2], 0), backs, strict=False))

    def _drawn(self, parts: Sequence[tuple[Box, int]], side: int) -> list[Group]:
        return [self._arrangers[level].face(face, self._bleeds[side]) for face, level in parts]

    def _overflowing(self, piece: Piece) -> Card:
        lenient = Arranger(self._studio, self._levels[-1 - len(_SQUEEZES)]._replace(is_lenient=True))
        faces = self._gauge.settled(
            [partial(lenient.face, *its) for its in zip(piece.faces, self._bleeds, strict=False)]
        )
        return faces[0], faces[1] if faces[1:] else None

    def _report(self, faults: Sequence[tuple[Piece, _Search]], findings: Findings) -> None:
        """A box of one's own layout that is too small on every card is one mistake."""
        own = self._set.own_layout
        places = {search.fault.place for _, search in faults if search.fault}
        mistakes = [self._mistake(piece, search, own) for piece, search in faults]
        if len(faults) == len(self._set.pieces) > 1 and len(places) == 1 and (place := places.pop()).file == own:
            message = f"On every piece of `{self._set.document.id}`, this box is too small for what it holds."
            mistakes = [
                Mistake("piece-overflow", message, "Give it more room. `build --guides` draws the boxes.", place)
            ]
        for its in mistakes:
            tell = findings.warning if self._studio.guides else findings.error
            tell(its.code, its.place or self._set.document.place, its.message, its.hint)

    def _mistake(self, piece: Piece, search: _Search, own_layout: str) -> Mistake:
        is_card, box = self._set.shape == "card", search.fault or search.face
        what = "counter" if not is_card else "card" if search.face is piece.faces[0] else "card's back"
        if box.part == "heading" or not is_card:
            hint = f"Shorten its heading{'' if is_card else ', show fewer `stats`'}, or choose a larger `size`."
        elif what == "card" and self._set.overflow != "error":
            hint = (
                f"Only its running text goes on, to {MAX_PARTS} cards at most. Shorten it, or choose a larger `size`."
            )
        else:
            hint = "Shorten its text or its longest word, show fewer columns, or choose a larger `size`."
            hint += " With `overflow: continue`, its text goes on to further cards." * (what == "card")
        hint += f" The box that is too small is at {box.place}." * (box.place.file == own_layout)
        return does_not_fit(piece, what, self._smallest, f"{hint} It is in `{self._set.document.id}`.")


class _Continuing:
    """One card's parts, in the deck's type if that can be. It remembers its trials while measures are fetched."""

    def __init__(self, face: Box, arrangers: Sequence[Arranger], level: int) -> None:
        self._arrangers, self._level = arrangers, level
        self._flow, self._fits = cache(partial(Flow, face)), cache(self._is_fitting)

    def parts(self) -> list[tuple[Box, int]] | None:
        while self._level < len(self._arrangers):
            fits = partial(self._fits, self._level)
            if (parts := self._flow().parts(fits)) is not None and all(map(fits, parts)):
                return [(its, self._level) for its in parts]
            self._level += 1
        return None

    def _is_fitting(self, level: int, face: Box) -> bool:
        try:
            self._arrangers[level].face(face, 0)
        except TooLong:
            return False
        return True

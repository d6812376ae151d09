"""What the drawing of any piece needs: its set, its fonts and its inks."""

from dataclasses import dataclass
from functools import cached_property

from playaid.content.colours import palette_of
from playaid.content.pieces import Art, Piece, PieceSet, Side
from playaid.diagnostics import Mistake
from playaid.fonts import FACES, HEADINGS, face_of
from playaid.pieces import paths
from playaid.pieces.inks import SOFT, Inks, inks_of
from playaid.pieces.lettering import LABEL_FONT, TITLE_FONT, Style
from playaid.pieces.sketch import Placed, Sketch
from playaid.pieces.text import Compositor, wrap


@dataclass(frozen=True)
class Studio:
    set: PieceSet
    compositor: Compositor
    economy: bool

    @cached_property
    def accent(self) -> str:
        return palette_of(self.set.theme.accent).accent

    @cached_property
    def title_font(self) -> Style:
        """The text's, in bold, unless the theme has chosen a font for headings."""
        return TITLE_FONT if face_of(self.set.theme.faces, HEADINGS) in FACES else Style(HEADINGS, bold=True)

    def inks(self, side: Side) -> Inks:
        return inks_of(side.colour, self.accent, self.economy)

    def picture(self, sketch: Sketch, picture: Art | str, box: tuple[float, float, float, float], colour: str) -> None:
        if isinstance(picture, Art):
            sketch.add(Placed(picture, *box, colour))
            return
        x, y, width, height = box
        sketch.stroke(paths.rectangle(*box), SOFT, 0.5, dash=2)
        label = wrap(self.compositor.words(picture, LABEL_FONT), 6, width)
        if label and label.height <= height:
            label.draw(sketch, x, y + (height + label.height) / 2, width, colour)


def does_not_fit(piece: Piece, what: str, smallest: float, hint: str) -> Mistake:
    message = f"`{piece.name[:80]}` does not fit on its {what}, even in type of {smallest:g} pt."
    return Mistake("piece-overflow", message, hint, piece.place)

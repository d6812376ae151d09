"""From a poster to its sheets."""

import re
from dataclasses import asdict, replace

from playaid.content.colours import palette_of
from playaid.content.model import Text
from playaid.content.posters import Poster
from playaid.diagnostics import Findings
from playaid.pages.css.engine import font_address, lay_out
from playaid.pages.css.html import with_extra_fonts
from playaid.pages.css.log import check_log
from playaid.pages.geometry import sheet_geometry
from playaid.pages.tiling import FOOT, MARGIN, OVERLAP, Tile, tiling
from playaid.paper import MM, Printing, paper_size
from playaid.rules.model import Image
from playaid.theming import render

_LINE_OF_TEXT = re.compile(rb'<text x="(\S+)" y="(\S+)" font-size="(\S+)"[^>]* textLength="(\S+)PX"[^>]*>[^<]*</text>')


def print_poster(poster: Poster, printing: Printing, findings: Findings) -> bytes:
    """The bytes are not to be used if the findings gain an error."""
    picture, overview = poster.pale if printing.economy else (poster.picture, poster.overview)
    sheets, theme, document = tiling(poster.width, poster.height, printing.paper), poster.theme, poster.document
    size = {"width": round(poster.width / MM / 10), "height": round(poster.height / MM / 10)}
    html = render(
        theme,
        "poster.html",
        poster=poster,
        overview=overview,
        thumbnail=_with_text_of(None, picture, poster),
        tiles=[(tile, _with_text_of(tile, picture, poster)) for tile in sheets.tiles],
        sheet=sheets,
        paper=paper_size(printing.paper),
        size=poster.labels["size"].format(sheets=len(sheets.tiles), **size),
        margin=MARGIN,
        foot=FOOT,
        overlap=OVERLAP,
        fonts=[(face, font_address(at)) for at, face in enumerate(theme.faces)],
        **asdict(palette_of(theme.accent)),
    )
    layout = lay_out(with_extra_fonts(html, theme.faces), sheet_geometry(printing.paper, False, 1, 10), theme.faces)
    pdf = layout.pdf()
    titles = [Text(title, document.place) for title in (poster.game, poster.title)]
    check_log(layout.log, titles, theme.faces, document, findings)
    return pdf


def _with_text_of(tile: Tile | None, picture: Image, poster: Poster) -> Image:
    """A figure without the text that the tile does not show, which is most of the work of drawing it."""
    if not picture.least_width:
        return picture
    scale, top = picture.width / poster.width, float(picture.data.partition(b'viewBox="0 ')[2].split(maxsplit=1)[0])

    def kept(text: re.Match[bytes]) -> bytes:
        x, y, size, length = map(float, text.groups())
        y -= top
        if tile is None:
            return b""
        is_beside = x + length + size < tile.left * scale or x - size > (tile.left + tile.width) * scale
        is_above_or_below = y + size < tile.top * scale or y - 2 * size > (tile.top + tile.height) * scale
        return b"" if is_beside or is_above_or_below else text[0]

    return replace(picture, data=_LINE_OF_TEXT.sub(kept, picture.data))

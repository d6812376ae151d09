"""From a poster to its sheets."""

from dataclasses import asdict

from playaid.base.diagnostics import Findings
from playaid.base.paper import MM, Printing, paper_size
from playaid.content.colours import palette_of
from playaid.content.model import Text
from playaid.documents.poster.content import FOOT, MARGIN, OVERLAP, Poster, tiling, with_text_of
from playaid.render.html.books import with_extra_fonts
from playaid.render.html.engine import check_log, font_address, lay_out
from playaid.render.pages.geometry import sheet_geometry
from playaid.themes.templates import render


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
        thumbnail=with_text_of(None, picture, poster.width),
        tiles=[(tile, with_text_of(tile, picture, poster.width)) for tile in sheets.tiles],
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

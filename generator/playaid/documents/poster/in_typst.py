"""From a poster to its sheets."""

from dataclasses import asdict

from playaid.base.diagnostics import Findings
from playaid.base.paper import MM, Printing
from playaid.content.model import Text
from playaid.documents.poster.content import FOOT, MARGIN, OVERLAP, Poster, tiling, with_text_of
from playaid.render.pages import guard
from playaid.render.pages.geometry import sheet_geometry
from playaid.render.typst.press import cut_to, job_for, opened, stamp_line


def print_poster(poster: Poster, printing: Printing, findings: Findings) -> bytes:
    """The bytes are not to be used if the findings gain an error."""
    picture, overview = poster.pale if printing.economy else (poster.picture, poster.overview)
    sheets, page = tiling(poster.width, poster.height, printing.paper), sheet_geometry(printing.paper, False, 1, 10)
    size = {"width": round(poster.width / MM / 10), "height": round(poster.height / MM / 10)}
    with opened(poster.theme) as press:
        lettering = press.find_letters(poster.game + poster.title)
        titles = [Text(title, poster.document.place) for title in (poster.game, poster.title)]
        guard.check_glyphs(titles, lettering.undrawn, lettering.borrowed, poster.document, findings)
        job = job_for(poster.theme, poster.language, printing)
        press.give("job", job | {"has_cover": False, "is_dense": False, "page": asdict(page), "bleed": 0})
        shown = (with_text_of(tile, picture, poster.width) for tile in sheets.tiles)
        lengths = {"margin": MARGIN, "foot": FOOT, "overlap": OVERLAP, "width": poster.width, "height": poster.height}
        data = {
            "title": f"{poster.game} – {poster.title}",
            "game": cut_to(poster.game, 36),
            "document": cut_to(poster.title, 44),
            "stamp": stamp_line(poster.stamp, 70, cut_to(poster.game, 40), cut_to(poster.title, 40)),
            "labels": dict(poster.labels),
            "size": poster.labels["size"].format(sheets=len(sheets.tiles), **size),
            "lengths": lengths,
            "sheet": {"width": sheets.width, "height": sheets.height},
            "tiles": list(map(asdict, sheets.tiles)),
            "shown": [press.picture(its, poster.title) for its in shown],
            "thumbnail": press.picture(with_text_of(None, picture, poster.width), poster.title),
            "overview": overview and press.picture(overview, poster.title),
        }
        press.give("poster", data)
        return press.pdf("poster.typ")

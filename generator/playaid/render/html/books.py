"""From a publication, through the theme's templates, to a PDF that has been read back."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, replace
from functools import cache
from itertools import accumulate

from markupsafe import Markup, escape

from playaid.base.diagnostics import Findings, Place
from playaid.base.fonts import SYMBOLS, Faces, extra_families
from playaid.base.paper import Printing
from playaid.content.colours import palette_of
from playaid.content.directions import direction_of, with_directions
from playaid.content.footnotes import is_note, with_notes_in_brackets, with_numbered_notes, without_notes
from playaid.content.model import (
    CellBreak,
    Figure,
    Heading,
    Part,
    PrintedTable,
    Publication,
    RuleLink,
    Tag,
    Text,
    plain,
    rewritten,
    texts_of,
)
from playaid.render.html.engine import Layout, check_log, font_address, lay_out
from playaid.render.html.writer import Attributes, Cells, Writer, classed, element, has_tall_cells, on_one_line
from playaid.render.pages import guard
from playaid.render.pages.booklets import folded
from playaid.render.pages.flow import Band, bands, contents_of, widest_line
from playaid.render.pages.geometry import MIN_FONT_SIZE, Geometry, book_geometry, booklet_geometry, fit_sheet
from playaid.render.pages.tables import FittedTable, TableFitter
from playaid.rules.model import Image
from playaid.themes.templates import data_uri, render

_BRIEF_LIST = 300  # letters
_MOST_BESIDE = 900  # letters that wrap round a picture, in a box that cannot break
_LINES_KEPT_WHOLE = 60  # of a fixed-width block

Inner = Callable[[Sequence[Part]], str]


def print_pdf(publication: Publication, printing: Printing, findings: Findings) -> bytes:
    """The bytes are not to be used if the findings gain an error."""
    document, cover, faces = publication.document, publication.cover, publication.theme.faces
    fitter, is_sheet = TableFitter(faces), publication.format.is_dense
    body = with_numbered_notes(publication.body)
    flowed = cache(lambda geometry: bands(body, geometry, fitter))

    def at(geometry: Geometry) -> Layout:
        return lay_out(_to_html(publication, geometry, flowed(geometry), printing), geometry, faces)

    if is_sheet:
        layout = fit_sheet(publication, printing.paper, at)
    elif printing.booklet:
        layout = at(booklet_geometry(printing.paper))
    else:
        layout = at(book_geometry(printing.paper, publication.format.columns))
    pdf = layout.pdf()
    front = [cover.title, None if is_sheet else cover.subtitle, cover.document, *cover.description, cover.authors]
    flowing = (part for band in flowed(layout.geometry) for part in band.parts)
    parts = [*with_notes_in_brackets(filter(None, front)), *flowing]
    check_log(layout.log, list(texts_of(parts)), faces, document, findings)
    guard.check_kept(_broken_rules(flowed(layout.geometry), layout), body, document, findings)
    guard.check_figures(flowed(layout.geometry), layout.geometry, document, findings)
    guard.check_text(pdf, parts, contents_of(body), layout.geometry, document, findings)
    return folded(pdf, is_right_to_left=direction_of(publication.language) == "rtl") if printing.booklet else pdf


def _broken_rules(body: Sequence[Band], layout: Layout) -> set[str]:
    """The anchors of those that were to be kept on one page, and whose box stands on several."""
    return {band.kept_with for band in body if band.kept_with and layout.pages_with(f"kept-{band.kept_with}") > 1}


def _to_html(publication: Publication, geometry: Geometry, body: Sequence[Band], printing: Printing) -> str:
    theme, language, pages = publication.theme, publication.language, publication.format
    cover = replace(publication.cover, description=with_notes_in_brackets(publication.cover.description))
    if printing.economy:  # the art is kept, but does not fill a page with ink
        cover = replace(cover, picture=cover.picture or theme.cover)
    is_dressed = pages.has_cover and not printing.economy
    context = {
        "publication": replace(publication, cover=cover),
        "labels": publication.labels["common"],
        "direction": direction_of(language),
        "page": geometry,
        "small": max(MIN_FONT_SIZE, geometry.font_size * 0.82),
        "bands": [replace(band, parts=in_plain_tags(with_directions(band.parts, language))) for band in body],
        "contents": [replace(its, children=without_notes(its.children)) for its in contents_of(publication.body)],
        "fonts": [(face, font_address(at)) for at, face in enumerate(theme.faces)],
        "logo": theme.logo,
        "art": theme.cover if is_dressed else None,
        "background": theme.background if is_dressed else None,
        "economy": printing.economy,
        "bleed": 0 if printing.booklet else pages.bleed,
        **asdict(palette_of(theme.accent)),
    }
    html = render(theme, f"{pages.template}.html", _FILTERS, **context)
    # Not included by a template, so that a theme with its own copy of that template has it too.
    html = html.replace("<style", f"<style>{render(theme, 'placing.css', **context)}</style>\n<style", 1)
    # The one font that has the narrow space makes it too thin to see.
    return with_extra_fonts(html, theme.faces).replace("\u202f", "\u00a0")


def with_extra_fonts(html: str, faces: Faces) -> str:
    """Every list of fonts falls back on the symbols, in themes' own stylesheets too. Users' quotes are escaped."""
    return html.replace(f'"{SYMBOLS}", ', "".join(f'"{family}", ' for family in (SYMBOLS, *extra_families(faces))))


class _PaperWriter(Writer):
    _change_bar = "changed"

    def __init__(self, inner: Inner) -> None:
        self._inner = inner

    def html(self, parts: Iterable[Part]) -> str:
        """Through the template's macros, any of which a theme may have replaced."""
        return str(self._inner(inside)) if (inside := tuple(parts)) else ""

    def _named(self, tag: Tag) -> tuple[str, Attributes]:
        if tag.name == "pre":
            is_long = plain([tag]).count("\n") > _LINES_KEPT_WHOLE
            return tag.name, {"class": [is_long and "long"], "style": f"--ems: {widest_line(tag):.1f}"}
        is_brief = tag.name in ("ul", "ol") and not tag.role and len(plain([tag])) < _BRIEF_LIST
        start = tag.start != 1 and f"counter-reset: list-item {tag.start - 1}"
        return tag.name, {"class": [is_brief and "brief"], "href": tag.address, "style": start}

    def _link(self, link: RuleLink, label: str) -> str:
        if link.anchor:
            return element("a", label, classed("rule", link.page), {"href": f"#{link.anchor}"})
        return element("span", label, classed("rule"))

    def _heading(self, heading: Heading, words: str, role: str) -> str:
        classes = classed(heading.is_changed and self._change_bar, role)
        return element(f"h{heading.depth}", words, {"id": heading.anchor}, classes)

    def _size(self, figure: Figure) -> Attributes:
        return {"style": f"--width: {figure.width:.2f}pt" if figure.width else f"--width: {figure.share:.1%}"}

    def _picture(self, figure: Figure, image: Image, *attributes: Attributes) -> str:
        return element("img", "", *attributes, {"src": data_uri(image), "alt": on_one_line(figure.caption)})

    def _missing(self, figure: Figure, words: str, caption: str) -> str:
        if figure.is_inline:
            return element("span", f"{words} {caption}" if caption else words, classed("missing"))
        return element("div", words, classed("missing"))

    def _table(self, table: PrintedTable, role: str) -> str:
        assert isinstance(table, FittedTable)
        title = element("div", self.html(table.title), classed("caption")) if table.title else ""
        columns = "".join(element("col", "", {"style": f"width: {round(share, 3)}%"}) for share in table.shares)
        grid = element("table", element("colgroup", columns) + self._grid(table, Cells(self, table)))
        traits = {"short": table.is_short, "tall": table.has_tall_rows, "merged": has_tall_cells(table)}
        classes = classed("table", *filter(traits.get, traits), table.is_changed and self._change_bar, role)
        size = {"style": f"width: {round(table.width, 2)}%; font-size: {round(table.font_size, 2)}pt"}
        return element("div", title + grid + self.html(table.notes), classes, size)


def in_plain_tags(parts: Iterable[Part]) -> list[Part]:
    """Footnotes, and pictures beside text, in tags that any theme's `parts.html` can write."""
    return list(rewritten(parts, _in_plain_tags))


def _in_plain_tags(part: Part) -> Iterator[Part]:
    if isinstance(part, Tag) and is_note(part):
        number = (Text(str(part.start), Place(".")),)
        yield Tag("sup", number, "citation")
        if part.children:
            yield Tag("span", (Tag("span", number, "number"), *part.children), "footnote")
    elif isinstance(part, Tag) and part.role == "beside":
        # WeasyPrint can lose text where a column ends beside a float, so only as much wraps as can stay in one piece.
        figure, *blocks = part.children
        lengths = accumulate(_MOST_BESIDE + 1 if isinstance(its, PrintedTable) else len(plain([its])) for its in blocks)
        near = sum(length <= _MOST_BESIDE for length in lengths)
        yield replace(part, children=(figure, *blocks[:near]))
        yield from blocks[near:]
    elif isinstance(part, CellBreak):  # templates tell a part by the name of its class
        yield Tag("br", ())
    else:
        yield part


def _html(part: Part, inner: Inner, role: str = "") -> Markup:
    return Markup(_PaperWriter(inner).part(part, role))


def _element(block: Part) -> str:
    if isinstance(block, Heading):
        return f"h{block.depth}"
    return block.name if isinstance(block, Tag) else "figure" if isinstance(block, Figure) else "table"


def _classes(names: Iterable[object]) -> Markup:
    chosen = " ".join(str(name) for name in names if name)
    return Markup(' class="{}"').format(chosen) if chosen else Markup()


def _with_red_suits(text: str) -> Markup:
    return Markup(re.sub("[♥♦]", r'<span class="red-suit">\g<0></span>', str(escape(text))))


# Themes' copies of the templates use all of these. None may keep state: an imported template holds on to its filters.
_FILTERS = {"html": _html, "plain": plain, "element": _element, "classes": _classes, "suits": _with_red_suits}

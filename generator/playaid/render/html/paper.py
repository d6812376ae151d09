"""What HTML has only on paper, and the filters by which `parts.html` gets it."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from markupsafe import Markup, escape

from playaid.base.diagnostics import Place
from playaid.content.footnotes import is_note
from playaid.content.model import CellBreak, Figure, Heading, Part, PrintedTable, RuleLink, Tag, Text, plain, rewritten
from playaid.render.html.writer import Attributes, Cells, Writer, classed, element, on_one_line
from playaid.render.pages.flow import BRIEF_LIST, widest_line
from playaid.render.pages.tables import FittedTable
from playaid.rules.model import Image
from playaid.themes import data_uri

_MOST_BESIDE = 900  # letters that wrap round a picture, in a box that cannot break
_LINES_KEPT_WHOLE = 60  # of a fixed-width block

_Inner = Callable[[Sequence[Part]], str]


def in_plain_tags(parts: Iterable[Part]) -> list[Part]:
    """Footnotes, and pictures beside text, in tags that any theme's `parts.html` can write."""
    return list(rewritten(parts, _in_plain_tags))


def _in_plain_tags(part: Part) -> Iterator[Part]:
    if is_note(part):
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


class _PaperWriter(Writer):
    _change_bar = "changed"

    def __init__(self, inner: _Inner) -> None:
        self._inner = inner

    def html(self, parts: Iterable[Part]) -> str:
        """Through the template's macros, any of which a theme may have replaced."""
        return str(self._inner(inside)) if (inside := tuple(parts)) else ""

    def _named(self, tag: Tag) -> tuple[str, Attributes]:
        if tag.name == "pre":
            is_long = plain([tag]).count("\n") > _LINES_KEPT_WHOLE
            return tag.name, {"class": [is_long and "long"], "style": f"--ems: {widest_line(tag):.1f}"}
        is_brief = tag.name in ("ul", "ol") and not tag.role and len(plain([tag])) < BRIEF_LIST
        start = tag.start != 1 and f"counter-reset: list-item {tag.start - 1}"
        return tag.name, {"class": [is_brief and "brief"], "href": tag.address, "style": start}

    def _tag(self, tag: Tag, role: str) -> str:
        number = tag.rule_number and element("a", escape(tag.rule_number), classed("rule"), {"href": tag.address})
        return super()._tag(tag, role) + (f"\xa0({number})" if number and tag.address else "")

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
        traits = {"short": table.is_short, "tall": table.has_tall_rows, "merged": table.has_cells_merged_down}
        classes = classed("table", table.role, *filter(traits.get, traits), table.is_changed and self._change_bar, role)
        size = {"style": f"width: {round(table.width, 2)}%; font-size: {round(table.font_size, 2)}pt"}
        return element("div", title + grid + self.html(table.notes), classes, size)


def _html(part: Part, inner: _Inner, role: str = "") -> Markup:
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
FILTERS = {"html": _html, "plain": plain, "element": _element, "classes": _classes, "suits": _with_red_suits}

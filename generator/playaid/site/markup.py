"""What HTML has only on a screen: links between pages, tables that scroll or stack, notes under their rule."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from html import escape
from itertools import groupby

from playaid.content.directions import with_directions
from playaid.content.footnotes import is_note, with_numbered_notes, without_notes
from playaid.content.model import (
    Column,
    Figure,
    Heading,
    Line,
    Part,
    PrintedTable,
    RuleLink,
    Spelling,
    TableCell,
    Tag,
    cells_of,
)
from playaid.content.term_links import with_terms_linked
from playaid.render.html.writer import Attributes, Cells, Writer, classed, element, on_one_line
from playaid.rules.model import Image
from playaid.site.assets import PIXELS_PER_POINT, Assets
from playaid.site.pages import Links, sections_of

# In letters:
_SHORT, _SENTENCE = 12, 36
_SENTENCE_COLUMN, _GUTTER, _PHONE = 24, 2, 46

_SIDES = {"old": "before", "new": "after"}
# A box is no landmark, and its title no banner.
_RENAMED = {"aside": ("div", "box"), "header": ("p", "box-title"), "sc": ("span", "small-capitals")}

ToolLinks = Mapping[str, Sequence[tuple[str, str]]]  # by a rule's anchor: the address and title of each tool for it


@dataclass(frozen=True)
class _Fit:
    """How a table meets a narrow screen: it fits, it scrolls sideways, or each row becomes a block."""

    roles: tuple[str, ...]  # each column's classes
    stacks: bool


@dataclass(frozen=True)
class Html(Tag):
    """What only a screen can show, such as a chart, as playaid has written it. Any user's text in it is escaped."""

    html: str = ""


class ScreenWriter(Writer):
    def __init__(self, assets: Assets, labels: Mapping[str, str], links: Links, tools: ToolLinks | None = None) -> None:
        self._assets, self._labels, self._links, self._tools = assets, labels, links, tools or {}
        self._notes: list[Tag] | None = None  # those cited so far, while a section is being written

    def sections(self, parts: Sequence[Part], language: str, spellings: Iterable[Spelling] = ()) -> str:
        """Each heading with what follows it, up to the next."""
        parts = with_terms_linked(parts, spellings, self._links.holders)
        sections = list(sections_of(with_directions(with_numbered_notes(parts), language)))
        written = ""
        for kept, some in groupby(zip(_kept_rules(sections), sections, strict=True), lambda its: its[0]):
            html = "".join(self._section(section) for _, section in some)
            written += element("div", html, classed("kept")) if kept else html
        return written

    def image(self, image: Image, alt: str = "", *attributes: Attributes, width: float = 0) -> str:
        scale = PIXELS_PER_POINT * (width / image.width if width else 1)
        size = {"width": max(1, round(image.width * scale)), "height": max(1, round(image.height * scale))}
        return element("img", "", *attributes, {"src": self._address(image), **size, "alt": alt, "loading": "lazy"})

    def address_of(self, rule: str) -> str:
        """From a rule's id. Nothing, if no page holds it."""
        return self._links.to_anchor(f"rule-{rule}")

    def _address(self, image: Image) -> str:
        return self._links.base + self._assets.picture(image)

    def _section(self, parts: Iterable[Part]) -> str:
        self._notes = []
        html = self.html(parts)
        notes = "".join(map(self._note, self._notes))
        self._notes = None
        return element("section", html + (notes and element("ol", notes, classed("footnotes")))) + "\n"

    def _note(self, note: Tag) -> str:
        way_back = {"href": f"#cited-{note.start}", "role": "doc-backlink", "aria-label": self._labels["to the text"]}
        words = f"{self.html(note.children)}\u00a0{element('a', '↑', classed('back'), way_back)}"
        return element("li", words, {"id": f"note-{note.start}", "value": note.start})

    def _citation(self, note: Tag) -> str:
        if self._notes is None:  # a description has no foot
            return f" ({self.html(note.children)})"
        self._notes += [note] if note.children else []
        link = {
            "id": note.children and f"cited-{note.start}",
            "href": f"#note-{note.start}",
            "role": "doc-noteref",
            "aria-label": f"{self._labels['footnote']} {note.start}",
        }
        return element("sup", element("a", str(note.start), link), classed("citation"))

    def _tag(self, tag: Tag, role: str) -> str:
        if isinstance(tag, Html):
            return tag.html
        if is_note(tag):
            return self._citation(tag)
        return self.html(tag.children) if tag.name == "a" and not tag.address else super()._tag(tag, role)

    def _named(self, tag: Tag) -> tuple[str, Attributes]:
        name, role = _RENAMED.get(tag.name, (tag.name, ""))
        return name, {
            "class": [role],
            "href": tag.address and self._links.anchored(tag.address),
            # For a phone, where old and new are not side by side under their headings.
            "data-label": tag.role in _SIDES and self._labels[_SIDES[tag.role]],
            "start": tag.start != 1 and str(tag.start),
            "tabindex": name == "pre" and "0",  # so that the keyboard can scroll it
        }

    def _link(self, link: RuleLink, label: str) -> str:
        address = self._links.to_rule(link)
        return element("a", label, classed("rule"), {"href": address}) if address else label

    def _heading(self, heading: Heading, words: str, role: str) -> str:
        label = f"{self._labels['link']}{self._labels['colon']}{on_one_line(heading.children)}"
        title = element(f"h{min(heading.depth + 1, 6)}", words, {"id": heading.anchor})
        link = element("a", "", classed("permalink"), {"href": f"#{heading.anchor}", "aria-label": label})
        return element("div", title + link, classed("heading", f"depth-{heading.depth}")) + self._to_tools(heading)

    def _to_tools(self, heading: Heading) -> str:
        tools = self._tools.get(heading.anchor, ())
        links = " ".join(element("a", escape(title), {"href": address}) for address, title in tools)
        return links and element("p", links, classed("to-tools"))

    def _size(self, figure: Figure) -> Attributes:
        """The page's policy allows no `style`, so a share is a class, and a length is the picture's own `width`."""
        return classed(figure.share and f"shared share-{min(100, max(1, round(100 * figure.share)))}")

    def _picture(self, figure: Figure, image: Image, *attributes: Attributes) -> str:
        words, label = on_one_line(figure.caption), self._labels["enlarge"]
        if figure.is_inline:
            return self.image(image, words, *attributes, width=figure.width)
        picture = self.image(image, words or label, width=figure.width)
        return element("a", picture, {"href": self._address(image), "title": label})

    def _missing(self, figure: Figure, words: str, caption: str) -> str:
        return element("span", words, classed("missing")) + (f" {caption}" if figure.is_inline and caption else "")

    def _table(self, table: PrintedTable, role: str) -> str:
        # The title comes first on the page, so its notes must be cited first.
        title = element("p", self.html(table.title), classed("caption")) if table.title else ""
        fit = _fit_of(table)
        name = {"aria-label": on_one_line(table.title) or self._labels["table"]}
        grid = element("table", self._grid(table, _ScreenCells(self, table, fit)), name)
        scroller = element("div", grid, classed("scroller"), {"role": "group", "tabindex": "0"}, name)
        classes = classed("table", table.role, fit.stacks and "stacks", table.has_cells_merged_down and "merged")
        return element("div", title + scroller + self.html(table.notes), classes)


class _ScreenCells(Cells):
    def __init__(self, writer: Writer, table: PrintedTable, fit: _Fit) -> None:
        super().__init__(writer, table)
        self._fit = fit
        # By line and column: the cell that reaches down to there.
        self._from_above: dict[tuple[int, int], TableCell] = {}

    def above(self, box: TableCell) -> str:
        """In a `span`, its words stay in sight while the table scrolls."""
        return self._cell("th", replace(box, parts=(Tag("span", box.parts),))) if box.parts else self._cell("td", box)

    def heading(self, box: TableCell) -> str:
        return self._cell("th", box, {"scope": "col"}, self._role(box)) if box.parts else self._cell("td", box)

    def line(self, line: Line, at: int) -> Iterator[str]:
        boxes = {box.column: box for box in cells_of(line, self._table)}
        for column in range(len(line.cells)):
            if box := boxes.get(column):
                self._from_above |= {(at + down, column): box for down in range(1, box.down)}
                yield self._body_cell(box)
            elif box := self._from_above.get((at, column)):
                # Hidden, until each row is a block of its own and must say it again.
                again = replace(box, parts=without_notes(box.parts) if self._fit.stacks else (), down=1)
                yield self._body_cell(again, classed("repeated"), {"hidden": "hidden"})

    def _body_cell(self, box: TableCell, *attributes: Attributes) -> str:
        is_name = box.column == 0 and box.parts and len(self._table.columns) > 1
        label = {"scope": is_name and "row", "data-label": self._fit.stacks and _label(self._table.columns, box)}
        return self._cell("th" if is_name else "td", box, self._role(box), label, *attributes)

    def _role(self, box: TableCell) -> Attributes:
        if box.across > 1:
            return classed(self._align(box).removeprefix("left"), "spanning", box.column == 0 and "name")
        return classed(self._fit.roles[box.column])


def _fit_of(table: PrintedTable) -> _Fit:
    """Numbers are compared down a column, so they scroll. Sentences cannot be read while scrolling, so they stack."""
    boxes = [box for line in table.lines if not line.is_group for box in cells_of(line, table) if box.across == 1]
    roles, width, lengths = [], 0, []
    for at, column in enumerate(table.columns):
        texts = [on_one_line(box.parts) for box in boxes if box.column == at]
        longest = max(map(len, texts), default=0)
        word = max(len(word) for text in (*texts, on_one_line(column.heading)) for word in text.split(" "))
        length = "sentence" if longest > _SENTENCE else "phrase" if longest > _SHORT else "short"
        roles.append(f"{column.align} {length}".removeprefix("left "))
        width += _GUTTER + max(word, _SENTENCE_COLUMN if length == "sentence" else min(longest, _SHORT))
        lengths += [longest] if at else []
    has_sentences = max(lengths, default=0) > _SENTENCE or sum(its > _SENTENCE_COLUMN for its in lengths) > 1
    is_form = table.blank_lines > 0 or any(column.is_to_fill for column in table.columns)
    if not has_sentences or width <= _PHONE or is_form or table.across:
        return _Fit(tuple(roles), stacks=False)
    # A block is headed by its row's name, which may follow a roll or a number. A lone sentence needs no label.
    name = next(at for at, column in enumerate(table.columns) if column.align == "left" or at == len(roles) - 1)
    if name == 0 or (name == 1 and "sentence" not in roles[name]):
        roles[name] += " name"
    wordy = [at for at, role in enumerate(roles) if role in ("sentence", "phrase")]
    if len(wordy) == 1 and roles[wordy[0]] == "sentence":
        roles[wordy[0]] += " lone"
    return _Fit(tuple(roles), stacks=True)


def _label(columns: Sequence[Column], box: TableCell) -> str:
    """Both lines of the headings above a cell, for a table that has lost its header."""
    first = max(at for at in range(box.column + 1) if columns[at].span)
    labels = []
    for over, under in groupby(columns[first : box.column + box.across], lambda its: on_one_line(its.over)):
        own = " / ".join(filter(None, (on_one_line(its.heading) for its in under)))
        labels.append(" – ".join(filter(None, (over, own))))
    return " / ".join(filter(None, labels))


def _kept_rules(sections: Iterable[Sequence[Part]]) -> Iterator[str]:
    """For each, the anchor of the rule, if any, with which it is to print on one page."""
    kept: Heading | None = None
    for first, *_ in sections:
        if isinstance(first, Heading) and not (kept and first.depth > kept.depth):
            kept = first if first.paging == "keep" else None
        yield kept.anchor if kept else ""

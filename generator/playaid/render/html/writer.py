"""Every kind of part as HTML. This is the one place where users' text meets tags, and it is always escaped.

Themes are written against the elements and classes of paper or of the screen, so a subclass for each gives its own.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from markupsafe import escape

from playaid.content import model
from playaid.content.footnotes import is_note
from playaid.content.model import Figure, Heading, Line, Part, PrintedTable, RuleLink, TableCell, Tag, Text, plain
from playaid.rules.model import Image

# Any that is empty, but for `alt`, is left out. A `class` is a list of names, of which the same holds.
Attributes = Mapping[str, Any]

_VOID = ("br", "col", "hr", "img")
_PLACINGS = {"wide": "placed-wide", "left": "placed-left", "right": "placed-right", "full-page": "plate"}


def element(name: str, inside: str = "", *attributes: Attributes) -> str:
    """`inside` is HTML already."""
    classes, written = [], ""
    for some in attributes:
        for key, value in some.items():
            if key == "class":
                classes += [its for its in value if its]
            elif value or key == "alt":
                written += f' {key}="{escape(value)}"'
    start = f'<{name} class="{escape(" ".join(classes))}"{written}>' if classes else f"<{name}{written}>"
    return start if name in _VOID else f"{start}{inside}</{name}>"


def classed(*names: object) -> Attributes:
    return {"class": names}


def on_one_line(parts: Iterable[Part]) -> str:
    """For a label or a menu, which has no room for footnotes or line breaks."""

    def said(part: Part) -> str:
        if not isinstance(part, Tag):
            return plain([part])
        return " " if part.name == "br" else "" if is_note(part) else on_one_line(part.children)

    return "".join(map(said, parts))


class Writer(ABC):
    _change_bar = ""  # the class of what differs from another version, where that shows

    def html(self, parts: Iterable[Part]) -> str:
        return "".join(map(self.part, parts))

    def part(self, part: Part, role: str = "") -> str:
        """`role` is one more class for a block."""
        match part:
            case Text():
                return str(escape(part.text))
            case Tag():
                return self._tag(part, role)
            case RuleLink():
                return self._link(part, str(escape(part.label.text)))
            case Heading():
                number = element("span", escape(part.number), classed("number")) + " " if part.number else ""
                return self._heading(part, number + self.html(part.children), role)
            case Figure():
                return self._figure(part, role)
            case PrintedTable():
                return self._table(part, role)

    def _tag(self, tag: Tag, role: str) -> str:
        name, attributes = self._named(tag)
        direction = {"dir": tag.role[-3:]} if tag.role.endswith(("-ltr", "-rtl")) else {}
        return element(
            name, self.html(tag.children), attributes, {"id": tag.anchor}, classed(tag.role, role), direction
        )

    def _figure(self, figure: Figure, role: str) -> str:
        size = self._size(figure) if figure.width or figure.share else {}
        if figure.is_inline and figure.image:
            kind = "sized" if size else "icon" if figure.is_icon else "inset"
            return self._picture(figure, figure.image, classed(kind), size)
        caption = self.html(figure.caption)
        if figure.image:
            shown = self._picture(figure, figure.image)
        else:
            shown = self._missing(figure, str(escape(figure.missing.text if figure.missing else "")), caption)
        if figure.is_inline:
            return shown
        placing = figure.image and _PLACINGS.get(figure.placing)
        classes = classed(figure.is_changed and self._change_bar, placing, size and "sized", role)
        return element("figure", shown + (caption and element("figcaption", caption)), classes, size)

    def _grid(self, table: PrintedTable, cell: "Cells") -> str:
        *upper, lower = model.header_rows(table) or [[]]
        header = "".join(element("tr", "".join(map(cell.above, row)), classed("across")) for row in upper)
        header += element("tr", "".join(map(cell.heading, lower))) if lower else ""
        blank = element("tr", "<td></td>" * len(table.columns), classed("blank")) * table.blank_lines
        tied = {at + step for at, line in enumerate(table.lines) for _, down in line.spans for step in range(down - 1)}
        rows = "".join(self._row(line, at, cell, is_tied=at in tied) for at, line in enumerate(table.lines))
        return (header and element("thead", header)) + element("tbody", rows + blank)

    def _row(self, line: Line, at: int, cell: "Cells", *, is_tied: bool) -> str:
        """A tied row shares a cell with the next."""
        if line.is_group:
            return element("tr", cell.group(line), classed("group", line.is_remark and "remark")) + "\n"
        classes = classed(line.is_changed and self._change_bar, is_tied and "tied")
        return element("tr", "".join(cell.line(line, at)), classes) + "\n"

    @abstractmethod
    def _named(self, tag: Tag) -> tuple[str, Attributes]: ...

    @abstractmethod
    def _link(self, link: RuleLink, label: str) -> str: ...

    @abstractmethod
    def _heading(self, heading: Heading, words: str, role: str) -> str: ...

    @abstractmethod
    def _size(self, figure: Figure) -> Attributes:
        """Sets the stylesheet's `--width`."""

    @abstractmethod
    def _picture(self, figure: Figure, image: Image, *attributes: Attributes) -> str: ...

    @abstractmethod
    def _missing(self, figure: Figure, words: str, caption: str) -> str:
        """With its caption only if it stands in a line."""

    @abstractmethod
    def _table(self, table: PrintedTable, role: str) -> str:
        """Its `_grid`, between its title and its notes."""


class Cells:
    """Of one table."""

    def __init__(self, writer: Writer, table: PrintedTable) -> None:
        self._writer, self._table = writer, table

    def above(self, box: TableCell) -> str:
        return self._cell("th", box)

    def heading(self, box: TableCell) -> str:
        return self._cell("th", box, classed(self._align(box)))

    def group(self, line: Line) -> str:
        return self.above(model.cells_of(line, self._table)[0])

    def line(self, line: Line, at: int) -> Iterator[str]:
        return (self._cell("td", box, classed(self._align(box))) for box in model.cells_of(line, self._table))

    def _align(self, box: TableCell) -> str:
        """What spans columns of numbers belongs to none of them."""
        align = self._table.columns[box.column].align
        return "center" if box.across > 1 and (box.column or align != "left") else align

    def _cell(self, name: str, box: TableCell, *attributes: Attributes) -> str:
        spans = {"colspan": box.across > 1 and box.across, "rowspan": box.down > 1 and box.down}
        return element(name, self._writer.html(box.parts), *attributes, spans)

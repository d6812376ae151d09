"""Parts as HTML. This is the one place where users' text meets tags, and it is always escaped."""

from collections.abc import Iterable, Iterator, Mapping
from html import escape

from playaid.content.model import Figure, Heading, Line, Part, PrintedTable, RuleLink, Tag, Text, plain
from playaid.rules.model import Image
from playaid.site.assets import PIXELS_PER_POINT, Assets
from playaid.site.links import Links
from playaid.site.tables import Fit, fit_of

_ICON_HEIGHT = 100  # points
_SIDES = {"old": "before", "new": "after"}
# A box is no landmark, and its title no banner.
_RENAMED = {"aside": ("div", "box"), "header": ("p", "box-title")}


class Writer:
    def __init__(self, assets: Assets, labels: Mapping[str, str], links: Links) -> None:
        self._assets, self._labels, self._links, self._base = assets, labels, links, links.base

    def html(self, parts: Iterable[Part]) -> str:
        return "".join(map(self._part, parts))

    def sections(self, parts: Iterable[Part]) -> str:
        """Each heading with what follows it, up to the next."""
        return "".join(f"<section>{self.html(section)}</section>\n" for section in sections_of(parts))

    def image(self, image: Image, alt: str = "", role: str = "") -> str:
        width, height = (max(1, round(side * PIXELS_PER_POINT)) for side in (image.width, image.height))
        source = escape(self._base + self._assets.picture(image))
        size = f'width="{width}" height="{height}"'
        return f'<img{_class(role)} src="{source}" {size} alt="{escape(alt)}" loading="lazy">'

    def _part(self, part: Part) -> str:
        match part:
            case Text():
                return escape(part.text, quote=False)
            case Tag():
                return self._tag(part)
            case RuleLink():
                label, address = escape(part.label.text), self._links.to_rule(part)
                return f'<a class="rule" href="{escape(address)}">{label}</a>' if address else label
            case Heading():
                return self._heading(part)
            case Figure():
                return self._figure(part)
            case PrintedTable():
                return self._table(part)

    def _tag(self, tag: Tag) -> str:
        if tag.name in ("br", "hr"):
            return f"<{tag.name}>"
        if tag.name == "a" and not tag.address:
            return self.html(tag.children)
        name, role = _RENAMED.get(tag.name, (tag.name, ""))
        attributes = _class(f"{role} {tag.role}".strip())
        if tag.address:
            attributes += f' href="{escape(self._links.anchored(tag.address))}"'
        if tag.role in _SIDES:  # for a phone, where they are not side by side under their headings
            attributes += f' data-label="{escape(self._labels[_SIDES[tag.role]])}"'
        if tag.start != 1:
            attributes += f' start="{tag.start}"'
        return f"<{name}{attributes}>{self.html(tag.children)}</{name}>"

    def _heading(self, heading: Heading) -> str:
        level, anchor = min(heading.depth + 1, 6), escape(heading.anchor)
        number = f'<span class="number">{escape(heading.number)}</span> ' if heading.number else ""
        label = escape(f"{self._labels['link']}{self._labels['colon']}{plain(heading.children)}")
        return (
            f'<div class="heading depth-{heading.depth}">'
            f'<h{level} id="{anchor}">{number}{self.html(heading.children)}</h{level}>'
            f'<a class="permalink" href="#{anchor}" aria-label="{label}"></a></div>'
        )

    def _figure(self, figure: Figure) -> str:
        caption, words = self.html(figure.caption), plain(figure.caption)
        if figure.image and figure.is_inline:
            return self.image(figure.image, words, "icon" if figure.image.height <= _ICON_HEIGHT else "inset")
        if figure.image:
            address, label = escape(self._base + self._assets.picture(figure.image)), self._labels["enlarge"]
            shown = f'<a href="{address}" title="{escape(label)}">{self.image(figure.image, words or label)}</a>'
        else:
            shown = f'<span class="missing">{escape(figure.missing.text if figure.missing else "")}</span>'
        if figure.is_inline:
            return f"{shown} {caption}".strip()
        return f"<figure>{shown}{f'<figcaption>{caption}</figcaption>' if caption else ''}</figure>"

    def _table(self, table: PrintedTable) -> str:
        fit = fit_of(table)
        title = f'<p class="caption">{self.html(table.title)}</p>' if table.title else ""
        blank = f'<tr class="blank">{"<td></td>" * len(table.columns)}</tr>' * table.blank_lines
        rows = "".join(self._row(table, line, fit) for line in table.lines)
        name = escape(plain(table.title) or self._labels["table"])
        return (
            f"<div{_class('table stacks' if fit.stacks else 'table')}>{title}"
            f'<div class="scroller" role="group" tabindex="0" aria-label="{name}">'
            f'<table aria-label="{name}">{self._header(table, fit)}<tbody>{rows}{blank}</tbody></table></div>'
            f"{self.html(table.notes)}</div>"
        )

    def _header(self, table: PrintedTable, fit: Fit) -> str:
        if not table.has_header:
            return ""
        across = ""
        if table.across:
            spanning = f'<th colspan="{len(table.columns) - 1}"><span>{self.html(table.across)}</span></th>'
            across = f'<tr class="across"><td></td>{spanning}</tr>'
        cells = (
            f'<th scope="col"{_class(role)}>{self.html(column.heading)}</th>' if column.heading else "<td></td>"
            for column, role in zip(table.columns, fit.roles, strict=True)
        )
        return f"<thead>{across}<tr>{''.join(cells)}</tr></thead>"

    def _row(self, table: PrintedTable, line: Line, fit: Fit) -> str:
        if line.is_group:
            heading = f'<th colspan="{len(table.columns)}"><span>{self.html(line.cells[0])}</span></th>'
            return f'<tr class="group">{heading}</tr>\n'
        cells = []
        for at, (cell, column, role) in enumerate(zip(line.cells, table.columns, fit.roles, strict=True)):
            name, scope = ("th", ' scope="row"') if at == 0 and cell and len(line.cells) > 1 else ("td", "")
            label = f' data-label="{escape(plain(column.heading))}"' if fit.stacks and column.heading else ""
            cells.append(f"<{name}{scope}{_class(role)}{label}>{self.html(cell)}</{name}>")
        return f"<tr>{''.join(cells)}</tr>\n"


def sections_of(parts: Iterable[Part]) -> Iterator[list[Part]]:
    section: list[Part] = []
    for part in parts:
        if isinstance(part, Heading) and section:
            yield section
            section = []
        section.append(part)
    yield from filter(None, [section])


def _class(role: str) -> str:
    return f' class="{escape(role)}"' if role else ""

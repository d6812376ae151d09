"""HTML as Markdown that playaid reads. Word files come through here, and so do the HTML parts of Markdown ones."""

import re
from typing import Any

from bs4 import BeautifulSoup, Tag
from markdownify import MarkdownConverter

from playaid.source.formats.grids import MAX_COLUMNS

_BLOCKS = ["p", "li", "h1", "h2", "h3", "h4", "h5", "h6"]


def markdown_from_html(html: str | BeautifulSoup, *, holds_markdown: bool = False) -> str:
    soup = BeautifulSoup(html, "html.parser") if isinstance(html, str) else html
    for table in [its for its in soup.find_all("table") if not its.find_parent("table")]:
        _square(table, soup)
    converter = _Converter(heading_style="atx", bullets="-", table_infer_header=True)
    converter.holds_markdown = holds_markdown
    return re.sub(r"\n{3,}", "\n\n", str(converter.convert_soup(soup))).strip()


class _Converter(MarkdownConverter):
    holds_markdown = False

    def escape(self, text: str, parent_tags: set[str]) -> str:
        """Only what would be misread, so that `+1` and `2 = 2` stay as easy to edit as they were."""
        if not self.holds_markdown:
            text = re.sub(r"[\\*_`\[~]|<(?=[\w/!?])|&(?=#?\w+;)|(?<=\{)\{|\{(?=[#.:])", r"\\\g<0>", text)
            text = re.sub(r"^(\s*)([-+](?=\s|-|$)|#{1,6}(?=\s)|>|=+\s*$|!!!)", r"\1\\\2", text)
            text = re.sub(r"^(\s*\d{1,9})([.)])(?=\s)", r"\1\\\2", text)
        return text.replace("|", "\\|") if parent_tags & {"td", "th"} else text

    def convert_br(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return " " if "_inline" in parent_tags and not parent_tags & {"td", "th"} else "<br>"

    def convert_img(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        caption = self.escape(" ".join(str(el.get("alt", "")).split()), parent_tags).replace("]", "\\]")
        address = re.sub(r"[\s()<>|]", lambda found: f"%{ord(found[0]):02X}", str(el.get("src", "")))
        return f"![{caption}]({address})" if address else caption

    def convert_footnote(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"[^{el['label']}]" + (f": {' '.join(text.split())}\n\n" if text else "")

    def _emphasis(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        """Stars count only beside letters, so `**Note:**text` would print them. Tags work anywhere."""
        core = text.strip()
        if not core or "_noformat" in parent_tags:
            return text
        stars = {"strong": "**", "b": "**", "em": "*", "i": "*"}.get(el.name)
        is_alone = all(its is None or isinstance(its, str) for its in (el.previous_sibling, el.next_sibling))
        before, after = str(el.previous_sibling or " ")[-1:], str(el.next_sibling or " ")[:1]
        opens, closes = core[0].isalnum() or before.isspace(), core[-1].isalnum() or after.isspace()
        is_plain = is_alone and opens and closes and not el.find(True)
        return text.replace(core, f"{stars}{core}{stars}" if stars and is_plain else f"<{el.name}>{core}</{el.name}>")

    convert_strong = convert_b = convert_em = convert_i = convert_sup = convert_sub = convert_u = _emphasis


def _square(table: Tag, soup: BeautifulSoup) -> None:
    """Markdown's tables have no merged cells, no tables inside them, and one line a row."""
    rows = [row for row in table.find_all("tr") if row.find_parent("table") is table]
    lines = [row.find_all(["td", "th"], recursive=False) for row in rows]
    if sum(map(len, lines)) <= 1 or table.find("table"):  # it only frames some text, or lays out the page
        for part in [*(cell for line in lines for cell in line), *rows, table]:
            part.name = "div"
        for inner in [its for its in table.find_all("table") if not its.find_parent("table")]:
            _square(inner, soup)
        return
    grid: list[dict[int, Tag | None]] = [{} for _ in lines]
    for down, line in enumerate(lines):
        at = 0
        for cell in line:
            while at in grid[down]:
                at += 1
            height, width = _span(cell.attrs.pop("rowspan", 1)), _span(cell.attrs.pop("colspan", 1))
            for covered in grid[down : down + height]:
                covered.update(dict.fromkeys(range(at, min(at + width, MAX_COLUMNS))))
            grid[down][at] = _on_one_line(cell.extract(), soup)
    width = max(max(line, default=0) for line in grid) + 1
    if caption := table.find("caption"):
        caption.name = "p"
        table.insert_before(caption)
    table.clear()
    for cells in grid:
        table.append(row := soup.new_tag("tr"))
        row.extend([cells.get(at) or soup.new_tag("td") for at in range(width)])


def _span(typed: Any) -> int:
    return max(1, min(int(typed), MAX_COLUMNS)) if re.fullmatch(r"[0-9]{1,4}", str(typed)) else 1


def _on_one_line(cell: Tag, soup: BeautifulSoup) -> Tag:
    blocks = [block for block in cell.find_all(_BLOCKS) if not block.find(_BLOCKS) and block.get_text().strip()]
    for block in blocks[1:]:
        block.insert(0, soup.new_tag("br"))
    for part in cell.find_all([*_BLOCKS, "ul", "ol"]):
        part.unwrap()
    cell.name = "td"
    return cell

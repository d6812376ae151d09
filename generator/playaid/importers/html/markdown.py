"""HTML as Markdown that playaid reads. Word files, web pages and the HTML parts of Markdown all come through here.

Readers may put three things of our own in a tree: `<note-mark label>`, `<note label>`, and an `<li>` that gives its
`data-level` and `data-label` instead of standing in a list.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from html import escape
from textwrap import dedent, indent
from urllib.parse import parse_qs, quote, unquote, urlsplit
from xml.etree.ElementTree import Element

from playaid.base.diagnostics import Findings, Place
from playaid.base.diagnostics.mistakes import located
from playaid.importers.html import tables
from playaid.importers.html.lines import (
    BREAK,
    Look,
    Run,
    as_paragraph,
    as_title,
    shared_marks,
    with_mark,
    without_marks,
    write_line,
)
from playaid.importers.html.lists import Block, Item, joined, numeral, with_lists
from playaid.importers.html.omissions import Lost, Omissions
from playaid.importers.html.pictures import is_only_a_name, placing_of, side_of, size_of
from playaid.importers.html.tree import (
    BLOCKS,
    HEADINGS,
    classes_of,
    moved,
    parse_html,
    style_of,
    whole_number,
    words_of,
)
from playaid.source.files import tidy

_BOX_CLASS = re.compile(r"admonition|callout|(?:markdown-)?alert|note|tip|warning|caution|example|exemple")
_BOX_KINDS = {"WARNING": r"warning|caution|danger|attention|important", "EXAMPLE": r"\bex[ae]mple"}
_ONLY_SIZED = re.compile(r"!\[\]\(\S*\)\{\S+\}")


def markdown_from_html(
    html: str, *, holds_markdown: bool = False, findings: Findings | None = None, place: Place | None = None
) -> str:
    """With `holds_markdown`, its text is Markdown already. `findings` is told, at `place`, what is left out."""
    place, omissions = place or Place("."), Omissions()
    if holds_markdown:
        html = re.sub(r"<(https?://[^\s<>]+)>", r"&lt;\1&gt;", html)
    if re.match(r"(?i)\s*<t(?:[dhr]|head|body|foot)\b", html):  # an empty line cuts a table in Markdown into blocks
        html = f"<table>{html}"
    with located(place):
        markdown = markdown_from_tree(parse_html(html), omissions, holds_markdown=holds_markdown)
    omissions.report(findings or Findings(), place)
    return markdown


def markdown_from_tree(root: Element, omissions: Omissions, *, holds_markdown: bool = False) -> str:
    return _Writer(root, omissions, holds_markdown).markdown()


def address_of(link: Element) -> str:
    """Google Docs sends each link through a page of its own."""
    address = re.sub(r"[\t\n]", "", link.get("href", "")).strip()
    if re.match(r"https?://(?:www\.)?google\.com/url\?", address):
        return parse_qs(urlsplit(address).query).get("q", [address])[0]
    return address


class _Writer:
    """Goes through the tree once. Runs gather until a block ends, and then become a line."""

    def __init__(self, root: Element, omissions: Omissions, holds_markdown: bool) -> None:
        self._root, self._omissions, self._holds_markdown = root, omissions, holds_markdown
        links = (its.get("href", "") for its in root.iter("a"))
        self._aimed_at = {spelling(its[1:]) for its in links if its.startswith("#") for spelling in (str, unquote)}
        self._blocks: list[Block | Item] = []
        self._runs: list[Run] = []
        self._beside: list[Run] = []  # pictures, which start the paragraph
        self._below: list[Block] = []  # and those that follow it
        self._anchors: list[str] = []  # that wait for a line
        self._anchors_met: set[str] = set()
        self._notes: list[Block] = []
        self._is_one_line = self._is_in_heading = False
        self._label = ""  # of an item, which its first words take
        self._room = tables.MAX_CELLS

    def markdown(self) -> str:
        blocks = with_lists(self._blocks_in(self._root, Look()))
        last = [Block(self._with_anchors(""))] if self._anchors else []
        return tidy(joined([*blocks, *last, *self._notes]))

    def _blocks_in(self, element: Element, look: Look) -> list[Block | Item]:
        self._end_block()
        outer, self._blocks = self._blocks, []
        self._inside(element, look)
        self._end_block()
        inner, self._blocks = self._blocks, outer
        return inner

    def _runs_in(self, element: Element, look: Look) -> list[Run]:
        """For a cell, a heading or a note, where each block is only a line."""
        outer, self._runs, self._is_one_line = (self._runs, self._is_one_line), [], True
        self._inside(element, look)
        inner, (self._runs, self._is_one_line) = self._runs, outer
        return inner

    def _inside(self, element: Element, look: Look) -> None:
        self._words(element.text, look)
        for child in element:
            self._element(child, look)
            self._words(child.tail, look)

    def _words(self, text: str | None, look: Look) -> None:
        if not text:
            return
        if self._label and text.strip():
            self._runs.append(Run("words", f"{self._label} "))
            self._label = ""
        if self._holds_markdown and not self._is_one_line and not look.marks and re.search(r"\n[ \t]*\n", text):
            first, _, rest = text.partition("\n")
            self._runs.append(Run("words", f"{first}\n{dedent(rest)}", look))
            return
        if self._holds_markdown and not look.keeps_lines:
            text = re.sub(r"\s+", lambda found: self._space(found[0]), text)
        for at, line in enumerate(text.split("\n") if look.keeps_lines else [text]):
            self._runs += [*[BREAK] * bool(at), Run("words", line, look)]

    def _space(self, typed: str) -> str:
        return "\n" if "\n" in typed and not self._is_one_line else typed if typed == "\xa0" else " "

    def _element(self, element: Element, look: Look) -> None:
        if element.tag == "input" and element.get("type", "").lower() == "checkbox":
            self._words("☑ " if "checked" in element.attrib else "☐ ", look)
        elif not self._omissions.takes(element):
            if element.tag in BLOCKS:
                self._end_block()
            self._take_tip_and_anchors(element)
            self._writer_of(element)(element, look.inside(element))
            if element.tag in BLOCKS:
                self._end_block()

    def _writer_of(self, element: Element) -> Callable[[Element, Look], None]:
        match element.tag:
            case "a" | "br" | "img" | "q" | "ul" | "ol" | "li" | "note" | "note-mark" as tag:
                writers = {"a": self._link, "br": self._break, "img": self._picture, "q": self._quotation}
                return {**writers, "li": self._item, "note": self._note, "note-mark": self._mark}.get(tag, self._list)
            case "tr" if self._is_one_line:
                return self._row_as_line
            case _ if self._is_one_line:
                return self._inside
            case tag if tag in HEADINGS:
                return self._heading
            case "aside" | "details":
                return self._box
            case "div" | "figure" | "blockquote" | "section" if any(map(_BOX_CLASS.fullmatch, classes_of(element))):
                return self._box
        blocks = {"blockquote": self._quote, "figure": self._figure, "hr": self._rule, "pre": self._code}
        return {**blocks, "table": self._table}.get(element.tag, self._inside)

    def _take_tip_and_anchors(self, element: Element) -> None:
        if (tip := element.get("title")) and tip not in (words_of(element), element.get("alt")):
            self._omissions.add(Lost.TIPS, tip)
        is_kept = self._holds_markdown or self._is_in_heading or element.tag in HEADINGS
        for name in (element.get("id"), element.get("name") if element.tag == "a" else None):
            if name and (is_kept or name in self._aimed_at) and name not in self._anchors_met:
                self._anchors_met.add(name)
                self._anchors.append(name)

    def _with_anchors(self, line: str) -> str:
        anchors, self._anchors = self._anchors, []
        tags = "".join(f'<a id="{re.sub(r"[^-.:=% A-Za-z0-9_]", _as_entity, name)}"></a>' for name in anchors)
        return f"{line} {tags}".strip() if tags else line

    def _line(self, runs: Sequence[Run], *, is_caption: bool = False) -> str:
        return write_line(runs, holds_markdown=self._holds_markdown, is_caption=is_caption)

    def _end_block(self) -> None:
        if self._is_one_line:
            while self._runs and self._runs[-1].is_blank:
                self._runs.pop()
            self._runs += [BREAK] * bool(self._runs)
            return
        runs, self._runs, self._beside = [*self._beside, *self._runs], [], []
        filled = [run for run in runs if not run.is_blank or run is BREAK]
        if len(filled) > 1 and all(run.kind == "picture" and _ONLY_SIZED.fullmatch(run.text) for run in filled):
            # With nothing else on their line, playaid would set them one above another.
            runs = [with_mark(run, "small") for run in runs]
        if runs and (line := self._line(runs)):
            line = line if self._holds_markdown else as_paragraph(line)
            self._blocks.append(Block(self._with_anchors(line), "paragraph"))
        self._blocks += self._below
        self._below = []

    def _break(self, element: Element, look: Look) -> None:
        self._runs.append(BREAK)

    def _quotation(self, element: Element, look: Look) -> None:
        self._words('"', look)
        self._inside(element, look)
        self._words('"', look)

    def _link(self, element: Element, look: Look) -> None:
        address, pictures = address_of(element), [its.get("src") for its in element.iter("img")]
        if address in ("", "#", *pictures):
            pass
        elif re.match(r"(?i)(?:javascript|vbscript|data|file):", address):
            self._omissions.add(Lost.LOCAL_LINKS, address)
        elif words_of(element) or pictures:
            look = replace(look, link=_in_brackets(address))
        elif not address.startswith("#"):
            self._omissions.add(Lost.WORDLESS_LINKS, address)
        self._inside(element, look)

    def _picture(self, element: Element, look: Look, caption: str = "", side: str = "") -> None:
        address = (element.get("src") or element.get("data-src") or element.get("srcset", "").split(" ")[0]).strip()
        described = " ".join(element.get("alt", "").split())
        if not address:
            self._words(described, look)
            return
        if described and (caption or is_only_a_name(described)):
            self._omissions.add(Lost.DESCRIPTIONS, described)
        else:
            caption = caption or self._line([Run("words", described)], is_caption=True)
        size, side = size_of(element), side or side_of(element)
        placing = "in line" if self._is_one_line else placing_of(element, size, side)
        if look.link and placing == "beside":
            self._omissions.add(Lost.WORDLESS_LINKS, look.link)
            look = Look()
        settings = f"{size.typed} {f'.{side}' * (placing == 'beside')}".strip()
        address = re.sub(r"\s", "", address) if re.match(r"data:[^,]*;base64,", address) else address
        markdown = f"![{caption}]({_in_brackets(address)})" + f"{{{settings}}}" * bool(settings)
        run = Run("picture", markdown, Look(link=look.link))
        if placing == "beside" and not self._holds_markdown:  # it may be anchored in the middle of a word
            self._beside += [run, Run("words", " ")]
        elif placing == "below":
            self._below.append(Block(self._line([run])))
        elif placing == "alone":
            self._end_block()
            self._runs.append(run)
            self._end_block()
        else:
            self._runs.append(run)

    def _figure(self, element: Element, look: Look) -> None:
        pictures, captions = list(element.iter("img")), list(element.iter("figcaption"))
        if len(pictures) != 1 or len(captions) > 1 or pictures[0].get("src") is None:
            self._inside(element, look)
            return
        links = [its for its in element.iter("a") if pictures[0] in its.iter() and not words_of(its)]
        link = next((address_of(its) for its in links if address_of(its) != pictures[0].get("src")), "")
        if link:
            self._omissions.add(Lost.WORDLESS_LINKS, link)
        for its in links:
            its.attrib.pop("href", None)
        picture, runs = moved(pictures[0]), [run for its in captions for run in self._runs_in(moved(its), Look())]
        self._take_tip_and_anchors(picture)
        caption = self._line(without_marks(runs, *shared_marks(runs)), is_caption=True)
        self._picture(picture, Look(), caption, side_of(element))
        self._end_block()
        self._inside(element, look)

    def _heading(self, element: Element, look: Look) -> None:
        is_wordless = not words_of(element)
        below = Element("p")
        below.extend(
            [moved(its) for its in element.iter("img") if is_wordless or side_of(its) or size_of(its).is_large]
        )
        self._label, self._is_in_heading = f"{self._label}\t" if self._label else "", True
        runs = as_title(self._runs_in(element, look))
        self._is_in_heading = False
        if line := re.sub(r"\}$", "&#125;", re.sub(r"(?<=\s)#+$", r"\\\g<0>", self._line(runs))):
            self._blocks.append(Block(self._with_anchors(f"{'#' * int(element.tag[1])} {line}"), "heading"))
        self._inside(below, Look())

    def _rule(self, element: Element, look: Look) -> None:
        if "page-break" not in element.get("style", ""):
            self._blocks.append(Block("***" if self._label else "---"))

    def _code(self, element: Element, look: Look) -> None:
        runs = self._runs_in(element, look)
        if any(run.kind in ("picture", "note") or run.look.link for run in runs):
            self._runs += runs
        elif text := "".join("\n" if run is BREAK else run.text for run in runs).rstrip().lstrip("\n"):
            longest = max(map(len, re.findall("`{3,}", text)), default=0)
            fence = "```" if not longest else "~~~" if "~~~" not in text else "`" * (longest + 1)
            self._blocks.append(Block(f"{fence}\n{text}\n{fence}"))

    def _quote(self, element: Element, look: Look) -> None:
        blocks = with_lists(self._blocks_in(element, look))
        is_only_indented = any(block.kind == "heading" for block in blocks)
        self._blocks += blocks if is_only_indented or not blocks else [Block(_quoted(joined(blocks)))]

    def _box(self, element: Element, look: Look) -> None:
        first = element[0] if len(element) and not (element.text or "").strip() else Element("")
        is_titled = first.tag in ("summary", *HEADINGS) or any(its.endswith("title") for its in classes_of(first))
        if any(its.tag in HEADINGS and its is not first for its in element.iter()):  # rules cannot stand in a box
            self._inside(element, look)
            return
        if is_titled:
            self._take_tip_and_anchors(first)
        runs = as_title(self._runs_in(moved(first), look)) if is_titled else []
        title = self._with_anchors(line) if (line := self._line(runs)) else ""
        blocks = with_lists(self._blocks_in(element, look))
        kind = next((its for its, words in _BOX_KINDS.items() if re.search(words, element.get("class", ""))), "NOTE")
        if blocks:
            gap = "\n" if blocks[0].kind == "paragraph" else "\n\n"
            self._blocks.append(Block(_quoted(f"[!{kind}] {title}".rstrip() + gap + joined(blocks))))
        elif title:
            self._blocks.append(Block(f"<strong>{title}</strong>"))

    def _list(self, element: Element, look: Look) -> None:
        items, step = element.findall("li"), -1 if "reversed" in element.attrib else 1
        number = whole_number(element.get("start"), 1 if step > 0 else len(items))
        style = style_of(element).get("list-style-type") or element.get("type", "")
        for item in items if element.tag == "ol" else ():
            number = whole_number(item.get("value"), number)
            item.attrib.setdefault("data-label", f"{numeral(number, style)}.")
            number += step
        for inner in (its for its in element if its.tag in ("ul", "ol")):  # meant to be inside the item before it
            level = str(whole_number(element.get("data-level"), 0) + 1)
            for its in (inner, *inner.iterfind("li")):
                its.attrib.setdefault("data-level", level)
        self._inside(element, look)

    def _item(self, element: Element, look: Look) -> None:
        label, level = element.get("data-label", ""), whole_number(element.get("data-level"), 0)
        counted = re.fullmatch(r"(0|[1-9][0-9]{0,7})[.)]?", label)
        if self._is_one_line:
            self._label = label or "•"
            self._inside(element, look)
        elif any(its.tag in HEADINGS for its in element):  # that is how a page numbers its headings
            self._label = label
            self._inside(element, look)
        else:
            self._label = "" if counted else label or self._label
            blocks = self._blocks_in(element, look)
            self._blocks.append(Item(level, int(counted[1]) if counted else None, blocks, bool(label and not counted)))
        self._label = ""

    def _mark(self, element: Element, look: Look) -> None:
        self._runs.append(Run("note", f"[^{element.get('label')}]"))

    def _note(self, element: Element, look: Look) -> None:
        line = self._line(self._runs_in(element, Look()))
        self._notes.append(Block(f"[^{element.get('label')}]: {as_paragraph(line)}"))

    def _table(self, element: Element, look: Look) -> None:
        rows = tables.rows_of(element)
        if tables.is_layout(rows):
            if sum(len(row.cells) for row in rows) > 1:
                self._omissions.add(Lost.LAYOUT, words_of(element))
            self._inside(element, look)
            return
        for other in (its for its in element if its.tag not in ("thead", "tbody", "tfoot")):  # such as its caption
            self._element(other, look)
        grid = tables.grid_of(rows, [list(self._cells(row, look)) for row in rows], self._room)
        self._room -= len(grid) * len(grid[0])
        if any(cell.text for row in grid for cell in row):
            self._blocks.append(Block(tables.write_table(grid)))

    def _cells(self, row: tables.Row, look: Look) -> Iterator[tables.Cell]:
        self._take_tip_and_anchors(row.element)
        for cell in row.cells:
            holder = Element("span")
            holder.append(cell)
            runs = self._runs_in(holder, look.inside(row.element))
            is_bold, is_marked = "strong" in shared_marks(runs), cell.tag == "th" or row.group.tag == "thead"
            line = self._line(runs)
            unbold = self._line(without_marks(runs, "strong")) if is_bold else line
            if is_marked and not is_bold and not self._holds_markdown:
                line = self._line([with_mark(run, "strong") if run.kind == "words" else run for run in runs])
            anchors = self._with_anchors("") if line else ""
            texts = f"{line} {anchors}".strip(), f"{unbold} {anchors}".strip()
            yield tables.Cell(*texts, words_of(cell), is_marked, is_bold)

    def _row_as_line(self, element: Element, look: Look) -> None:
        for at, cell in enumerate(element):
            self._words(" · " * bool(at), look)
            cell.tag = "span" if cell.tag in ("td", "th") else cell.tag
            self._element(cell, look)


def _in_brackets(address: str) -> str:
    address = f"https:{address}" if address.startswith("//") else address
    encoded = re.sub(r'[\s()<>|\[\]{}\\`"*]|%(?=%)', lambda found: quote(found[0], safe=""), address)
    return re.sub(r"&(?=#?\w+;)", "&amp;", encoded)


def _as_entity(found: re.Match[str]) -> str:
    return found[0] if found[0].isalnum() else escape(found[0]) if found[0] in '&<>"' else f"&#{ord(found[0])};"


def _quoted(text: str) -> str:
    return indent(indent(text, " "), ">", lambda _: True)

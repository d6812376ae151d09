"""A Word file's text, rewritten so that mammoth loses nothing of it.

mammoth reads paragraphs, type, tables and notes. It knows no sizes, list numbers, cross-references or equations, so
each of those is made HTML here, and goes through it as a placeholder.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from html import escape
from xml.etree.ElementTree import Element, SubElement, tostring

from playaid.importers.html.omissions import Lost, Omissions
from playaid.importers.html.tree import HEADINGS, whole_number
from playaid.importers.word.drawings import Pictures, Target, equation_in_line, outside_text_boxes
from playaid.importers.word.styles import Numbering, Styles, is_on, value_of

STYLE_MAP = "\n".join(
    [
        *(f"p.{its} => {its}:fresh" for its in HEADINGS),
        *(f"p.{its} => p.{its}:fresh" for its in ("title", "contents")),
        *("p.caption => figcaption:fresh", "p.quote => blockquote > p:fresh", "table.box => table.box:fresh"),
        *("u => u", "small-caps => sc", "highlight[color='white'] =>", "highlight => mark"),
        *("br[type='page'] => br", "br[type='column'] => br"),
    ]
)

_NAMESPACE = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
_OPEN, _CLOSE = "\ufdd0", "\ufdd1"  # Unicode sets these aside for a program's own use
_CONTAINERS = ("document", "body", "footnotes", "footnote", "endnotes", "endnote", "tbl", "tc")
_AS_THEY_ARE = ("rPr", "trPr", "tcPr", "br", "tab", "noBreakHyphen", "sym", "footnoteReference", "endnoteReference")
_SHORTEST_BOX = 40  # letters: a shorter text box is a label
_FIELD_WORD = re.compile(r'"([^"]*)"|(\S+)')


@dataclass
class _Field:
    instruction: str = ""
    link: str = ""
    is_contents: bool = False


def typed_in(element: Element) -> str:
    texts = (
        (its.text or "") if its.tag in ("t", "delText") else " " * (its.tag in ("p", "tab", "br"))
        for its in element.iter()
    )
    return "".join(texts).strip()


class Rewriter:
    def __init__(self, styles: Styles, numbering: Numbering, pictures: Pictures, omissions: Omissions) -> None:
        self._styles, self._numbering, self._pictures, self._omissions = styles, numbering, pictures, omissions
        self._held: list[str] = []  # the HTML of each placeholder
        self._targets: Mapping[str, Target] = {}
        self._fields: list[_Field] = []  # those that are open
        self._are_fields_closed = True
        self._style = self._role = ""  # of the paragraph
        self._bookmarks: list[Element] = []  # met between paragraphs
        self._after: list[Element] = []  # what the paragraph's text boxes hold
        self.cites_pages = False

    def rewritten(self, root: Element, targets: Mapping[str, Target]) -> bytes:
        signs = [its.get("fldCharType") for its in root.iter("fldChar")]
        self._targets, self._fields, self._are_fields_closed = targets, [], signs.count("begin") == signs.count("end")
        root[:] = self._inside(root)
        for element in set(root.iter()):  # the parts of a run share its settings
            element.tag = f"w:{element.tag}"
            element.attrib = {f"w:{name}": value for name, value in element.attrib.items()}
        root.set("xmlns:w", _NAMESPACE)
        return tostring(root, encoding="unicode").encode()

    def restored(self, html: str) -> str:
        return re.sub(f'(?:(?<=href=")#)?{_OPEN}([0-9]+){_CLOSE}', lambda found: self._held[int(found[1])], html)

    def _placeholder(self, html: str) -> str:
        self._held.append(html)
        return f"{_OPEN}{len(self._held) - 1}{_CLOSE}"

    def _text(self, html: str) -> Element:
        text = Element("t")
        text.text = self._placeholder(html)
        return text

    def _inside(self, element: Element) -> list[Element]:
        return [new for child in element for new in self._each(child)]

    def _each(self, element: Element) -> Iterator[Element]:
        match element.tag:
            case "p":
                yield from self._paragraph(element)
            case "r":
                yield from self._run(element)
            case "t":
                yield from _with_symbols(element, "")
            case "tr":
                yield from self._row(element)
            case "hyperlink" | "fldSimple":
                yield from self._linked(element)
            case "bookmarkStart":
                self._bookmarks.append(Element(element.tag, name=_plain(element.get("name", ""))))
            case "del" | "moveFrom":
                self._omissions.add(Lost.DELETIONS, typed_in(element) if element.tag == "del" else "")
            case "AlternateContent":
                filled = (its for its in element if any(part.tag in ("t", "blip", "imagedata") for part in its.iter()))
                yield from self._inside(next(filled, element[0] if len(element) else element))
            case "drawing" | "pict" | "object":
                yield self._drawing(element)
            case "oMath":
                yield self._equation(element)
            case "altChunk" | "subDoc":
                self._omissions.add(Lost.EMBEDDED)
            case "cr" | "ptab":
                yield Element("br" if element.tag == "cr" else "tab")
            case tag if tag in _AS_THEY_ARE:
                yield element
            case tag if tag in _CONTAINERS:
                element[:] = self._inside(element)
                yield element
            case tag if not tag.endswith("Pr"):  # it only wraps its text, as a content control or an insertion does
                yield from self._inside(element)

    def _paragraph(self, paragraph: Element) -> Iterator[Element]:
        outer = self._style, self._role, self._after
        role, settings = self._styles.role(paragraph), Element("pPr")
        self._style, self._role, self._after = value_of(paragraph, "pPr/pStyle"), role, []
        SubElement(settings, "pStyle", val=role or "plain")
        is_unended = any(paragraph.find(f"pPr/{its}") is not None for its in ("rPr/del", "framePr[@dropCap='drop']"))
        if is_unended:  # mammoth joins it to the next
            SubElement(SubElement(settings, "rPr"), "del")
        listed = None if is_unended else self._numbering.next_label(paragraph)
        content = self._inside(paragraph)
        if listed and content and role != "contents":
            level, label = listed
            html = f"{escape(label)}\t" if role else f'<data data-level="{level}" data-label="{escape(label)}"></data>'
            content.insert(0, self._text(html))
        paragraph[:], self._bookmarks = [settings, *self._bookmarks, *content], []
        after, (self._style, self._role, self._after) = self._after, outer
        yield from (paragraph, *after)

    def _run(self, run: Element) -> Iterator[Element]:
        settings = Element("rPr") if (own := run.find("rPr")) is None else own
        for name in ("b", "i", "smallCaps", "vanish"):
            inherited = (self._styles.setting(its, f"rPr/{name}") for its in (value_of(own, "rStyle"), self._style))
            if settings.find(name) is None and is_on(next((its for its in inherited if its is not None), None)):
                SubElement(settings, name)
        font = settings.find("rFonts")
        is_designed = self._role or any(field.link or field.is_contents for field in self._fields)
        if not is_designed and (words := typed_in(run)):
            self._note_colour(value_of(own, "color"), words)
        for part in run:
            if part.tag in ("fldChar", "instrText"):
                content = self._follow_field(part)
            elif part is own or any(field.is_contents for field in self._fields):
                continue
            elif is_on(settings.find("vanish")):
                self._omissions.add(Lost.HIDDEN, typed_in(part))
                continue
            elif part.tag == "t":
                content = list(_with_symbols(part, "" if font is None else font.get("ascii", "")))
            else:
                content = list(self._each(part))
            if content:
                yield self._in_link(_holding("r", settings, *content))

    def _note_colour(self, colour: str, words: str) -> None:
        """Greys are only design, but red may mark a new rule."""
        if re.fullmatch(r"(?i)[0-9a-f]{6}", colour) and colour.lower() != colour[:2].lower() * 3:
            self._omissions.add(Lost.COLOURS, words)

    def _in_link(self, run: Element) -> Element:
        if not (link := next((field.link for field in reversed(self._fields) if field.link), "")):
            return run
        return _holding("hyperlink", run, anchor=link)

    def _follow_field(self, part: Element) -> list[Element]:
        """A field is a start, an instruction, a separator, the text that shows, and an end."""
        match part.get("fldCharType", part.tag):
            case "begin":
                self._fields.append(_Field())
                if (box := part.find("ffData/checkBox")) is not None:
                    is_ticked = is_on(box.find("checked" if box.find("checked") is not None else "default"))
                    return [self._text("☑" if is_ticked else "☐")]
                if choices := [its.get("val", "") for its in part.iterfind("ffData/ddList/listEntry")]:
                    chosen = min(whole_number(value_of(part, "ffData/ddList/result"), 0), len(choices) - 1)
                    return [self._text(escape(choices[chosen]))]
            case "instrText" if self._fields:
                self._fields[-1].instruction += part.text or ""
            case "separate" if self._fields and self._are_fields_closed:
                self._fields[-1] = self._field(self._fields[-1].instruction)
            case "end" if self._fields:
                self._fields.pop()
        return []

    def _field(self, instruction: str) -> _Field:
        kind, *words = [found[1] or found[2] or "" for found in _FIELD_WORD.finditer(instruction)] or [""]
        after = dict(zip(["", *words], words, strict=False))  # what follows each switch
        first = "" if after.get("", "").startswith("\\") else after.get("", "")
        match kind.upper():
            case "HYPERLINK":
                return self._link(first, after.get("\\l", ""), after.get("\\o", ""))
            case "REF" | "PAGEREF" if not any(field.is_contents for field in self._fields):
                self.cites_pages |= kind.upper() == "PAGEREF"
                return self._link("", first, "")
            case "TOC":
                self._omissions.add(Lost.CONTENTS)
                return _Field(is_contents=True)
            case "INDEX":
                self._omissions.add(Lost.INDEX)
                return _Field(is_contents=True)
        return _Field()

    def _link(self, address: str, bookmark: str, tip: str) -> _Field:
        if tip:
            self._omissions.add(Lost.TIPS, tip)
        address = f"{address.partition('#')[0]}#{bookmark}" if bookmark else address
        return _Field(link=self._placeholder(escape(address)) if address else "")

    def _linked(self, element: Element) -> list[Element]:
        target = self._targets.get(element.get("id", ""), Target("", True))
        link = self._link(target.address, element.get("anchor", ""), element.get("tooltip", ""))
        self._fields.append(field := self._field(element.get("instr", "")) if element.tag == "fldSimple" else link)
        content = self._inside(element)
        self._fields = [its for its in self._fields if its is not field]
        return content

    def _drawing(self, drawing: Element) -> Element:
        for box in [its for its in outside_text_boxes(drawing) if its.tag == "txbxContent"]:
            roles = {self._styles.role(its) for its in box.iter("p")}
            is_a_box = len(typed_in(box)) >= _SHORTEST_BOX and roles.isdisjoint(["title", "caption", "contents"])
            bookmarks, self._bookmarks = self._bookmarks, []
            blocks, self._bookmarks = self._inside(box), bookmarks
            style = _holding("tblPr", Element("tblStyle", val="box"))
            self._after += [_holding("tbl", style, _holding("tr", _holding("tc", *blocks)))] if is_a_box else blocks
        html, click = self._pictures.in_drawing(drawing, self._targets), drawing.find("*/docPr/hlinkClick")
        if click is not None and (target := self._targets.get(click.get("id", ""))):
            html = f'<a href="{escape(target.address)}">{html}</a>'
        return self._text(html)

    def _equation(self, equation: Element) -> Element:
        if (html := equation_in_line(equation)) is None:
            self._omissions.add(Lost.EQUATIONS, typed_in(equation))
        return self._text(html or "")

    def _row(self, row: Element) -> Iterator[Element]:
        if row.find("trPr/del") is not None:
            self._omissions.add(Lost.DELETIONS, typed_in(row))
            return
        cells: list[Element] = []
        if skipped := whole_number(value_of(row, "trPr/gridBefore"), 0):
            cells.append(_holding("tc", _holding("tcPr", Element("gridSpan", val=str(skipped)))))
        for cell in [its for its in self._inside(row) if its.tag == "tc"]:
            is_under, is_beside = (value_of(cell, f"tcPr/{its}Merge", "restart") != "restart" for its in "vh")
            if (is_under or is_beside) and (covered := _plain(self.restored(typed_in(cell)))):
                self._omissions.add(Lost.COVERED_TEXT, covered)
            for shading in cell.iterfind("tcPr/shd"):
                self._note_colour(shading.get("fill", ""), "")
            if is_beside and cells:
                _widen(cells[-1], _width(cell))
            else:
                cells.append(cell)
        is_header = is_on(row.find("trPr/tblHeader"))
        yield _holding("tr", _holding("trPr", *[Element("tblHeader")] * is_header), *cells)


def _holding(tag: str, *children: Element, **attributes: str) -> Element:
    element = Element(tag, attributes)
    element.extend(children)
    return element


def _plain(text: str) -> str:
    return text.replace(_OPEN, "").replace(_CLOSE, "")


def _with_symbols(text: Element, font: str) -> Iterator[Element]:
    """Wingdings and its like put their signs at codes that mean nothing in other fonts. mammoth knows them."""
    is_pictorial = re.match(r"W(?:ing|eb)dings|Symbol$", font)
    for at, part in enumerate(
        re.split(r"([!-\xff\uf021-\uf0ff])" if is_pictorial else "(?!)", _plain(text.text or ""))
    ):
        if at % 2:
            yield Element("sym", font=font, char=f"F0{ord(part) % 256:02X}")
        elif part:
            words = Element("t")
            words.text = part
            yield words


def _width(cell: Element) -> int:
    return whole_number(value_of(cell, "tcPr/gridSpan"), 1)


def _widen(cell: Element, more: int) -> None:
    kept = cell.findall("tcPr/vMerge")
    settings = _holding("tcPr", Element("gridSpan", val=str(_width(cell) + more)), *kept)
    cell[:] = [settings, *(its for its in cell if its.tag != "tcPr")]

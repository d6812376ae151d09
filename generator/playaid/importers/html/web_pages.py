"""A whole web page as Markdown: above all those that Google Docs, Notion, Word and LibreOffice save."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from itertools import islice
from xml.etree.ElementTree import Element

import cssselect2
import tinycss2

from playaid.base.diagnostics import Findings
from playaid.base.diagnostics.mistakes import located
from playaid.importers.html.documents import manuscript_of
from playaid.importers.html.lines import LOOK_PROPERTIES
from playaid.importers.html.lists import numeral
from playaid.importers.html.omissions import Lost, Omissions
from playaid.importers.html.pictures import size_of
from playaid.importers.html.tree import (
    COMMENT,
    HEADINGS,
    classes_of,
    declarations,
    empty,
    parse_html,
    style_of,
    whole_number,
    words_of,
)
from playaid.importers.model import Manuscript
from playaid.importers.spelling import printable
from playaid.source.files import Folder

_PROPERTIES = LOOK_PROPERTIES | {"float", "list-style-type"}
# A tag and classes are all that these programs select by, and matching those never searches the page.
_PLAIN_SELECTOR = re.compile(r"(?:[a-zA-Z]\w*)?(?:\.[\w-]+)*")
_GOOGLE_LIST = re.compile(r"lst-(?P<list>kix_\w+)-(?P<level>\d)")
_COUNTER = re.compile(r'"(?P<words>[^"]*)"|counter\(lst-ctn-kix_\w+-(?P<level>\d),\s*(?P<style>[\w-]+)\)')
_WORD_INDENT = 12.5  # millimetres, for each level of a list
_WINGDINGS = dict(zip("àßèçóJLl§üû", "→←→←↔☺☹●▪✓✗", strict=True))
_NOTION_HEADINGS = {"1.875em": "h1", "1.5em": "h2", "1.25em": "h3"}
_NOTION_WARNING = re.compile("^[⚠❗‼⛔🚨🚫]")

_Rules = Mapping[str, Mapping[str, str]]  # the declarations for each selector


def read_web_page(folder: Folder, name: str, findings: Findings) -> Manuscript:
    """Its pictures and links keep the addresses that the page gave them."""
    place, omissions = folder.place(name), Omissions()
    with located(place):
        root = parse_html(folder.read_text(name))
        rules, title = _rules_of(root), _take_window_title(root)
        if any("page-body" in classes_of(its) for its in root.iterfind(".//article/div")):
            _mend_notion(root, omissions)
        else:
            _apply(rules, root)
            _mend_google_docs(root, rules, omissions)
            _mend_office(root, omissions)
            _keep_main_part(root, omissions)
        for linked in root.iterfind(".//link[@rel='stylesheet']"):  # it is never read, and is told of with the others
            linked.tag = "style"
        stem = printable(posixpath.splitext(posixpath.basename(name))[0])
        return manuscript_of(root, stem, place, omissions, findings, title)


def _take_window_title(root: Element) -> str:
    if (title := root.find("head/title")) is None:
        return ""
    words = words_of(title)
    empty(title)
    return words


def _rules_of(root: Element) -> _Rules:
    rules: dict[str, dict[str, str]] = {}
    for sheet in root.iter("style"):
        for rule in tinycss2.parse_stylesheet(sheet.text or "", skip_comments=True, skip_whitespace=True):
            if rule.type == "qualified-rule":
                for selector in tinycss2.serialize(rule.prelude).split(","):
                    selector = re.sub(r"\s*>\s*", ">", selector.strip())
                    rules[selector] = {**rules.pop(selector, {}), **declarations(tinycss2.serialize(rule.content))}
    return rules


def _apply(rules: _Rules, root: Element) -> None:
    """Writes into each element's own style what the style sheet says of its type."""
    matcher = cssselect2.Matcher()
    for selector, declared in rules.items():
        css = "".join(f"{name}:{value};" for name, value in declared.items() if name in _PROPERTIES)
        if css and _PLAIN_SELECTOR.fullmatch(selector):
            try:
                matcher.add_selector(cssselect2.compile_selector_list(selector)[0], css)
            except cssselect2.SelectorError:
                continue  # as a browser does
    known: dict[tuple[str, str], str] = {}
    for element in root.iter():
        if (key := (element.tag, element.get("class", ""))) not in known:
            alike = cssselect2.ElementWrapper.from_html_root(Element(element.tag, {"class": key[1]}))
            known[key] = "".join(match[-1] for match in matcher.match(alike))
        if known[key]:
            element.set("style", known[key] + element.get("style", ""))


def _mend_google_docs(root: Element, rules: _Rules, omissions: Omissions) -> None:
    counts: dict[str, dict[int, int]] = {}  # the latest number at each level of each list
    for element in root.iter():
        if element.tag in ("ul", "ol") and (found := _GOOGLE_LIST.search(element.get("class", ""))):
            level, numbers = int(found["level"]), counts.setdefault(found["list"], {})
            pattern = rules.get(f".{found[0]}>li:before", {}).get("content", "")
            for numbers[level], item in enumerate(element.iterfind("li"), whole_number(element.get("start"), 1)):
                item.set("data-level", str(level))
                if "counter(" in pattern:
                    item.set("data-label", "".join(_label(pattern, numbers)).strip())
        elif element.tag == "span" and style_of(element).get("overflow") == "hidden":
            _size_as_framed(element, omissions)
        elif element.tag == "span" and element.text:
            # It writes a span's first space as one that does not break, and puts two signs of its own around code.
            element.text = re.sub("[\uec02\uec03]", "", re.sub(r"^\xa0(?![\s:;!?»%])", " ", element.text))


def _label(pattern: str, numbers: Mapping[int, int]) -> Iterator[str]:
    for part in _COUNTER.finditer(pattern):
        yield numeral(numbers.get(int(part["level"]), 1), part["style"]) if part["level"] else part["words"]


def _size_as_framed(frame: Element, omissions: Omissions) -> None:
    """Google Docs crops a picture by showing it through a smaller frame."""
    for picture in frame.iterfind("img"):
        if 0 < size_of(frame).millimetres < size_of(picture).millimetres * 0.95:
            omissions.add(Lost.CROPS, picture.get("src", ""))
        if source := re.match(r"https://www\.google\.com/chart\?cht=tx.*&chl=(.*)", picture.get("src", "")):
            picture.tag, picture.attrib = "math", {"alttext": source[1]}


def _mend_office(root: Element, omissions: Omissions) -> None:
    """Word names its styles in classes. LibreOffice names the parts of a page in titles and ids."""
    for element in list(root.iter()):
        classes = " ".join(classes_of(element))
        if element.get("title", element.get("type")) in ("header", "footer") and element.tag == "div":
            omissions.add(Lost.PAGE_HEADERS, words_of(element))
            empty(element)
        elif element.tag == "div" and re.match(r"Table of Contents|Table des mati", element.get("id", "")):
            element.tag, element.attrib = "nav", {"class": "contents"}
        elif "msodel" in classes:
            omissions.add(Lost.DELETIONS, words_of(element))
            empty(element)
        elif "msoins" in classes:
            for part in (element, *element.iterfind("ins")):
                part.tag, part.attrib = "span", {}
        elif element.tag == "p" and (role := re.match(r"mso(title|toc|caption|(?:intense)?quote)", classes)):
            element.tag = {"title": "p", "toc": "p", "caption": "figcaption"}.get(role[1], "blockquote")
            element.attrib = {"class": {"toc": "contents"}.get(role[1], role[1])}
        elif element.tag in ("p", *HEADINGS):
            _take_list_label(element, classes)
        elif re.match(r"\W?w(?:ing|eb)dings", style_of(element).get("font-family", element.get("face", "").lower())):
            _read_as_signs(element, omissions)


def _read_as_signs(element: Element, omissions: Omissions) -> None:
    """In Wingdings, `à` is the arrow that Word makes of `-->`."""
    for part in (its for its in element.iter() if its.tag != COMMENT and its.text):
        letters = part.text or ""
        for unknown in (its for its in letters if its not in _WINGDINGS and not its.isspace()):
            omissions.add(Lost.SIGNS, f"{unknown} in Wingdings")
        part.text = "".join(_WINGDINGS.get(its, its * its.isspace()) for its in letters)
        part.attrib = {}  # so that it is read once


def _take_list_label(paragraph: Element, classes: str) -> None:
    """Word types each bullet or number into its paragraph, and pads it with spaces in a 7-point font."""
    listed = re.search(r"level(\d)", style_of(paragraph).get("mso-list", ""))
    if not listed and "msolist" not in classes and "text-indent:-" not in paragraph.get("style", ""):
        return
    pads = (its for its in paragraph.iter("span") if its.get("style", "").startswith("font:7.0pt"))
    if (pad := next((its for its in islice(pads, 2) if _words_before(its, paragraph).strip()), None)) is None:
        return
    label = _words_before(pad, paragraph).strip()
    pad.text = "\t"
    if paragraph.tag == "p" and len(label) < 20:
        _words_before(pad, paragraph, erase=True)
        indent = size_of(Element("p", width=style_of(paragraph).get("margin-left", ""))).millimetres
        paragraph.tag = "li"
        paragraph.set("data-level", listed[1] if listed else str(max(1, round(indent / _WORD_INDENT))))
        paragraph.set("data-label", label if re.search(r"\d|\w[.)]", label) else "")


def _words_before(mark: Element, element: Element, *, erase: bool = False) -> str:
    words, element.text = "" if element.tag == COMMENT else element.text or "", None if erase else element.text
    for child in element:
        if child is mark:
            break
        words += _words_before(mark, child, erase=erase)
        if mark in child.iter():
            break
        words, child.tail = words + (child.tail or ""), None if erase else child.tail
    return words


def _keep_main_part(root: Element, omissions: Omissions) -> None:
    """A page from a site has menus around its text."""
    for menu in [its for its in root.iter() if its.tag == "nav" or its.get("role") == "navigation"]:
        if "contents" not in classes_of(menu):
            omissions.add(Lost.MENUS, words_of(menu))
            empty(menu)
    for link in [its for its in root.iter("a") if words_of(its) in ("¶", "#", "🔗") and its.get("href", "")[:1] == "#"]:
        link.text, link[:] = None, []


def _mend_notion(root: Element, omissions: Omissions) -> None:
    for element in list(root.iter()):
        classes = classes_of(element)
        if "page-title" in classes:
            element.tag, element.attrib = "p", {"class": "title"}
        elif "page-body" in classes:
            element.set("style", "white-space:pre-wrap")
        elif "table_of_contents" in classes:
            element.tag, element.attrib = "nav", {"class": "contents"}
        elif "checkbox" in classes:
            element.tag, element.text = "span", "☑ " if "checkbox-on" in classes else "☐ "
        elif "callout" in classes and any(
            _NOTION_WARNING.search(words_of(its)) for its in element.iterfind("div/span")
        ):
            element.set("class", "callout warning")
        elif "icon" in classes:
            if "property-icon" not in classes:
                omissions.add(Lost.ICONS, element.get("src") or words_of(element))
            empty(element)
        elif "toggle" in classes:
            for part in (element, *element.iterfind("li")):
                part.tag = "div"
        elif element.tag == "details":
            _unfold_heading(element)
        elif element.tag == "mark":  # most only colour their words
            element.tag = "mark" if any(its.endswith("_background") for its in classes) else "span"
        elif "selected-value" in classes:
            element.tail = element.tail or " "
        elif "equation" in classes or "notion-text-equation-token" in classes:
            source = next(map(words_of, element.iter("annotation")), words_of(element))
            empty(element)
            element.tag, element.attrib = "math", {"alttext": source}
        elif "border-bottom" in style_of(element) and element.tag == "span":
            element.tag = "u"


def _unfold_heading(toggle: Element) -> None:
    """Only its size tells a heading that folds from any other toggle."""
    for summary in toggle.iterfind("summary"):
        if (size := style_of(summary).get("font-size", "")) in _NOTION_HEADINGS:
            toggle.tag, summary.tag = "div", _NOTION_HEADINGS[size]

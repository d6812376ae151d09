"""What an import leaves out of a Word file or of HTML, and how it says so: one warning for each kind."""

import re
from enum import Enum
from xml.etree.ElementTree import Element

from playaid.base.diagnostics import Findings, Place
from playaid.importers.html.tree import COMMENT, style_of, words_of
from playaid.importers.model import left_out, some_of

_TYPE_IT = "Type in what matters, or add it as a picture."


class Lost(Enum):
    """Each kind's name in a warning, and its hint."""

    CHARTS = "the charts and SmartArt diagrams", _TYPE_IT
    COLOURS = "the colours of words and of cells", "If a colour means something, say so in words."
    COMMENTS = "the comments", "To print one, type it as a footnote or in a box."
    CONTENTS = "the table of contents", "The rulebook makes its own."
    COVERED_TEXT = "the text that merged cells hide", _TYPE_IT
    CROPS = "the cropping of pictures", "They print whole. Crop the files, or import the document as .docx."
    DELETIONS = "the text that tracked changes delete", "To keep some, reject that change in Word."
    DESCRIPTIONS = "the descriptions of pictures", "To print one as a caption, type it between ![ and ]."
    DRAWINGS = "the drawings", _TYPE_IT
    EMBEDDED = "the embedded pages and documents", _TYPE_IT
    EQUATIONS = "the equations", _TYPE_IT
    FORMS = "the fields and buttons of forms", _TYPE_IT
    HIDDEN = "the hidden text", _TYPE_IT
    HTML_COMMENTS = "the comments in the HTML", _TYPE_IT
    ICONS = "the icons of pages and callouts", _TYPE_IT
    INDEX = "the index", "Its page numbers would be wrong."
    LAYOUT = "the rows and columns of tables that hold tables, lists or headings", "Their text is kept, in order."
    LINKED_PICTURES = "the pictures that are not in the file", "Insert them in the document, and not as links."
    LOCAL_LINKS = "the links to scripts and to files on a computer", "Their words are kept."
    MEDIA = "the videos and sounds", _TYPE_IT
    MENUS = "the menus", "The rulebook makes its own contents."
    PAGE_HEADERS = "the page headers and footers", "The rulebook has its own. Type in anything else that matters."
    PAGE_TITLE = "the page's title", _TYPE_IT
    SCRIPTS = "the scripts", "They do not run on paper."
    SHAPES = "the shapes and lines that were drawn in Word", _TYPE_IT
    SIGNS = "the signs that only their own font has", "Type each in an ordinary font, or add it as a picture."
    STYLES = "the fonts, colours and layout of the style sheets", "The rulebook has its own design."
    TIPS = "the tips that show under the mouse", _TYPE_IT
    WORDLESS_LINKS = "the links that have no words", "To keep one, type it as [words](address)."


_KIND_OF_TAG = {
    **{"script": Lost.SCRIPTS, "style": Lost.STYLES, "title": Lost.PAGE_TITLE, "template": Lost.HIDDEN},
    **{"math": Lost.EQUATIONS, "svg": Lost.DRAWINGS, "canvas": Lost.DRAWINGS, "map": Lost.WORDLESS_LINKS},
    **dict.fromkeys(["video", "audio"], Lost.MEDIA),
    **dict.fromkeys(["iframe", "frame", "embed", "object", "applet", "noframes", "noembed"], Lost.EMBEDDED),
    **dict.fromkeys(["input", "select", "textarea", "button", "datalist"], Lost.FORMS),
}
_FOR_PROGRAMS = re.compile(r"\s*(?:$|\[(?:end)?if|\?xml|(?:Start|End)Fragment)")


class Omissions:
    def __init__(self) -> None:
        self._quoted: dict[Lost, list[str]] = {}

    def add(self, kind: Lost, quoted: str = "") -> None:
        self._quoted.setdefault(kind, []).extend(filter(None, [" ".join(quoted.split())]))

    def takes(self, element: Element) -> bool:
        """Whether it is something that paper cannot show. If so, it is noted."""
        is_hidden = "hidden" in element.attrib or style_of(element).get("display") == "none"
        if element.tag == COMMENT and not _FOR_PROGRAMS.match(element.text or ""):
            self.add(Lost.HTML_COMMENTS, element.text or "")
        elif element.tag in ("script", "style"):
            self.add(_KIND_OF_TAG[element.tag])
        elif element.tag in _KIND_OF_TAG or is_hidden:
            names = (its.get(name) for its in element.iter() for name in ("src", "data", "href", "alttext", "value"))
            if (quoted := " ".join(filter(None, [*names, words_of(element)]))) or not is_hidden:
                self.add(_KIND_OF_TAG.get(element.tag, Lost.HIDDEN), quoted)
        return element.tag == COMMENT or element.tag in _KIND_OF_TAG or is_hidden

    def report(self, findings: Findings, place: Place) -> None:
        for kind, quoted in self._quoted.items():
            what, hint = kind.value
            left_out(findings, place, f"Left out {what}{': ' * bool(quoted)}{some_of(quoted)}.", hint)

"""One file of an author's text, as it is being changed, and what may be said about it."""

import posixpath
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from markdown_it import MarkdownIt
from mdit_py_plugins.admon import admon_plugin

from playaid.base.diagnostics import Place
from playaid.base.spelling import fold
from playaid.importers.prose.projects import Project
from playaid.importers.spelling import printable
from playaid.rules.links import INDEX_NAMES
from playaid.source.files import Folder
from playaid.source.formats.raw import Pairs, texts_in

BLOCKS = MarkdownIt("commonmark", {"maxNesting": 100}).enable("table").disable("inline").use(admon_plugin)
NOTION_ID = re.compile(r"[ -]([0-9a-f]{32})(?:_all)?$")

_CODE = r"^[ \t>]*(?P<fence>```|~~~)[^`\n]*\n(?s:.*?)(?:^[ \t>]*(?P=fence)|\Z)|(?P<ticks>`{1,3})[^`\n]+(?P=ticks)"
_ONLY_FOR_ORDER = re.compile(r"^(?:\d{1,4}[-_.]+(?=[^\W\d])|0\d{1,3}\s*[-_.]?\s*(?=\D)|\d{1,4}\s+-\s+)")
_MOST_SEARCHES = 300  # each goes through the page


@dataclass(eq=False)
class Page:
    project: Project
    name: str  # from the project's folder
    text: str
    place: Place
    attached: Folder  # for the pictures that were inside it
    settings: Pairs  # its front matter
    typed: str  # the text as it was read, if its lines are the file's
    title: str = ""  # what it says that it is called, outside its headings
    _places: dict[str, Place] = field(default_factory=dict)

    def place_of(self, *snippets: str) -> Place:
        """Lines move as the text changes, so a message goes to where the first of these that was typed stands."""
        for snippet in filter(None, (its.strip().partition("\n")[0] for its in snippets)):
            if snippet not in self._places and len(self._places) < _MOST_SEARCHES and snippet in self.typed:
                self._places[snippet] = self.place.at(self.typed.count("\n", 0, self.typed.find(snippet)) + 1)
            if snippet in self._places:
                return self._places[snippet]
        return self.place

    def said(self, *keys: str) -> list[str]:
        """By its front matter, under any of these names."""
        return [str(its) for key in keys if key in self.settings for its in texts_in(self.settings[key]) if its]

    @cached_property
    def stem(self) -> str:
        """Its own name or, for an index, its folder's."""
        folder, file = posixpath.split(self.name)
        return (posixpath.basename(folder) or self.project.folder.path.name) if self.is_index else stem_of(file)

    @property
    def is_index(self) -> bool:
        is_of_terms = stem_of(self.name) == "Index" and self.typed.lstrip().startswith("# Index\n")
        return fold(stem_of(self.name)) in INDEX_NAMES and not is_of_terms


def stem_of(path: str) -> str:
    return posixpath.splitext(posixpath.basename(path))[0]


def title_from(stem: str) -> str:
    """`03-close-combat` is `Close combat`. A number that is written as in a heading stays."""
    name = printable(_ONLY_FOR_ORDER.sub("", NOTION_ID.sub("", stem)))
    is_spelt = " " in name or (name[:1].isupper() and re.fullmatch(r"\w+-[^\W\dA-Z]+", name))  # as `Contre-attaque` is
    name = name if is_spelt else re.sub(r"_+|(?<!\d)-+|-+(?!\d)", " ", name).strip()
    return name[:1].upper() + name[1:] or printable(stem)


def as_markdown(words: str) -> str:
    return re.sub(r"[\\`*_~\[\]<{#]|&(?=#?\w+;)", r"\\\g<0>", words)


def outside_code(pattern: str, change: Callable[[re.Match[str]], str], text: str) -> str:
    """Like re.sub, but code and comments stay as they are."""
    last_end = text.rfind("-->")  # past it, looking for a comment's end again and again would take quadratic time
    parts = (text[: last_end + 3], "|<!--(?s:.*?)-->"), (text[last_end + 3 :], "")
    return "".join(
        re.sub(f"(?m)(?P<kept>{_CODE}{comment})|{pattern}", lambda found: found["kept"] or change(found), part)
        for part, comment in (parts if last_end >= 0 else [(text, "")])
    )

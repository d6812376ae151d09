"""What the random web pages and Word files say, and the proof that an import loses none of it."""

import re
from dataclasses import dataclass, field
from itertools import count
from random import Random
from urllib.parse import unquote

from playaid.base.diagnostics import Findings, Place
from playaid.rules.prose import Element, Picture, Words, is_block, is_note, pieces_in
from playaid.source.formats.markdown import read_sections

# Each means something in Markdown, to playaid, or to a program whose Markdown `import` reads.
SIGNS = (
    *("*", "**", "_", "`", "```", "~~", "\\", "[", "]", "(", ")", "](", "[[", "]]", "[!NOTE]", "[^1]", "![", "!", "|"),
    *("{{", "}}", "{", "}", "{#a}", "{.left}", "{% if %}", "{width=9mm}", "<", ">", "<b>", "</b>", "<div>", "<!--"),
    *(
        "-->",
        "&",
        "&amp;",
        "%%",
        "==",
        ":::",
        ":",
        "#",
        "## ",
        "- ",
        "+ ",
        "1. ",
        "2) ",
        "---",
        "!!! ",
        "???",
        "^",
        "$",
    ),
    *("<<", "^^", "é", "«\xa0", "→", "4+", "3,5", " ", " ", " "),
)


@dataclass
class Script:
    """Makes up a document's words, and notes what must become of them."""

    random: Random
    lines: list[str] = field(default_factory=list)  # each must print, sign for sign
    unprinted: list[str] = field(default_factory=list)  # each must be quoted in a warning
    addresses: list[str] = field(default_factory=list)  # of links and pictures
    _numbers: count = field(default_factory=lambda: count(100))

    def word(self):
        return f"mot{next(self._numbers)}"

    def awkward(self):
        parts = [self.word(), *self.random.choices(SIGNS, k=self.random.randint(0, 3))]
        self.random.shuffle(parts)
        return "".join(parts)

    def printed(self, text):
        self.lines.append(text)
        return text

    def lost(self):
        self.unprinted.append(word := self.word())
        return word

    def address(self, pattern):
        self.addresses.append(address := pattern.format(self.word()))
        return address

    def missing(self, markdown, warnings, title=""):
        """What is neither in the Markdown, as playaid reads it, nor in a warning. And what the reader objects to."""
        findings, said = Findings(), " ".join(found.message for found in warnings)
        sections = read_sections(re.sub(r' ?<a id="[^"]*"></a>', "", markdown), "", Place("rules.md"), findings)
        pieces = [piece for its in sections for piece in (*(its.title.pieces if its.title else ()), *its.body)]
        notes = [its for its in pieces_in(pieces) if is_note(its) or isinstance(its, Picture)]
        text = _squeezed(title + "".join(_text(its) for its in (pieces, *(note.children for note in notes))))
        found = {its.path for its in pieces_in(pieces) if isinstance(its, Picture)}
        found |= {unquote(its.attributes.get("href", "")) for its in pieces_in(pieces) if isinstance(its, Element)}
        unquoted = [word for word in self.unprinted if word not in said]
        counted = sum(map(int, re.findall(r"` and (\d+) more", said)))  # a warning quotes the first few of a kind
        return [
            *(line for line in self.lines if _squeezed(line) not in text),
            *(word for word in self.unprinted if word in text),
            *unquoted[counted:],
            *(its for its in self.addresses if its not in found and its not in unquote(said)),
            *(its.message for its in findings),
        ]


def _text(pieces):
    """A formula or a reference has no text, so one that is read by mistake is missed."""
    texts = (its.text if isinstance(its, Words) else _text(its.children) if _holds_text(its) else "" for its in pieces)
    return "".join(text + " " * is_block(its) for text, its in zip(texts, pieces, strict=True))


def _holds_text(piece):
    return isinstance(piece, Element) and not is_note(piece)


def _squeezed(text):
    return "".join(text.split())

"""Markdown, read as GitHub reads it, into prose."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.footnote import footnote_plugin

from playaid.diagnostics import Diagnostic, Findings, Mistake, Place, work
from playaid.rules.prose import Element, Picture, Piece, Prose, Section, Words
from playaid.source.marks import LiftedText
from playaid.spelling import did_you_mean, slug

MAX_NESTING = 40
HEADING_MARKS = ("append", "unnumbered", "new-page", "own-page")

_PARSER = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING + 10}).enable(["table", "strikethrough"])
_PARSER.disable("html_block").use(admon_plugin).use(
    footnote_plugin, inline=False, move_to_end=False, always_match_refs=True
)


def _count_block(state: StateBlock, line: int, last_line: int, is_asking: bool) -> bool:
    made, state.env["counted"] = len(state.tokens) - state.env.get("counted", 0), len(state.tokens)
    work.spend((5 if is_asking else 30) + 10 * made)
    return False


def _count_inline(state: StateInline, is_asking: bool) -> bool:
    work.spend(8 + len(state.src) // 3000)  # some rules copy or search the rest of the paragraph
    return False


# These rules match nothing. They come first, so that each attempt to match is counted.
_PARSER.block.ruler.before(
    _PARSER.block.ruler.get_all_rules()[0],
    "count",
    _count_block,
    {"alt": ["paragraph", "reference", "blockquote", "list"]},
)
_PARSER.inline.ruler.before("text", "count", _count_inline)
_HONOURED = {"b": "strong", "i": "em", "del": "s", "strike": "s", "ins": "u", "kbd": "code"} | {
    tag: tag for tag in ("strong", "em", "s", "u", "sup", "sub", "small", "mark", "code")
}
_MARKUP = re.compile(r"[\\`*_~<&\[{\n]")
_HEADING_SETTINGS = re.compile(r"\{:?\s*((?:[#.]|number=|after=)[^{}]*)\}\s*$")
# `6.2 Combat` and `3. Morale` come with their numbers; `12 knights` and `1.5 inch bases` do not.
_TYPED_NUMBER = re.compile(
    r"(?P<number>\d{1,3}(?P<dotted>(?:\.\d{1,3})+)?)(?:\\?[.)]| +[-–—]|(?(dotted)(?= +[A-ZÀ-Ý])|(?!))) +(?=\D)"
)
_ALERT = re.compile(r"\[!(NOTE|TIP|IMPORTANT|WARNING|CAUTION)\]\s*\n")


def read_line(source: str, place: Place, findings: Findings) -> Prose:
    """Prose with no blocks: a cell, a ruling, a warning."""
    work.spend(5 + len(source) // work.LETTERS_PER_STEP)
    if not _MARKUP.search(source):
        return Prose((Words(source, place),), source, place)
    prose, found = _marked_line(source, place)
    findings.extend(found)
    return prose


@work.once
def _marked_line(source: str, place: Place) -> tuple[Prose, list[Diagnostic]]:
    work.spend(50)
    findings = Findings()
    reader = _Reader(LiftedText(source, place, findings, counts_lines=False), "", findings)
    tokens = _PARSER.parseInline(re.sub(r"\n\s*\n", "<br>", reader.lifted.text))
    return Prose(reader.inline(tokens[0].children or [], 0) if tokens else (), source, place), list(findings)


def read_sections(source: str, name: str, place: Place, findings: Findings) -> tuple[Section, ...]:
    lifted = LiftedText(source, place, findings)
    reader = _Reader(lifted, posixpath.dirname(name), findings)
    tokens = _PARSER.parse(lifted.text)
    if deep := next((token for token in tokens if token.level > MAX_NESTING and token.map), None):
        message = f"Lists and quotations are nested more than {MAX_NESTING // 2} deep."
        raise Mistake("limit", message, "Flatten them.", lifted.place(deep.map[0] if deep.map else 0))
    sections: list[tuple[Section, list[Piece]]] = [(Section("", None, (), 0, place), [])]
    for block in SyntaxTreeNode([_without_children(token) for token in tokens]).children:
        if block.type == "heading":
            sections.append((reader.heading(block), []))
        else:
            sections[-1][1].extend(reader.block(block))
    lines = source.split("\n")
    ends = [section.place.line - 1 for section, _ in sections[1:]] + [len(lines)]
    return tuple(
        replace(section, body=tuple(body), source="\n".join(lines[section.place.line - 1 : end]).strip())
        for (section, body), end in zip(sections, ends, strict=True)
        if section.title or body
    )


def _without_children(token: Token) -> Token:
    """Inline tokens stay a flat list, which lets raw HTML tags pair up with one another."""
    if token.type == "inline":
        token.meta["flat"], token.children = token.children or [], None
    return token


class _Reader:
    def __init__(self, lifted: LiftedText, folder: str, findings: Findings) -> None:
        self.lifted, self._folder, self._findings = lifted, folder, findings
        self._lines = lifted.text.split("\n")

    def heading(self, node: SyntaxTreeNode) -> Section:
        line, content = _line(node), node.children[0].content
        place = self.lifted.place(line)
        settings = _HEADING_SETTINGS.search(content)
        content = content[: settings.start()].rstrip() if settings else content
        typed_number = _TYPED_NUMBER.match(content)
        content = content[typed_number.end() :] if typed_number else content
        pieces = self.inline(_PARSER.parseInline(content)[0].children or [], line) if content else ()
        title = Prose(pieces, self.lifted.restored(content), place)
        section = Section(slug(self.lifted.without_marks(content)) or "rule", title, (), int(node.tag[1]), place)
        section = replace(section, number=typed_number["number"]) if typed_number else section
        for word in settings[1].split() if settings else ():
            with self._findings.catching(place):
                section = _with_setting(section, word)
        return section

    def block(self, node: SyntaxTreeNode) -> Iterator[Piece]:
        line = _line(node)
        place, last_line = self.lifted.place(line), self.lifted.place(node.map[1] - 1 if node.map else line).line
        if node.type == "inline":
            yield from self.inline(node.meta["flat"], line)
        elif node.type == "footnote_reference":  # it prints where it is typed
            blocks = [piece for child in node.children for piece in self.block(child)]
            mark = (Element("sup", (Words(node.meta["label"], place),), place), Words(" ", place))
            if blocks and isinstance(first := blocks[0], Element) and first.tag == "p":
                blocks[0] = replace(first, children=(*mark, *first.children))
            yield from blocks
        elif node.type in ("fence", "code_block"):
            yield Element("pre", (Words(self.lifted.restored(node.content).rstrip("\n"), place),), place, {}, last_line)
        else:
            tag, attributes = self._tag(node)
            children = tuple(piece for child in node.children for piece in self.block(child))
            if children or tag != "p":
                yield Element(tag, children, place, attributes, last_line)

    def _tag(self, node: SyntaxTreeNode) -> tuple[str, dict[str, str]]:
        match node.type:
            case "admonition":
                if node.children and node.info.strip().lower() == node.meta["tag"]:
                    node.children = node.children[1:]  # the title is ours to give, in the rule set's language
                return "aside", {"class": slug(node.meta["tag"])}
            case "admonition_title" | "heading":
                return "header", {}
            case "blockquote" if alert := self._alert(node):
                return "aside", {"class": alert}
            case "ordered_list":
                return "ol", {"start": str(node.attrs.get("start", 1))}
            case "th" | "td":
                return node.tag, {"align": str(node.attrs.get("style", "")).removeprefix("text-align:")}
            case "tr":
                self._check_row_width(node)
        return node.tag, {}

    def _alert(self, quote: SyntaxTreeNode) -> str | None:
        """GitHub's `> [!NOTE]`."""
        first = quote.children[0].children[0] if quote.children and quote.children[0].type == "paragraph" else None
        if first and (alert := _ALERT.match(first.content)):
            del first.meta["flat"][:2]
            return "note" if alert[1] in ("NOTE", "TIP") else "warning"
        return None

    def _check_row_width(self, row: SyntaxTreeNode) -> None:
        typed = re.split(r"(?<!\\)\|", self._lines[_line(row)].strip(" \t>").removeprefix("|"))
        if lost := "|".join(typed[len(row.children) :]).strip("| \t"):
            message = (
                f"This row has more cells than the table's header, so `{self.lifted.restored(lost)}` would be lost."
            )
            self._findings.error(
                "ragged-row", self.lifted.place(_line(row)), message, "Add a column, or write | as \\|."
            )

    def inline(self, tokens: Sequence[Token], line: int) -> tuple[Piece, ...]:
        open_: list[tuple[Element, list[Piece]]] = [(Element("", (), self.lifted.place(line)), [])]
        for token in tokens:
            place = self.lifted.place(line)
            tag, nesting = _inline_tag(token)
            if nesting > 0 and len(open_) <= MAX_NESTING:
                address = {"href": self.lifted.restored(str(token.attrs["href"]))} if tag == "a" else {}
                open_.append((Element(tag, (), place, address), []))
            elif nesting < 0 and any(element.tag == tag for element, _ in open_):
                while _close(open_) != tag:
                    pass
            elif not nesting or token.type == "html_inline":
                open_[-1][1].extend(self._leaf(token, line))
            line += token.type in ("softbreak", "hardbreak")
        while len(open_) > 1:
            _close(open_)
        return tuple(open_[0][1])

    def _leaf(self, token: Token, line: int) -> Iterator[Piece]:
        place = self.lifted.place(line)
        if token.type == "softbreak":
            yield Words(" ", place)
        elif token.type == "hardbreak" or (
            token.type == "html_inline" and re.fullmatch(r"(?i)</?br\s*/?>", token.content)
        ):
            yield Element("br", (), place)
        elif token.type == "footnote_ref":
            yield Element("sup", (Words(token.meta["label"], place),), place)
        elif token.type == "code_inline" or (token.type == "html_inline" and '="' in token.content):
            yield Element("code", (Words(self.lifted.restored(token.content), place),), place)
        elif token.type == "image":
            address = unquote(str(token.attrs["src"])).replace("\\", "/")
            is_remote = re.match(r"[a-zA-Z][\w+.-]*:|//", address)
            path = address if is_remote else posixpath.normpath(posixpath.join(self._folder, address)).lstrip("/")
            yield Picture(path, self.inline(token.children or [], line), place)
        else:
            yield from self.lifted.pieces(token.content, place)


def _line(node: SyntaxTreeNode) -> int:
    return node.map[0] if node.map else _line(node.parent) if node.parent and not node.parent.is_root else 0


def _inline_tag(token: Token) -> tuple[str, int]:
    found = re.fullmatch(r"<(/?)(\w+)\s*>", token.content) if token.type == "html_inline" else None
    if found and (tag := _HONOURED.get(found[2].lower())):
        return tag, -1 if found[1] else 1
    return token.tag, token.nesting


def _close(open_: list[tuple[Element, list[Piece]]]) -> str:
    element, children = open_.pop()
    open_[-1][1].append(replace(element, children=tuple(children)))
    return element.tag


def _with_setting(section: Section, word: str) -> Section:
    name, _, value = word.partition("=")
    value = value.strip("\"'")
    if word.startswith("#") and slug(word):
        return replace(section, id=slug(word), has_own_id=True)
    if word.startswith(".") and word[1:] in HEADING_MARKS:
        return replace(section, marks=section.marks | {word[1:]})
    if name == "number" and re.fullmatch(r"\w{1,6}(\.\w{1,6}){0,5}", value):
        return replace(section, number=value)
    if name == "after" and slug(value):
        return replace(section, after=slug(value))
    known = ["#id", "number=6.2", "after=id", *(f".{mark}" for mark in HEADING_MARKS)]
    raise Mistake("bad-heading", f"`{word}` means nothing after a heading.", did_you_mean(word, known))

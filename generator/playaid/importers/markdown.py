"""Markdown from elsewhere, changed only where playaid would read it otherwise than GitHub does, with its pictures."""

import posixpath
import re
from collections.abc import Callable, Collection
from dataclasses import replace
from urllib.parse import unquote

from markdown_it import MarkdownIt

from playaid.base.diagnostics import Diagnostic, Findings, Place
from playaid.base.spelling import fold, slug
from playaid.importers.html import markdown_from_html
from playaid.importers.model import Haul, Manuscript, adapted, left_out, some_of
from playaid.importers.spelling import file_stem, free_name
from playaid.rules.prose import Picture, pieces_in
from playaid.source.files import Folder
from playaid.source.formats.markdown import read_sections
from playaid.source.formats.picture_files import read_images

# Where an address stands: after a picture's or a link's caption, or in the definition of a label.
_ADDRESS = r"(?P<before>\]\(\s*|^[ >]*\[[^\]\n]{1,200}\]:\s*)(?P<address><[^<>\n]+>|(?:[^\s()]|\([^\s()]*\))+)"
_SUFFIXES = {"image/png": "png", "image/gif": "gif", "image/webp": "webp", "image/svg+xml": "svg"}

_CODE = r"^[ \t]*(?P<fence>```|~~~)[^`\n]*\n(?s:.*?)(?:^[ \t]*(?P=fence)|\Z)|(?P<ticks>`{1,3})[^`\n]+(?P=ticks)"
_FRONT_MATTER = re.compile(r"\A---\n[\w-]+:.*\n(?:[\w-]+:.*\n|[ \t].*\n|- .*\n)*+---$", re.MULTILINE)
_MARKS = r"\\(?:\{\{|\[\[)|(?P<formula>\{\{)|\[\[(?P<reference>[^\[\]\n]{1,200})\]\](?!\()"
# Tags that only wrap their text. Any other may be meant to print, as in `<unit name>`.
_WRAPPERS = "a|abbr|big|center|details|div|font|h[1-6]|li|ol|p|section|span|summary|table|t[dhr]|ul|img|hr"
_TAG = rf"(?P<tag></?(?i:{_WRAPPERS})(?:\s[^<>]{{0,2000}})?/?>)"
_SETTINGS = re.compile(r"\s*\{[^{}]*\}(?=[\s#]*$)")
_ROUNDS = 5


def mended(manuscript: Manuscript, ids: set[str], findings: Findings) -> Manuscript:
    """`ids` holds those that headings already have, and gains this text's."""
    place, text = manuscript.place, manuscript.markdown
    front = _FRONT_MATTER.match(text)
    stated = re.search(r"(?m)^title:(.+)$", front[0]) if front else None
    text = _without_html(text, place, findings)
    text = _with_marks_as_text(text, place, findings)
    text = _outside_code(r"<!--", lambda _: "&lt;!--", text)
    text = re.sub(r"<!--(?=\s*accept\s+[a-z]+(?:-[a-z]+)+\s*:?\s*-->)", "<!-- to", text)
    text = _until_readable(text, ids, place, findings)
    headings = [its for its in read_sections(text, "", place, Findings()) if its.title]
    ids.update(its.id for its in headings if its.has_own_id)
    title = manuscript.title or (stated[1].strip(" \"'") if stated else "")
    if not title and headings and all(its.level > headings[0].level for its in headings[1:]):
        assert headings[0].title
        title = re.sub(r"[*_`\\]|<[^<>]*>|!\[.*\)(?:\{[^{}]*\})?|\[\^[^\s\]]+\]", "", headings[0].title.source).strip()
    return replace(manuscript, markdown=text.rstrip() + "\n", title=title)


def with_pictures(
    manuscript: Manuscript, folder: Folder, haul: Haul, taken: Collection[str], findings: Findings
) -> Manuscript:
    """`taken` holds the names, without their suffix, of what is already in `figures`."""
    sections = read_sections(manuscript.markdown, "", manuscript.place, Findings())
    passages = [passage for its in sections for passage in (its.body, its.title.pieces if its.title else ())]
    pictures = {its.path: its for passage in passages for its in pieces_in(passage) if isinstance(its, Picture)}
    stems = {*map(fold, taken), *(posixpath.basename(path).partition(".")[0] for path in haul.pictures)}
    moved = {}
    for path, picture in pictures.items():
        if "//" in path:
            continue  # nothing is fetched, and `check` says so
        faults = Findings()
        image = read_images([picture], [folder], faults).get(path)
        typed, suffix = posixpath.splitext(posixpath.basename(path))
        stems.add(stem := free_name(file_stem(typed, "picture"), stems, "-"))
        suffix = _SUFFIXES.get(image.media_type, "jpg") if image else file_stem(suffix, "png")
        moved[path] = f"figures/{stem}.{suffix}"
        if image:
            haul.pictures[moved[path]] = image.data
        for fault in (its for its in faults if its.code != "changed-picture"):  # `check` tells of that
            reason = "It is outside the text's folder." if fault.code == "outside-folder" else fault.message
            hint = f"Put a PNG, JPEG or SVG copy at {moved[path]}. Until then a labelled frame prints."
            left_out(findings, picture.place, f"Left out the picture `{path[:80]}`. {reason}", hint)

    def relocated(found: re.Match[str]) -> str:
        typed = re.sub(r"\\(?=[^\w\s])", "", found["address"].strip("<>"))
        address = unquote(typed).replace("\\", "/")
        new = moved.get(address) or moved.get(posixpath.normpath(address).lstrip("/"))
        return found["before"] + new if new else found[0]

    return replace(manuscript, markdown=_outside_code(_ADDRESS, relocated, manuscript.markdown))


def _without_html(text: str, place: Place, findings: Findings) -> str:
    lines, changed = text.split("\n"), []
    blocks = [its for its in MarkdownIt("commonmark").parse(text) if its.type == "html_block" and not its.level]
    for block in reversed(blocks):
        if block.map and re.match(rf"\s*(?:{_TAG}|<(?i:style|script))", block.content):
            lines[block.map[0] : block.map[1]] = [markdown_from_html(block.content, holds_markdown=True)]
            changed.append(block.map[0] + 1)

    def unwrapped(found: re.Match[str]) -> str:
        changed.append(found.string.count("\n", 0, found.start()) + 1 if not changed else changed[0])
        return markdown_from_html(found["tag"]) if found["tag"][1:4].lower() == "img" else ""

    text = _outside_code(_TAG, unwrapped, "\n".join(lines))
    if changed:
        message = "Left out the layout that HTML tags give. Their text, tables and pictures are kept."
        left_out(findings, place.at(min(changed)), message, "Look at those places in the rulebook.")
    return text


def _with_marks_as_text(text: str, place: Place, findings: Findings) -> str:
    """A reference to one of the text's own ids was written for playaid, and stays one."""
    ids = set(map(slug, re.findall(r"(?m)\{#([\w-]+)[^{}\n]*\}\s*$", text)))
    escaped: list[re.Match[str]] = []

    def escape(found: re.Match[str]) -> str:
        if not found["formula"] and (not found["reference"] or slug(found["reference"]) in ids):
            return found[0]
        escaped.append(found)
        return "\\" + (found[0] if found["formula"] else "[[" + found[0][2:].replace("{{", "\\{{"))

    changed = _outside_code(_MARKS, escape, text)
    if escaped:
        line = text.count("\n", 0, text.find(escaped[0][0])) + 1
        message = f"These print as typed: {some_of(found[0] for found in escaped)}."
        adapted(findings, place.at(line), message, "To make one a formula or a reference, remove the \\ before it.")
    return changed


def _until_readable(text: str, ids: Collection[str], place: Place, findings: Findings) -> str:
    """playaid's own reader says which lines it cannot take."""
    for _ in range(_ROUNDS):
        faults, taken = Findings(), set(ids)
        for section in (its for its in read_sections(text, "", place, faults) if its.has_own_id):
            if section.id in taken:
                faults.error("bad-heading", section.place, f"The id `{section.id}` stands twice.", "")
            taken.add(section.id)
        if not faults.has_errors:
            break
        lines = text.split("\n")
        for fault in {fault.line: fault for fault in faults if fault.severity == "error"}.values():
            lines[fault.line - 1] = _repaired(fault, lines, place.at(fault.line), findings)
        text = "\n".join(lines)
    return text


def _repaired(fault: Diagnostic, lines: list[str], place: Place, findings: Findings) -> str:
    line = lines[fault.line - 1]
    if fault.code == "bad-heading":
        left_out(findings, place, f"Left out this heading's {{ }}. {fault.message}", "Give it an id of its own.")
        return _SETTINGS.sub("", line)
    if fault.code == "ragged-row":
        rule = next(lines[at] for at in range(fault.line - 1, -1, -1) if re.fullmatch(r"[\s>|:]*-[\s|:-]*", lines[at]))
        start = re.match(r"[\s>]*\|?", line)
        assert start
        cells, width = re.split(r"(?<!\\)\|", line[start.end() :].rstrip(" |")), len(re.findall("-+", rule))
        message = "This row has more cells than the table's header, so the last ones are joined."
        adapted(findings, place, message, "Add a column to the table, if they need one.")
        return start[0] + "|".join([*cells[: width - 1], "\\|".join(cells[width - 1 :])]) + " |"
    return line.replace("{{", "{&#123;").replace("<!--", "&lt;!--")


def _outside_code(pattern: str, change: Callable[[re.Match[str]], str], text: str) -> str:
    """Like re.sub, but code and comments stay as they are."""
    last_end = text.rfind("-->")  # past it, looking for a comment's end again and again would take quadratic time
    parts = (text[: last_end + 3], "|<!--(?s:.*?)-->"), (text[last_end + 3 :], "")
    return "".join(
        re.sub(f"(?m)(?P<kept>{_CODE}{comment})|{pattern}", lambda found: found["kept"] or change(found), part)
        for part, comment in (parts if last_end >= 0 else [(text, "")])
    )

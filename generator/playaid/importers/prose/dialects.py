"""What Obsidian and the site builders add to Markdown, as plain Markdown. What only they can use is left out."""

import re

from markdown_it import MarkdownIt

from playaid.base.diagnostics import Findings
from playaid.importers.prose.pages import Page, outside_code, tell_all

_QUOTED = r"""["']([^"'\n]{1,300})["']"""
# A template that only spells an address.
_ADDRESSES = (
    r"\{\{-?\s*site\.(?:baseurl|url|github\.url)\s*-?\}\}",
    rf"\{{\{{-?\s*{_QUOTED}\s*\|\s*(?:relative_url|absolute_url|url|prepend:\s*site\.baseurl)\s*-?\}}\}}",
    r"\{%-?\s*(?:link|post_url)\s+([^%\n]{1,300}?)\s*-?%\}",
    rf"\{{\{{[<%]\s*(?:rel)?ref\s+{_QUOTED}\s*[>%]\}}\}}",
)
_CONTENTS = r"^(?:(?:[-*]|1\.) .{0,100}\n[ \t]*\{:\s*toc\s*\}|\[\[?_?(?:TOC|toc)_?\]\]?)[ \t]*$"
_TAGS = r"\{%[^{}\n]{1,500}%\}|\{\{[<%][^{}\n]{1,500}[>%]\}\}|\{:\s*toc\s*\}|\{::[^{}\n]{1,200}\}"
_ICONS = r"(?<!\w):(?:material|fontawesome|octicons|simple)-[a-z0-9-]{1,60}:"
_MDX = (
    r"""^(?:import\s[^\n]{0,300}?["'][^"'\n]{1,300}["'];?|export\s.{0,300};)[ \t]*$\n?"""
    r"|\{/\*.{0,2000}?\*/\}|</?[A-Z]\w*(?:\s[^<>]{0,500})?/?>"
)
# A picture's and a heading's are read later.
_KEPT_BRACES = r"(?P<own>^[ \t]*#{1,6} .*$|!\[[^\]\n]{0,500}\](?:\((?:[^()\n]|\([^()\n]*\)){0,500}\)|\[[^\]\n]*\]) ?\{)"
_CLASSES = r"\{(?::\s*[.#\w]|\s*\.[a-z]|\s*(?:target|data-[\w-]+|style)=)[^{}\n]{0,200}\}"
_BLOCKS = MarkdownIt("commonmark", {"maxNesting": 100}).enable("table").disable("inline")


def as_plain_markdown(page: Page, text: str, findings: Findings) -> str:
    dropped: list[str] = []

    def drop(found: re.Match[str]) -> str:
        dropped.append(found[0])
        return ""

    for pattern in _ADDRESSES if "{" in text else ():
        text = outside_code(pattern, lambda found: found[found.re.groups] if found.re.groups > 3 else "", text)
    for pattern in (_CONTENTS, _TAGS, _ICONS, *[_MDX] * page.name.lower().endswith(".mdx")):
        text = outside_code(pattern, drop, text)
    text = outside_code(
        f"{_KEPT_BRACES}|{_CLASSES}", lambda found: found["own"] or _id_in(found[0]) + drop(found), text
    )
    if dropped:
        message, hint = "Left out what only a web site uses: {}.", "Look at those places in the rulebook."
        tell_all(findings, "left-out", page.place_of(dropped[0]), message, dropped, hint)
    return text


def as_obsidian_shows_it(text: str) -> str:
    text = outside_code(r"%%(?P<words>(?:(?!%%)(?s:.))*+)%%", lambda found: as_comment(found["words"]), text)
    text = outside_code(
        r"(?<![\w=])==(?P<words>[^\s=][^=\n]{0,500})==(?!=)", lambda its: f"<mark>{its['words']}</mark>", text
    )
    return outside_code(r"(?:^| )(?P<id>\^[A-Za-z0-9][\w-]{0,60})[ \t]*$", lambda found: anchor(found["id"]), text)


def with_line_ends_kept(text: str) -> str:
    """In Obsidian a new line is a new line. Markdown needs two spaces before it."""
    lines = text.split("\n")
    for paragraph in (its.map for its in _BLOCKS.parse(text) if its.type == "paragraph_open" and its.map):
        for at in range(paragraph[0], paragraph[1] - 1):
            lines[at] += "" if lines[at].endswith(("  ", "\\", "-->")) or "[!" in lines[at] else "  "
    return "\n".join(lines)


def as_comment(words: str) -> str:
    return f"<!-- {words.replace('-->', '-- >').strip()} -->"


def anchor(id_: str) -> str:
    """A place that links may lead to."""
    return f'<a id="{id_}"></a>'


def _id_in(braces: str) -> str:
    return anchor(found[1]) if (found := re.search(r"(?<![^\s{:])#([\w-]+)", braces)) else ""

"""Boxes typed as GitHub and Obsidian have them: a quotation that starts with `[!NOTE]`, and perhaps a title."""

import re
from dataclasses import dataclass

from markdown_it.tree import SyntaxTreeNode

from playaid.base.spelling import slug

_MARK = re.compile(r"\[!(?P<kind>[\w -]{1,40})(?:\|[^\]\n]{0,100})?\][-+]?(?P<title>.*)")
_KINDS = {
    **dict.fromkeys(["tip", "hint", "info"], "note"),
    **dict.fromkeys(["important", "caution", "failure", "error", "bug"], "warning"),
}


@dataclass(frozen=True)
class Callout:
    kind: str
    title: str


def take_callout(quote: SyntaxTreeNode) -> Callout | None:
    """If the quotation is one, its first line is taken out of it."""
    first = quote.children[0].children[0] if quote.children and quote.children[0].type == "paragraph" else None
    if not (first and first.token and first.token.map and (mark := _MARK.match(first.content))):
        return None
    if mark["title"].startswith("(") or not (kind := slug(mark["kind"])):
        return None  # a link
    tokens = first.meta["flat"]
    end = next((at for at, its in enumerate(tokens) if its.type in ("softbreak", "hardbreak")), len(tokens))
    del tokens[: end + 1]
    first.token.map = [first.token.map[0] + 1, first.token.map[1]]
    own_name = mark["kind"].strip() if kind != mark["kind"].lower() else ""  # which its class cannot spell
    return Callout(
        _KINDS.get(kind, kind), mark["title"].strip().removesuffix("\\") or own_name[:1].upper() + own_name[1:]
    )

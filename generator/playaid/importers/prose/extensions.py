"""What many tools add to Markdown, in the forms that playaid has for it."""

import re

from rich.emoji import Emoji

from playaid.importers.prose.pages import BLOCKS, outside_code

_TASK = r"(?P<item>^[ \t>]*(?:[-*+]|\d{1,9}[.)]) +)\[(?P<tick>[ xX])\](?= )"
_NOTE_IN_A_LINE = r"(?<![\\\[])\^\[(?P<words>(?:[^\[\]\n]|\[[^\[\]\n]{0,200}\]){1,2000}+)\](?!\()"
_EMOJI = r"(?<![\w:]):[a-z][a-z_0-9]{2,40}:(?![\w:])"
# In a list of definitions. Some leave the term out, to indent a passage.
_MEANING = (
    r"(?:(?<=\n\n)|\A)(?P<margin> *+)(?:(?P<term>[^\s:>|#-].{0,200})\n\n?(?P=margin))?"
    r": +(?P<meaning>\S.*(?:\n(?:[ \t]*\n)*+(?P=margin)(?: {2,}|\t|: +)[ \t]*\S.*)*+)"
)


def without_extensions(text: str) -> str:
    notes: list[str] = []

    def at_the_foot(found: re.Match[str]) -> str:
        notes.append(f"\n\n[^inline-{len(notes) + 1}]: {found['words']}")
        return f"[^inline-{len(notes)}]"

    def defined(found: re.Match[str]) -> str:
        margin = found["margin"]
        meaning = re.sub(rf"\n{margin}(?: {{2,4}}|\t)", f"\n{margin}", found["meaning"])
        term = f"{margin}<b>{found['term'].strip()}</b>  \n" if found["term"] else ""
        return term + margin + re.sub(rf"\n{margin}: +", f"  \n{margin}", meaning)

    text = outside_code(_TASK, lambda found: found["item"] + ("☐" if found["tick"] == " " else "☑"), text)
    text = outside_code(_EMOJI, lambda found: Emoji.replace(found[0]), text)
    text = outside_code(_MEANING, defined, text)
    text = outside_code(_NOTE_IN_A_LINE, at_the_foot, text)
    return f"{text.rstrip()}{''.join(notes)}\n" if notes else text


def with_indented_code_fenced(text: str) -> str:
    """Only that with marks in it, so that later steps know to leave them alone."""
    lines = text.split("\n")
    blocks = [its for its in BLOCKS.parse(text) if its.type == "code_block"] if re.search(r"    |\t", text) else []
    for block in reversed(blocks):
        first = block.content.partition("\n")[0]
        if block.map and re.search(r"\]\(|\[\[|\{\{", block.content) and "~~~" not in block.content:
            margin = lines[block.map[0]].removesuffix(first).expandtabs(4)[:-4]
            lines[block.map[0] : block.map[1]] = [margin + its for its in f"~~~\n{block.content}~~~".split("\n")]
    return "\n".join(lines)

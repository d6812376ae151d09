"""Lists in Markdown, from items that each know their level and their label, as word processors keep them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from textwrap import indent
from typing import Literal

_DEEPEST = 9  # as in Word
_ROMAN = {
    **{"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40},
    **{"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1},
}


@dataclass(frozen=True)
class Block:
    text: str
    kind: Literal["paragraph", "heading", "list", "other"] = "other"


@dataclass(frozen=True)
class Item:
    level: int
    number: int | None  # none for a bullet
    blocks: Sequence["Block | Item"]
    has_own_label: bool = False  # such as `b)` or `2.1`, which Markdown cannot count: its text starts with that


def numeral(number: int, style: str) -> str:
    """The style is named as in HTML, CSS or Word: `a`, `lower-latin` or `lowerLetter`."""
    if not 0 < number < 4000:
        return str(number)
    if style in ("a", "A") or re.search("alpha|latin|Letter", style):
        text = chr(ord("a") + (number - 1) % 26) * ((number + 25) // 26)
    elif style in ("i", "I") or "roman" in style.lower():
        text = ""
        for letters, value in _ROMAN.items():
            text, number = text + letters * (number // value), number % value
    else:
        return f"{number:02}" if "zero" in style.lower() else str(number)
    return text.upper() if style.startswith(("A", "I", "upper")) else text


def with_lists(blocks: Sequence[Block | Item], depth: int = 1) -> list[Block]:
    """Each run of items becomes a list."""
    written: list[Block] = []
    for are_items, run in groupby(blocks, lambda block: isinstance(block, Item)):
        if are_items:
            written += _lists([its for its in run if isinstance(its, Item)], depth)
        else:
            written += (its for its in run if isinstance(its, Block))
    return written


def joined(blocks: Sequence[Block]) -> str:
    return "\n\n".join(block.text for block in blocks)


def _lists(items: Sequence[Item], depth: int) -> Iterator[Block]:
    lines: list[str] = []
    expected, sign = None, "."
    for item, under in _families(items, depth):
        blocks = with_lists([*item.blocks, *under], depth + 1)
        if lines and (item.has_own_label or item.number != expected):
            yield Block("\n".join(lines), "list")
            # Only another sign tells Markdown that the count starts again.
            lines, sign = [], ")" if sign == "." and expected and not item.has_own_label else "."
        if item.has_own_label:
            yield from blocks
        elif blocks:
            bullet = "- " if item.number is None else f"{item.number}{sign} "
            lines.append(bullet + indent(_tightly_joined(blocks), " " * len(bullet)).lstrip())
            expected = None if item.number is None else item.number + 1
    if lines:
        yield Block("\n".join(lines), "list")


def _families(items: Sequence[Item], depth: int) -> list[tuple[Item, list[Item]]]:
    """Each item, with the deeper ones that follow it."""
    families: list[tuple[Item, list[Item]]] = []
    for item in items:
        if families and item.level > families[-1][0].level and depth < _DEEPEST:
            families[-1][1].append(item)
        else:
            families.append((item, []))
    return families


def _tightly_joined(blocks: Sequence[Block]) -> str:
    """A list needs no empty line under its item's words, unless it starts past 1."""
    first, *rest = blocks
    is_tight = rest and first.kind == "paragraph" and rest[0].kind == "list" and rest[0].text.startswith(("-", "1. "))
    return f"{first.text}\n{joined(rest)}" if is_tight else joined(blocks)

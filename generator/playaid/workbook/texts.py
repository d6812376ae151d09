"""Text, within the lengths that Excel allows."""

from playaid.diagnostics import Mistake, Place

MAX_IN_CELL, MAX_LITERAL, MAX_HELP, MAX_HELP_TITLE = 32_767, 255, 255, 32


def length(text: str) -> int:
    """As Excel counts: an emoji is two characters."""
    return len(text.encode("utf-16-le", "replace")) // 2


def head(text: str, room: int) -> str:
    return text[:room].encode("utf-16-le", "replace")[: 2 * room].decode("utf-16-le", "ignore")


def shortened(text: str, room: int) -> str:
    """Cut after a word, unless the first is already too long."""
    if length(text) <= room:
        return text
    words, _, _ = head(text.replace("\n", " "), room).rpartition(" ")
    return (text[: len(words)].rstrip(" ,;:\n\xa0\u202f") or head(text, room - 1)) + "…"


def require_fit_in_cell(content: object, place: Place | None = None) -> None:
    if isinstance(content, str) and 2 * len(content) > MAX_IN_CELL and length(content) > MAX_IN_CELL:
        message = f"“{shortened(content, 40)}” has {length(content):,} characters, and a cell holds {MAX_IN_CELL:,}."
        raise Mistake("not-in-excel", message, "Shorten it, or leave it out of the workbook.", place)

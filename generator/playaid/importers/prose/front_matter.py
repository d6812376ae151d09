"""The settings between two lines of `---` at the top of a file."""

import re
import tomllib
from contextlib import suppress

from playaid.base.diagnostics import Findings, Mistake, Place
from playaid.base.spelling import identifier
from playaid.source.formats.raw import Pairs, Raw, Text
from playaid.source.formats.yaml_files import read_yaml

ORDER_KEYS = ("nav_order", "weight", "sidebar_position", "order")
NAME_KEYS = ("permalink", "slug", "id", "redirect_from", "aliases", "alias")

_BLOCK = re.compile(
    r"\A\s*(?:---[ \t]*\n(?P<yaml>(?:(?:[ \t]*\n|#.*\n)*+[\w\"' -]{1,80}:(?s:.*?)\n)?)(?:---|\.\.\.)"
    r"|\+\+\+\n(?P<toml>(?s:.*?)\n)\+\+\+)[ \t]*(?:\n+|\Z)"
)
# They say nothing about the game.
_FOR_THE_SITE = {*ORDER_KEYS, *NAME_KEYS, "layout", "parent", "grand_parent", "has_children", "has_toc", "nav_exclude"}
_FOR_THE_SITE |= {"search_exclude", "cssclass", "cssclasses", "hide", "icon", "toc", "template", "publish", "draft"}


def split(text: str, place: Place) -> tuple[Pairs, str, str]:
    """The settings, their lines, and the text after them."""
    if not (block := _BLOCK.match(text)):
        return Pairs(place), "", text
    typed = block["yaml"] or block["toml"] or ""
    settings: Raw | None = None
    with suppress(Mistake, tomllib.TOMLDecodeError, RecursionError):
        if block["toml"]:
            settings = Pairs(place)
            settings.update({key: Text(str(its), place) for key, its in tomllib.loads(typed).items()})
        else:
            settings = read_yaml(typed, place, Findings())
    if not isinstance(settings, Pairs):
        lines = [re.fullmatch(r"([\w-]+):\s*(.*)", line) for line in typed.split("\n") if line[:1].strip()]
        if not all(lines):
            return Pairs(place), "", text  # a paragraph between two rules
        settings = Pairs(place)
        settings.update({its[1]: Text(its[2].strip("\"'"), place) for its in lines if its})
    return settings, typed, text[block.end() :]


def unprinted(settings: Pairs, *, is_title_printed: bool) -> list[str]:
    """The names of those that an author may miss."""
    used = _FOR_THE_SITE | ({"title"} if is_title_printed else set())
    return [key for key, value in settings.items() if identifier(key) not in used and value]

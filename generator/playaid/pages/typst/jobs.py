"""The settings that every template starts from: see `job.typ`."""

import textwrap
from dataclasses import asdict
from typing import Any

from babel import Locale

from playaid.content.colours import palette_of
from playaid.content.model import Stamp
from playaid.markup.directions import direction_of
from playaid.pages.typst.press import font_lists
from playaid.paper import Printing
from playaid.rules.model import Theme

ELSEWHERE = "anchor:"  # starts the address of a link to another volume


def job_for(theme: Theme, language: str, printing: Printing) -> dict[str, Any]:
    locale = Locale.parse(language, sep="-")
    return {
        "design": theme.name,
        "language": locale.language,
        "region": locale.territory if len(locale.territory or "") == 2 else None,
        "is_rtl": direction_of(language) == "rtl",
        "palette": asdict(palette_of(theme.accent)),
        "fonts": font_lists(theme.faces),
        "economy": printing.economy,
        "is_booklet": printing.booklet,
    }


def stamp_line(stamp: Stamp, room: int, *titles: str) -> str:
    """`room` is for the amendments, in letters."""
    return " · ".join(filter(None, [*titles, stamp.version, cut_to(stamp.amendments, room), stamp.fingerprint]))


def cut_to(text: str, letters: int) -> str:
    short = textwrap.shorten(text, letters, placeholder="…")
    return (short if len(short) > letters // 2 or len(text) <= letters else text[: letters - 1] + "…").replace(
        "\u202f", "\u00a0"
    )

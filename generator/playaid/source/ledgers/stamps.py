"""The stamp of a workbook, which is where one that does not list its amendments names them."""

import re
from collections.abc import Mapping

from playaid.source.ledgers.saved import SavedSheet
from playaid.spelling import fold

_STAMP = re.compile(r".+ · [0-9a-f]{8}", re.DOTALL)
_TITLES = re.compile(r" · [^·:]{1,20}: (.+) · [0-9a-f]{8}$")
_COUNT_OF_ERRATA = re.compile(r"\d+ \S+")


def stamp_in(description: str, sheets: list[SavedSheet]) -> str:
    """On the first sheet or, should that be gone, in the file's properties."""
    texts = [str(text) for sheet in sheets for (row, _), text in sheet.cells.items() if row < 10]
    return next((text for text in (*texts, description) if _STAMP.fullmatch(text)), "")


def amendments_in(stamp: str, ids_by_title: Mapping[str, str]) -> tuple[list[str], list[str]]:
    """The ids of those that it names, and the titles that are no longer known."""
    found = _TITLES.search(fold(stamp))
    rest, ids = f" + {found[1]} + " if found else "", []
    for title in sorted(ids_by_title, key=len, reverse=True):  # a title may itself hold a plus sign
        if (listed := f" + {fold(title)} + ") in rest:
            rest = rest.replace(listed, " + ")
            ids.append(ids_by_title[title])
    return ids, [title for title in rest.split(" + ") if title and not _COUNT_OF_ERRATA.fullmatch(title)]

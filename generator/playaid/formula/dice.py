"""Dice notation and its exact odds."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import Any

from playaid.base.diagnostics import Mistake, budget

_MAX_DICE = 100
_MAX_KEPT_POOL = 20
_MAX_RESULTS = 2000

_TERM = re.compile(
    r"(?P<sign>[+-]|^)(?:(?P<count>\d{0,6})d(?P<sides>\d{1,6}|%|av)"
    r"(?:k(?P<end>[hl])(?P<kept>\d{1,6})|>=(?P<target>\d{1,6}))?|(?P<constant>\d{1,6}))"
)
_SPECIAL_FACES = {
    "av": [2, 3, 3, 4, 4, 5],
    "%": list(range(1, 101)),
    "66": [10 * tens + units for tens in range(1, 7) for units in range(1, 7)],
}


@budget.once
def dice_odds(notation: str) -> dict[int, Fraction]:
    """Each result of dice such as `2d6+1`, lowest first, with its chance."""
    compact = "".join(notation.lower().replace("−", "-").split())
    terms = list(_TERM.finditer(compact))
    if "".join(term[0] for term in terms) != compact or "d" not in compact:
        hint = "Write dice as d6, 2d6, 2d6+1, d66, 3d6kh2 (keep the highest 2) or 5d6>=4 (count the hits)."
        raise Mistake("bad-dice", f"`{notation}` is not dice notation.", hint)
    _check_size(notation, [term for term in terms if term["sides"]])
    budget.spend(len(notation) + _cost(terms))
    return _odds(compact)


@lru_cache(maxsize=64)
def _odds(compact: str) -> dict[int, Fraction]:
    import icepool  # Slow to import, and many rule sets roll nothing.

    total: Any = icepool.Die([0])
    for term in _TERM.finditer(compact):
        rolled = int(term["constant"]) if term["constant"] else _roll(term)
        total = total - rolled if term["sign"] == "-" else total + rolled
    return {result: Fraction(ways, total.denominator()) for result, ways in total.items() if ways}


def _cost(terms: list[re.Match[str]]) -> int:
    """Each die meets every total of those before it. Keeping some also tries every number of dice on each face."""
    steps, totals = 0, 1
    for term in terms:
        count, faces = (_count(term), len(_faces(term))) if term["sides"] else (1, 1)
        totals += count * faces
        steps += 200 + 20 * totals + count * faces * totals
        steps += count**2 * faces**2 * int(term["kept"] or 0) // 2
    return steps


def _faces(term: re.Match[str]) -> list[int] | range:
    return _SPECIAL_FACES.get(term["sides"]) or range(1, int(term["sides"]) + 1)


def _count(term: re.Match[str]) -> int:
    return int(term["count"] or 1)


def _check_size(notation: str, terms: list[re.Match[str]]) -> None:
    if any(not _faces(term) or int(term["kept"] or 0) > _count(term) for term in terms):
        hint = "A die has one face or more, and you cannot keep more dice than you roll."
        raise Mistake("bad-dice", f"`{notation}` cannot be rolled.", hint)
    if (
        sum(map(_count, terms)) > _MAX_DICE
        or sum(_count(term) * _faces(term)[-1] for term in terms) > _MAX_RESULTS
        or any(term["kept"] and max(_count(term), len(_faces(term))) > _MAX_KEPT_POOL for term in terms)
    ):
        hint = (
            f"The limits are {_MAX_DICE} dice and a highest total of {_MAX_RESULTS}; "
            f"with kh or kl, {_MAX_KEPT_POOL} dice of {_MAX_KEPT_POOL} faces."
        )
        raise Mistake("limit", f"`{notation}` is more dice than playaid works out.", hint)


def _roll(term: re.Match[str]) -> Any:
    import icepool

    die: Any = icepool.Die(list(_faces(term)))
    count = _count(term)
    if count == 0 or (term["kept"] and int(term["kept"]) == 0):
        return 0
    if term["target"]:
        return count @ die.map(lambda face: int(face >= int(term["target"])))
    if term["kept"]:
        return (die.highest if term["end"] == "h" else die.lowest)(count, int(term["kept"]))
    return count @ die

"""Names and numbers that a formula, a YAML file and every file system accept, from whatever people typed."""

import keyword
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from decimal import Context, Decimal
from fractions import Fraction
from itertools import count

from playaid.base.spelling import DEVICES, identifier, slug

_LONGEST_NAME = 48
# Types, which a table's name must not hide, and the names that Windows keeps for devices.
_NOT_FOR_A_TABLE = re.compile(rf"text|prose|integer|number|percent|boolean|date|roll|{DEVICES}")

_EXACT = Context(prec=200)


def printable(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", "".join(its if its.isprintable() else " " for its in name)).split())


def short_name(text: str, otherwise: str) -> str:
    return identifier(identifier(text)[:_LONGEST_NAME]) or otherwise


def table_name(text: str) -> str:
    name = short_name(text, "table")
    if not name.isidentifier():
        name = "table_" + "".join(letter for letter in name if f"_{letter}".isidentifier())
    return identifier(f"{name}_table" if _NOT_FOR_A_TABLE.fullmatch(name) else name)


def file_stem(text: str, otherwise: str) -> str:
    stem = slug(short_name(text, otherwise))
    return f"{stem}-{otherwise}" if _NOT_FOR_A_TABLE.fullmatch(stem) else stem


def as_words(text: str) -> str:
    """In prose, with nothing in it taken for markup, nor a number in front for a chapter's."""
    text = re.sub(r"[\\`*_~\[\]&#]", r"\\\g<0>", text)
    return re.sub(r"[<{}]|^\d(?=\d*[.)]| +[-–—])", lambda found: f"&#{ord(found[0])};", text)


def in_formula(name: str) -> str:
    """Names ignore case, so capitals get `class` past Python's parser."""
    return name.upper() if keyword.iskeyword(name) else name


def free_name(wanted: str, taken: Collection[str], joint: str = "_") -> str:
    return wanted if wanted not in taken else next(its for n in count(2) if (its := f"{wanted}{joint}{n}") not in taken)


class FreeNames:
    """Gives each name as it is asked for, with a number after it from its second time on."""

    def __init__(self, taken: Iterable[str], joint: str) -> None:
        self._taken, self._joint, self._times = set(taken), joint, Counter[str]()

    def take(self, wanted: str) -> str:
        name = wanted
        while name in self._taken:
            self._times[wanted] += 1
            name = f"{wanted}{self._joint}{self._times[wanted] + 1}"
        self._taken.add(name)
        return name


def distinct(names: Iterable[str], joint: str = "_") -> Iterator[str]:
    return map(FreeNames((), joint).take, names)


def decimal(number: Fraction | int) -> str:
    quotient = _EXACT.divide(Decimal(number.numerator), Decimal(number.denominator))
    return format(quotient.normalize(_EXACT), "f")

"""Arithmetic written out in a sentence, in French or English, and every way in which it can be read."""

import itertools
import math
import operator
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from playaid.base.diagnostics import budget
from playaid.base.spelling import fold

_MAX_READINGS = 200
_MAX_BRACKETS = 20
DICE = "dice"

NUMBER = (
    r"(?<![\w.,])(?:(?:[1-9]\d{0,2}(?:[ \u00a0\u202f,]\d{3}){1,5}(?!\d)|\d{1,15})(?:[.,]\d{1,9})?[½¼¾⅓⅔]?|[½¼¾⅓⅔])"
    r"(?![.,]?\d)"
)
_TOKEN = re.compile(
    r"(?P<dice>\b\d*[dD]\d+\b|\b\d+h\d+|\ufffc|(?<=\d)[-–](?=\d))"
    rf"|(?P<number>{NUMBER}|(?<=\d[xX])\d{{1,15}}(?![.,]?\d))(?P<percent>\s?%)?"
    r"|(?P<operator>[+−×*÷/]|(?<![^\s(])[-–](?=[\s\d])|(?<![^\W\d])[xX](?![^\W\d])"
    r"|\b(?:plus|moins|minus|fois|times|multipli\w+ (?:par|by)|divis\w+ par|divided by)\b(?=\s+[\d(½]))"
    r"|(?P<price>(?<=[^\W\d] )(?:à|at)(?= [$£€]?\d))"
    r"|(?P<bracket>[()])"
    r"""|(?P<word>[^\W\d]+|["″])"""
)
_SIGNS = {
    **dict.fromkeys(["+", "plus"], "+"),
    **dict.fromkeys(["-", "moins", "minus"], "-"),
    **dict.fromkeys(["×", "*", "x", "fois", "times", "multi"], "*"),
    **dict.fromkeys(["÷", "/", "divis", "divid"], "/"),
}
_OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
_NOT_UNITS = frozenset(
    """
    a an and are as at because by each for from if in is of on or per the to when with
    au aux avec car chacun chacune d dans de des du en est et l la le les ou par pour que qui sa ses si son sur
    """.split()  # noqa: SIM905
)


class Unreadable(Exception):
    """This is not plain arithmetic: it has dice, a range, or a term that is no number."""


@dataclass(frozen=True)
class Term:
    """What stands between two operators."""

    values: frozenset[Fraction]  # what it may be worth: `1,500` is two things, and `200 gold for 1 farm` too
    unit: str = ""
    words: int = 0  # besides the unit
    is_percent: bool = False
    decimals: int = 0


@dataclass(frozen=True)
class _Remark:
    """A number in brackets, which counts only if its term has no other."""

    term: Term


_Segment = list[Term | _Remark | str]


@dataclass(frozen=True)
class Expression:
    terms: tuple[Term, ...]
    signs: tuple[str, ...]
    is_firm: bool  # it has an operator other than the stroke of `3/4`, which may mean "3 or 4"
    is_loose: bool = False  # it takes the "at" of `3 units at 10 points` for a product

    def readings(self) -> Iterator[Fraction]:
        """With the usual precedence first, then from left to right, as a referee would say it."""
        if math.prod(len(term.values) for term in self.terms) > _MAX_READINGS:
            raise Unreadable
        for values in itertools.product(*(sorted(term.values, reverse=True) for term in self.terms)):
            budget.spend(len(values) * (budget.ROW + len(values)))
            if any(sign == "/" and not value for sign, value in zip(self.signs, values[1:], strict=True)):
                raise Unreadable
            added, in_order = [values[0]], values[0]
            for sign, value in zip(self.signs, values[1:], strict=True):
                in_order = _OPERATIONS[sign](in_order, value)
                if sign in "+-":
                    added.append(_OPERATIONS[sign](0, value))
                else:
                    added[-1] = _OPERATIONS[sign](added[-1], value)
            yield from (sum(added, Fraction(0)), in_order)


@lru_cache(maxsize=4096)
def number_values(text: str) -> frozenset[Fraction]:
    digits = re.sub(r"[\s½¼¾⅓⅔]", "", text)
    part = Fraction(unicodedata.numeric(text[-1])).limit_denominator(4) if not text[-1].isdecimal() else 0
    values = set()
    if re.fullmatch(r"\d*([.,]\d+)?", digits):
        values.add(Fraction("0" + digits.replace(",", ".")))
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?", digits):
        values.add(Fraction(digits.replace(",", "")))
    if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", digits):
        values.add(Fraction(digits.replace(".", "")))
    return frozenset(value + part for value in values)


def read_expression(text: str) -> Expression:
    if text.count("(") > _MAX_BRACKETS:
        raise Unreadable
    return _expression(iter(_TOKEN.finditer(text)), inside=False)


def _expression(tokens: Iterator[re.Match[str]], *, inside: bool) -> Expression:
    segments: list[_Segment] = [[]]
    signs: list[str] = []
    is_firm = is_loose = False
    for token in tokens:
        if token["dice"]:
            raise Unreadable
        if token["bracket"] == ")" and inside:
            break
        if token["bracket"] == "(":
            group = _expression(tokens, inside=True)
            is_firm |= group.is_firm
            # Without an operator in them, brackets hold a remark: `4 (spears) + 1 (hill)`, or `a farm (200 gold)`.
            segments[-1] += [Term(frozenset(group.readings()))] if group.signs else ["of"]
            segments[-1] += [_Remark(term) for term in group.terms if not group.signs]
        elif token["price"] and any(isinstance(part, Term) for part in segments[-1]):
            is_firm = is_loose = True
            signs.append("*")
            segments.append([])
        elif token["operator"]:
            signs.append(_SIGNS[fold(token["operator"])[:5]])
            is_firm |= token[0] != "/" or token.string[token.start() - 1 : token.start()].isspace()
            segments.append([])
        elif token["number"]:
            decimals = len(re.split(r"[.,]", token["number"] + ".")[1])
            values = frozenset(value / (100 if token["percent"] else 1) for value in number_values(token["number"]))
            segments[-1].append(Term(values, "", 0, bool(token["percent"]), decimals + 2 * bool(token["percent"])))
        elif token["word"]:
            segments[-1].append(DICE if token["word"].lower() in ("die", "dice", "dé", "dés") else fold(token["word"]))
    if inside and not signs and not any(isinstance(part, Term) for part in segments[0]):
        return Expression((), (), is_firm=False)
    return replace(_signed(segments, signs, is_firm), is_loose=is_loose)


def _signed(segments: list[_Segment], signs: list[str], is_firm: bool) -> Expression:
    """A + or − with nothing before it belongs to the number that follows."""
    terms: list[Term] = []
    between: list[str] = []
    factor = 1
    for segment, sign in zip(segments, [*signs, ""], strict=True):
        if not segment and sign in ("+", "-"):
            factor *= -1 if sign == "-" else 1
            continue
        term = _term(segment)
        terms.append(replace(term, values=frozenset(factor * value for value in term.values)))
        between.append(sign)
        factor = 1
    has_bracketed_sum = len(terms) == 1 and not signs
    return Expression(tuple(terms), tuple(between[:-1]), is_firm and (len(terms) > 1 or has_bracketed_sum))


def _term(segment: _Segment) -> Term:
    numbers = [part for part in segment if isinstance(part, Term)]
    if not numbers and (remarks := [part.term for part in segment if isinstance(part, _Remark)]):
        return replace(remarks[0], words=1)
    if not numbers or not all(number.values for number in numbers):
        raise Unreadable
    after = [part for part in segment[segment.index(numbers[0]) + 1 :] if isinstance(part, str)]
    unit = after[0] if after and after[0] not in _NOT_UNITS else ""
    values = frozenset[Fraction]().union(*(number.values for number in numbers))
    unit = "point" if unit in ("pt", "pts") else unit.removesuffix("s") if len(unit) > 3 else unit
    return replace(numbers[0], values=values, unit=unit, words=len(after) - bool(unit))

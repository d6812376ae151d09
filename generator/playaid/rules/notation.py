"""Numbers, dates, rolls and lists as a language writes them."""

from collections.abc import Mapping, Sequence
from datetime import date
from decimal import Decimal
from fractions import Fraction

from babel import Locale
from babel.dates import format_date
from babel.lists import format_list
from babel.numbers import get_decimal_symbol, get_group_symbol

from playaid.formula.operations import round_half_away
from playaid.formula.playing_cards import Card
from playaid.formula.types import Number, Roll, Style

_VULGAR = {Fraction(1, 2): "½", Fraction(1, 3): "⅓", Fraction(2, 3): "⅔", Fraction(1, 4): "¼", Fraction(3, 4): "¾"}
_MAX_EXACT_DECIMALS = 4


class Writer:
    def __init__(self, language: str, labels: Mapping[str, str]) -> None:
        self._locale, self._labels = Locale.parse(language, sep="-"), labels
        self._decimal_mark = get_decimal_symbol(self._locale)
        self._group_mark = get_group_symbol(self._locale)

    def number(self, number: Number, style: Style = "") -> str:
        sign = "−" if number < 0 else "+" if style == "signed" and number > 0 else ""
        size = -number if number < 0 else number
        if style == "percent":
            return sign + self._percent(size * 100) + self._labels["percent"]
        return sign + (self._fraction if style == "fraction" else self._decimal)(size)

    def _percent(self, percent: Number) -> str:
        """To one decimal, or as many as it takes not to call an unlikely thing impossible or certain."""
        digits = 1
        while percent not in (0, 100) and round_half_away(percent, digits) in (0, 100):
            digits += 1
        return self._digits(round_half_away(percent, digits))

    def _decimal(self, number: Number) -> str:
        if (number * 10**_MAX_EXACT_DECIMALS).denominator == 1:
            return self._digits(number)
        digits = 2
        while round_half_away(number, digits - 1) == 0:
            digits += 1
        return self._digits(round_half_away(number, digits))

    def _digits(self, number: Number) -> str:
        whole, part = divmod(number, 1)
        # Years and four-figure distances read better ungrouped.
        written = f"{whole:,}".replace(",", self._group_mark) if whole >= 10_000 else str(whole)
        decimals = format(Decimal(part.numerator) / part.denominator, "f")[2:]
        return written + (self._decimal_mark + decimals if decimals else "")

    def _fraction(self, number: Number) -> str:
        whole, part = divmod(number, 1)
        if not part:
            return self._digits(whole)
        if part in _VULGAR:
            return f"{whole or ''}{_VULGAR[Fraction(part)]}"
        return f"{whole}\u00a0{part}" if whole else str(part)

    def date(self, day: date) -> str:
        written = format_date(day, format="long", locale=self._locale)
        return self._labels["first day"] + written[1:] if written.startswith("1 ") else written

    def boolean(self, truth: bool) -> str:
        return self._labels["yes" if truth else "no"]

    def roll(self, roll: Roll) -> str:
        if roll.low is None:
            return f"≤\u202f{self.number(roll.high or 0)}"
        if roll.high is None:
            return f"{self.number(roll.low)}+"
        return "–".join(self.number(end) for end in sorted({roll.low, roll.high}))

    def cards(self, cards: frozenset[Card]) -> str:
        """Three or more cards in a row of one suit print as a run: `2–10♥`."""
        letters = self._labels["card letters"]
        runs: list[list[Card]] = []
        for card in sorted(cards, key=lambda card: (card.suit, card.rank)):
            if runs and runs[-1][-1] == Card(card.rank - 1, card.suit):
                runs[-1].append(card)
            else:
                runs.append([card])
        return " ".join(
            f"{run[0].spelt(letters)[:-1]}–{run[-1].spelt(letters)}"
            if len(run) > 2
            else " ".join(card.spelt(letters) for card in run)
            for run in runs
        )

    def list(self, items: Sequence[str]) -> str:
        return format_list(items, locale=self._locale)

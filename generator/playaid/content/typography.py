"""Quotation marks, spaces and lists of names, as a printer would set them."""

import re
from collections.abc import Mapping, Sequence

SIGNS = {'"': "″", "″": "″", "”": "″", "°": "°", "+": "+"}  # units that are written as part of their number

_NO_BREAK, _NARROW = "\u00a0", "\u202f"
_BEFORE_UNIT = re.compile(r"(?<=\d) (?=(?:%|[A-Z]{2,3}|[cmk]?m|pts?)(?![\w’']))|(?<=\b\d) (?=\d{3}\b)|(?<=\dᵉ) ")
_OPENS_AFTER = " \u00a0\u202f\n([{—–/"
_MAX_NAMED = 40  # in one list of names


def keep_together(text: str) -> str:
    """Text as typed, except that a line cannot start with its punctuation."""
    return re.sub(r"(?<=«) | (?=[;:!?»%](?:\s|$))", _NO_BREAK, text)


def keep_ratings_together(text: str) -> str:
    """A line cannot part a name from its count or its rating."""
    return re.sub(r" (?=\((?:X|\d+)\+?\))|(?<=\b\dx) ", _NO_BREAK, text)


def capitalised(text: str) -> str:
    """Its other letters stay as they are."""
    return text[:1].upper() + text[1:]


def dotted(*texts: str) -> str:
    return " · ".join(filter(None, texts))


def listed(names: Sequence[str], labels: Mapping[str, str]) -> str:
    names = list(dict.fromkeys(names))
    more = [labels["more"].format(count=len(names) - _MAX_NAMED)] if len(names) > _MAX_NAMED else []
    return (labels["semicolon"] if any("," in name for name in names) else ", ").join([*names[:_MAX_NAMED], *more])


class Typesetter:
    """Sets one paragraph, piece by piece: a quotation may open in one piece and close in another."""

    def __init__(self, language: str) -> None:
        self._is_french, self._is_english = (language.partition("-")[0] == its for its in ("fr", "en"))
        self._previous = " "
        self._is_quoting = self._binds = False
        self.open_brackets = 0

    def skip(self, text: str) -> str:
        """Note text that prints as it is."""
        self._previous, self._binds = text[-1:] or self._previous, False
        return text

    def bind_next_word(self) -> None:
        """A computed number is not to be parted from its unit."""
        self._binds = True

    def set(self, text: str, *, leads_to_number: bool = False) -> str:
        if self._binds:
            text = re.sub(r"^ (?=[^\W\d])", _NO_BREAK, text)
        if leads_to_number:
            text = re.sub(r"(?<=[^\W\d]) $", _NO_BREAK, text)
        self.open_brackets = max(0, self.open_brackets + text.count("(") - text.count(")"))
        # The last character of the previous piece decides what this one starts with; it is dropped again below.
        text = _BEFORE_UNIT.sub(_NO_BREAK, self._previous + text.replace("...", "…"))
        if self._is_french or self._is_english:
            text = re.sub("(?<=.)[\"']", self._quotation_mark, text, flags=re.DOTALL)
        if self._is_french:
            text = _french_spaces(text) + (_NO_BREAK if text[1:].endswith("«") else "")
        return self.skip(text[1:])

    def _quotation_mark(self, found: re.Match[str]) -> str:
        before = found.string[found.start() - 1]
        if found[0] == "'":
            return "‘" if before in _OPENS_AFTER else "’"
        if before.isnumeric() and not self._is_quoting:
            return '"'  # inches
        self._is_quoting = not self._is_quoting if self._is_french else before in _OPENS_AFTER
        return ("«»" if self._is_french else "“”")[not self._is_quoting]


def _french_spaces(text: str) -> str:
    """`3:1` and addresses are left alone."""
    for pattern, space in (
        (r"(?<=«)(?:\s+|(?=\S))|(?<=[^\s«])\s*(?=»)", _NO_BREAK),
        (r"(?<=[^\s])\s*(?=:(?:\s|$))", _NO_BREAK),
        (r"(?<=[^\s;!?(\[])\s*(?=[;!?]+(?:[\s)»]|$))|(?<=\d)\s*(?=%)", _NARROW),
    ):
        text = re.sub(pattern, space, text)
    return text

"""Which words are forms of one word. It is worked out here, so that the browser needs no grammar of any language."""

import unicodedata
from functools import cache, lru_cache
from importlib import import_module

import snowballstemmer
from babel import Locale, UnknownLocaleError
from snowballstemmer.among import Among

_LONGEST_WORD = 40


def stems_in(text: str, language: str) -> dict[str, str]:
    """For each stem, the text's other words that have it, between spaces. Nothing, if Snowball lacks the language."""
    if not (algorithm := _algorithm(language)):
        return {}
    text = unicodedata.normalize("NFC", text).lower()
    # Python's `\w` leaves out the marks with which many scripts write their vowels.
    between = {ord(its): " " for its in set(text) if unicodedata.category(its)[0] not in "LM"}
    forms: dict[str, list[str]] = {}
    for word in sorted(set(text.translate(between).split())):
        if len(word) <= _LONGEST_WORD and (stem := _stem(word, algorithm)) not in ("", word):
            forms.setdefault(stem, []).append(word)
    return {stem: " ".join(words) for stem, words in forms.items()}


def endings_in(language: str) -> str:
    """Between spaces, all that Snowball's tables look for. By these the browser knows a form that the text lacks."""
    if not (algorithm := _algorithm(language)):
        return ""
    stemmer = getattr(import_module(f"snowballstemmer.{algorithm}_stemmer"), f"{algorithm.title()}Stemmer")
    tables = (its for its in vars(stemmer).values() if isinstance(its, list | tuple))
    return " ".join(sorted({its.s.lower() for table in tables for its in table if isinstance(its, Among) and its.s}))


@cache
def _algorithm(language: str) -> str:
    """Snowball knows a language by its English name, which may be `Norwegian Bokmål`."""
    try:
        name = Locale.parse(language.partition("-")[0]).get_language_name("en") or ""
    except (UnknownLocaleError, ValueError):
        return ""
    return next((its for its in name.lower().split() if its in snowballstemmer.algorithms()), "")


@lru_cache(maxsize=65536)
def _stem(word: str, algorithm: str) -> str:
    """A preview asks for the same words at each save."""
    return str(snowballstemmer.stemmer(algorithm).stemWord(word))

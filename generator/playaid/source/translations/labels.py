"""playaid's own labels, which a translator supplies for a language that playaid does not speak."""

import re
from collections import Counter
from collections.abc import Iterable

from playaid.diagnostics import Findings, Place
from playaid.rules.writing import Language
from playaid.source.translations.units import Lookup, Unit, has_words, mismatch

_SPOKEN = ("en", "fr")
_SLOT = re.compile(r"\{[^{}]*\}|[{}]")


def with_labels(code: str, labels: Iterable[str], lookup: Lookup, findings: Findings) -> Language:
    words = {}
    for label in () if code.partition("-")[0] in _SPOKEN else filter(has_words, labels):
        advice = "Keep each {} as it is." if "{" in label else ""
        if found := lookup(Unit(label, Place(""), "One of playaid’s own labels", "playaid", advice)):
            wanted, given = Counter(_SLOT.findall(label)), Counter(_SLOT.findall(found.text))
            if wanted == given:
                words[label] = found.text
            else:
                findings.record(mismatch(list(wanted - given), list(given - wanted), found.place), found.place)
    return Language(code, words)

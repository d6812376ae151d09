"""The words that playaid itself prints. `locales/labels.pot` lists them in English, and `LANG.po` translates them."""

import re
from collections import Counter
from collections.abc import Container
from functools import cache
from pathlib import Path

import polib

from playaid.base.diagnostics import Findings, Place
from playaid.rules.model import Labels
from playaid.translation.catalogue import Catalogue, Key, Unit, mismatch

LOCALES = Path(__file__).with_name("locales")

# The groups that a rule set's translator is offered, each with those whose labels it has besides its own.
_PRINTED = {
    "common": (),
    "workbook": ("common",),
    "pieces": ("common",),
    "army": ("common",),
    "poster": (),
    "errata": ("common",),
    "site": ("common", "errata", "pieces"),
    "tools": ("common", "army"),
}
_SLOT = re.compile(r"\{[^{}]*\}|[{}]")


def labels_in(language: str) -> Labels:
    """English stands in for whatever playaid has not got in that language."""
    return _grouped(_english() | _shipped(language))


def label_units(language: str, held: Container[Key]) -> list[Unit]:
    """What a rule set's translator supplies: the labels that playaid lacks, and those that their file `held` anyway."""
    shipped = _shipped(language)
    return [
        Unit(text, Place(""), "One of playaid’s own labels", "playaid", "Keep each {} as it is." * ("{" in text))
        for name, text in _english().items()
        if _is_printed(name) and (name not in shipped or ("playaid", text) in held)
    ]


def translated_labels(catalogue: Catalogue, findings: Findings) -> Labels:
    """Those of the catalogue's language, with its translator's own in their place."""
    given = {}
    for unit in label_units(catalogue.language, catalogue.keys):
        if found := catalogue.lookup(unit):
            wanted, has = slots_in(unit.text), slots_in(found.text)
            if wanted == has:
                given[unit.text] = found.text
            else:
                findings.record(mismatch(list(wanted - has), list(has - wanted), found.place), found.place)
    own = {name: given[text] for name, text in _english().items() if _is_printed(name) and text in given}
    return _grouped(_english() | _shipped(catalogue.language) | own)


def slots_in(label: str) -> Counter[str]:
    return Counter(_SLOT.findall(label))


def _is_printed(name: str) -> bool:
    return name.partition(": ")[0] in _PRINTED


def _grouped(labels: dict[str, str]) -> Labels:
    groups: dict[str, dict[str, str]] = {}
    for name, text in labels.items():
        group, _, key = name.partition(": ")
        groups.setdefault(group, {})[key] = text
    return {
        group: {key: text for its in (*_PRINTED.get(group, ()), group) for key, text in groups[its].items()}
        for group in groups
    }


@cache
def _english() -> dict[str, str]:
    """By name, such as `common: contents`."""
    return {str(its.msgctxt): its.msgid for its in polib.pofile(LOCALES / "labels.pot", encoding="utf-8")}


@cache
def _shipped(language: str) -> dict[str, str]:
    """`pt-BR` has those of `pt-BR.po`, and the rest from `pt.po`."""
    if language == "en":
        return _english()
    wider, path = language.rpartition("-")[0], LOCALES / f"{language}.po"
    entries = polib.pofile(path).translated_entries() if path.is_file() else []
    own = {its.msgctxt: its.msgstr for its in entries if its.msgctxt and _english().get(its.msgctxt) == its.msgid}
    return (_shipped(wider) if wider else {}) | own

"""playaid's own words on errata pages and in marked rulebooks, as parts to print."""

from collections.abc import Mapping

from playaid.content.errata_labels import errata_labels
from playaid.content.labels import labels_for
from playaid.content.model import Part, Text
from playaid.diagnostics import Place

Labels = Mapping[str, str]


def change_labels(language: str) -> Labels:
    return {**labels_for(language), **errata_labels(language)}


def words(text: str) -> tuple[Part, ...]:
    return (Text(text, Place(".")),) if text else ()

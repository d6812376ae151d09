"""playaid's own words on errata pages and in marked rulebooks, as parts to print."""

from collections.abc import Mapping

from playaid.content.model import Part, Text
from playaid.diagnostics import Place

Labels = Mapping[str, str]


def words(text: str) -> tuple[Part, ...]:
    return (Text(text, Place(".")),) if text else ()

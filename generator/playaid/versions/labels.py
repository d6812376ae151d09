"""playaid's own words on errata pages and in marked rulebooks, as parts to print."""

from collections.abc import Mapping, Sequence

from playaid.content.model import Part, Text
from playaid.diagnostics import Place

MAX_NAMED = 40  # in one list of names

Labels = Mapping[str, str]


def words(text: str) -> tuple[Part, ...]:
    return (Text(text, Place(".")),) if text else ()


def listed(names: Sequence[str], labels: Labels) -> str:
    names = list(dict.fromkeys(names))
    more = [labels["more"].format(count=len(names) - MAX_NAMED)] if len(names) > MAX_NAMED else []
    return (labels["semicolon"] if any("," in name for name in names) else ", ").join([*names[:MAX_NAMED], *more])

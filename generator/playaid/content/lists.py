"""Names in a row."""

from collections.abc import Mapping, Sequence

MAX_NAMED = 40  # in one list of names


def listed(names: Sequence[str], labels: Mapping[str, str]) -> str:
    names = list(dict.fromkeys(names))
    more = [labels["more"].format(count=len(names) - MAX_NAMED)] if len(names) > MAX_NAMED else []
    return (labels["semicolon"] if any("," in name for name in names) else ", ").join([*names[:MAX_NAMED], *more])

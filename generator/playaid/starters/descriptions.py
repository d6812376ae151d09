"""What an editor says of each setting. The words are in templates/starters/settings.yaml."""

from collections.abc import Iterable
from functools import cache

import yaml

from playaid.shipped import STARTERS


@cache
def _by_spec() -> dict[str, dict[str, list[str]]]:
    return dict(yaml.load((STARTERS / "settings.yaml").read_bytes(), yaml.CBaseLoader))


def description(specs: Iterable[str], key: str, language: str) -> str | None:
    """From the first of the named specs that has words for the key."""
    found = (_by_spec().get(spec, {}).get(key) for spec in specs)
    is_french = language.partition("-")[0] == "fr"
    return next((words[is_french] for words in found if words), None)

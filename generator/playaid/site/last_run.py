"""What a site was last made from, so that the same again takes no time."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from playaid.base.diagnostics import Diagnostic, Findings
from playaid.build.cache import source_key
from playaid.source.locations import Location

LAST_RUN = ".playaid-cache/site.json"


def inputs_key(locations: Iterable[Location], out: Path, *options: object) -> str | None:
    """Of playaid itself, the options and every byte of the rule sets. None if that cannot be told quickly."""
    keys = [source_key(its.path, out, its.name, its.version, *options) for its in locations]
    return None if None in keys else hashlib.sha256(repr(keys).encode()).hexdigest()


def noted_run(key: str | None, warnings: Iterable[Findings]) -> bytes:
    return json.dumps({"key": key, "warnings": [list(map(asdict, its)) for its in warnings]}).encode()


def warnings_of_run(files: Mapping[str, bytes], key: str | None) -> list[Findings] | None:
    """As they were noted, if the site's `files` were made from the same inputs."""
    with suppress(KeyError, TypeError, ValueError):
        noted = json.loads(files[LAST_RUN])
        if key and noted["key"] == key:
            return [Findings(Diagnostic(**found) for found in its) for its in noted["warnings"]]
    return None

"""The hash of what something says on paper."""

import hashlib
import re
from collections.abc import Iterator, Mapping
from dataclasses import Field, fields, is_dataclass
from functools import cache
from typing import Any, cast

from playaid.base.diagnostics import Place
from playaid.rules.model import Image

UNPRINTED = {"unprinted": True}  # a field's metadata, if paper does not show it


def fingerprint(content: object) -> str:
    return digest(content)[:8]


def digest(content: object) -> str:
    """Where a thing was typed, where its lines break and how its words are spaced make no difference."""
    spelt = re.sub(r"\s+", " ", "".join(_spelt_out(content)))
    return hashlib.sha256(spelt.encode(errors="backslashreplace")).hexdigest()


@cache
def _printed_fields(kind: Any) -> list[Field[Any]]:
    return [its for its in fields(kind) if its.compare and not its.metadata.get("unprinted")]


def _spelt_out(content: Any) -> Iterator[str]:
    if isinstance(content, Place) or hasattr(content, "is_unhashed"):
        return
    if type(content) is str:
        yield f"\0{content!r}\0"
    elif isinstance(content, Image):
        is_drawing = content.media_type == "image/svg+xml"  # git converts its line ends
        yield "\0" + hashlib.sha256(content.data.replace(b"\r", b"") if is_drawing else content.data).hexdigest()
    elif is_dataclass(content):
        # Defaults are left out, so that a field added by a later playaid leaves printed fingerprints valid.
        held = {
            its.name: value
            for its in _printed_fields(cast(Any, type(content)))
            if (value := getattr(content, its.name)) != its.default
        }
        if held.keys() == {"text", "place"}:  # neighbouring texts run together
            yield held["text"]
        else:
            yield f"\0{type(content).__name__}"
            yield from _spelt_out(held)
    elif isinstance(content, Mapping):
        yield from _spelt_out(list(content.items()))
    elif isinstance(content, frozenset | set):
        yield from sorted(map(digest, content))
    elif isinstance(content, tuple | list):
        yield "\0("
        for item in content:
            yield from _spelt_out(item)
        yield "\0)"
    else:
        yield f"\0{content!r}\0"

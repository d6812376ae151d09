"""JSON in which every value is text, read as raw text with positions."""

import json
import json.decoder
import json.scanner
import re
from bisect import bisect_left
from typing import Any

from playaid.base.diagnostics import Mistake, Place
from playaid.source.files import tidy
from playaid.source.formats.raw import Items, Pairs, Raw, Text

_HALF_A_LETTER = re.compile("[\ud800-\udfff]")


class Bare(Text):
    """A number, `true`, `false` or `null`: what stands without quotes, as it was spelt."""

    __slots__ = ()


def read_json(text: str, place: Place, hint: str) -> Raw:
    """`hint` is for a file that is not JSON."""
    breaks = [found.start() for found in re.finditer("\n", text)]

    def placed(value: Any, here: Place) -> Raw:
        return value if isinstance(value, Text | Items | Pairs) else Bare(json.dumps(value), here)

    def place_at(index: int) -> Place:
        return place.at(bisect_left(breaks, index) + 1)

    def read_text(source: str, start: int, strict: bool) -> tuple[Text, int]:
        read, end = json.decoder.scanstring(source, start, strict)  # type: ignore[attr-defined]
        return Text(_printable(read), place_at(start)), end

    def read_items(start: tuple[str, int], scan: Any) -> tuple[Items, int]:
        (items, end), here = json.decoder.JSONArray(start, scan), place_at(start[1])  # type: ignore[attr-defined]
        return Items((placed(item, here) for item in items), here), end

    def read_pairs(start: tuple[str, int], strict: bool, scan: Any, *_: Any) -> tuple[Pairs, int]:
        listed, end = json.decoder.JSONObject(start, strict, scan, None, list)  # type: ignore[attr-defined]
        pairs = Pairs(place_at(start[1]))
        for key, value in ((_printable(key), placed(value, pairs.place)) for key, value in listed):
            if key in pairs:
                raise Mistake("repeated-key", f"`{key}` stands twice.", "Keep one of them.", value.place)
            pairs[key] = value
        return pairs, end

    # Only the scanner that is written in Python lets its parts be replaced.
    decoder: Any = json.JSONDecoder()
    decoder.parse_string, decoder.parse_array, decoder.parse_object = read_text, read_items, read_pairs
    decoder.scan_once = json.scanner.py_make_scanner(decoder)  # type: ignore[attr-defined]
    try:
        return placed(decoder.decode(text), place)
    except json.JSONDecodeError as error:
        is_cut = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
        said = "ends too soon" if is_cut else f"cannot be read from letter {error.colno} of this line on"
        raise Mistake("bad-fill", f"This file {said}.", hint, place.at(error.lineno)) from None
    except (RecursionError, ValueError):
        raise Mistake("limit", "This file has lists too deep, or a number too long, to read.", hint, place) from None


def _printable(text: str) -> str:
    """An escape can spell what the file itself could not hold."""
    return tidy(_HALF_A_LETTER.sub("\ufffd", text))

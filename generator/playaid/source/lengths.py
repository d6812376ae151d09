"""Lengths on paper, as settings give them."""

import re

from pydantic import BeforeValidator

from playaid.paper import MM
from playaid.source.raw import Items, Raw

_UNITS = {"": MM, "mm": MM, "cm": 10 * MM, "in": 72.0, '"': 72.0}
_NUMBER = r"[-+−]?\d{1,4}(?:[.,]\d+)?"
_UNIT = r'\s*(mm|cm|in|"|)(?:ch|ches)?'


def lengths(raw: Raw, count: int, low: float, high: float, hint: str) -> tuple[float, ...]:
    """`63 x 88`, `2.5 x 3.5 in` or `[1, -0.5]`, in points. The limits are in millimetres."""
    text = " x ".join(map(str, raw)) if isinstance(raw, Items) else str(raw)
    found = [re.fullmatch(f"({_NUMBER}){_UNIT}", part.strip()) for part in re.split("[x×]", text.lower())]
    parts = list(filter(None, found))
    if not len(found) == len(parts) == count:
        raise ValueError(f"`{text[:60]}` cannot be read as {'a length' if count == 1 else 'two lengths'}.", hint)
    read = tuple(float(its[1].replace(",", ".").replace("−", "-")) * _UNITS[its[2] or parts[-1][2]] for its in parts)
    if not all(low <= round(length / MM, 6) <= high for length in read):
        raise ValueError(f"`{text}` is not between {low:g} and {high:g} mm.", hint)
    return read


def one_length(low: float, high: float) -> BeforeValidator:
    return BeforeValidator(lambda raw: lengths(raw, 1, low, high, f"Write millimetres, from {low} to {high}.")[0])

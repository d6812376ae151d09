"""Units as the entries of a PO file: each text once, in reading order, with all its places."""

from collections.abc import Collection, Iterable

from polib import POEntry

from playaid.source.translations.units import Key, Unit
from playaid.spelling import natural_order

_MAX_NOTES, _MAX_PLACES = 3, 12


def entries_for(units: Iterable[Unit], held: Collection[Key]) -> list[POEntry]:
    """`held` are the entries that the file has already."""
    alike: dict[Key, list[Unit]] = {}
    for unit in sorted(dict.fromkeys(units), key=_reading_order):
        alike.setdefault(unit.key_among(held), []).append(unit)
    return [_entry(context, text, its) for (context, text), its in alike.items()]


def _reading_order(unit: Unit) -> tuple[object, ...]:
    place = unit.place
    folder = place.file.count("/") - (2 if place.amendment else 0)
    return (
        not place.file,
        place.amendment or "",
        folder,
        not place.file.endswith(".md"),
        natural_order(place.file),
        place.line,
    )


def _entry(context: str | None, text: str, units: list[Unit]) -> POEntry:
    notes = list(dict.fromkeys(" ".join(unit.note.split()) for unit in units))[:_MAX_NOTES]
    advice = dict.fromkeys(unit.advice for unit in units if unit.advice)
    places = list(
        dict.fromkeys((_reference(unit.place.file), str(unit.place.line)) for unit in units if unit.place.file)
    )
    return POEntry(msgctxt=context, msgid=text, comment="\n".join([*notes, *advice]), occurrences=places[:_MAX_PLACES])


def _reference(file: str) -> str:
    """A space would end it."""
    return "%20".join(file.split())

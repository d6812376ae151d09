"""A layout: the boxes of a card or a counter, as its file gives them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from playaid.diagnostics import Place
from playaid.fonts import Faces
from playaid.rules.box_settings import Names, read_colour
from playaid.rules.model import DEFAULT_ACCENT, Image
from playaid.rules.prose import Formula, Prose

CLASSIC = "classic"
HOLDERS = ("stack", "row", "boxes")
KINDS = ("text", "say", "stats", "table", "picture", "ornament", *HOLDERS)
# What the document's settings put on a piece, and what playaid knows of it.
CHOSEN_PARTS = ("heading", "category", "corner", "picture", "stats", "body", "details")
PARTS = (*CHOSEN_PARTS, "initial", "rule_number", "stamp", "deck_title", "game_title", "theme_logo")
# The last two are not known until it is printed.
FACTS = ("has_icon", "has_art", "is_wide", "is_back", "is_blank", "is_continued", "is_economy")


@dataclass(frozen=True)
class Setting:
    """As typed: the name of a column or a value, a number, or a formula after `=`."""

    text: str
    place: Place
    computed: Prose | None = None  # the formula as if it stood in {{ }}, where a translation finds its words


@dataclass(frozen=True)
class PicturePlan:
    """A path with `{…}` in it, a column of paths, or a formula after `=`. It means the same in every language."""

    text: str
    place: Place


Source = str | Setting  # a string is a part or a fact


@dataclass(frozen=True)
class Condition:
    source: Source
    is_wanted: bool = True


@dataclass(frozen=True, eq=False)
class BoxPlan:
    kind: str  # one of KINDS, or `shape` if it holds nothing
    place: Place
    settings: tuple[tuple[str, Any], ...] = ()  # each is a formula, a tick, or text as it is typed
    sources: tuple[Source, ...] = ()
    say: Prose | None = field(default=None, metadata={"spoken_of": "words in the layout"})  # to translators
    picture: PicturePlan | Image | None = None
    boxes: "tuple[BoxPlan, ...]" = ()
    when: tuple[Condition, ...] = ()
    repeat: Source | None = None

    def all_boxes(self) -> Iterator["BoxPlan"]:
        yield self
        for box in self.boxes:
            yield from box.all_boxes()

    def formulas(self) -> Iterator[tuple[str, Formula]]:
        return ((name, its) for name, its in self.settings if isinstance(its, Formula))

    def parts_shown(self) -> set[str]:
        return {its for box in self.all_boxes() for its in box.sources if isinstance(its, str)}


@dataclass(frozen=True)
class Layout:
    name: str
    place: Place
    is_shipped: bool
    size: tuple[float, float]  # for which its sizes of type are meant
    front: BoxPlan
    back: BoxPlan
    colours: tuple[tuple[str, str], ...] = ()
    fonts: tuple[tuple[str, Faces], ...] = ()
    parts: tuple[str, ...] = ()  # its own, each of which takes a column

    @property
    def is_usual(self) -> bool:
        return self.is_shipped and self.name == CLASSIC


def palette(colours: tuple[tuple[str, str], ...], colour: str, accent: str) -> Mapping[str, str]:
    """A layout's named colours, on a piece of this colour. Each may use those before it."""
    named = {"colour": colour, "accent": accent}
    for name, text in colours:
        named[name] = read_colour(text, named)
    return named


def names_of(layout: Layout, colour: str = DEFAULT_ACCENT, accent: str = DEFAULT_ACCENT) -> Names:
    return Names(palette(layout.colours, colour, accent), [name for name, _ in layout.fonts])

"""What every reader gives: text, lists and mappings that know their place. The definitions give them types later."""

from collections.abc import Iterable

from playaid.base.diagnostics import Place


class Text(str):
    """What was typed, in a YAML file or in a cell, and where."""

    __slots__ = ("place",)
    place: Place

    def __new__(cls, text: str, place: Place) -> "Text":
        made = super().__new__(cls, text)
        made.place = place
        return made


class Stored(Text):
    """A number or date that a spreadsheet stored as one, so that its spelling is not in doubt."""

    __slots__ = ()


class Exact(Text):
    """A cell that a browser has kept, in the one spelling that it uses. It has several `items` if it is a list."""

    __slots__ = ("items",)
    items: tuple[str, ...]

    @classmethod
    def of(cls, items: Iterable[str], place: Place) -> "Exact":
        held = tuple(map(str, items))
        made = str.__new__(cls, ", ".join(held))
        made.items, made.place = held, place
        return made


class Unwritten(Text):
    """What a YAML key holds when nothing follows it, not even empty quotes."""

    __slots__ = ()


class Items(list["Raw"]):
    def __init__(self, items: Iterable["Raw"], place: Place) -> None:
        super().__init__(items)
        self.place = place


class Pairs(dict[str, "Raw"]):
    """A mapping. It stands where its own key does, and `places` has those of the keys inside it."""

    def __init__(self, place: Place, **pairs: "Raw") -> None:
        super().__init__(pairs)
        self.place = place
        self.places: dict[str, Place] = {}
        self.spelling = ""  # of its own key, as typed
        self.is_flow = False  # written inside { }, where a comma ends a value

    def place_of(self, key: str) -> Place:
        return self.places.get(key) or (self[key].place if key in self else self.place)

    def put(self, key: str, value: "Raw", place: Place) -> None:
        self[key], self.places[key] = value, place

    def pairs(self, key: str) -> "Pairs":
        """The mapping under the key, or an empty one."""
        inner = self.get(key)
        return inner if isinstance(inner, Pairs) else Pairs(self.place)

    def definitions(self) -> "list[tuple[str, Pairs]]":
        return [(key, inner) for key, inner in self.items() if isinstance(inner, Pairs)]

    def copy(self) -> "Pairs":
        copied = Pairs(self.place)
        copied.update(self)
        copied.places, copied.spelling, copied.is_flow = dict(self.places), self.spelling, self.is_flow
        return copied


Raw = Text | Items | Pairs


def is_blank(raw: Raw | None) -> bool:
    return raw is None or (isinstance(raw, Text) and not raw.strip())


def items_in(raw: Raw | None) -> list[Raw]:
    """Where a list is wanted, one item needs no dash."""
    return raw if isinstance(raw, Items) else [] if raw is None or is_blank(raw) else [raw]


def texts_in(raw: Raw) -> Iterable[Text]:
    if isinstance(raw, Text):
        return [raw]
    return [text for inner in (raw.values() if isinstance(raw, Pairs) else raw) for text in texts_in(inner)]

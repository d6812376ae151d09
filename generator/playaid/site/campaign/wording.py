"""The small parts of which a campaign's pages are made. Whatever they are given stays text."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import quote

from playaid.base.diagnostics import AlreadyReported, Mistake, Place
from playaid.content.lines import Lines
from playaid.content.model import Heading, Part, Tag
from playaid.content.tables import with_breaks
from playaid.formula.types import BOOLEAN, Call, Kind, Owner, RowRef, Symbol, Value
from playaid.rules.evaluation import Evaluation, owner_of
from playaid.rules.model import Caution

ROWS_ON_A_PAGE = 150
SEARCHED_ROWS = 1_000  # of one table: every page of the site loads the index

_HERE = Place("game.yaml")


@dataclass(frozen=True)
class Leaf:
    """A page that holds a part of a table which is too long for the campaign's own."""

    name: str
    title: str
    parts: tuple[Part, ...]
    is_searched: bool = True


class Wording:
    def __init__(self, edition: Evaluation) -> None:
        self.edition, self.lines, self.labels = edition, Lines(edition, ()), edition.rules.about.labels["site"]
        self._cautions: dict[Owner, list[Caution]] = {}
        for owner, caution in edition.rules.cautions():
            self._cautions.setdefault(owner, []).append(caution)

    def text(self, words: str) -> tuple[Part, ...]:
        return self.lines.typed(words, _HERE)

    def tag(self, name: str, words: str, role: str = "") -> Tag:
        return Tag(name, self.text(words), role)

    def heading(self, words: str, anchor: str, depth: int = 1) -> Heading:
        return Heading(self.text(words), depth, anchor)

    def link(self, words: str, page: str, role: str = "button quiet", base: str = "") -> Tag:
        return Tag("a", self.text(words), role, base + quote(page))

    def spaced(self, parts: Iterable[Part], gap: str = " ") -> tuple[Part, ...]:
        """With words between them, for the search and for a screen reader."""
        return tuple(its for part in parts for its in (*self.text(gap), part))[1:]

    def buttons(self, links: Sequence[Part], role: str = "") -> list[Part]:
        return [Tag("p", self.spaced(links), f"buttons {role}".strip())] if links else []

    def amount(self, symbol: Symbol, value: Value) -> tuple[Part, ...]:
        """With its unit. Nothing for a blank, or for what no cell can hold."""
        type_, unit = self.edition.schema.types[symbol], self.edition.program.fields[symbol].unit
        if value is None or type_.kind in (Kind.RESULT, Kind.VIEW):
            return ()
        parts = tuple(with_breaks(self.lines.cell(value, type_, _HERE)))
        return parts and (*parts, *self.text(unit and f"\u00a0{unit}"))

    def fact(self, label: str, amount: tuple[Part, ...], name: str = "span") -> Tag:
        return Tag(name, self.spaced([self.tag("span", label, "datum-label"), Tag("b", amount)]), "datum")

    def warnings(self, context: RowRef | Call, lead: str = "") -> Iterator[Part]:
        """The rule set's own. One that cannot be told yet, for want of some entry, does not hold."""
        owner = owner_of(context)
        for caution in self._cautions.get(owner, ()):
            with suppress(Mistake, AlreadyReported):
                if self.edition.run(self.edition.program.compile(caution.when, owner, BOOLEAN), context):
                    mark = self.tag("strong", (lead or self.labels["warning"]) + self.labels["colon"])
                    yield Tag("p", (mark, *self.lines.prose(caution.say, context)), "deed-warning")

    def between(self, first: str, last: str) -> str:
        return first if first == last else self.labels["from to"].replace("{first}", first).replace("{last}", last)

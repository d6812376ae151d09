"""Where a browser keeps what players enter: a shelf for each workbook, and one for each army list."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from playaid.build.editions import Editions
from playaid.documents import kind_of
from playaid.documents.kind import Tracker, title_of
from playaid.rules.evaluation import Evaluation
from playaid.rules.reach import Reach
from playaid.site.tools.tool import FOLDER, editions_of


@dataclass(frozen=True)
class Shelf:
    id: str  # a workbook's, or `army-NAME`
    title: str
    edition: Evaluation
    stem: str  # of the page on which it is filled in
    tables: tuple[str, ...]  # with rows or cells to fill in
    values: tuple[str, ...]  # to fill in
    tracker: Tracker | None = None  # None for an army list's

    @property
    def page(self) -> str:
        """From the game's folder."""
        return f"{FOLDER}{self.stem}.html"


def shelves_of(editions: Editions) -> list[Shelf]:
    return [*_of_workbooks(editions), *_of_armies(editions)]


def shelves_read_by(calculator: str, reach: Reach, edition: Evaluation, shelves: Sequence[Shelf]) -> list[Shelf]:
    """First the one that holds most of the entries in reach, and so on for the tables that it lacks.

    Of several, that of a workbook which lists the calculator.
    """
    tables, values, chosen = set(reach.tables), set(reach.values), list[Shelf]()

    def fitness(shelf: Shelf) -> tuple[int, bool, bool]:
        held = len(tables & set(shelf.tables)) + len(values & set(shelf.values))
        return held, bool(shelf.tracker and calculator in shelf.tracker.sheets), shelf.edition is edition

    while (best := max(shelves, key=fitness, default=None)) and fitness(best)[0]:
        chosen.append(best)
        tables, values = tables - set(best.tables), set()
    return chosen


def _of_workbooks(editions: Editions) -> Iterator[Shelf]:
    """One with nothing to fill in has none. Nor has one that holds only an army, for which the builder stands."""
    documents = {id_: its for edition in editions_of(editions) for id_, its in edition.rules.documents.items()}
    for id_, document in documents.items():
        if not kind_of(document).takes_entries:
            continue
        edition = editions.for_document(document)
        document = edition.rules.documents.get(id_, document)
        if not (tracker := kind_of(document).tracker(edition, document)) or not (tracker.tables or tracker.values):
            continue
        if len(tracker.tables) != 1 or tracker.tables[0] not in edition.rules.armies:
            yield Shelf(id_, title_of(document), edition, f"play-{id_}", tracker.tables, tracker.values, tracker)


def _of_armies(editions: Editions) -> Iterator[Shelf]:
    """Each is in the first edition that has it."""
    seen: set[str] = set()
    for edition in editions_of(editions):
        for name, army in edition.rules.armies.items():
            if name not in seen:
                seen.add(name)
                values = Reach(edition, [name, army.derived("limits")]).values
                yield Shelf(f"army-{name}", edition.rules.tables[name].title, edition, f"army-{name}", (name,), values)

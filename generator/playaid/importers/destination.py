"""What the folder to import into already holds."""

import os
from dataclasses import dataclass
from pathlib import Path

from playaid.base.diagnostics import Diagnostic, Mistake
from playaid.base.spelling import fold, identifier
from playaid.build.checking import check_editions
from playaid.build.editions import Editions
from playaid.source.amendments.layer import game_file
from playaid.source.formats.grids import SUFFIXES
from playaid.source.locations import Location


@dataclass(frozen=True)
class Destination:
    path: Path
    tables_folder: str = "tables"
    files: frozenset[str] = frozenset()  # folded, at its top
    pictures: frozenset[str] = frozenset()  # without their suffix
    names: frozenset[str] = frozenset()  # of tables, values and calculators
    # The rest is a rule set's.
    language: str | None = None
    ids: frozenset[str] = frozenset()
    prints_all_prose: bool = False
    lists_documents: bool = False
    findings: tuple[Diagnostic, ...] = ()

    @property
    def is_rule_set(self) -> bool:
        return self.language is not None


def survey(path: Path) -> Destination:
    """Raises PlayaidError if its game.yaml cannot be read."""
    if os.path.lexists(path) and not os.path.isdir(path):  # noqa: PTH112 - unlike Path.is_dir, it never raises
        raise Mistake("already-exists", f"`{path}` is a file, not a folder.", "Give --into another name.")
    folder = Location(path).folder
    tables = next((name for name in folder.folders() if fold(name) == "tables"), "tables")
    files = frozenset(map(fold, folder.names()))
    pictures = frozenset(name.partition(".")[0] for name in folder.inside("figures").names())
    names = {identifier(name.rpartition(".")[0]) for name in folder.inside(tables).names()}
    if not game_file(folder):
        return Destination(path, tables, files, pictures, frozenset(names))
    editions = Editions(Location(path))
    rules = editions.main.rules
    beside = [name for name in folder.names(*SUFFIXES) if tables not in folder.folders()]
    books = [document for document in rules.documents.values() if document.shown.is_book]
    has_own_list = any(its.place.line > 1 for its in rules.documents.values())
    return Destination(
        path,
        "" if beside else tables,
        files,
        pictures,
        frozenset({*names, *rules.tables, *rules.values, *rules.calculators}),
        rules.about.language,
        frozenset(section.id for section in rules.sections()),
        any(book.shown.every_table for book in books),
        has_own_list,
        tuple(check_editions(editions)),
    )

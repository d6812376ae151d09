"""Trying a table's cards, to find the smallest size at which they all print whole."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from playaid.diagnostics import Diagnostic, Findings, Place
from playaid.editions import Editions
from playaid.importers.documents import cards_document
from playaid.importers.model import Cards, Table, left_out, some_of
from playaid.importers.table_files import table_files
from playaid.kinds import kinds
from playaid.paper import Printing
from playaid.source.locations import Location
from playaid.starters.adding import adding

MAX_CARDS = 2_000  # in one import

_SIZES = ("poker", "tarot", "a6")
_MOST_DROPPED = 4


def with_fitting_cards(tables: list[Table], language: str, findings: Findings) -> Iterator[Table]:
    room = MAX_CARDS
    for table in tables:
        if table.cards and len(table.rows) > room:
            message = f"Made no cards of `{table.name}`: there would be more than {MAX_CARDS:,} cards in all."
            left_out(findings, table.place, message, "Add a document of cards, with `where` to choose its rows.")
        cards = _fitted(table, table.cards, language, findings) if table.cards and len(table.rows) <= room else None
        room -= len(table.rows) if table.cards and len(table.rows) <= room else 0
        yield replace(table, cards=cards)


def _fitted(table: Table, wanted: Cards, language: str, findings: Findings) -> Cards | None:
    """Larger cards first, and then without the longest texts."""
    longest = sorted(wanted.body + wanted.details, key=lambda name: -table.longest(name))
    counts = dict.fromkeys([*range(min(len(longest), _MOST_DROPPED)), len(longest)])
    for dropped in (longest[:count] for count in counts):
        body, details = (tuple(name for name in its if name not in dropped) for its in (wanted.body, wanted.details))
        for cards in (replace(wanted, size=size, body=body, details=details) for size in _SIZES):
            if not (faults := _faults(table, cards, language)):
                if dropped:
                    message = f"Left {some_of(dropped)} off the cards of `{table.name}`, for want of room."
                    left_out(findings, table.place, message, "The table and the rulebook have it all.")
                return cards
    message = f"Made no cards of `{table.name}`. {faults[0].message}"
    left_out(findings, table.place, message, "Shorten the table's cells, then add a document of cards.")
    return None


def _faults(table: Table, cards: Cards, language: str) -> list[Diagnostic]:
    game = "\n".join(
        ["title: Trial", f"language: {language}", "documents:", *cards_document("cards", table.name, cards)]
    )
    files = {"game.yaml": game.encode(), **table_files(table, language)}
    with TemporaryDirectory() as scratch, adding(Path(scratch), files) as folder:
        editions = Editions(Location(folder))
        findings = editions.check()
        if not findings.has_errors:
            with findings.catching(Place(".")):
                content = editions.content_of(editions.main.rules.documents["cards"], findings)
                kinds()["cards"].render(content, Printing(), findings)
    return [found for found in findings if found.severity == "error"]

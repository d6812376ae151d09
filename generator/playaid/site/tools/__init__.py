"""A game's tools for the table: army builders, ledgers, calculators and dice."""

from playaid.build.editions import Editions
from playaid.site.tools.armies import army_tools
from playaid.site.tools.calculators import calculator_tools
from playaid.site.tools.ledgers import ledger_tools
from playaid.site.tools.rolls import roll_tools
from playaid.site.tools.shelves import shelves_of
from playaid.site.tools.tool import Tool


def tools_of(editions: Editions) -> dict[str, Tool]:
    """By the name of their page."""
    shelves = shelves_of(editions)
    kinds = (
        army_tools(shelves),
        ledger_tools(shelves),
        calculator_tools(editions, shelves),
        roll_tools(editions, shelves),
    )
    return {tool.name: tool for tools in kinds for tool in tools}

"""A game's tools for the table: army builders, ledgers, calculators and dice."""

from playaid.build.editions import Editions
from playaid.site.tools.armies import army_tools
from playaid.site.tools.calculators import calculator_tools
from playaid.site.tools.ledgers import ledger_tools
from playaid.site.tools.rolls import roll_tools
from playaid.site.tools.tool import Tool


def tools_of(editions: Editions) -> dict[str, Tool]:
    """By the name of their page."""
    makers = (army_tools, ledger_tools, calculator_tools, roll_tools)
    return {tool.name: tool for maker in makers for tool in maker(editions)}

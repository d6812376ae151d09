"""`playaid diff`"""

from typing import Annotated

import typer

from playaid.cli.messages import show_findings, show_json
from playaid.cli.options import Json, Lang, With
from playaid.source.locations import Location


def command(
    old: Annotated[str, typer.Argument(metavar="OLD", help="A rule set's folder, DIR@VERSION or DIR@base.")],
    new: Annotated[str, typer.Argument(metavar="NEW", help="The same; --with applies to this one.")],
    amendments: With = None,
    language: Lang = None,
    as_json: Json = False,
) -> None:
    """Say what changed between two versions, and what to print again."""
    from playaid.versions.comparison import ComparisonError, checked_comparison

    try:
        comparison = checked_comparison(Location.parse(old), Location.parse(new), amendments or (), language)
    except ComparisonError as error:
        for location, diagnostics in error.sides:
            show_findings(location, diagnostics)
        raise typer.Exit(1) from None
    reprint = [its.document.id for its in comparison.reprints]
    show_json({"changes": [change.as_json() for change in comparison.changes], "reprint": reprint})

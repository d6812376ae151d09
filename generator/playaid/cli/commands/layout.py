"""`playaid layout`"""

from typing import Annotated

import typer

from playaid.cli.messages import show_findings
from playaid.diagnostics import PlayaidError
from playaid.source.locations import Location


def command(
    rule_set: Annotated[str, typer.Argument(metavar="SET", help="A rule set's folder.")],
    name: Annotated[str, typer.Argument(metavar="NAME", help="classic, datasheet, full-art or plain.")],
    new_name: Annotated[str | None, typer.Option("--as", metavar="NAME", help="Another name for the copy.")] = None,
) -> None:
    """Copy a shipped layout of cards into the rule set, to make it your own."""
    from playaid.starters.layouts import copy_layout

    location = Location.parse(rule_set)
    try:
        path = copy_layout(location, name, new_name)
    except PlayaidError as error:
        show_findings(location, error.diagnostics)
        raise typer.Exit(1) from None
    typer.echo(f"Wrote {path}")
    typer.echo(f"In game.yaml, give your cards `layout: {path.stem}`. To see its boxes, build them with --guides.")

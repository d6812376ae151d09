"""`playaid check`"""

from dataclasses import asdict
from typing import Annotated

import typer

from playaid.api import check_rules
from playaid.cli.messages import show_findings, show_json, tally
from playaid.cli.options import AcceptLoss, Fill, Json, Lang, Sets, With, Without, locations_of


def command(
    sets: Sets,
    amendments: With = None,
    fill: Fill = None,
    without: Without = None,
    accept_loss: AcceptLoss = False,
    language: Lang = None,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    as_json: Json = False,
) -> None:
    """Find mistakes and contradictions."""
    everything = []
    for location in locations_of(sets):
        diagnostics = check_rules(
            str(location),
            amendments=amendments or (),
            fill=fill,
            language=language,
            without=without or (),
            accept_loss=accept_loss,
        )
        everything += diagnostics
        if not as_json:
            show_findings(location, diagnostics, err=False)
            typer.echo(f"{location.name}: {tally(diagnostics)}")
    if as_json:
        show_json([asdict(found) for found in everything])
    raise typer.Exit(int(any(strict or found.severity == "error" for found in everything)))

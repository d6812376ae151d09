"""`playaid eval`"""

from typing import Annotated

import typer

from playaid.answers import answer
from playaid.cli.messages import show_findings, show_json
from playaid.cli.options import AcceptLoss, Fill, Json, Lang, With, Without
from playaid.diagnostics import PlayaidError
from playaid.editions import Editions
from playaid.rules.results import spelt
from playaid.source.locations import Location

SETTINGS = {"ignore_unknown_options": True}


def command(
    rule_set: Annotated[str, typer.Argument(metavar="SET", help="A rule set's folder.")],
    formulas: Annotated[list[str], typer.Argument(metavar="FORMULA...", help="Each in quotes.")],
    amendments: With = None,
    fill: Fill = None,
    without: Without = None,
    accept_loss: AcceptLoss = False,
    language: Lang = None,
    explain: Annotated[bool, typer.Option("--explain", help="Show the working.")] = False,
    as_json: Json = False,
) -> None:
    """Work out formulas."""
    # Unknown options are let through so that a formula may start with a minus sign.
    if stray := next((formula for formula in (rule_set, *formulas) if formula.startswith("--")), None):
        raise typer.BadParameter(f"No such option: {stray}")
    location = Location.parse(rule_set)
    try:
        editions = Editions(location, amendments or (), fill, language, without=without or (), accept_loss=accept_loss)
        answers, warnings = answer(editions, formulas, explain=explain)
    except PlayaidError as error:
        show_findings(location, error.diagnostics)
        raise typer.Exit(1) from None
    show_findings(location, warnings)
    for its in answers:
        if explain or not as_json:
            typer.echo("\n".join(its.working) or spelt(its.result), err=as_json)
    if as_json:
        show_json([its.result for its in answers])

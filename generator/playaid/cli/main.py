"""The commands."""

import io
import sys
from dataclasses import asdict
from enum import StrEnum
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import typer

from playaid.answers import answer
from playaid.api import check_rules
from playaid.cli.messages import show_findings, show_json, tally
from playaid.diagnostics import Findings, PlayaidError
from playaid.editions import Editions
from playaid.rules.results import spelt
from playaid.source.rule_sets import Location

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)


class PaperSize(StrEnum):
    a4 = "a4"
    letter = "letter"


Sets = Annotated[list[str], typer.Argument(metavar="SET...", help="A rule set's folder, or a folder of them.")]
With = Annotated[list[str] | None, typer.Option("--with", metavar="ID", help="Apply this optional rule or draft.")]
Fill = Annotated[Path | None, typer.Option(metavar="PATH", help="A filled workbook, or a folder of CSV files.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON and nothing else.")]


def _show_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"playaid {version('playaid')}")
        raise typer.Exit


@app.callback()
def main(
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Write each wargame rule once. Every rulebook and sheet agrees with it."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # not every console has → or ♠


def _locations(sets: list[str]) -> list[Location]:
    found = (location for given in sets for location in Location.parse(given).rule_sets())
    return list({(location.path.resolve(), location.version): location for location in found}.values())


@app.command()
def check(
    sets: Sets,
    amendments: With = None,
    fill: Fill = None,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    as_json: Json = False,
) -> None:
    """Find mistakes and contradictions."""
    everything = []
    for location in _locations(sets):
        diagnostics = check_rules(str(location), amendments=amendments or (), fill=fill)
        everything += diagnostics
        if not as_json:
            show_findings(location, diagnostics, err=False)
            typer.echo(f"{location.name}: {tally(diagnostics)}")
    if as_json:
        show_json([asdict(found) for found in everything])
    raise typer.Exit(int(any(strict or found.severity == "error" for found in everything)))


@app.command()
def build(
    sets: Sets,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Each rule set gets a folder in here.")] = Path("output"),
    only: Annotated[list[str] | None, typer.Option(metavar="ID", help="Build only this document.")] = None,
    paper: Annotated[PaperSize | None, typer.Option(case_sensitive=False, help="In place of the rule set's.")] = None,
    amendments: With = None,
    fill: Fill = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Documents at a time; one a core by default.")
    ] = None,
    _: Annotated[bool, typer.Option("--force", help="Rebuild everything. A filled workbook is still kept.")] = False,
) -> None:
    """Check, then make the documents."""
    from playaid.build import Plan, carry_out, plan_build

    locations, plans = _locations(sets), []
    if len({location.name.casefold() for location in locations}) < len(locations):
        raise typer.BadParameter("Two of these folders have the same name, so their documents would mix.")
    for location in locations:
        try:
            editions = Editions(location, amendments or (), fill)
            plans.append(plan_build(editions, out / location.name, only or (), paper.value if paper else None))
        except PlayaidError as error:
            plans.append(Plan(Findings(error.diagnostics)))
    carry_out(plans, jobs)
    for location, plan in zip(locations, plans, strict=True):
        show_findings(location, plan.findings)
        if plan.changes is not None:
            typer.echo(
                "These results differ from the filled workbook's:" if plan.changes else "No standing has changed."
            )
            typer.echo("".join(f"    {change}\n" for change in plan.changes), nl=False)
        for path in plan.written:
            typer.echo(f"Wrote {path}")
        if plan.findings.has_errors:
            typer.echo(f"{location.name}: {tally(list(plan.findings))}", err=True)
    raise typer.Exit(int(any(plan.findings.has_errors for plan in plans)))


@app.command("eval", context_settings={"ignore_unknown_options": True})
def evaluate(
    rule_set: Annotated[str, typer.Argument(metavar="SET", help="A rule set's folder.")],
    formulas: Annotated[list[str], typer.Argument(metavar="FORMULA...", help="Each in quotes.")],
    amendments: With = None,
    fill: Fill = None,
    explain: Annotated[bool, typer.Option("--explain", help="Show the working.")] = False,
    as_json: Json = False,
) -> None:
    """Work out formulas."""
    # Unknown options are let through so that a formula may start with a minus sign.
    if stray := next((formula for formula in (rule_set, *formulas) if formula.startswith("--")), None):
        raise typer.BadParameter(f"No such option: {stray}")
    location = Location.parse(rule_set)
    try:
        answers, warnings = answer(Editions(location, amendments or (), fill), formulas, explain=explain)
    except PlayaidError as error:
        show_findings(location, error.diagnostics)
        raise typer.Exit(1) from None
    show_findings(location, warnings)
    for its in answers:
        if explain or not as_json:
            typer.echo("\n".join(its.working) or spelt(its.result), err=as_json)
    if as_json:
        show_json([its.result for its in answers])


@app.command()
def doctor() -> None:
    """Say what this computer lacks, and how to get it."""
    from playaid.doctor import examine

    needs = list(examine())
    for need in needs:
        typer.echo(f"missing  {need.name}: {need.problem}" if need.problem else f"ok       {need.name}")
        for line in need.advice if need.problem else ():
            typer.echo(f"         {line}")
    raise typer.Exit(int(any(need.problem for need in needs)))

"""`playaid build`"""

from pathlib import Path
from typing import Annotated

import typer

from playaid.cli.messages import show_findings, tally
from playaid.cli.options import Fill, Lang, PaperSize, Sets, With, locations_of
from playaid.diagnostics import Findings, PlayaidError
from playaid.editions import Editions


def command(
    sets: Sets,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Each rule set gets a folder in here.")] = Path("output"),
    only: Annotated[list[str] | None, typer.Option(metavar="ID", help="Build only this document.")] = None,
    paper: Annotated[PaperSize | None, typer.Option(case_sensitive=False, help="In place of the rule set's.")] = None,
    amendments: With = None,
    fill: Fill = None,
    language: Lang = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Documents at a time; one a core by default.")
    ] = None,
    _: Annotated[bool, typer.Option("--force", help="Rebuild everything. A filled workbook is still kept.")] = False,
) -> None:
    """Check, then make the documents."""
    from playaid.build import Plan, carry_out, plan_build

    locations, plans = locations_of(sets), []
    if len({location.name.casefold() for location in locations}) < len(locations):
        raise typer.BadParameter("Two of these folders have the same name, so their documents would mix.")
    for location in locations:
        try:
            editions = Editions(location, amendments or (), fill, language)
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

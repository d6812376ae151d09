"""`playaid build`"""

from pathlib import Path
from typing import Annotated

import typer

from playaid.cli.messages import show_findings, tally
from playaid.cli.options import AcceptLoss, Fill, Lang, PaperSize, Sets, With, Without, locations_of, paper_of
from playaid.cli.progress import showing_progress


def command(
    sets: Sets,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Each rule set gets a folder in here.")] = Path("output"),
    only: Annotated[list[str] | None, typer.Option(metavar="ID", help="Build only this document.")] = None,
    paper: PaperSize = None,
    economy: Annotated[bool, typer.Option("--economy", help="Save ink: white pages, pictures kept.")] = False,
    booklet: Annotated[bool, typer.Option("--booklet", help="Rulebooks on half sheets, to fold and staple.")] = False,
    guides: Annotated[
        bool, typer.Option("--guides", help="On cards and counters, draw the boxes, the cut and the safe area.")
    ] = False,
    amendments: With = None,
    fill: Fill = None,
    without: Without = None,
    accept_loss: AcceptLoss = False,
    language: Lang = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Documents at a time; one a core by default.")
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Rebuild everything. A filled workbook is still kept.")
    ] = False,
) -> None:
    """Check, then make the documents that have changed."""
    from playaid.build import Order, build_all

    locations = locations_of(sets)
    if len({location.name.casefold() for location in locations}) < len(locations):
        raise typer.BadParameter("Two of these folders have the same name, so their documents would mix.")
    orders = [
        Order(
            location,
            out / location.name,
            amendments=tuple(amendments or ()),
            language=language,
            fill=fill,
            only=tuple(only or ()),
            paper=paper_of(paper),
            economy=economy,
            booklet=booklet,
            guides=guides,
            force=force,
            without=tuple(without or ()),
            accept_loss=accept_loss,
        )
        for location in locations
    ]
    with showing_progress() as on_progress:
        outcomes = build_all(orders, jobs, on_progress)
    for order, outcome in zip(orders, outcomes, strict=True):
        show_findings(order.location, outcome.findings)
        if outcome.changes is not None:
            typer.echo(
                "These results differ from the filled workbook's:" if outcome.changes else "No standing has changed."
            )
            typer.echo("".join(f"    {change}\n" for change in outcome.changes), nl=False)
        if kept := [id_ for id_, paths in outcome.documents.items() if paths[0] not in outcome.written]:
            typer.echo(f"Up to date in {order.folder}: {', '.join(kept)}")
        if outcome.findings.has_errors:
            typer.echo(f"{order.location.name}: {tally(list(outcome.findings))}", err=True)
    raise typer.Exit(int(any(outcome.findings.has_errors for outcome in outcomes)))

"""`playaid site`"""

from pathlib import Path
from typing import Annotated

import typer

from playaid.cli.messages import show_findings, tally
from playaid.cli.options import Lang, Sets, With, locations_of
from playaid.cli.progress import showing_progress


def command(
    sets: Sets,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The site's folder.")] = Path("output", "site"),
    amendments: With = None,
    language: Lang = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Documents at a time; one a core by default.")
    ] = None,
) -> None:
    """Make a web site of the rules, with search and downloads. It also works from a folder."""
    from playaid.site.publishing import SiteError, publish_site

    try:
        with showing_progress() as show:
            published = publish_site(
                locations_of(sets), out, amendments or (), language, jobs, lambda done, total, _: show(done, total, ())
            )
    except SiteError as error:
        for location, findings in error.report.items():
            show_findings(location, findings)
        typer.echo(f"The site is not written: {tally(error.diagnostics)}", err=True)
        raise typer.Exit(1) from None
    for location, findings in published.report.items():
        show_findings(location, findings)
    typer.echo(f"Wrote the site. Open {published.index}")

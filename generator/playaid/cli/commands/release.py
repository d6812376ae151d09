"""`playaid release`"""

import typer

from playaid.cli.messages import show_findings, tally
from playaid.cli.options import Sets, locations_of
from playaid.diagnostics import PlayaidError


def command(sets: Sets) -> None:
    """Check, then store this version for good, as SET@VERSION."""
    from playaid.versions.releasing import release_rules

    has_failed = False
    for location in locations_of(sets):
        try:
            released = release_rules(str(location))
        except PlayaidError as error:
            has_failed = True
            show_findings(location, error.diagnostics)
            typer.echo(f"{location.name}: {tally(error.diagnostics)}; nothing was released", err=True)
            continue
        show_findings(location, released.warnings)
        name = f"{location}@{released.version}"
        if released.is_new:
            typer.echo(f"Released {name}, in {released.folder}")
        else:
            typer.echo(f"{name} is already released, with this same content.")
    raise typer.Exit(int(has_failed))

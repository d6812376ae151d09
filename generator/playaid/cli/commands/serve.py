"""`playaid serve`"""

import time
from collections.abc import Sequence
from typing import Annotated

import typer

from playaid.cli.messages import show_findings, tally
from playaid.cli.options import Lang, With, locations_of
from playaid.diagnostics import Diagnostic, PlayaidError


def command(
    rule_set: Annotated[str, typer.Argument(metavar="SET", help="A rule set's folder.")],
    amendments: With = None,
    language: Lang = None,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, metavar="N", help="By default 8000, or a free one if that is taken.")
    ] = None,
) -> None:
    """Show the rules in a browser, on this computer only, and again at each save."""
    location, *others = locations_of([rule_set])
    if others:
        raise typer.BadParameter(f"This folder holds several rule sets. Give one of them, such as {location}.")

    def on_findings(diagnostics: Sequence[Diagnostic]) -> None:
        show_findings(location, diagnostics)
        typer.echo(f"{time.strftime('%H:%M:%S')} {location.name}: {tally(diagnostics)}", err=True)

    def on_ready(address: str) -> None:
        typer.echo(f"Open {address} in your browser. Press Ctrl-C here to stop.")

    try:
        from playaid.preview.serving import serve_preview

        serve_preview(location, amendments or (), language, port, on_ready=on_ready, on_findings=on_findings)
    except PlayaidError as error:
        show_findings(location, error.diagnostics)
        raise typer.Exit(1) from None
    except KeyboardInterrupt:
        typer.echo("Stopped.")

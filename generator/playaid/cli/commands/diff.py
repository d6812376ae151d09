"""`playaid diff`"""

from pathlib import Path
from typing import Annotated

import typer

from playaid.cli.messages import show_findings, show_json
from playaid.cli.options import Json, Lang, PaperSize, With, paper_of
from playaid.source.locations import Location


def command(
    old: Annotated[str, typer.Argument(metavar="OLD", help="A rule set's folder, DIR@VERSION or DIR@base.")],
    new: Annotated[str, typer.Argument(metavar="NEW", help="The same; --with applies to this one.")],
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write the errata, the marked rulebooks and the reprint here.")
    ] = None,
    paper: PaperSize = None,
    amendments: With = None,
    language: Lang = None,
    as_json: Json = False,
) -> None:
    """Say what changed between two versions, and what to print again."""
    from playaid.versions.comparison import ComparisonError
    from playaid.versions.differences import diff_rules
    from playaid.versions.summary import summary

    try:
        found = diff_rules(old, new, out, amendments=amendments or (), language=language, paper=paper_of(paper))
    except ComparisonError as error:
        for location, diagnostics in error.sides:
            show_findings(location, diagnostics)
        raise typer.Exit(1) from None
    show_findings(Location.parse(new), found.warnings)
    if as_json:
        show_json({"changes": [change.as_json() for change in found.changes], "reprint": found.reprint})
    else:
        typer.echo("\n".join(summary(found.changes, found.reprint)))
    for path in found.files:
        typer.echo(f"Wrote {path}", err=as_json)

"""`playaid import`"""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from playaid.cli.messages import show_findings
from playaid.diagnostics import PlayaidError
from playaid.source.locations import Location


def command(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="Spreadsheets, Markdown, Word or BattleScribe files.")
    ],
    into: Annotated[Path, typer.Option(metavar="DIR", help="A new folder, or a rule set to add to.")],
    language: Annotated[
        str | None, typer.Option("--lang", metavar="LANG", help="The files' language, such as fr. By default, a guess.")
    ] = None,
) -> None:
    """Make a rule set of the files that you already have."""
    from playaid.importers.importing import import_files

    try:
        imported = import_files(files, into, language=language)
    except PlayaidError as error:
        show_findings(Location(Path()), error.diagnostics)
        typer.echo("Nothing was written.", err=True)
        raise typer.Exit(1) from None
    show_findings(Location(Path()), imported.warnings)
    for path in (path for path in imported.files if not path.parent.name.startswith(".schemas")):
        typer.echo(f"Wrote {path}")
    if into / "game.yaml" in imported.files and not language:
        typer.echo(f"The language seems to be `{imported.language}`. If it is not, import again with --lang.")
    if imported.to_add:
        typer.echo(imported.to_add)
    typer.echo(f"Next: playaid build {shlex.quote(into.as_posix())}")

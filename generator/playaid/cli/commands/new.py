"""`playaid new`"""

import shlex
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from playaid.cli.messages import show_findings
from playaid.diagnostics import PlayaidError
from playaid.source.locations import Location


class Language(StrEnum):
    en = "en"
    fr = "fr"


def command(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A folder that is new or empty.")],
    like: Annotated[str | None, typer.Option(metavar="NAME", help="Copy this shipped game.")] = None,
    language: Annotated[
        Language | None, typer.Option("--lang", case_sensitive=False, help="The starter's language; en by default.")
    ] = None,
) -> None:
    """Start a rule set, from a small example or a shipped game."""
    from playaid.starters.new import new_rule_set

    try:
        files = new_rule_set(folder, like=like, language=language.value if language else None)
    except PlayaidError as error:
        show_findings(Location(folder), error.diagnostics)
        raise typer.Exit(1) from None
    typer.echo(f"Wrote {len(files)} files in {folder}. Start with {folder / 'game.yaml'}.")
    typer.echo(f"Next: playaid build {shlex.quote(folder.as_posix())}")

"""The arguments and options of commands."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from playaid.base.paper import PAPERS, Paper, read_paper
from playaid.source.locations import Location

Sets = Annotated[list[str], typer.Argument(metavar="SET...", help="A rule set's folder, or a folder of them.")]
OneSet = Annotated[str, typer.Argument(metavar="SET", help="A rule set's folder.")]
With = Annotated[list[str] | None, typer.Option("--with", metavar="ID", help="Apply this optional rule or draft.")]
Fill = Annotated[Path | None, typer.Option(metavar="PATH", help="A filled workbook, or a folder of CSV files.")]
Without = Annotated[
    list[str] | None, typer.Option("--without", metavar="ID", help="Drop an option that the filled workbook remembers.")
]
AcceptLoss = Annotated[
    bool, typer.Option("--accept-loss", help="Go on without the typed rows and cells that cannot be read or placed.")
]
Lang = Annotated[str | None, typer.Option("--lang", metavar="LANG", help="Use this translation.")]
PaperSize = Annotated[
    str | None,
    typer.Option(metavar="SIZE", help=f"In place of the rule set's: {', '.join(PAPERS)}, or such as 170x240mm."),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON and nothing else.")]
Jobs = Annotated[int | None, typer.Option(min=1, metavar="N", help="Documents at a time; one a core by default.")]


class StarterLanguage(StrEnum):
    en = "en"
    fr = "fr"


def paper_of(typed: str | None) -> Paper | None:
    try:
        return None if typed is None else read_paper(typed)
    except ValueError as error:
        raise typer.BadParameter(" ".join(error.args), param_hint="--paper") from None


def locations_of(sets: list[str]) -> list[Location]:
    found = (location for given in sets for location in Location.parse(given).rule_sets())
    return list({(location.path.resolve(), location.version): location for location in found}.values())

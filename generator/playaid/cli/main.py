"""The commands."""

import io
import sys
from importlib import import_module
from pkgutil import iter_modules
from typing import Annotated

import typer

from playaid.cli import commands

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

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


for _found in iter_modules(commands.__path__):
    _module = import_module(f"{commands.__name__}.{_found.name}")
    app.command(_found.name.rstrip("_"), context_settings=getattr(_module, "SETTINGS", None))(_module.command)

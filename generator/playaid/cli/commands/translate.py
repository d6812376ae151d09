"""`playaid translate`"""

from typing import Annotated

import typer

from playaid.api import write_translation
from playaid.cli.messages import show_findings
from playaid.cli.options import locations_of
from playaid.diagnostics import PlayaidError


def command(
    rule_set: Annotated[str, typer.Argument(metavar="SET", help="A rule set's folder, or a folder of them.")],
    language: Annotated[str, typer.Argument(metavar="LANG", help="The language to translate into: en, de, pt-BR.")],
) -> None:
    """Write or update translations/LANG.po, for Poedit or Weblate."""
    has_failed = False
    for location in locations_of([rule_set]):
        try:
            its = write_translation(str(location), language)
        except PlayaidError as error:
            show_findings(location, error.diagnostics)
            has_failed = True
            continue
        counts = f"{its.done} translated, {its.stale} stale, {its.missing} to translate, {its.obsolete} obsolete"
        typer.echo(f"{its.file}: {counts}{'' if its.is_changed else ' (unchanged)'}")
    raise typer.Exit(int(has_failed))

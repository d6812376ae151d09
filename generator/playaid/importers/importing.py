"""Importing: read everything, write it, check it, and keep it only if it is sound."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from playaid.base.diagnostics import Diagnostic, Findings, Mistake, Place, PlayaidError, budget
from playaid.build.checking import check_editions
from playaid.build.editions import Editions
from playaid.importers.by_suffix import gather
from playaid.importers.card_sizes import with_fitting_cards
from playaid.importers.destination import Destination, survey
from playaid.importers.model import Haul
from playaid.importers.rule_set_files import assemble
from playaid.importers.starters import adding
from playaid.source.definitions.schema import GameSpec, validate
from playaid.source.formats.yaml_files import Pairs, Text
from playaid.source.locations import Location

_NOWHERE = Place(".")


@dataclass(frozen=True)
class Imported:
    files: tuple[Path, ...]
    language: str
    warnings: tuple[Diagnostic, ...]  # what was left out or adapted, and what `check` finds; paths are as given
    to_add: str  # what to add to a game.yaml that was already there


def import_files(files: Iterable[str | Path], into: str | Path, *, language: str | None = None) -> Imported:
    """Makes a rule set in the folder, or adds new files to the one there. Raises PlayaidError, with nothing written."""
    paths = [Path(files)] if isinstance(files, str | Path) else list(map(Path, files))
    folder, findings = Path(into), Findings()
    budget.begin()
    with findings.catching(_NOWHERE), TemporaryDirectory() as scratch:
        destination = _surveyed(folder)
        language = _language(language, findings) if language else destination.language
        haul = gather(paths, language, destination, Path(scratch).resolve(), findings)
        findings.stop_on_errors()
        written, to_add = _write(haul, destination, findings)
        return Imported(tuple(folder / name for name in sorted(written)), haul.language, tuple(findings), to_add)
    raise PlayaidError(findings)


def _surveyed(folder: Path) -> Destination:
    try:
        with budget.apart():
            return survey(folder)
    except PlayaidError as error:
        raise PlayaidError(_within(folder, found) for found in error.diagnostics) from None


def _language(typed: str, findings: Findings) -> str:
    settings = Pairs(_NOWHERE, title=Text("?", _NOWHERE), language=Text(typed, _NOWHERE))
    spec = validate(GameSpec, settings, "an import", findings)
    findings.stop_on_errors()
    assert spec
    return spec.language


def _write(haul: Haul, into: Destination, findings: Findings) -> tuple[Iterable[str], str]:
    if not haul.tables and not haul.manuscripts:
        raise Mistake("empty-file", "These files hold nothing to import.", "See that they are the right ones.")
    haul.tables = list(with_fitting_cards(haul.tables, haul.language, findings))
    files, to_add = assemble(haul, into, findings)
    findings.stop_on_errors()
    with adding(into.path, files) as folder:
        before = {(found.code, found.file, found.line) for found in into.findings}
        found = check_editions(Editions(Location(folder)))
        new = (its for its in found if (its.code, its.file, its.line) not in before)
        findings.extend(_within(into.path, found) for found in new if found.code != "unused-text")
        findings.stop_on_errors()
    return files, to_add


def _within(folder: Path, found: Diagnostic) -> Diagnostic:
    return replace(found, file=os.path.normpath(folder / found.file))

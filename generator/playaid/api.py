"""playaid's operations, for programs. `rule_set` is a folder, or `DIR@base`."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from playaid.answers import answer
from playaid.diagnostics import Diagnostic, PlayaidError
from playaid.editions import Editions
from playaid.rules.results import Exact
from playaid.source.locations import Location


@dataclass(frozen=True)
class Built:
    files: tuple[Path, ...]
    warnings: tuple[Diagnostic, ...]
    changes: tuple[str, ...] = ()  # how the results differ from those of the workbook given as `fill`


def check_rules(
    rule_set: str | Path, *, amendments: Iterable[str] = (), fill: str | Path | None = None, language: str | None = None
) -> list[Diagnostic]:
    """Every error and warning, by file and line."""
    try:
        return list(_editions(rule_set, amendments, fill, language).check())
    except PlayaidError as error:
        return list(error.diagnostics)


def evaluate_formulas(
    rule_set: str | Path,
    formulas: Iterable[str],
    *,
    amendments: Iterable[str] = (),
    fill: str | Path | None = None,
    language: str | None = None,
) -> list[Exact]:
    """One result for each formula, as `playaid eval --json` gives them. Raises PlayaidError."""
    return [its.result for its in answer(_editions(rule_set, amendments, fill, language), _each(formulas))[0]]


def build_documents(
    rule_set: str | Path,
    out: str | Path = "output",
    *,
    only: Iterable[str] = (),
    paper: Literal["a4", "letter"] | None = None,
    amendments: Iterable[str] = (),
    fill: str | Path | None = None,
    language: str | None = None,
    economy: bool = False,
    booklet: bool = False,
    force: bool = False,
) -> Built:
    """Writes `out/<folder's name>/<document>.pdf` or `.xlsx`. Raises PlayaidError if any of them cannot be made."""
    from playaid.build import Order, build_all

    location, filled = Location.parse(rule_set), Path(fill) if fill else None
    folder = Path(out) / location.name
    order = Order(location, folder, _each(amendments), language, filled, _each(only), paper, economy, booklet, force)
    [outcome] = build_all([order], jobs=1)
    outcome.findings.stop_on_errors()
    return Built(tuple(outcome.files), tuple(outcome.findings), tuple(outcome.changes or ()))


def _editions(
    rule_set: str | Path, amendments: Iterable[str], fill: str | Path | None, language: str | None
) -> Editions:
    return Editions(Location.parse(rule_set), _each(amendments), Path(fill) if fill else None, language)


def _each(names: Iterable[str]) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)

"""A roster: one army, with a row for each thing that its forces hold."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from xml.etree.ElementTree import Element

from playaid.diagnostics import Findings
from playaid.importers.battlescribe.files import DataFile, Library, children, main_cost, name_of, number, words_in
from playaid.importers.battlescribe.profiles import abilities, main_profile, profile_from, rule_from
from playaid.importers.battlescribe.tables import Tables, counted, listed
from playaid.importers.battlescribe.units import Unit, units_table
from playaid.importers.cells import decimal
from playaid.importers.model import Table, adapted


def roster_tables(file: DataFile, made: Tables, findings: Findings) -> Iterator[Table]:
    root, library = file.root, Library(file, ())
    forces, units = list(root.iter("force")), []
    for force in forces:
        held = [_unit(selection, library) for selection in _selections(force)]
        if any((own := _costs([force])).values()):
            held.append(Unit({"name": name_of(force), "models": "0"}, own))
        units += [replace(its, cells={**its.cells, "force": name_of(force) * (len(forces) > 1)}) for its in held]
    units = [replace(unit, cells={"line": str(line), **unit.cells}) for line, unit in enumerate(units, 1)]
    held_costs = _costs([*root.iter("selection"), *forces])
    points = main_cost(sorted(held_costs, key=lambda name: -held_costs[name]))
    for name, stated in _costs([root]).items():
        if stated != (total := held_costs.get(name, Fraction())):
            message = f"The roster states {decimal(stated)} {name}, but what it holds comes to {decimal(total)}."
            hint = "Each row has its own cost. Open the roster in its editor, and save it again."
            adapted(findings, file.place, message, hint)
    kinds = made.profiles(profile_from(its, library) for its in root.iter("profile"))
    if units:
        table = units_table(made, "roster", units, points, kinds)
        yield replace(table, is_roster=True, budget=_budget(root, points))
    yield from (kind.table for kind in kinds)
    yield from made.rules(dict.fromkeys(map(rule_from, root.iter("rule"))))


def _budget(root: Element, points: str) -> str:
    limits = (number(its.get("value")) for its in root.iterfind("costLimits/*") if name_of(its) == points)
    return next((decimal(limit) for limit in limits if limit > 0), "")


def _selections(force: Element) -> Iterator[Element]:
    """Version 1.15 files them by category."""
    return children(force, "selections/selection", "categories/category/selections/selection")


def _costs(elements: Iterable[Element]) -> dict[str, Fraction]:
    """A selection's cost is already that of all its copies, and leaves out what is inside it."""
    totals: dict[str, Fraction] = {}
    for element in elements:
        stated = [(name_of(its), its.get("value")) for its in element.iterfind("costs/cost")]
        is_old = not stated and "points" in element.attrib and element.tag != "force"
        for name, value in [("pts", element.get("points"))] if is_old else stated:
            totals[name] = totals.get(name, Fraction()) + number(value)
    return totals


def _unit(selection: Element, library: Library) -> Unit:
    parts = list(selection.iter("selection"))
    models = [its for its in parts if its.get("type") == "model"]
    profiles = list(dict.fromkeys(profile_from(its, library) for its in selection.iter("profile")))
    main = main_profile([name_of(its) for its in (selection, *models)], profiles)
    counts = Counter[str]()
    for part in parts[1:]:
        counts[name_of(part)] += _copies(part)
    cells = {
        "name": name_of(selection) or "?",
        "nickname": words_in(selection.get("customName")),
        "category": next(map(name_of, selection.iterfind("categories/*[@primary='true']")), ""),
        "models": str(sum(map(_copies, models)) or (_copies(selection) if main else 0)),
        "equipment": counted(counts.items()),
        "rules": listed([*map(name_of, selection.iter("rule")), *abilities(profiles)]),
        "notes": listed((words_in(its.findtext("customNotes") or its.get("customNotes")) for its in parts), " "),
    }
    return Unit(cells, _costs(parts), main, profiles, has_models=main is not None)


def _copies(selection: Element) -> int:
    return int(number(selection.get("number", "1")))

"""Catalogues, game systems and rosters as tables, read together so that links between them hold."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from xml.etree.ElementTree import Element

from playaid.base.diagnostics import Findings
from playaid.base.spelling import fold, identifier
from playaid.importers.battlescribe.entries import Entries, Entry, Form, SmallestForms, is_model
from playaid.importers.battlescribe.files import DataFile, Library, Profile, Rule, children, name_of, number, words_in
from playaid.importers.battlescribe.tables import TableMaker, Unit, listed, units_table
from playaid.importers.model import Column, Haul, Table, View, adapted, left_out, some_of
from playaid.importers.spelling import decimal
from playaid.translation.labels import labels_in

_POINTS = ("pts", "points", "point_s", "point", "pt")

_SELECTIONS = ("selections/selection", "categories/category/selections/selection")  # 1.15 files them by category
_LONGEST_LIST = 8  # of choices that a unit's row spells out


def add_armies(files: Sequence[DataFile], haul: Haul, findings: Findings) -> None:
    """The tables of a lone catalogue or roster have plain names. Others' start with their file's own name."""
    rosters = [file for file in files if file.root.tag == "roster"]
    data = [file for file in files if file not in rosters]
    armies = [file for file in data if file.root.tag == "catalogue" and file.root.get("library") != "true"] or data
    words, taken = labels_in(haul.language)["import"], {table.name for table in haul.tables}
    for file in (*rosters, *armies, *(file for file in data if file not in armies)):
        owner = words["common"] if file.root.tag == "gameSystem" else name_of(file.root) or file.place.file
        maker = TableMaker(file.place, words, "" if [file] in (rosters, armies) else owner, taken)
        with findings.catching(file.place):
            if file in rosters:
                haul.tables += _roster_tables(file, maker, findings)
            else:
                others = [other for other in data if other is not file]
                haul.tables += _Catalogue(file, others, maker, findings).tables(with_unused=file in armies)
    leading = rosters + armies
    systems = (its.root.get("gameSystemName") or name_of(its.root) for its in files if its.root.tag != "catalogue")
    haul.titles += [name_of(leading[0].root)] if len(leading) == 1 else systems


class _Catalogue:
    def __init__(self, file: DataFile, others: Sequence[DataFile], maker: TableMaker, findings: Findings) -> None:
        self._file, self._others, self._maker, self._findings = file, others, maker, findings
        self._library = Library(file, others)
        self._entries = Entries(self._library)
        self._roots = list(self._entries.inside(file.root))
        uses = Counter(name for entry in self._reach(self._roots) for name in entry.costs)
        self._points = _main_cost([name for name, _ in uses.most_common()])
        self._smallest = SmallestForms(self._entries, self._points)
        self._lists: dict[Entry, None] = {}

    def tables(self, *, with_unused: bool) -> Iterator[Table]:
        """`with_unused` adds the shared profiles and rules that no unit links to."""
        root, maker = self._file.root, self._maker
        roots = [entry for entry in self._roots if entry.may_show and not self._is_setting(entry)]
        reached = self._reach(roots)
        info = [*(its for entry in reached for its in (*entry.profiles, *entry.rules)), *self._entries.info(root)]
        if with_unused:
            info += [Profile.read(its, self._library) for its in root.iter("profile")]
            info += map(Rule.read, root.iter("rule"))
        kinds = maker.profiles(its for its in info if isinstance(its, Profile))
        if roots:
            units = _by_category(map(self._unit, roots))
            self._tell_of_free(units)
            yield units_table(maker, "units", units, self._points, kinds)
        elif with_unused and root.get("library") == "true":
            message, hint = "Left out this library's units.", "Import it together with a catalogue that links to it."
            left_out(self._findings, self._file.place, message, hint)
        yield from (kind.table for kind in kinds)
        yield from self._options_table()
        yield from maker.rules(dict.fromkeys(its for its in info if isinstance(its, Rule)))
        kept = set(roots)
        self._report([entry for entry in self._roots if entry not in kept])

    def _reach(self, entries: Iterable[Entry]) -> list[Entry]:
        found = list(dict.fromkeys(entries))
        seen = set(found)
        for entry in found:
            self._entries.spend(1 + len(entry.inside))
            found += (new := [its for its in entry.inside if its.may_show and its not in seen])
            seen.update(new)
        return found

    def _is_setting(self, root: Entry) -> bool:
        """Such as the size of the army: it has no price, no model and no profile of one."""
        if root.type == "unit" and not root.in_parent.least and not root.in_army.least and not root.inside:
            return False
        reached = self._reach([root])
        profiles = (profile for entry in reached for profile in entry.profiles)
        is_bought = any(entry.costs.get(self._points, 0) > 0 or is_model(entry) for entry in reached)
        return not is_bought and all(profile.is_gear for profile in profiles)

    def _unit(self, root: Entry) -> Unit:
        form, included = self._smallest.form(root), self._smallest.included(root)
        parts = [root, *included]
        profiles = list(dict.fromkeys(profile for entry in parts for profile in entry.profiles))
        optional = [profile for entry in self._reach([root]) for profile in entry.profiles]
        main = _main_profile([root.name, *(its.name for its in included if is_model(its))], profiles, optional)
        most = min(root.in_army.most, root.in_parent.most)
        cells = {
            "name": root.name or "?",
            "category": root.category,
            "min_size": str(form.models or 1),
            "max_size": _limit(_most_models(root, form)),
            "min_in_army": str(max(root.in_army.least, root.in_parent.least) or ""),
            "max_in_army": _limit(most) if most else "",  # a maximum of none is always raised by some condition
            "equipment": _counted((its.name, times) for its, times in included.items()),
            "options": listed((words for part in parts for words in self._options(part, included)), "; "),
            "rules": listed([*(rule.name for its in parts for rule in its.rules), *_abilities(profiles)]),
        }
        return Unit(cells, form.costs, main, profiles, has_models=not all(its.is_gear for its in optional))

    def _options(self, parent: Entry, included: dict[Entry, int]) -> Iterator[str]:
        self._entries.spend(len(parent.inside))
        for entry in (its for its in parent.inside if its.may_show):
            if entry.type != "group":
                is_fixed = included.get(entry, 0) >= entry.in_parent.most and entry.in_parent.least
                yield "" if is_fixed else self._priced(entry)
            elif len(entry.inside) > _LONGEST_LIST or any(its.type == "group" for its in entry.inside):
                self._lists[entry] = None
                yield entry.name
            elif choices := listed(self._options(entry, included)):
                yield f"{entry.name}{self._maker.words['colon']}{choices}"

    def _priced(self, entry: Entry) -> str:
        points = self._smallest.points(entry)
        return entry.name + (f" ({decimal(points)}{'*' * entry.cost_varies})" if points else " (*)" * entry.cost_varies)

    def _options_table(self) -> Iterator[Table]:
        """The long lists, such as magic items, which a unit's row only names."""
        words, groups = self._maker.words, [its for its in self._reach(self._lists) if its.type == "group"]
        rows = [
            {"group": group.name or "?", "name": its.name, "points": decimal(self._smallest.points(its))}
            for group in sorted(groups, key=lambda group: group.name)
            for its in group.inside
            if its.type != "group" and its.may_show
        ]
        if rows:
            columns = [*(Column(key, words[key]) for key in ("group", "name")), Column("points", "Points", "number")]
            table = self._maker.plain("options", words["options"], columns, rows)
            yield replace(table, in_book=(View(("name", "points"), "group"),), on_sheet=None)

    def _tell_of_free(self, units: Sequence[Unit]) -> None:
        free = [its.cells["name"] for its in units if its.has_models and not its.costs.get(self._points)]
        if 0 < len(free) < len(units):
            hint = (
                "Their price may be in an option that the catalogue does not make compulsory. Correct their `points`."
            )
            adapted(self._findings, self._file.place, f"These units come to 0 points: {some_of(free)}.", hint)

    def _report(self, skipped: Sequence[Entry]) -> None:
        def tell(what: object, message: str, hint: str) -> None:
            if what:
                left_out(self._findings, self._file.place, f"Left out {message}.", hint)

        root, broken, loops = self._file.root, self._library.broken_links, self._entries.loops
        hidden, settings = ([its.name for its in skipped if its.may_show is shows] for shows in (False, True))
        tell(hidden, f"the hidden entries {some_of(hidden)}", "No army can take them.")
        tell(settings, f"the settings {some_of(settings)}", "They have no price, model or profile, so are not units.")
        tell(loops, f"links that lead back into {some_of(loops)}", "An entry cannot hold itself.")
        given = {file.root.get("id") for file in (self._file, *self._others)}
        absent = [f"`{name_of(its)}`" for its in root.iter("catalogueLink") if its.get("targetId") not in given]
        absent += ["its game system (.gst)"] if root.get("gameSystemId", root.get("id")) not in given else []
        hint = f"Import it together with {' and '.join(absent)}." if absent else "Their targets are in no file given."
        tell(broken, f"{len(broken)} links that lead nowhere, so some units, costs or profiles may be missing", hint)
        tell(absent and not broken, "what only other files hold, such as the names of categories", hint)
        changes = len(self._entries.conditional)
        hint = "Costs and limits are the base ones. A * marks an option whose cost varies."
        tell(changes, f"{changes} modifiers that depend on the rest of the army", hint)
        forces = [name_of(its) for tag in ("forceEntry", "forceType") for its in root.iter(tag)]
        tell(forces, f"the limits on categories in the forces {some_of(forces)}", "Write those that matter as rules.")


def _limit(most: float) -> str:
    return str(int(most)) if most < math.inf else ""


def _most_models(root: Entry, form: Form) -> float:
    """A hero's optional mount may have a crew, but that does not make a larger unit of the hero."""
    if form.models:
        return form.most_models
    followers = sum(entry.in_parent.most for entry in root.inside if is_model(entry) and not entry.is_hidden)
    return followers + 1 if form.costs or root.type == "model" else max(1, form.most_models)


def _by_category(units: Iterable[Unit]) -> list[Unit]:
    """One entry is often linked under two categories. It is one unit, under the last."""
    alike = {repr(replace(unit, cells={**unit.cells, "category": ""})): unit for unit in units}
    order = {category: at for at, category in enumerate(dict.fromkeys(its.cells["category"] for its in alike.values()))}
    return sorted(alike.values(), key=lambda unit: order[unit.cells["category"]])


def _roster_tables(file: DataFile, maker: TableMaker, findings: Findings) -> Iterator[Table]:
    root, library = file.root, Library(file, ())
    forces, units = list(root.iter("force")), []
    for force in forces:
        held = [_roster_unit(selection, library) for selection in children(force, *_SELECTIONS)]
        if any((own := _costs([force])).values()):
            held.append(Unit({"name": name_of(force), "models": "0"}, own))
        units += [replace(its, cells={**its.cells, "force": name_of(force) * (len(forces) > 1)}) for its in held]
    units = [replace(unit, cells={"line": str(line), **unit.cells}) for line, unit in enumerate(units, 1)]
    held_costs = _costs([*root.iter("selection"), *forces])
    points = _main_cost(sorted(held_costs, key=lambda name: -held_costs[name]))
    for name, stated in _costs([root]).items():
        if stated != (total := held_costs.get(name, Fraction())):
            message = f"The roster states {decimal(stated)} {name}, but what it holds comes to {decimal(total)}."
            hint = "Each row has its own cost. Open the roster in its editor, and save it again."
            adapted(findings, file.place, message, hint)
    kinds = maker.profiles(Profile.read(its, library) for its in root.iter("profile"))
    if units:
        table = units_table(maker, "roster", units, points, kinds)
        yield replace(table, is_roster=True, budget=_points_limit(root, points))
    yield from (kind.table for kind in kinds)
    yield from maker.rules(dict.fromkeys(map(Rule.read, root.iter("rule"))))


def _points_limit(root: Element, points: str) -> str:
    limits = (number(its.get("value")) for its in root.iterfind("costLimits/*") if name_of(its) == points)
    return next((decimal(limit) for limit in limits if limit > 0), "")


def _costs(elements: Iterable[Element]) -> dict[str, Fraction]:
    """A selection's cost is already that of all its copies, and leaves out what is inside it."""
    totals: dict[str, Fraction] = {}
    for element in elements:
        stated = [(name_of(its), its.get("value")) for its in element.iterfind("costs/cost")]
        is_old = not stated and "points" in element.attrib and element.tag != "force"
        for name, value in [("pts", element.get("points"))] if is_old else stated:
            totals[name] = totals.get(name, Fraction()) + number(value)
    return totals


def _roster_unit(selection: Element, library: Library) -> Unit:
    parts = list(selection.iter("selection"))
    models = [its for its in parts if its.get("type") == "model"]
    profiles = list(dict.fromkeys(Profile.read(its, library) for its in selection.iter("profile")))
    main = _main_profile([name_of(its) for its in (selection, *models)], profiles)
    counts = Counter[str]()
    for part in parts[1:]:
        counts[name_of(part)] += _copies(part)
    cells = {
        "name": name_of(selection) or "?",
        "nickname": words_in(selection.get("customName")),
        "category": next(map(name_of, selection.iterfind("categories/*[@primary='true']")), ""),
        "models": str(sum(map(_copies, models)) or (_copies(selection) if main else 0)),
        "equipment": _counted(counts.items()),
        "rules": listed([*map(name_of, selection.iter("rule")), *_abilities(profiles)]),
        "notes": listed((words_in(its.findtext("customNotes") or its.get("customNotes")) for its in parts), " "),
    }
    return Unit(cells, _costs(parts), main, profiles, has_models=main is not None)


def _copies(selection: Element) -> int:
    return int(number(selection.get("number", "1")))


def _main_cost(names: Sequence[str]) -> str:
    """Of several kinds of cost, the one that armies are bought with."""
    likely = [name for name in names if identifier(name) in _POINTS]
    return (likely or [name for name in names if "point" in identifier(name)] or [*names, "pts"])[0]


def _main_profile(
    names: Sequence[str], included: Sequence[Profile], optional: Sequence[Profile] = ()
) -> Profile | None:
    """`names` are the unit's, then its models'. The first profile may be a weapon's, a mount's or a champion's."""
    own = [_stems(name) for name in names]
    named = [profile for profile in optional if _stems(profile.name) in own and profile not in included]

    def aptness(profile: Profile) -> tuple[object, ...]:
        stems = _stems(profile.name)
        likeness = [len(stems & its) / len(stems | its) if its else 0 for its in own]
        is_model = profile.is_of_a_model or len(profile.stats) >= 5
        return is_model, profile not in named, likeness[0], max(likeness)

    return max((its for its in (*included, *named) if not its.is_gear), key=aptness, default=None)


def _abilities(profiles: Sequence[Profile]) -> list[str]:
    """Some games keep their special rules as profiles."""
    return [profile.name for profile in profiles if not profile.brief]


def _stems(name: str) -> set[str]:
    """So that `Knightly Orders` is like `Knight`, and `Spearmen` like `Spearman`."""
    return {word.removesuffix("s")[:5] for word in re.findall(r"\w+", fold(name))} - {"the", "of"}


def _counted(counts: Iterable[tuple[str, int]]) -> str:
    return listed(f"{times}\u00a0×\u00a0{name}" if times > 1 else name for name, times in counts)

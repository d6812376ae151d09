"""The tables of a catalogue or a game system: each unit in its smallest form, and its options."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from playaid.base.diagnostics import Findings
from playaid.importers.battlescribe import omissions
from playaid.importers.battlescribe.entries import Entries, Entry, Form, SmallestForms, is_model
from playaid.importers.battlescribe.files import DataFile, Library, name_of
from playaid.importers.battlescribe.profiles import Profile, Rule, main_profile
from playaid.importers.battlescribe.tables import (
    TableMaker,
    Unit,
    cost_columns,
    counted,
    listed,
    main_cost,
    units_table,
)
from playaid.importers.model import Column, Table, View, adapted, left_out, some_of
from playaid.importers.spelling import decimal

_LONGEST_LIST = 8  # of choices that a unit's row spells out


class Catalogue:
    def __init__(self, file: DataFile, others: Sequence[DataFile], maker: TableMaker, findings: Findings) -> None:
        self._file, self._others, self._maker, self._findings = file, others, maker, findings
        self._library, self._account = Library(file, others), maker.account
        self._entries = Entries(self._library, self._account.kept)
        self._roots = list(self._entries.inside(file.root))
        uses = Counter(name for entry in self._reach(self._roots) for name in entry.costs)
        self._points = main_cost([name for name, _ in uses.most_common()])
        self._smallest = SmallestForms(self._entries, self._points)
        self._lists: dict[Entry, None] = {}

    def tables(self, *, with_unused: bool) -> Iterator[Table]:
        """`with_unused` adds the shared profiles and rules that no unit links to."""
        root, maker = self._file.root, self._maker
        roots = [entry for entry in self._roots if entry.may_show and not self._is_setting(entry)]
        reached = self._reach(roots)
        info = [*(its for entry in reached for its in (*entry.profiles, *entry.rules)), *self._entries.info(root)]
        if with_unused:
            info += [self._entries.profile_or_rule(its, its) for its in root.iter() if its.tag in ("profile", "rule")]
        kinds = maker.profiles([its for its in info if isinstance(its, Profile)])
        if roots:
            units = _by_category(map(self._unit, roots))
            self._tell_of_free(units)
            yield units_table(maker, "units", units, self._points, kinds)
        elif with_unused and root.get("library") == "true":
            message, hint = "Left out this library's units.", "Import it together with a catalogue that links to it."
            left_out(self._findings, self._file.place, message, hint)
        yield from (kind.table for kind in kinds)
        yield from self._options_table()
        yield from maker.rules(its for its in info if isinstance(its, Rule))
        self._note_dropped(roots, reached)
        self._report_links()

    def _reach(self, entries: Iterable[Entry], *, with_hidden: bool = False) -> list[Entry]:
        found = list(dict.fromkeys(entries))
        seen = set(found)
        for entry in found:
            self._entries.spend(1 + len(entry.inside))
            found += (new := [its for its in entry.inside if (its.may_show or with_hidden) and its not in seen])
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
        main = main_profile([root.name, *(its.name for its in included if is_model(its))], profiles, optional)
        keywords = [name for its in parts if its is root or is_model(its) for name in (its.category, *its.keywords)]
        self._account.names.update(keywords)
        self._account.kept.update(its for entry in parts for its in entry.parts)
        sized = (its for entry in parts if entry is root or is_model(entry) for its in entry.parts)
        self._account.kept.update(its for part in sized for its in part.iterfind("constraints/*[@field='selections']"))
        most = min(root.in_army.most, root.in_parent.most)
        cells = {
            "name": root.name or "?",
            "category": root.category,
            "min_size": str(form.models or 1),
            "max_size": _limit(_most_models(root, form)),
            "min_in_army": str(max(root.in_army.least, root.in_parent.least) or ""),
            "max_in_army": _limit(most) if most else "",  # a maximum of none is always raised by some condition
            "equipment": listed(counted(its.name, times) for its, times in included.items()),
            "options": listed((words for part in parts for words in self._options(part, included)), "; "),
            "keywords": listed(name for name in keywords if name != root.category),
        }
        rules = [rule.cited_as for its in parts for rule in its.rules]
        return Unit(cells, form.costs, main, profiles, rules, has_models=not all(its.is_gear for its in optional))

    def _options(self, parent: Entry, included: dict[Entry, int]) -> Iterator[str]:
        self._entries.spend(len(parent.inside))
        for entry in (its for its in parent.inside if its.may_show):
            if entry.type != "group":
                is_fixed = included.get(entry, 0) >= entry.in_parent.most and entry.in_parent.least
                words = "" if is_fixed else self._priced(entry)
            elif self._needs_a_table(entry):
                self._lists[entry] = None
                words = entry.name
            else:
                choices = listed(self._options(entry, included))
                words = choices and f"{entry.name}{self._maker.words['colon']}{choices}"
            self._account.kept.update(entry.parts if words else ())
            yield words

    def _needs_a_table(self, group: Entry) -> bool:
        is_simple = all(its.type != "group" and its.costs.keys() <= {self._points} for its in group.inside)
        return len(group.inside) > _LONGEST_LIST or not is_simple

    def _priced(self, entry: Entry) -> str:
        costs = {name: decimal(amount) for name, amount in self._smallest.form(entry).costs.items() if amount}
        points = costs.pop(self._points, "") + "*" * entry.cost_varies
        price = listed([points, *(f"{amount}\u00a0{name}" for name, amount in costs.items())])
        return entry.name + f" ({price})" * bool(price)

    def _options_table(self) -> Iterator[Table]:
        """The long lists, such as magic items, which a unit's row only names."""
        words, groups = self._maker.words, [its for its in self._reach(self._lists) if its.type == "group"]
        offered = [
            (group, its, self._smallest.form(its).costs)
            for group in sorted(groups, key=lambda group: group.name)
            for its in group.inside
            if its.type != "group" and its.may_show
        ]
        self._account.kept.update(part for group, its, _ in offered for part in (*group.parts, *its.parts))
        costs = cost_columns((its for *_, its in offered), self._points, words, {"id", "group", "name", "accept"})
        rows = [
            {"group": group.name or "?", "name": entry.name}
            | {column.name: decimal(its.get(cost, 0)) for cost, column in costs.items()}
            for group, entry, its in offered
        ]
        if rows:
            columns = [*(Column(key, words[key]) for key in ("group", "name")), *costs.values()]
            table = self._maker.plain("options", words["options"], columns, rows)
            yield replace(table, in_book=(View(tuple(its.name for its in columns[1:]), "group"),), on_sheet=None)

    def _tell_of_free(self, units: Sequence[Unit]) -> None:
        free = [its.cells["name"] for its in units if its.has_models and not its.costs.get(self._points)]
        if 0 < len(free) < len(units):
            hint = (
                "Their price may be in an option that the catalogue does not make compulsory. Correct their `points`."
            )
            adapted(self._findings, self._file.place, f"These units come to 0 points: {some_of(free)}.", hint)

    def _note_dropped(self, roots: Sequence[Entry], reached: Sequence[Entry]) -> None:
        """Why each entry is left out, if no row names it. The first reason counts."""
        settings = set(self._roots) - set(roots)
        reasons = {its: omissions.GROUP_NAMES if its.type == "group" else omissions.INNER_OPTIONS for its in reached}
        for entry in self._reach(its for its in self._roots if its in settings and its.may_show):
            reasons.setdefault(entry, omissions.SETTINGS)
        for entry in self._reach(self._roots, with_hidden=True):
            reasons.setdefault(entry, omissions.HIDDEN)
        for entry, kind in reasons.items():
            self._account.linked.add(entry.parts[0])
            self._account.dropped.setdefault(entry.parts[-1], (kind, entry.name))

    def _report_links(self) -> None:
        def tell(what: object, message: str, hint: str) -> None:
            if what:
                left_out(self._findings, self._file.place, f"Left out {message}.", hint)

        root, broken, loops = self._file.root, self._library.broken_links, self._entries.loops
        tell(loops, f"links that lead back into {some_of(loops)}", "An entry cannot hold itself.")
        given = {file.root.get("id") for file in (self._file, *self._others)}
        absent = [f"`{name_of(its)}`" for its in root.iter("catalogueLink") if its.get("targetId") not in given]
        absent += ["its game system (.gst)"] if root.get("gameSystemId", root.get("id")) not in given else []
        hint = f"Import it together with {' and '.join(absent)}." if absent else "Their targets are in no file given."
        tell(broken, f"{len(broken)} links that lead nowhere, so some units, costs or profiles may be missing", hint)
        tell(absent and not broken, "what only other files hold, such as the names of categories", hint)


def _limit(most: float) -> str:
    return str(int(most)) if most < math.inf else ""


def _most_models(root: Entry, form: Form) -> float:
    """A hero's optional mount may have a crew, but that does not make a larger unit of the hero."""
    if form.models:
        return form.most_models
    followers = sum(entry.in_parent.most for entry in root.inside if is_model(entry) and not entry.is_hidden)
    return followers + 1 if form.costs or root.type == "model" else max(1, form.most_models)


def _by_category(units: Iterable[Unit]) -> list[Unit]:
    """One entry is often linked under two categories. It is one unit, under the last, with the others as keywords."""
    twins: dict[str, list[Unit]] = defaultdict(list)
    for unit in units:
        twins[repr(replace(unit, cells={**unit.cells, "category": "", "keywords": ""}))].append(unit)
    merged = list(map(_as_one, twins.values()))
    order = {category: at for at, category in enumerate(dict.fromkeys(its.cells["category"] for its in merged))}
    return sorted(merged, key=lambda unit: order[unit.cells["category"]])


def _as_one(twins: Sequence[Unit]) -> Unit:
    last = twins[-1]
    names = (name for its in twins for name in (its.cells["category"], *its.cells["keywords"].split(", ")))
    return replace(
        last, cells={**last.cells, "keywords": listed(its for its in names if its != last.cells["category"])}
    )

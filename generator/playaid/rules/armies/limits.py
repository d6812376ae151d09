"""The table of an army's limits: each as a sentence, with what it allows and how much of it is used."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from types import MappingProxyType

from babel import Locale
from babel.lists import format_list

from playaid.base.diagnostics import Place
from playaid.formula.schema import Keys
from playaid.formula.types import BOOLEAN, NUMBER, PROSE, TEXT, RowRef, Value, list_of, row_of
from playaid.rules.armies.drafting import Drafter, Filling, pieces_of, prose_of, spelt
from playaid.rules.army_lists import Army, Bound, Limit, Named
from playaid.rules.model import Cell, Field, Row, RuleSet, Table
from playaid.rules.prose import Element, Formula, Piece, Prose, Words

BUDGET, FACTION = "@budget", "@faction"  # the keys of the rows that every list may have
_FEWEST_MERGED = 6
_MOST_NAMED = 3  # in the tally, of a limit that has its author's sentence
_RESULTS = ("used", "low", "high")
# A limit in brief, as `Hero 30 / 75`, if the army has drawn on it or has yet to meet it.
_TALLY = """
    "" if not applies or used == None or len(needs) > 0
    else f"{name} {used}{points} (min. {low})" if low != None and low > 0 and (used < low or high == None)
    else f"{name} {used} / {high}{points}" if high != None and (used != 0 or position == 1)
    else ""
"""


@dataclass
class _Line:
    """One row. Its formulas are few and shared, and read its cells."""

    key: str
    name: str
    rule: Prose
    place: Place
    cells: dict[str, Value] = field(default_factory=dict)
    formulas: dict[str, str] = field(default_factory=dict)
    allowance: Prose | None = None  # its sentence without its one subject, which others may share


class LimitTable(Drafter):
    def __init__(self, rules: RuleSet, army: Army) -> None:
        super().__init__(rules, army)
        self.values: dict[str, Field] = {}  # the author's formulas, so that a mistake in one is told at its line
        self._entries = f"for entry in {spelt(army.name)}"
        self._budget = self._value("budget", army.budget) if army.budget else ""

    def table(self) -> Table:
        army, labels, name = self.army, self.labels, self.army.derived("limits")
        lines = [*self._of_whole(), *map(self._declared, army.limits), *self._of_lines()]
        self._merge_alike(lines)
        columns = {
            "id": self.typed("id", TEXT),
            "name": self.typed("name", TEXT),
            "points": self.typed("points", TEXT),  # their unit, if it counts them
            "rule": Field("rule", labels["limit"], army.place, PROSE),
            "in_print": self.typed("in_print", PROSE),
        }
        for result in _RESULTS:
            columns[f"{result}_by"] = self.typed(f"{result}_by", NUMBER)
            columns[result] = replace(self._result(result, lines), label=labels[result], hidden=False)
        applies = f"only_for == None or only_for == {spelt(army.derived('faction'))}" if army.factions else "True"
        columns["applies"] = self.computed("applies", BOOLEAN, applies)
        columns["tally"] = self.computed("tally", TEXT, _TALLY)
        columns |= {its.name: its for its in self._given()}
        rows = tuple(self._row(line, columns) for line in lines)
        keys = Keys(name, [its.key for its in lines], [its.name for its in lines])
        title = labels["limits"]
        title += f" ({self.rules.tables[army.name].title})" * (len(self.rules.armies) > 1)
        said = {"rule": "rule", "used": "used"}
        warnings = (
            self.caution("applies and low != None and used < low", "under", end="low", **said),
            self.caution("applies and high != None and used > high and len(needs) == 0", "over", end="high", **said),
            self.caution("applies and high != None and used > high and len(needs) > 0", "lacking", rule="rule"),
        )
        made = Table(name, title, army.place, MappingProxyType(columns), rows, "id", keys)
        return replace(made, warnings=warnings, help=labels["limits help"])

    def _given(self) -> Iterator[Field]:
        army = self.army
        yield from (self.typed(name, NUMBER) for name in ("least", "most", "each"))
        yield from (self.typed(name, list_of(row_of(army.units.table))) for name in ("covers", "needs"))
        yield from [self.typed("kits", list_of(row_of(army.options.table)))] if army.options else []
        yield from [self.typed("of_line", row_of(army.lines.table))] if army.lines else []
        yield from [self.typed("only_for", row_of(army.factions))] if army.factions else []

    def _row(self, line: _Line, columns: dict[str, Field]) -> Row:
        given = {"id": line.key, "name": line.name, "rule": line.rule, **line.cells}
        return Row(
            {name: Cell(given.get(name), line.place) for name, its in columns.items() if its.is_given}, line.place
        )

    def _result(self, name: str, lines: Sequence[_Line]) -> Field:
        """A column has one formula, so each row holds the number of the branch that it takes."""
        numbers: dict[str, int] = {}
        for line in lines:
            line.cells[f"{name}_by"] = numbers.setdefault(line.formulas.get(name, "None"), len(numbers))

        def among(branches: list[str], first: int) -> str:
            if len(branches) < 2:
                return f"({branches[0]})" if branches else "None"
            half = len(branches) // 2
            lower, upper = among(branches[:half], first), among(branches[half:], first + half)
            return f"({lower} if {name}_by < {first + half} else {upper})"

        # Another faction's limit is not drawn on.
        return self.computed(name, NUMBER, among(list(numbers), 0) + " if applies else None" * (name == "used"))

    def _value(self, what: str, formula: Formula) -> str:
        known = (name for name, its in self.values.items() if its.formula and its.formula.text == formula.text)
        if not (name := next(known, "")):
            name = self.army.derived(what)
            self.values[name] = replace(self.computed(name, NUMBER, ""), formula=formula, place=formula.place)
        return spelt(name)

    def _sentence(self, name: str, rule: Sequence[Piece], place: Place) -> Prose:
        bold = [Element("strong", (Words(name, place),), place)]
        return prose_of(pieces_of(self.labels["sentence"], place, name=bold, rule=rule), place)

    def _of_whole(self) -> Iterator[_Line]:
        army, labels = self.army, self.labels
        if army.budget:
            place, name = army.budget.place, labels["budget"]
            amount = pieces_of(labels["amount"], place, number=Formula(self._budget, place), noun=self._points)
            rule = self._sentence(name, pieces_of(labels["at most"], place, amount=amount), place)
            yield _Line(BUDGET, name, rule, place, {}, {"used": self._total("points"), "high": self._budget})
        if army.factions:
            factions = self._listed([self.name(Named(its)) for its in army.factions_in_use], "or")
            said = pieces_of(labels["one faction"], army.place, factions=factions)
            if len(army.factions_in_use) > 1:
                yield _Line(FACTION, labels["faction"], self._sentence(labels["faction"], said, army.place), army.place)

    def _of_lines(self) -> Iterator[_Line]:
        army, lines = self.army, self.army.lines
        table = self.rules.tables.get(lines.table)
        for index, typed in enumerate(table.rows if table else ()):
            row, place = RowRef(lines.table, index), typed.place
            low, high = self.read("of_line", lines, "min", "0"), self.read("of_line", lines, "max", "None")
            number = (
                f'f"{{{low}}}+" if {high} == None else f"{{{low}}}" if {low} == {high} else f"{{{low}}}–{{{high}}}"'
            )
            choices = self.cell(lines, "choices", index)
            names = [self.name(Named(its)) for its in choices] if isinstance(choices, tuple) else []
            label = self.labels["of line"] if names else "{number}"
            rule = pieces_of(label, place, number=Formula(number, place), choices=self._listed(names, "or"))
            name = self._with_faction(self.name(Named(row)), faction := army.factions_of.get(row))
            used = self._total("models", f"{self.own('line', 'entry')} == of_line")
            key = f"@{table.keys.keys[index] if table and table.keys else index}@"
            cells: dict[str, Value] = {"of_line": row, "only_for": faction}
            yield _Line(
                key, name, self._sentence(name, rule, place), place, cells, {"used": used, "low": low, "high": high}
            )

    def _declared(self, limit: Limit) -> _Line:
        place = limit.place
        cells: dict[str, Value] = {"covers": limit.units, "kits": limit.options, "needs": limit.needs}
        cells["points"] = f" {self._points}" if limit.measure == "points" else None
        cells["only_for"], formulas, amounts = limit.faction, {"used": self._used(limit)}, dict[str, str]()
        for column, bound in (("least", limit.low), ("most", limit.high), ("each", limit.per)):
            if bound and isinstance(bound.amount, Formula):
                amounts[column] = self._value(f"bound_{len(self.values) + 1}", bound.amount)
            elif bound:
                amounts[column], cells[column] = column, bound.amount
        for result, column, bound in (("low", "least", limit.low), ("high", "most", limit.high)):
            if bound:
                share = f" * {self._budget}" if bound.is_share else ""
                per = f" * floor({self._budget} / {amounts['each']})" if limit.per else ""
                formulas[result] = amounts[column] + share + per
        if limit.needs:
            formulas["high"] = f"None if any({self.own('unit', 'entry')} in needs {self._entries}) else 0"
        name = self._listed(list(map(self.name, limit.names)), "standard") or self._of_all(limit)
        if limit.say and len(limit.names) > _MOST_NAMED:  # its sentence has the whole of it
            name = f"{self.name(limit.names[0])}, …"
        name = self._with_faction(name, limit.faction)
        allowance = self._allowance(limit, amounts)
        shared = prose_of(allowance, place) if len(limit.names) == 1 and not limit.say else None
        return _Line(
            limit.id, name, limit.say or self._sentence(name, allowance, place), place, cells, formulas, shared
        )

    def _merge_alike(self, lines: Sequence[_Line]) -> None:
        """A catalogue says "at most 3" of a hundred units. In print, that is one sentence."""
        alike: dict[str, list[_Line]] = {}
        for line in lines:
            line.cells["in_print"] = line.rule
            if line.allowance:
                alike.setdefault(line.allowance.source, []).append(line)
        for first, *rest in (its for its in alike.values() if len(its) >= _FEWEST_MERGED):
            rule = [Element("strong", first.allowance.pieces if first.allowance else (), first.place)]
            names = self._listed([its.name for its in (first, *rest)], "standard")
            first.cells["in_print"] = prose_of(
                pieces_of(self.labels["each of"], first.place, rule=rule, names=names), first.place
            )
            for line in rest:
                line.cells["in_print"] = None

    def _total(self, measure: str, test: str = "") -> str:
        rows = f"{self._entries} if {test}" if test else self._entries
        return f"count(entry {rows})" if measure == "units" else f"sum({self.own(measure, 'entry')} {rows})"

    def _used(self, limit: Limit) -> str:
        if not limit.options:
            return self._total(limit.measure, f"{self.own('unit', 'entry')} in covers" if limit.names else "")
        options = self.own("options", "entry")
        taken = f"times({options}, option)"
        each = {"units": taken, "models": self.own("models", "entry"), "points": self.price("entry")}[limit.measure]
        return f"sum(sum({each} for option in {options} if option in kits) {self._entries})"

    def _allowance(self, limit: Limit, amounts: dict[str, str]) -> tuple[Piece, ...]:
        labels, place, low, high = self.labels, limit.place, limit.low, limit.high
        if limit.needs:
            return pieces_of(labels["requires"], place, others=self._listed(list(map(self.name, limit.needed)), "or"))
        if high and high.amount == 0:
            return pieces_of(labels["not allowed"], place)

        def number(column: str, bound: Bound) -> Formula:
            # Spelt out, so that `diff` sees a changed number as an edit.
            text = amounts[column] if isinstance(bound.amount, Formula) else str(bound.amount)
            return Formula(f"percent({text})" if bound.is_share else text, place)

        def amount(column: str, bound: Bound) -> tuple[Piece, ...]:
            one, many = (self._noun(limit, is_one=its) for its in (True, False))
            noun: Filling = labels["of the budget"] if bound.is_share else one if bound.amount == 1 else many
            if isinstance(bound.amount, Formula) and one != many:
                noun = Formula(f"{one!r} if {amounts[column]} == 1 else {many!r}", place)
            return pieces_of(labels["amount"] if noun else "{number}", place, number=number(column, bound), noun=noun)

        slots: dict[str, Filling] = {"amount": amount("most", high) if high else amount("least", low or Bound(0))}
        label = "at most" if high else "at least"
        if low and high and (low.amount or low.is_share):
            label = "exactly" if _is_same(low, high) else "between"
            slots["low"] = number("least", low) if low.is_share == high.is_share else amount("least", low)
        rule = pieces_of(labels[label], place, **slots)
        if len(limit.names) > 1 and not (limit.options and limit.measure == "units"):
            rule = pieces_of(labels["in all"], place, rule=rule)
        if limit.per:
            each = pieces_of(labels["amount"], place, number=number("each", limit.per), noun=self._points)
            return pieces_of(labels["per"], place, rule=rule, amount=each)
        return rule

    def _noun(self, limit: Limit, *, is_one: bool) -> str:
        if limit.measure == "points":
            return self._points
        if not limit.names:
            return ""  # its subject has said it
        if limit.options and limit.measure == "units":
            return self.labels["in the army"]
        own = self._written_label("models") if limit.measure == "models" else ""
        return own.lower() or self.labels[f"{'one' if is_one else 'many'} {limit.measure}"]

    def _of_all(self, limit: Limit) -> str:
        return self._written_label(limit.measure) or self.labels[limit.measure]

    def _written_label(self, role: str) -> str:
        column = self.column(self.army.entries, role)
        return column.label if column else ""

    @property
    def _points(self) -> str:
        return self.unit_of_points or self.labels["many points"]

    def _with_faction(self, name: str, faction: RowRef | None) -> str:
        is_one_of_several = faction and len(self.army.factions_in_use) > 1
        return f"{name} ({self.name(Named(faction))})" if faction and is_one_of_several else name

    def _listed(self, names: Sequence[str], style: str) -> str:
        locale = Locale.parse(self.rules.about.language, sep="-")
        return format_list(names, style="or" if style == "or" else "standard", locale=locale)


def _is_same(low: Bound, high: Bound) -> bool:
    amounts = {its.amount.text if isinstance(its.amount, Formula) else its.amount for its in (low, high)}
    return len(amounts) == 1 and low.is_share == high.is_share

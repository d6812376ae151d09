"""A calculator as a form."""

from functools import partial

from playaid.formula.tree import CURRENT
from playaid.formula.types import Kind, Owner, Symbol
from playaid.rules.model import Calculator
from playaid.workbook.compiler.context import Form
from playaid.workbook.compiler.expressions import BLANK, Expression, quoted, when
from playaid.workbook.compiler.scalars import context_at
from playaid.workbook.layout import results
from playaid.workbook.layout.inputs import is_required
from playaid.workbook.layout.lines import WORKING, Lines
from playaid.workbook.layout.plan import Plan
from playaid.workbook.origins import coming_from, origin_of
from playaid.workbook.sheets import HIDDEN, Formula


class FormSheet:
    def __init__(self, plan: Plan, calculator: Calculator) -> None:
        self.plan, self.calculator, self.owner = plan, calculator, Owner("calculator", calculator.name)
        self.sheet = plan.new_sheet(calculator.title, "play")
        self._lines = lines = Lines(plan, self.sheet, calculator.title)
        self.context = context_at(plan, lines.site, {CURRENT: Form(calculator.name, self._member)})
        self.sheet.prompt = plan.labels["missing"].strip()
        self._rows: dict[str, list[int]] = {}
        self._held: dict[str, tuple[int, int]] = {}
        self._typed: dict[str, str] = {}
        self.remarks = ""
        types = plan.evaluation.schema.types
        self.outputs = [
            name
            for name, field in calculator.outputs.items()
            if not field.hidden and types[Symbol(self.owner, name)].kind is not Kind.RESULT
        ]
        for title, names in (("inputs", list(calculator.inputs)), ("outputs", self.outputs)):
            if names:
                lines.section(plan.labels[title])
            self._rows |= {name: lines.place(Symbol(self.owner, name), as_ticks=title == "inputs") for name in names}
        plan.later(self._fill)

    def _fill(self) -> None:
        plan, lines, site, fields = self.plan, self._lines, self._lines.site, self.calculator.inputs
        typed = {}
        for name, field in fields.items():
            symbol = Symbol(self.owner, name)
            with coming_from(origin_of(symbol, field)):
                typed[name] = site.hidden(lines.typed(self.context, symbol, self._rows[name], field.default, "input"))
        complaints = BLANK
        if fields:
            held = [(typed[name], field.label, is_required(field)) for name, field in fields.items()]
            complaints = site.hidden(results.complaints(plan, held))
            site.active = f"{complaints}={BLANK}"
        self._typed = typed
        failed = when(
            results.any_failed([self._member(name).text for name in self.outputs]), quoted(plan.labels["failed"] + " ")
        )
        warnings = results.warnings(plan, self.context, self.owner, self.calculator.warnings)
        self.remarks = lines.message(
            f"TRIM({'&'.join([complaints, failed, *warnings])})", min(5, 2 + len(self.calculator.warnings) // 2)
        )

    def _member(self, name: str) -> Expression:
        symbol, lines = Symbol(self.owner, name), self._lines
        if name in self._typed and not self.calculator.inputs[name].formula:
            return Expression(self._typed[name])
        if name not in self._held:
            row = self._rows[name][0] if name in self.outputs else None
            self._held[name] = lines.held_at(symbol, row)
            self.plan.later(partial(self._compute, symbol, row), symbol)
        return Expression(self.sheet.cell(*self._held[name]), may_be_failed=True)

    def _compute(self, symbol: Symbol, row: int | None) -> None:
        evaluation, held = self.plan.evaluation, self._held[symbol.name]
        if typed := self._typed.get(symbol.name):
            default = results.computing(self.plan, self.context, symbol)
            self.sheet.put(held[0], WORKING, Formula(f"IF({typed}={BLANK},{default},{typed})"), HIDDEN)
            return
        is_ready = not any(map(is_required, self.calculator.inputs.values()))

        def as_it_opens() -> object:
            return evaluation.member(evaluation.call(self.calculator.name, {}), symbol.name)

        self._lines.computed(self.context, symbol, row, held, as_it_opens if is_ready else None)

"""One edition of a rule set as data: the tables, values and calculators that its tools ask for, and all they read."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from datetime import date

from babel import Locale
from babel.numbers import get_decimal_symbol, get_group_symbol

from playaid.base.diagnostics.mistakes import located
from playaid.formula.types import BOOLEAN, VALUES, Kind, Owner, Symbol, Type
from playaid.rules.evaluation import Evaluation
from playaid.rules.model import Calculator, Caution, Table
from playaid.rules.prose import Formula, Prose
from playaid.site.tools.formula_data import Data, FormulaData, lean, type_data

_ANY_YEAR, _ANY_DAYS = 1986, (1, 7, 23)  # the first of a month, and one with one digit, may be written apart


class RulesData:
    """Read by engine/rules.js. The edition must hold no entries, and no errors."""

    def __init__(self, edition: Evaluation, game: str, address_of: Callable[[str], str] = lambda rule: "") -> None:
        """`game` tells its entries from another game's. `address_of` leads from a rule's id to its page."""
        self._edition, self._game = edition.with_past(), game
        self._rules, self._program = self._edition.rules, edition.program
        self._formulas = FormulaData(self._edition, self, address_of)
        self._asked: set[Symbol] = set()
        self._pending: deque[Symbol] = deque()
        self._written: dict[str, list[Data]] = {"values": [], "table": [], "calculator": []}
        self._fields: dict[Symbol, Data] = {}

    def need(self, owner: Owner, name: str = "") -> None:
        """A value by its name, or a whole table or calculator."""
        if (symbol := Symbol(owner, name if owner == VALUES else "")) not in self._asked:
            self._asked.add(symbol)
            self._pending.append(symbol)

    def need_entries(self) -> None:
        """All that users fill in, so that whatever they have entered finds its place."""
        for symbol, field in self._program.fields.items():
            table = self._rules.tables[symbol.owner.name] if symbol.owner.kind == "table" else None
            if field.entry or (table and table.blank_rows):
                self.need(*symbol)

    def formula(self, formula: Formula, owner: Owner = VALUES, wanted: Type | None = None) -> int:
        """Its place in `rules.nodes`, for `evaluation.run`."""
        with located(formula.place):
            return self._formulas.node(self._program.compile(formula, owner, wanted))

    def prose(self, prose: Prose, owner: Owner = VALUES) -> int:
        """Its place in `rules.prose`, for a `Quotation`."""
        with located(prose.place):
            return self._formulas.line(prose, owner)

    def finished(self) -> Data:
        """Raises Mistake, with its place, for a formula that the interpreter cannot run."""
        while self._pending:
            owner = (symbol := self._pending.popleft()).owner
            if owner.kind == "table":
                written = self._table(self._rules.tables[owner.name])
            elif owner.kind == "calculator":
                written = self._calculator(owner, self._rules.calculators[owner.name])
            else:
                written = self._field(symbol)
            self._written[owner.kind].append(written)
        for at, step in enumerate(self._steps()):
            for within, symbol in enumerate(step):
                self._fields[symbol]["step"] = [at, within]
        rules = self._rules
        return {
            "game": self._game,
            "language": rules.about.language,
            "version": rules.about.version,
            "amendments": [self._amendment(id_) for id_ in rules.applied],
            "renamed": [[its.table, its.old, its.new] for its in rules.renames.listed],
            "notation": _notation(self._edition),
            "nodes": self._formulas.nodes,
            "prose": self._formulas.prose,
            "values": self._written["values"],
            "tables": self._written["table"],
            "calculators": self._written["calculator"],
        }

    def _amendment(self, id_: str) -> Data:
        kind = self._rules.amendments[id_].kind
        return lean(id=id_, isErratum=kind == "erratum", fromTurn=self._rules.starts.get(id_))

    def _steps(self) -> Iterator[list[Symbol]]:
        for tangle in self._program.order:
            held = [its for its in tangle if its in self._fields and its.owner.kind != "calculator"]
            is_one_table = len({its.owner for its in tangle}) == 1 and tangle[0].owner.kind == "table"
            yield from filter(None, [held] if is_one_table else ([its] for its in held))

    def _field(self, symbol: Symbol) -> Data:
        field, type_ = self._program.fields[symbol], self._program.schema.types[symbol]
        if table := type_.table or (type_.kind is Kind.ROW and type_.of):
            self.need(Owner("table", table))
        # Hidden columns' formulas are long, and say little to a player.
        is_quoted = not (field.hidden and symbol.owner.kind == "table")
        with located(field.formula.place if field.formula else field.place):
            low, high = map(self._formulas.optional, self._program.bounds_in_force(symbol))
            node = self._program.nodes.get(symbol)
            formula = self._formulas.with_text(node) if node and is_quoted else self._formulas.optional(node)
            cells = [self._formulas.value(cell.value, symbol.owner) for cell in self._edition.typed_cells(symbol)]
            default = self._formulas.value(field.default, symbol.owner)
        self._fields[symbol] = lean(
            name=symbol.name,
            label=field.label,
            type=type_data(type_),
            formula=formula,
            min=low,
            max=high,
            unit=field.unit,
            under=field.under,
            help=field.help,
            given=field.is_given,
            optional=field.optional,
            whole=field.whole,
            unique=field.unique,
            hidden=field.hidden or "@" in symbol.name,
            entry=field.entry,
            picks=field.picks or None,
            derived=field.is_derived,
        )
        self._fields[symbol] |= {"cells": cells} if field.is_given and symbol.owner.kind != "calculator" else {}
        self._fields[symbol] |= {} if default is None else {"default": default}
        return self._fields[symbol]

    def _warnings(self, owner: Owner, cautions: Iterable[Caution]) -> list[Data]:
        return [
            {"when": self.formula(its.when, owner, BOOLEAN), "say": self.prose(its.say, owner), "code": its.code}
            for its in cautions
        ]

    def _table(self, table: Table) -> Data:
        owner, keys = Owner("table", table.name), table.keys
        if table.source:
            self.need(Owner("table", table.source))
        written = lean(
            name=table.name,
            title=table.title,
            help=table.help,
            size=len(table.rows),
            key=table.key,
            names=keys and keys.names != keys.keys and keys.names,
            sourceNames=keys and keys.source_names != keys.names and keys.source_names,
            source=table.source,
            isEntry=table.blank_rows > 0,
            turn=table.turn,
            roll=self._program.schema.tables[table.name].roll,
            dice=table.dice and self.formula(table.dice),
            deck=table.deck and self._formulas.value(table.deck, owner),
            warnings=self._warnings(owner, table.warnings),
        )
        columns = [self._field(Symbol(owner, name)) for name in table.columns]
        return written | {"columns": columns} | ({"keys": keys.keys} if keys else {})

    def _calculator(self, owner: Owner, calculator: Calculator) -> Data:
        inputs, outputs = (
            [self._field(Symbol(owner, name)) for name in its] for its in (calculator.inputs, calculator.outputs)
        )
        about = lean(title=calculator.title, help=calculator.help, warnings=self._warnings(owner, calculator.warnings))
        return {"name": owner.name, **about, "inputs": inputs, "outputs": outputs}


def _notation(edition: Evaluation) -> Data:
    """What engine/notation.js needs to write as `Writer` does. A browser's own habits differ from Babel's."""
    locale, labels = Locale.parse(edition.rules.about.language, sep="-"), edition.rules.about.labels["writing"]

    def form(month: int, day: int) -> str:
        written = edition.writer.date(date(_ANY_YEAR, month, day)).replace(str(_ANY_YEAR), "{year}")
        same_day = edition.writer.date(date(_ANY_YEAR, month, day + 1)).replace(str(_ANY_YEAR), "{year}")
        at = next(at for at, (mine, other) in enumerate(zip(written, same_day, strict=False)) if mine != other) + 1
        return written if day == 1 else f"{written[: at - len(str(day))]}{{day}}{written[at:]}"

    return {
        "decimal": get_decimal_symbol(locale),
        "group": get_group_symbol(locale),
        "percent": labels["percent"],
        "yes": labels["yes"],
        "no": labels["no"],
        "letters": labels["card letters"],
        "dates": [[form(month, day) for day in _ANY_DAYS] for month in range(1, 13)],
        "lists": {name: locale.list_patterns["standard"][name] for name in ("2", "start", "middle", "end")},
    }

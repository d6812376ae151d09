"""The settings of values, columns, tables, calculators and amendments, as `diff` compares them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from playaid.base.spelling import slug
from playaid.build.editions import Editions
from playaid.formula.types import BOOLEAN, VALUES, Kind, Owner, Symbol, Type
from playaid.rules.model import Amendment, Calculator, Caution, Field, Table
from playaid.rules.prose import Formula
from playaid.versions.diff.changes import Change, Statement, changes_between
from playaid.versions.diff.renamed_ids import Ids, ids_between
from playaid.versions.diff.version import Reading, readings

_RENAMED = ("tables", "values", "calculators")


def option_changes(old: Editions, new: Editions) -> list[Change]:
    """The options and drafts that neither version applies: which are new, gone or rewritten."""
    if not (old.location.has_amendments and new.location.has_amendments):
        return []  # @base has none by request, not because they are gone
    applied, ids = {*old.main.rules.applied, *new.main.rules.applied}, ids_between(old.main.rules, new.main.rules)
    before, after = (
        {id_: _statement(its, ()) for id_, its in side.main.rules.amendments.items() if id_ not in applied}
        for side in (old, new)
    )
    for id_ in before.keys() & after.keys():
        was, now = readings(old.with_option(id_), new.with_option(id_))
        before[id_] = _statement(was.rules.amendments[id_], [*_own(was, id_), *_removals(was, id_, ids)])
        after[id_] = _statement(now.rules.amendments[id_], [*_own(now, id_), *_removals(now, id_, Ids())])
    return list(changes_between("amendment", before, after))


def turn_changes(old: Editions, new: Editions) -> Iterator[Change]:
    for id_, amendment in new.main.rules.amendments.items():
        if (was := old.main.rules.amendments.get(id_)) and was.from_turn != amendment.from_turn:
            turns = (None if its.from_turn is None else str(its.from_turn) for its in (was, amendment))
            yield Change("from_turn", id_, next(turns), next(turns), label=amendment.title, before=(), after=())


def is_dated_and_edited(old: Reading, new: Reading, id_: str) -> bool:
    """Both versions apply it. What is edited in it holds from its turn too, so it must be named again."""
    if new.rules.amendments[id_].from_turn is None:
        return False
    before, after = (sorted(map(repr, _own(side, id_))) for side in (old, new))
    return before != after


def _statement(amendment: Amendment, said: Iterable[object]) -> Statement:
    return Statement(amendment.title, sorted(map(repr, said)), None, amendment.title)


def _removals(reading: Reading, id_: str, ids: Ids) -> Iterator[str]:
    """`ids` are those of the rules without the amendment, which still hold what it removes."""
    followed = {f"{kind}.{slug(old)}": f"{kind}.{slug(new)}" for old, new in ids.names.items() for kind in _RENAMED}
    for table, members in (*ids.columns.items(), *ids.rows.items()):
        was, now = f"tables.{slug(table)}", f"tables.{slug(ids.name(table))}"
        followed |= {f"{was}.{slug(old)}": f"{now}.{slug(new)}" for old, new in members.items()}
    for name in (removal.name for removal in reading.rules.removals if removal.amendment == id_):
        table, _, member = name.rpartition(".")
        yield followed.get(name) or f"{followed.get(table, table)}.{member}"


def _own(reading: Reading, id_: str) -> Iterator[object]:
    """What the amendment itself says, whatever the rules that it is laid on say."""
    rules, amendment = reading.rules, reading.rules.amendments[id_]
    yield amendment.title, amendment.kind, sorted(amendment.includes)
    for section in rules.sections():
        if id_ in section.amended_by:
            yield section.id, reading.typed_wording(piece for piece in section.body if piece.place.amendment == id_)
    for ruling in (its for its in rules.rulings if its.answer.place.amendment == id_):
        yield reading.typed_wording(ruling.question.pieces), reading.typed_wording(ruling.answer.pieces)
    for symbol, field in rules.fields().items():
        if id_ in (field.place.amendment, field.formula and field.formula.place.amendment):
            yield reading.ids.symbol(symbol), statement_of("", of_field(reading, field)).typed
        yield from _own_cells(reading, symbol, id_)


def _own_cells(reading: Reading, symbol: Symbol, id_: str) -> Iterator[object]:
    evaluation = reading.evaluation
    rows = evaluation.rows(symbol.owner.name) if symbol.owner.kind == "table" else ()
    for row in [None] if symbol.owner == VALUES else rows:
        if (cell := evaluation.typed_cell(symbol, row)) and cell.place.amendment == id_:
            table = reading.rules.tables[row.table] if row else None
            key = reading.result(row) if table and table.keys else None
            is_key = table and symbol.name == table.key
            yield reading.ids.symbol(symbol), key, None if is_key else reading.typed(symbol, row)


@dataclass(frozen=True)
class _WithIds:
    """A setting that may name things, so that two spellings of it can mean the same."""

    spelt: str | bool
    meaning: object
    amendment: str | None = None
    name: str = ""  # what the setting's name means, if that holds ids too


Settings = dict[str, _WithIds | str | bool | None]


def of_field(reading: Reading, field: Field) -> Settings:
    """Not its type, which may follow from the cells: one cost of 6.5 does not change its column."""
    default = reading.exact(field.default)
    spelt = default if isinstance(default, str | bool) else ", ".join(map(str, default or ()))
    return {
        "label": field.label,
        "under": field.under,
        "formula": _of_formula(reading, field.formula),
        "default": _WithIds(spelt, reading.result(field.default)) if spelt else None,
        "min": _of_formula(reading, field.minimum),
        "max": _of_formula(reading, field.maximum),
        "unit": field.unit,
        "help": field.help,
        "hidden": field.hidden,
        "entry": field.entry,
    }


def of_table(reading: Reading, table: Table) -> Settings:
    return {
        "title": table.title,
        "help": table.help,
        "dice": _of_formula(reading, table.dice),
        "from": _WithIds(table.source, reading.ids.name(table.source)) if table.source else None,
        "blank_rows": str(table.blank_rows or ""),
        **_of_warnings(reading, table.warnings, Owner("table", table.name)),
    }


def of_calculator(reading: Reading, calculator: Calculator) -> Settings:
    settings: Settings = {"title": calculator.title, "help": calculator.help}
    settings |= _of_warnings(reading, calculator.warnings, Owner("calculator", calculator.name))
    for name, field in {**calculator.inputs, **calculator.outputs}.items():
        settings |= {f"{name}.{key}": value for key, value in of_field(reading, field).items()}
        if field.type:
            settings[f"{name}.type"] = _WithIds(str(field.type), str(_followed(reading, field.type)))
    return settings


def _followed(reading: Reading, type_: Type) -> Type:
    if type_.item:
        return replace(type_, item=_followed(reading, type_.item))
    return replace(type_, of=reading.ids.name(type_.of)) if type_.kind is Kind.ROW else type_


def _of_formula(
    reading: Reading, formula: Formula | None, owner: Owner = VALUES, wanted: Type | None = None, name: str = ""
) -> _WithIds | None:
    if formula is None:
        return None
    meaning = reading.formulas.meaning(formula, owner, wanted)
    return _WithIds("=" + " ".join(formula.text.split()), meaning, formula.place.amendment, name)


def _of_warnings(reading: Reading, warnings: Iterable[Caution], owner: Owner) -> Settings:
    return {
        f"warning: {' '.join(its.say.source.split())}": _of_formula(
            reading, its.when, owner, BOOLEAN, reading.typed_wording(its.say.pieces, owner)
        )
        for its in warnings
    }


def statement_of(label: str, settings: Settings, amendments: Iterable[str | None] = ()) -> Statement:
    given = {name: its if isinstance(its, _WithIds) else _WithIds(its, its) for name, its in settings.items() if its}
    meanings = {name: repr((its.name or name, its.meaning)) for name, its in given.items()}
    return Statement(
        label,
        sorted(meanings.values()),
        None,
        {name: its.spelt for name, its in given.items()},
        amendments=tuple(filter(None, [*amendments, *(its.amendment for its in given.values())])),
        settings=meanings,
    )

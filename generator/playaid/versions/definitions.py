"""The settings of values, columns, tables and calculators, as `diff` compares them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from playaid.formula.types import BOOLEAN, VALUES, Kind, Owner, Type
from playaid.rules.model import Calculator, Caution, Field, Table
from playaid.rules.prose import Formula
from playaid.versions.model import Statement
from playaid.versions.reading import Reading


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

"""The settings of values, columns, tables and calculators, as `diff` compares them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from playaid.formula.types import BOOLEAN, VALUES, Kind, Owner, Type
from playaid.rules.model import RULE_WARNING, Calculator, Caution, Field, Table
from playaid.rules.prose import Formula
from playaid.versions.diff.changes import Statement
from playaid.versions.diff.version import Version


@dataclass(frozen=True)
class _WithIds:
    """A setting that may name things, so that two spellings of it can mean the same."""

    spelt: str | bool
    meaning: object
    amendment: str | None = None
    name: str = ""  # what the setting's name means, if that holds ids too


Settings = dict[str, _WithIds | str | bool | None]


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


def field_settings(version: Version, field: Field) -> Settings:
    """Not its type, which may follow from the cells: one cost of 6.5 does not change its column."""
    default = version.exact(field.default)
    spelt = default if isinstance(default, str | bool) else ", ".join(map(str, default or ()))
    return {
        "label": field.label,
        "under": field.under,
        "formula": _of_formula(version, field.formula),
        "default": _WithIds(spelt, version.result(field.default)) if spelt else None,
        "min": _of_formula(version, field.minimum),
        "max": _of_formula(version, field.maximum),
        "unit": field.unit,
        "help": field.help,
        "hidden": field.hidden,
        "entry": field.entry,
    }


def table_settings(version: Version, table: Table) -> Settings:
    return {
        "title": table.title,
        "help": table.help,
        "dice": _of_formula(version, table.dice),
        "from": _WithIds(table.source, version.ids.name(table.source)) if table.source else None,
        "blank_rows": str(table.blank_rows or ""),
        **_of_warnings(version, table.warnings, Owner("table", table.name)),
    }


def calculator_settings(version: Version, calculator: Calculator) -> Settings:
    settings: Settings = {"title": calculator.title, "help": calculator.help}
    settings |= _of_warnings(version, calculator.warnings, Owner("calculator", calculator.name))
    for name, field in {**calculator.inputs, **calculator.outputs}.items():
        settings |= {f"{name}.{key}": value for key, value in field_settings(version, field).items()}
        if field.type:
            settings[f"{name}.type"] = _WithIds(str(field.type), str(_followed(version, field.type)))
    return settings


def _followed(version: Version, type_: Type) -> Type:
    if type_.item:
        return replace(type_, item=_followed(version, type_.item))
    return replace(type_, of=version.ids.name(type_.of)) if type_.kind is Kind.ROW else type_


def _of_formula(
    version: Version, formula: Formula | None, owner: Owner = VALUES, wanted: Type | None = None, name: str = ""
) -> _WithIds | None:
    if formula is None:
        return None
    meaning = version.meanings.of(formula, owner, wanted)
    return _WithIds("=" + " ".join(formula.text.split()), meaning, formula.place.amendment, name)


def _of_warnings(version: Version, warnings: Iterable[Caution], owner: Owner) -> Settings:
    return {
        f"warning: {' '.join(its.say.source.split())}": _of_formula(
            version, its.when, owner, BOOLEAN, version.typed_gist(its.say.pieces, owner)
        )
        for its in warnings
        if its.code == RULE_WARNING
    }

"""The settings of values, columns, tables and calculators, as `diff` compares them."""

from collections.abc import Iterable, Mapping

from playaid.rules.model import Calculator, Caution, Field, Table
from playaid.rules.prose import Formula
from playaid.rules.results import Exact
from playaid.versions.model import Statement
from playaid.versions.reading import Reading
from playaid.versions.wording import formula_words

Settings = dict[str, Formula | str | bool | None]


def of_field(reading: Reading, field: Field) -> Settings:
    """Not its type, which may follow from the cells: one cost of 6.5 does not change its column."""
    default = reading.exact(field.default)
    return {
        "label": field.label,
        "formula": field.formula,
        "default": default if isinstance(default, str | bool) else ", ".join(map(str, default or ())),
        "min": field.minimum,
        "max": field.maximum,
        "unit": field.unit,
        "help": field.help,
        "hidden": field.hidden,
        "entry": field.entry,
    }


def of_table(table: Table) -> Settings:
    return {
        "title": table.title,
        "help": table.help,
        "dice": table.dice,
        "from": table.source,
        "blank_rows": str(table.blank_rows or ""),
        **_of_warnings(table.warnings),
    }


def of_calculator(reading: Reading, calculator: Calculator) -> Settings:
    settings: Settings = {"title": calculator.title, "help": calculator.help, **_of_warnings(calculator.warnings)}
    for name, field in {**calculator.inputs, **calculator.outputs}.items():
        settings |= {f"{name}.{key}": value for key, value in of_field(reading, field).items()}
        settings[f"{name}.type"] = str(field.type or "")
    return settings


def _of_warnings(warnings: Iterable[Caution]) -> Settings:
    return {f"warning: {' '.join(warning.say.source.split())}": warning.when for warning in warnings}


def statement_of(label: str, settings: Settings, amendments: Iterable[str | None] = ()) -> Statement:
    given = {name: value for name, value in settings.items() if value}
    typed = {name: formula_words(value) if isinstance(value, Formula) else value for name, value in given.items()}
    formulas = (value.place.amendment for value in given.values() if isinstance(value, Formula))
    return Statement(label, typed, None, _exact(given), (), tuple(filter(None, [*amendments, *formulas])))


def _exact(settings: Mapping[str, Formula | str | bool]) -> dict[str, Exact]:
    return {
        name: "=" + " ".join(its.text.split()) if isinstance(its, Formula) else its for name, its in settings.items()
    }

"""Values, columns, inputs and outputs: their types, and the reading of what is typed for them."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from playaid.base.diagnostics import AlreadyReported, Findings, Mistake
from playaid.base.spelling import did_you_mean, identifier
from playaid.formula import types
from playaid.formula.playing_cards import read_cards
from playaid.formula.schema import Keys
from playaid.formula.types import Kind, Type, list_of, row_of
from playaid.formula.values import RowRef, Value
from playaid.rules.model import Caution, Cell, Field, Unread
from playaid.rules.prose import Formula, Prose
from playaid.source.definitions.records import UNSURE
from playaid.source.definitions.schema import QUOTE_IT, FieldSpec, InputSpec, WarningSpec, validate
from playaid.source.formats import literals
from playaid.source.formats.literals import Habits, single_spaced
from playaid.source.formats.markdown import read_line
from playaid.source.formats.raw import Items, Pairs, Stored, Text

_TYPES = {
    "text": types.TEXT,
    "prose": types.PROSE,
    "integer": types.NUMBER,
    "number": types.NUMBER,
    "percent": types.PERCENT,
    "boolean": types.BOOLEAN,
    "date": types.DATE,
    "roll": types.ROLL,
}
_LONG_LINE = 60  # letters
_SPREADSHEET_ERRORS = {"#DIV/0!", "#N/A", "#REF!", "#VALUE!", "#VALEUR!", "#NAME?", "#NOM?", "#NUM!", "#NOMBRE!"}


@dataclass(frozen=True)
class FieldReader:
    tables: Collection[str]
    unread: Collection[str]
    keys: Mapping[str, Keys | None]  # filled in as the tables are read
    habits: Habits
    findings: Findings

    def field(self, name: str, definition: Pairs, spec: FieldSpec) -> Field:
        """The field, still without its default: that may name a row, and rows have no keys yet."""
        default, is_entry = getattr(spec, "default", None), getattr(spec, "entry", False)
        stand_in = default if isinstance(default, Text) and default.startswith("=") else None
        formula = spec.formula or stand_in
        type_ = self._declared_type(spec.type) if spec.type is not None else None
        return Field(
            name,
            label_from(definition.spelling) if spec.label is None else str(spec.label),
            definition.place,
            type_,
            formula_from(formula) if formula else None,
            is_given=spec.formula is None or is_entry,
            optional=getattr(spec, "optional", False) or default is not None or is_entry,
            whole=isinstance(spec.type, Text) and identifier(spec.type) == "integer",
            style=spec.format or "",
            minimum=self._bound(spec.min),
            maximum=self._bound(spec.max),
            unit=str(spec.unit or ""),
            unique=getattr(spec, "unique", False),
            hidden=bool(spec.hidden),
            help=str(spec.help or ""),
            entry=is_entry,
            under=str(getattr(spec, "under", None) or ""),
        )

    def with_default(self, field: Field, spec: InputSpec) -> Field:
        if spec.default is None or field.formula:
            return field
        value = self.cell(spec.default, field, self.habits).value
        return replace(field, default=None if value is Unread else value)

    def cell(
        self, raw: Text | Items, field: Field, habits: Habits, *, is_entered: bool = False, in_entry_table: bool = False
    ) -> Cell:
        try:
            value = self._read(raw, field, habits)
            if (field.entry or in_entry_table) and type(value) is str and (text := single_spaced(value)) != value:
                return Cell(text, raw.place, is_entered, as_typed=value)
            if (is_entered or isinstance(raw, Stored)) and isinstance(value, Fraction):
                value = literals.fraction_behind(value)
            return Cell(value, raw.place, is_entered)
        except Mistake as mistake:
            self.findings.error(mistake.code, raw.place, f"In `{field.name}`: {mistake.message}", mistake.hint)
        except AlreadyReported:
            pass
        return Cell(Unread, raw.place, is_entered)

    def cautions(self, warnings: Mapping[str, Pairs]) -> tuple[Caution, ...]:
        specs = (validate(WarningSpec, warning, "a warning", self.findings) for warning in warnings.values())
        return tuple(Caution(formula_from(its.when), prose_from(its.say, self.findings)) for its in specs if its)

    def _declared_type(self, declared: Text | Items) -> Type:
        if isinstance(declared, Items):
            if len(declared) == 1 and isinstance(declared[0], Text):
                item = self._declared_type(declared[0])
                if item.kind in (Kind.ROW, Kind.UNKNOWN):
                    return list_of(item) if item.kind is Kind.ROW else item
            hint = "A list's type is one table's name in brackets, as in [troops]. Put the choices in such a table."
            self.findings.error("schema", declared.place, "This is not a type.", hint)
            return types.UNKNOWN
        name = identifier(declared)
        if declared.startswith("[") and declared.endswith("]"):
            return self._declared_type(Items([Text(name, declared.place)], declared.place))
        if name in _TYPES or name in self.tables:
            return _TYPES.get(name) or row_of(name)
        if name not in self.unread:
            hint = did_you_mean(name, [*_TYPES, *self.tables], "A formula starts with =.")
            self.findings.error("unknown-name", declared.place, f"`{declared}` is neither a type nor a table.", hint)
        return types.UNKNOWN

    def _bound(self, text: Text | None) -> Formula | None:
        if text is None:
            return None
        if text.startswith("="):
            return formula_from(text)
        with self.findings.catching(text.place):
            return Formula(str(literals.read_number(text, self.habits)), text.place)
        return None

    def _read(self, raw: Text | Items, field: Field, habits: Habits) -> Value:
        type_ = field.type or types.UNKNOWN
        if raw is UNSURE or type_.kind is Kind.UNKNOWN:
            raise AlreadyReported
        if type_.table:
            return self._rows(raw, type_.table)
        if isinstance(raw, Items):
            raise Mistake("bad-cell", f"this is a list, where {type_} is needed.", QUOTE_IT)
        match type_.kind:
            case Kind.NUMBER:
                return self._number(raw, field, habits)
            case Kind.BOOLEAN:
                return literals.read_boolean(raw)
            case Kind.DATE:
                return literals.read_date(raw, habits)
            case Kind.ROLL:
                return literals.read_roll(raw)
            case Kind.CARDS:
                return read_cards(raw)
            case Kind.PROSE:
                return read_line(str(raw), raw.place, self.findings, keeps_breaks=_has_meant_breaks(raw))
            case Kind.ROW:
                return RowRef(type_.of, self._keys_of(type_.of).require(raw))
        if habits.delimiter and raw in _SPREADSHEET_ERRORS:
            message = f"In `{field.name}`: `{raw}` is a spreadsheet's error, and would print as text."
            self.findings.warning("bad-cell", raw.place, message, "Correct the cell there, and save the file again.")
        return str(raw)

    @staticmethod
    def _number(text: Text, field: Field, habits: Habits) -> Value:
        has_unit = field.unit and text.endswith(field.unit)
        bare = Text(text.removesuffix(field.unit).strip(), text.place) if has_unit else text
        number = literals.read_number(bare, habits, whole=field.whole)
        lacks_sign = field.type == types.PERCENT and field.style != "percent" and "%" not in text
        if lacks_sign and number.denominator == 1 and not -1 <= number <= 1:
            hint = f"Write {text}% if that is what you mean."
            raise Mistake("ambiguous-cell", f"`{text}`, with no % sign, would be {number * 100}%.", hint)
        if field.whole and number.denominator != 1:
            raise Mistake("not-whole", f"`{text}` is not a whole number.", "Correct it, or make the type `number`.")
        return number

    def _keys_of(self, table: str) -> Keys:
        if table not in self.keys:
            raise AlreadyReported
        if keys := self.keys[table]:
            return keys
        hint = f"Give `{table}` a column `id` or `name`, or name its `key` column."
        raise Mistake("unknown-row", f"the rows of `{table}` have no key to be named by.", hint)

    def _rows(self, raw: Text | Items, table: str) -> tuple[RowRef, ...]:
        keys = self._keys_of(table)
        names: Iterable[object] = raw
        if isinstance(raw, Text):
            names = [raw] if keys.find(raw) is not None else filter(None, map(str.strip, re.split(r"[,;\n]", raw)))
        return tuple(RowRef(table, keys.require(str(name))) for name in names)


def typed_by(field: Field, cells: Collection[Text | Items], guess: Type = types.TEXT) -> Field:
    """The field with a type and a style that follow from what is typed for it, where it declares none."""
    texts = list(dict.fromkeys(cell for cell in cells if isinstance(cell, Text) and cell is not UNSURE))
    type_ = field.type
    if type_ is None and field.is_given and (texts or not field.formula):
        type_ = types.NUMBER if texts and all(map(literals.looks_like_number, texts)) else guess
    if type_ and type_.kind is Kind.NUMBER:
        type_ = replace(type_, style=field.style or type_.style or literals.style_of(texts))
    return replace(field, type=type_)


def label_from(spelling: str) -> str:
    words = spelling.replace("_", " ").strip()
    return words[:1].upper() + words[1:] if not re.fullmatch(r"d\d+", words) else words


def formula_from(text: Text) -> Formula:
    return Formula(text.removeprefix("=").strip(), text.place)


def prose_from(text: Text, findings: Findings) -> Prose:
    return read_line(str(text), text.place, findings)


def _has_meant_breaks(text: Text) -> bool:
    """A spreadsheet wraps a long cell by itself. In YAML its author does, at the end of a long line."""
    if "\n" not in text:
        return False
    wrapped = (line for paragraph in text.split("\n\n") for line in paragraph.split("\n")[:-1])
    return not text.place.file.lower().endswith((".yaml", ".yml")) or all(len(its) < _LONG_LINE for its in wrapped)

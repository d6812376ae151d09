"""Values, calculators, examples and rulings, and whether a result is what an example expects."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from datetime import date
from fractions import Fraction

from playaid.base.diagnostics import Findings, Mistake
from playaid.base.spelling import fold
from playaid.formula import types
from playaid.formula.playing_cards import read_cards
from playaid.formula.types import Type
from playaid.formula.values import Roll, RowRef, Value
from playaid.rules.evaluation import Evaluation
from playaid.rules.model import Calculator, Cell, Example, Field, Ruling, Unread
from playaid.rules.plain_results import exact_form, plain_value
from playaid.source.definitions import schema
from playaid.source.definitions.fields import FieldReader, formula_from, label_from, prose_from, typed_by
from playaid.source.definitions.schema import validate
from playaid.source.formats import literals
from playaid.source.formats.raw import Items, Pairs, Text, texts_in

_BLANK = ("", "none", "blank", "null", "vide")


def read_values(
    definitions: Pairs, entered: Mapping[str, Text], reader: FieldReader
) -> tuple[dict[str, Field], dict[str, Cell]]:
    fields, cells = {}, {}
    for name, definition in definitions.definitions():
        spec = validate(schema.ValueSpec, definition, "a value", reader.findings) or schema.ValueSpec()
        field, given = reader.field(name, definition, spec), spec.value
        if isinstance(given, Text) and given.startswith("="):
            field, given = replace(field, formula=formula_from(given), is_given=spec.entry), None
        if name in reader.tables:
            reader.findings.error("repeated-key", field.place, f"`{name}` is both a value and a table.", "Rename one.")
        if isinstance(given, Items) and field.type is None:
            hint = f"A list needs a type such as [troops]. {schema.QUOTE_IT}"
            reader.findings.error("schema", given.place, f"The value `{name}` is a list of nothing known.", hint)
            field = replace(field, type=types.UNKNOWN)
        typed = [raw for raw in (given, entered.get(name)) if raw is not None]
        fields[name] = field = typed_by(field, typed[:1], _likely_type(typed[0]) if typed else types.UNKNOWN)
        if typed:
            cells[name] = reader.cell(typed[-1], field, reader.habits, is_entered=name in entered)
        elif not field.formula and (not field.optional or field.type == types.UNKNOWN):
            cells[name] = Cell(Unread, field.place)
            if not reader.findings.has_error_at(field.place):
                hint = (
                    "Give it a number, text or a formula. If it may stay blank, give it a `type` and `optional: yes`."
                )
                reader.findings.error("schema", field.place, f"The value `{name}` is blank.", hint)
    return fields, cells


def read_calculators(definitions: Pairs, unread: set[str], reader: FieldReader) -> Iterator[Calculator]:
    for name, definition in definitions.definitions():
        spec = validate(schema.CalculatorSpec, definition, "a calculator", reader.findings)
        if spec is None:
            unread.add(name)
            continue
        inputs = {key: _input(key, its, reader) for key, its in spec.inputs.items()}
        outputs = {key: _output(key, its, inputs, reader) for key, its in spec.outputs.items()}
        title, cautions = str(spec.title or label_from(definition.spelling)), reader.cautions(spec.warnings)
        yield Calculator(name, title, definition.place, inputs, outputs, cautions, str(spec.help or ""))


def read_examples(definitions: Pairs, findings: Findings) -> Iterator[Example]:
    for _, definition in definitions.definitions():
        if spec := validate(schema.ExampleSpec, definition, "an example", findings):
            texts = tuple(map(str, texts_in(spec.expected)))
            expected = texts[0] if isinstance(spec.expected, Text) else texts
            yield Example(str(spec.says), formula_from(spec.formula), expected, definition.place)


def read_rulings(definitions: Pairs, findings: Findings) -> Iterator[Ruling]:
    for _, definition in definitions.definitions():
        if spec := validate(schema.RulingSpec, definition, "a ruling", findings):
            question, answer = (prose_from(text, findings) for text in (spec.question, spec.answer))
            yield Ruling(str(spec.rule) if spec.rule else None, question, answer, (spec.rule or definition).place)


def agrees(evaluation: Evaluation, value: Value, type_: Type, expected: str | tuple[str, ...]) -> bool:
    """Whether the value is what was typed, in any spelling that a cell would take."""
    if isinstance(value, tuple):
        texts = [text for text in expected.split(",") if text.strip()] if isinstance(expected, str) else expected
        pairs = zip(value, texts, strict=False)
        return len(value) == len(texts) and all(
            agrees(evaluation, item, type_.item or types.UNKNOWN, text.strip()) for item, text in pairs
        )
    try:
        return isinstance(expected, str) and _is_spelt(evaluation, value, type_, expected)
    except Mistake:
        return False


def _likely_type(raw: Text | Items) -> Type:
    text = str(raw)
    if literals.looks_like_number(text, fractions=True):
        return types.NUMBER
    if literals.looks_like_boolean(text):
        return types.BOOLEAN
    if literals.looks_like_date(text):
        return types.DATE
    return types.PROSE if "{{" in text or "[[" in text else types.TEXT


def _input(name: str, definition: Pairs, reader: FieldReader) -> Field:
    spec = validate(schema.InputSpec, definition, "an input", reader.findings) or schema.InputSpec()
    field = reader.field(name, definition, spec)
    if spec.formula or (spec.type is None and spec.default is None):
        hint = "Give it one, such as integer, boolean or a table's name. A formula belongs in `outputs`."
        reader.findings.error("schema", definition.place, f"The input `{name}` needs a type, and no formula.", hint)
        return replace(field, type=types.UNKNOWN, formula=None)
    if spec.default is not None and not field.formula:
        return reader.with_default(typed_by(field, [spec.default], _likely_type(spec.default)), spec)
    return typed_by(field, [])


def _output(name: str, definition: Pairs, inputs: Collection[str], reader: FieldReader) -> Field:
    spec = validate(schema.FieldSpec, definition, "an output", reader.findings) or schema.FieldSpec()
    field = typed_by(replace(reader.field(name, definition, spec), is_given=False), [])
    if name in inputs:
        reader.findings.error("repeated-key", field.place, f"`{name}` is both an input and an output.", "Rename one.")
    if not field.formula:
        reader.findings.error("schema", field.place, f"The output `{name}` has no formula.", "A formula starts with =.")
        return replace(field, type=types.UNKNOWN)
    return field


def _is_spelt(evaluation: Evaluation, value: Value, type_: Type, text: str) -> bool:
    habits = literals.Habits(evaluation.rules.about.language)
    match value:
        case None:
            return fold(text) in _BLANK
        case bool():
            return value is literals.read_boolean(text)
        case int() | Fraction():
            return value == literals.read_number(text, habits)
        case date():
            return value == literals.read_date(text, habits)
        case Roll():
            return value == literals.read_roll(text)
        case frozenset():
            return value == read_cards(text)
        case RowRef():
            return fold(text) in (fold(str(exact_form(evaluation, value))), fold(evaluation.name_of(value)))
    return plain_value(evaluation, value, type_).split() == text.split()

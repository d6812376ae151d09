"""The places on a piece, and the column or formula that fills each."""

import keyword
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from playaid.diagnostics import Mistake
from playaid.formula.tree import Member, NamedValue
from playaid.formula.types import VALUES, Kind, Owner, Symbol, Type
from playaid.formula.values import RowRef, Value
from playaid.rules.evaluation import Evaluation
from playaid.rules.model import Field, Table
from playaid.rules.piece_plans import FacePlan, Setting, holder_of, lineage, picture_columns
from playaid.rules.prose import Formula, Insert
from playaid.spelling import did_you_mean, identifier

HEX_COLOUR = r"#[0-9a-fA-F]{6}"
IN_A_LINE = tuple(kind for kind in Kind if kind not in (Kind.VIEW, Kind.RESULT))


@dataclass(frozen=True)
class Slot:
    setting: Setting
    type: Type
    field: Field | None  # that gives it a label and a unit
    value: Callable[[RowRef | None], Value]


@dataclass(frozen=True)
class FaceSlots:
    heading: Slot | None
    category: Slot | None
    corner: Slot | None
    picture: Setting | None
    stats: tuple[Slot, ...]
    body: tuple[Slot, ...]
    details: tuple[Slot, ...]


class Slots:
    """A setting that is wrong goes to the evaluation's findings, and fills no slot."""

    def __init__(self, evaluation: Evaluation, table: Table | None) -> None:
        self._evaluation, self._table = evaluation, table
        self.made: list[Slot] = []

    def one(self, setting: Setting | None, *kinds: Kind) -> Slot | None:
        if setting is None:
            return None
        with self._evaluation.findings.catching(setting.place):
            slot = self.named(setting, prints=not kinds or Kind.PROSE in kinds) or self._computed(setting)
            if slot.type.kind not in (*(kinds or IN_A_LINE), Kind.UNKNOWN, Kind.BLANK):
                hint = f"Here it must be {kinds[0].value}." if kinds else "Name one output. A table goes in `body`."
                raise Mistake("wrong-type", f"`{setting.text}` is {slot.type}.", hint)
            self.made.append(slot)
            return slot
        return None

    def many(self, settings: Iterable[Setting], *kinds: Kind) -> tuple[Slot, ...]:
        return tuple(filter(None, (self.one(setting, *kinds) for setting in settings)))

    def column(self, name: str | None) -> Setting | None:
        """The setting that would name this column, if the table has it."""
        field = self._table.columns.get(name or "") if self._table else None
        return Setting(field.name, field.place) if field else None

    def face(self, face: FacePlan) -> FaceSlots:
        if face.picture:
            self._check_picture(face.picture)
        heading, category, corner = map(self.one, (face.heading, face.category, face.corner))
        body = self.many(face.body, *IN_A_LINE, Kind.VIEW)
        return FaceSlots(heading, category, corner, face.picture, self.many(face.stats), body, self.many(face.details))

    def named(self, setting: Setting, *, prints: bool = False) -> Slot | None:
        evaluation, name = self._evaluation, identifier(setting.text)
        tables = [] if setting.text.startswith("=") else list(lineage(evaluation.rules, self._table))
        found = [(table, table.columns[name]) for table in tables if name in table.columns]
        found += [(table, its) for table in tables for its in table.columns.values() if identifier(its.label) == name]
        if not found:
            return None
        table, field = found[0]
        if field.hidden and prints and _is_a_name(table.name):
            # A translation takes the words of a hidden column only if some formula shows it.
            evaluation.program.try_compile(Formula(f'show({table.name}, "{field.name}")', setting.place))

        def value(row: RowRef | None) -> Value:
            return evaluation.member(RowRef(table.name, row.index), field.name) if row else None

        return Slot(setting, evaluation.schema.types[Symbol(Owner("table", table.name), field.name)], field, value)

    def _computed(self, setting: Setting) -> Slot:
        evaluation, text = self._evaluation, setting.text
        formula = (
            next((its.formula for its in setting.computed.pieces if isinstance(its, Insert)), None)
            if setting.computed
            else None
        )
        if re.fullmatch(HEX_COLOUR, text):
            text = repr(text)
        elif re.fullmatch(r"[-+]?\d+(?:[.,]\d+)?", text):
            text = text.replace(",", ".")
        elif not formula and (text := identifier(text)) not in (
            *evaluation.rules.values,
            *evaluation.rules.unread,
            "position",
        ):
            raise self._unknown(setting.text, evaluation.rules.values)
        owner = Owner("table", self._table.name) if self._table else VALUES
        node = evaluation.program.compile(formula or Formula(text, setting.place), owner)
        field = evaluation.program.fields.get(node.symbol) if isinstance(node, Member | NamedValue) else None
        return Slot(setting, node.type, field, lambda row: evaluation.run(node, row))

    def _unknown(self, name: str, others: Iterable[str] = ()) -> Mistake:
        known = [*(column for its in lineage(self._evaluation.rules, self._table) for column in its.columns), *others]
        message = f"`{self._table.name}` has no column `{name}`." if self._table else f"No value is called `{name}`."
        return Mistake("unknown-name", message, did_you_mean(name, known, "A formula starts with =."))

    def _check_picture(self, setting: Setting) -> None:
        for name in picture_columns(setting):
            with self._evaluation.findings.catching(setting.place):
                if not (holder := holder_of(self._evaluation.rules, self._table, name)):
                    raise self._unknown(name)
                field = holder.columns[name]
                if not field.is_given or (field.type and field.type.kind is Kind.PROSE):
                    hint = "Type the paths in a `text` column, or give one path such as figures/{id}.svg."
                    raise Mistake("wrong-type", f"`{name}` is computed or is prose, so it cannot name a picture.", hint)
                if _is_a_name(name) and field.type and field.type.kind is Kind.TEXT:
                    # Text that a setting's formula reads is a code, which a translation leaves alone.
                    self._evaluation.program.try_compile(Formula(name, setting.place), Owner("table", holder.name))


def _is_a_name(word: str) -> bool:
    return word.isidentifier() and not keyword.iskeyword(word)

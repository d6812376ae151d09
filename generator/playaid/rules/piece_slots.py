"""The places on a piece, and the column or formula that fills each."""

import keyword
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace

from playaid.diagnostics import AlreadyReported, Mistake
from playaid.formula.tree import Member, NamedValue
from playaid.formula.types import VALUES, Kind, Owner, Symbol, Type
from playaid.formula.values import RowRef, Value
from playaid.rules.evaluation import Evaluation
from playaid.rules.model import Field, Table
from playaid.rules.piece_plans import FacePlan, PiecePlan, Setting, holder_of, lineage, picture_columns, picture_setting
from playaid.rules.prose import Formula, Insert
from playaid.rules.quoting import plain_value
from playaid.spelling import did_you_mean, identifier

HEX_COLOUR = r"#[0-9a-fA-F]{6}"
IN_A_LINE = tuple(kind for kind in Kind if kind not in (Kind.VIEW, Kind.RESULT))
_MOST_STATS = {"card": 8, "square": 3, "round": 2, "hexagon": 2, "ruler": 0}
_LONGEST_STAT = 5  # letters, as in `D6+1`
_SHORTEST_BODY = 20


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
            slot = self._named(setting, prints=not kinds or Kind.PROSE in kinds) or self._computed(setting)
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

    def face(self, plan: PiecePlan, face: FacePlan) -> FaceSlots:
        picture = picture_setting(self._evaluation.rules, plan, face)
        if picture:
            self._check_picture(picture)
        if face is plan.front and self._table:
            face = self._completed(plan, replace(face, picture=picture), self._table)
        heading, category, corner = map(self.one, (face.heading, face.category, face.corner))
        body = self.many(face.body, *IN_A_LINE, Kind.VIEW)
        return FaceSlots(heading, category, corner, picture, self.many(face.stats), body, self.many(face.details))

    def _named(self, setting: Setting, *, prints: bool = False) -> Slot | None:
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

    def _completed(self, plan: PiecePlan, face: FacePlan, table: Table) -> FacePlan:
        """What the author left unsaid: short cells are statistics, the longest text is the body, the rest details."""
        slots = [slot for name in table.columns if (slot := self._named(Setting(name, table.columns[name].place)))]
        slots = [slot for slot in slots if slot.field and not slot.field.hidden and slot.type.kind in IN_A_LINE]
        words = [slot.setting for slot in slots if slot.type.kind in (Kind.TEXT, Kind.PROSE, Kind.ROW)]
        heading = face.heading or self.column("name") or (None if table.source else next(iter(words), None))
        face = replace(face, heading=heading, category=face.category or self.column("category"))
        if face.is_chosen:
            return face
        roll = self._evaluation.schema.tables[table.name].roll if table.dice or table.deck else None
        corner = face.corner or (self.column(roll) if plan.shape == "card" else None)
        used = (
            heading,
            face.category,
            corner,
            face.picture,
            plan.copies or self.column("copies"),
            plan.rule,
            plan.colour,
        )
        taken = {its.field for setting in used if setting and (its := self._named(setting))}
        left = {slot.setting: self._longest(slot, table) for slot in slots if slot.field not in taken}
        kinds = {slot.setting: slot.type.kind for slot in slots}
        numbers = [its for its in left if kinds[its] in (Kind.NUMBER, Kind.ROLL) or self._is_code(its, kinds, left)]
        stats = numbers[: _MOST_STATS[plan.shape]]
        rest = [its for its in left if its not in stats and plan.shape == "card"]
        texts = [its for its in rest if kinds[its] is Kind.PROSE or (its in words and left[its] >= _SHORTEST_BODY)]
        body = sorted(texts, key=lambda its: -left[its])[:1]
        details = tuple(its for its in rest if its not in body)
        return replace(face, corner=corner, stats=tuple(stats), body=tuple(body), details=details)

    @staticmethod
    def _is_code(setting: Setting, kinds: dict[Setting, Kind], longest: dict[Setting, int]) -> bool:
        return kinds[setting] is Kind.TEXT and longest[setting] <= _LONGEST_STAT

    def _longest(self, slot: Slot, table: Table) -> int:
        if slot.type.kind in (Kind.TEXT, Kind.PROSE):
            with suppress(Mistake, AlreadyReported):  # a cell that fails has its own message
                cells = map(slot.value, self._evaluation.rows(table.name))
                return max((len(plain_value(self._evaluation, cell, slot.type)) for cell in cells), default=0)
        return 0


def _is_a_name(word: str) -> bool:
    return word.isidentifier() and not keyword.iskeyword(word)

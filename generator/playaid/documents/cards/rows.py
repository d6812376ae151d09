"""Which rows become pieces, how many times and under which rule, and the check that the settings hold for each."""

import math
import re
from collections.abc import Hashable
from functools import cached_property

from playaid.base.diagnostics import AlreadyReported, Findings, Mistake, Place, budget, located
from playaid.base.spelling import did_you_mean, fold, identifier
from playaid.content.pieces import Scale
from playaid.documents.cards.layouts import CHOSEN_PARTS, PicturePlan, Setting
from playaid.documents.cards.settings import FacePlan, PiecePlan, holder_of, lineage
from playaid.documents.cards.slots import HEX_COLOUR, LayoutSlots, Paths, Slots, completed_front
from playaid.formula.dice import dice_odds
from playaid.formula.operations import key_of
from playaid.formula.types import Kind
from playaid.formula.values import Roll, RowRef
from playaid.rules.evaluation import Evaluation
from playaid.rules.figures import figure_name
from playaid.rules.model import Document, RuleSet
from playaid.rules.plain_results import plain_value
from playaid.rules.printed_rows import Showing, showings_in
from playaid.rules.program import origin
from playaid.rules.prose import Picture

_MAX_PIECES = 10_000
_USUAL_BLANKS = 18  # at most: two sheets


def _is_own_edition(rules: RuleSet, document: Document) -> bool:
    return set(map(fold, document.amendments)) <= set(map(fold, rules.applied))


class PieceRows:
    """A document's settings, bound to its table. A ruler may have no table: then its one row is None."""

    def __init__(self, evaluation: Evaluation, document: Document[PiecePlan]) -> None:
        self.evaluation, self.document, rules = evaluation, document, evaluation.rules
        self.plan = document.settings
        plan, self.table = self.plan, self.plan.table_in(rules)
        if plan.table and not self.table and _is_own_edition(rules, document):
            if identifier(plan.table.text) in rules.unread:
                raise AlreadyReported
            hint = did_you_mean(plan.table.text, rules.tables, "Put its rows in a file of that name in `tables`.")
            raise Mistake("unknown-name", f"No table is called `{plan.table.text}`.", hint, plan.table.place)
        if plan.table and not self.table:  # it comes with an amendment, and this edition has none
            plan = self.plan = PiecePlan(plan.table, plan.shape, plan.size, FacePlan())
        slots = self.slots = Slots(evaluation, self.table)
        self._where = slots.one(plan.where, Kind.BOOLEAN)
        self._copies = slots.one(plan.copies or slots.column("copies"), Kind.NUMBER, Kind.ROLL, Kind.CARDS)
        self._colour = slots.one(plan.colour, Kind.TEXT)
        self.layout = plan.layout and LayoutSlots(Slots(evaluation, self.table), plan.layout, dict(plan.parts))
        front = self.table and completed_front(evaluation, slots, plan, self.table, self._placed())
        self.front = slots.face(front or plan.front)
        self.back = slots.face(plan.back) if plan.back else None
        rule = plan.rule
        is_per_row = rule and (rule.text.startswith("=") or holder_of(rules, self.table, identifier(rule.text)))
        self._rule = slots.one(rule, Kind.TEXT) if is_per_row else None
        self._usual_rule = rule.text if rule and not is_per_row else ""

    def _placed(self) -> list[Setting]:
        """The columns that the layout prints by name."""
        boxes, parts = (self.layout.boxes, self.layout.parts) if self.layout else ([], {})
        named = (parts.get(its) if isinstance(its, str) else its for box in boxes for its in box.sources)
        return list(filter(None, named))

    def blanks(self) -> int:
        """How many cards there are to fill in by hand."""
        if self.plan.blanks is not None or self.plan.shape != "card" or not self.table or self.table.rows:
            return self.plan.blanks or 0
        return min(_USUAL_BLANKS, origin(self.evaluation.rules, self.table).blank_rows)

    def picture_plans(self) -> list[PicturePlan]:
        own = [face.picture for face in (self.front, self.back) if face and face.picture]
        return [*own, *(self.layout.picture_plans() if self.layout else ())]

    def picture(self, plan: PicturePlan | None, row: RowRef | None) -> Picture | None:
        return self.evaluation.rules.named_pictures.get((self.document.id, plan, row.index if row else None))

    def all_rows(self) -> list[RowRef | None]:
        rows = self.evaluation.rows(self.table.name) if self.table else [] if self.plan.table else [None]
        budget.spend(budget.ROW * len(rows), self.document.place)
        return list(rows)

    def is_chosen(self, row: RowRef | None) -> bool:
        return not self._where or bool(self._where.value(row))

    def place(self, row: RowRef | None) -> Place:
        tables = list(lineage(self.evaluation.rules, self.table))
        return tables[-1].rows[row.index].place if row else self.document.place

    def name(self, row: RowRef | None) -> str:
        heading = self.front.heading
        said = plain_value(self.evaluation, heading.value(row), heading.type) if heading else ""
        return said or (
            self.evaluation.name_of(row) if row else self.document.title or self.evaluation.rules.about.title
        )

    def key(self, row: RowRef | None) -> str:
        """Where rows have only a position, their name lasts longer from one version to the next."""
        if row is None:
            return self.document.id
        return key_of(self.evaluation, row) if self.evaluation.schema.tables[row.table].keys else self.name(row)

    def copies(self, row: RowRef | None) -> int:
        count = self._copies.value(row) if self._copies else None
        if isinstance(count, frozenset):
            return len(count)
        if isinstance(count, Roll):
            return self._ways(count)
        if count is not None and (count < 0 or count.denominator != 1):
            hint = "Give a whole number, or 0 to leave it out."
            raise Mistake("not-whole", f"There cannot be {count} copies of `{self.name(row)}`.", hint)
        return 1 if count is None else int(count)

    def _ways(self, roll: Roll) -> int:
        """So that drawing a card has the odds of rolling the dice."""
        dice = next((its.dice for its in lineage(self.evaluation.rules, self.table) if its.dice), None)
        if not dice:
            hint = "Give the table its `dice`, or give `copies` a number."
            raise Mistake("wrong-type", "`copies` is a roll, but of no known dice.", hint, self.document.place)
        odds = dice_odds(self.evaluation.compute(dice)[0])
        ways = math.lcm(*(chance.denominator for chance in odds.values()))
        return int(sum(chance for result, chance in odds.items() if result in roll) * ways)

    def rule(self, row: RowRef | None) -> str:
        """Its number, or its title if it has none."""
        if self._rule and (own := self._rule.value(row)):
            return self.evaluation.outline.label(own)
        id_ = self._usual_rule or (self._rule_that_prints(row) if row else "")
        with located((self.plan.rule or self.document).place):
            return self.evaluation.outline.label(id_) if id_ else ""

    def colour(self, row: RowRef | None) -> str:
        """Empty if it is left to follow from the category."""
        colour = ((self._colour.value(row) if self._colour else None) or "").strip()
        if colour and not re.fullmatch(HEX_COLOUR, colour):
            hint = "Write # and six hexadecimal digits: #8a1c1c. To have colours chosen for you, use `category`."
            raise Mistake("bad-cell", f"`{colour[:40]}` is not a colour, for `{self.name(row)}`.", hint)
        return str(colour)

    def scale(self, row: RowRef | None) -> Scale | None:
        """Only a ruler has one."""
        return None

    def try_out(self, row: RowRef | None) -> None:
        """Raises any mistake that printing the row would meet, beside those of its formulas."""
        self.rule(row)
        self.colour(row)

    def _rule_that_prints(self, row: RowRef) -> str:
        return next((its.rule for its in self._showings if its.has_row(row.index)), "")

    @cached_property
    def _showings(self) -> list[Showing]:
        """Those of its own table first, then of the tables that its rows come from."""
        books = self.evaluation.outline.books.values()
        sections = (rule.section for book in books for rule in book if rule.number)
        found = [its for section in sections for its in showings_in(self.evaluation, section)]
        return [its for table in lineage(self.evaluation.rules, self.table) for its in found if its.table == table.name]


def pictures_named(
    evaluation: Evaluation, document: Document[PiecePlan], bind: type[PieceRows]
) -> dict[Hashable, Picture]:
    """For `RuleSet.named_pictures`."""
    rules, named = evaluation.rules, dict[Hashable, Picture]()
    if not _is_own_edition(rules, document):
        if set(map(fold, document.amendments)) <= set(map(fold, rules.amendments)):
            return {}
        evaluation = Evaluation(rules, Findings())  # it prints without the amendments that its formulas may need
    with evaluation.findings.catching(document.place):
        rows = bind(evaluation, document)
        named |= {its: its for its in (rows.layout.pictures_in_words() if rows.layout else ())}
        for plan in rows.picture_plans():
            paths = Paths(evaluation, rows.slots, plan)
            for row in [*rows.all_rows(), *[None] * bool(rows.blanks())]:
                with evaluation.findings.catching(rows.place(row)):
                    if (not row or rows.is_chosen(row)) and (picture := paths.of(row)):
                        named[document.id, plan, row.index if row else None] = picture
    return named


def check_pieces(evaluation: Evaluation, document: Document[PiecePlan], bind: type[PieceRows]) -> Findings:
    findings = Findings()
    if not _is_own_edition(evaluation.rules, document):
        return findings
    with findings.catching(document.place):
        rows = bind(evaluation, document)
        total, layout = rows.blanks(), rows.layout
        if layout:
            _check_parts(rows, layout, findings)
        for row in rows.all_rows():
            with findings.catching(rows.place(row)):
                if rows.is_chosen(row) and (copies := rows.copies(row)):
                    total += copies
                    _check_row(rows, row, findings)
        if total > _MAX_PIECES:
            message = f"`{document.id}` would hold more than {_MAX_PIECES:,} pieces."
            raise Mistake("limit", message, "Ask for fewer `copies`, or split it into documents with `where`.")
    return findings


def _check_parts(rows: PieceRows, slots: LayoutSlots, findings: Findings) -> None:
    """All that the document asks for has a box."""
    layout, front = slots.layout, rows.plan.front
    for name, setting in rows.plan.parts:
        if name not in layout.parts:
            hint = did_you_mean(name, layout.parts) if layout.parts else "Name it under `parts` in the layout's file."
            findings.error("unknown-name", setting.place, f"The layout `{layout.name}` has no part `{name}`.", hint)
    shown = layout.front.parts_shown() | (set() if rows.plan.colour else {"category"})  # which then gives the colour
    for name in (its for its in CHOSEN_PARTS if its not in shown and getattr(front, its)):
        given = getattr(front, name)
        message = f"The layout `{layout.name}` has no box for `{name}` on its front, so that does not print."
        hint = "Take this setting away, or give the layout a box that shows it."
        findings.warning("layout", (given[0] if isinstance(given, tuple) else given).place, message, hint)
    for picture in slots.pictures_in_words():
        _check_picture(rows.evaluation, picture, rows.document.id, findings)


def _check_row(rows: PieceRows, row: RowRef | None, findings: Findings) -> None:
    for plan in rows.picture_plans():
        if picture := rows.picture(plan, row):
            _check_picture(
                rows.evaluation, picture, rows.document.id if picture.place == plan.place else rows.name(row), findings
            )
    for slot in rows.slots.made:
        if slot.setting.text.startswith("="):
            try:
                slot.value(row)
            except Mistake as mistake:
                if mistake.place is None:
                    mistake.message = f"In {slot.setting.place}, for `{rows.key(row)}`: {mistake.message}"
                raise
    rows.try_out(row)


def _check_picture(evaluation: Evaluation, picture: Picture, whose: str, findings: Findings) -> None:
    rules, path = evaluation.rules, picture.path[:200]
    if picture.path in rules.images:
        return
    if evaluation.findings.has_error_at(picture.place):
        message = f"`{whose}` cannot show its picture `{path}`."
        findings.warning("missing-picture", picture.place, message, "See the error on this line.")
    elif figure_name(picture.path) not in (*rules.figures, *rules.unread):
        hint = "Put the file there, or correct its name. Until then a labelled frame prints."
        findings.warning("missing-picture", picture.place, f"There is no picture `{path}` for `{whose}`.", hint)

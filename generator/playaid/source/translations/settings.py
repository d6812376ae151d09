"""Settings that go by words, such as a card's column named by its label, made to mean the same once translated."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import fields, is_dataclass, replace
from types import MappingProxyType
from typing import Any

from playaid.diagnostics import AlreadyReported, Mistake
from playaid.documents.rulers.scales import RulerPlan, RulerRows
from playaid.formula.types import Owner, Symbol
from playaid.paper import MM
from playaid.rules.evaluation import Evaluation
from playaid.rules.figures import FigurePlan
from playaid.rules.layouts import Setting
from playaid.rules.model import Document, RuleSet
from playaid.rules.piece_plans import PiecePlan, holder_of, lineage
from playaid.rules.prose import Formula, Prose, Words, pieces_in
from playaid.spelling import fold, identifier


def rule_ids(rules: RuleSet) -> Iterator[Symbol | Formula]:
    """The columns and formulas that give pieces the ids of their rules, which look like words."""
    for plan in (its.settings for its in rules.documents.values() if isinstance(its.settings, PiecePlan)):
        if plan.rule and plan.rule.text.startswith("="):
            yield Formula(plan.rule.text[1:].strip(), plan.rule.place)
        elif plan.rule and (holder := holder_of(rules, plan.table_in(rules), name := identifier(plan.rule.text))):
            yield Symbol(Owner("table", holder.name), name)


def with_settings_kept(source: Evaluation, rules: RuleSet) -> RuleSet:
    """`rules` is the translation of `source`."""
    documents = dict(rules.documents)
    for id_, old in source.rules.documents.items():
        if isinstance(old.settings, PiecePlan):
            documents[id_] = replace(documents[id_], settings=_plan(source, old, documents[id_].settings))
    figures = {name: _figure(source.rules.figures[name], its) for name, its in rules.figures.items()}
    return replace(rules, documents=MappingProxyType(documents), figures=MappingProxyType(figures))


def _plan(source: Evaluation, document: Document, plan: PiecePlan) -> PiecePlan:
    """Columns are named, not labelled, and a ruler's scale no longer rests on the word for its unit."""
    columns = [its for table in lineage(source.rules, plan.table_in(source.rules)) for its in table.columns.values()]
    names = {identifier(its.label): its.name for its in reversed(columns)} | {its.name: its.name for its in columns}
    renamed: PiecePlan = _by_name(plan, names)
    plan = replace(renamed, table=plan.table)
    if isinstance(plan, RulerPlan) and not plan.scale.per_cm:
        with suppress(Mistake, AlreadyReported):
            rows = RulerRows(source, document)
            for row in [its for its in rows.all_rows() if rows.is_chosen(its)][:1]:
                per_cm = Setting(f"{10 * MM / rows.graduations(row).points:.12f}", plan.scale.length.place)
                return replace(plan, scale=replace(plan.scale, per_cm=per_cm))
    return plan


def _by_name(held: Any, names: dict[str, str]) -> Any:
    if isinstance(held, Setting):
        return held if held.computed else replace(held, text=names.get(identifier(held.text), held.text))
    if isinstance(held, tuple):
        return tuple(_by_name(its, names) for its in held)
    if is_dataclass(held) and not isinstance(held, type):
        return replace(held, **{its.name: _by_name(getattr(held, its.name), names) for its in fields(held)})
    return held


def _figure(old: FigurePlan, new: FigurePlan) -> FigurePlan:
    """A route may name its ends by their labels."""
    pairs = ((a.label, b.label) for a, b in zip(old.shapes, new.shapes, strict=True) if a.kind == "place")
    labels = {fold(_said(a)): _said(b) for a, b in pairs if a and b}
    ends = (
        tuple(labels.get(fold(end), end) if isinstance(end, str) else end for end in its.ends) for its in new.shapes
    )
    return replace(new, shapes=tuple(replace(its, ends=own) for its, own in zip(new.shapes, ends, strict=True)))


def _said(label: Prose) -> str:
    return " ".join(piece.text for piece in pieces_in(label.pieces) if isinstance(piece, Words))

"""Settings that go by words, made to mean the same once the rule set is translated."""

from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any

from playaid.base.spelling import identifier
from playaid.documents.cards.layouts import Setting
from playaid.documents.cards.settings import PiecePlan, holder_of, lineage
from playaid.formula.types import Owner, Symbol
from playaid.rules.model import Field, RuleSet
from playaid.rules.prose import Formula


def rule_ids(rules: RuleSet, plan: PiecePlan) -> Iterator[Symbol | Formula]:
    """The column or formula that gives pieces the ids of their rules."""
    if plan.rule and plan.rule.text.startswith("="):
        yield Formula(plan.rule.text[1:].strip(), plan.rule.place)
    elif plan.rule and (holder := holder_of(rules, plan.table_in(rules), name := identifier(plan.rule.text))):
        yield Symbol(Owner("table", holder.name), name)


def columns_of(rules: RuleSet, plan: PiecePlan) -> dict[str, Field]:
    """By name and by label."""
    columns = [its for table in lineage(rules, plan.table_in(rules)) for its in table.columns.values()]
    return {identifier(its.label): its for its in reversed(columns)} | {its.name: its for its in reversed(columns)}


def with_columns_named(rules: RuleSet, old: PiecePlan, translation: PiecePlan) -> PiecePlan:
    """And none of them labelled, as their labels change."""
    plan: PiecePlan = _by_name(translation, columns_of(rules, old))
    return replace(plan, table=old.table)


def _by_name(held: Any, names: Mapping[str, Field]) -> Any:
    if isinstance(held, Setting):
        column = None if held.computed else names.get(identifier(held.text))
        return replace(held, text=column.name) if column else held
    if isinstance(held, tuple):
        return tuple(_by_name(its, names) for its in held)
    if is_dataclass(held) and not isinstance(held, type):
        return replace(held, **{its.name: _by_name(getattr(held, its.name), names) for its in fields(held)})
    return held

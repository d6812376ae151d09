"""What translating must know of cards, counters and rulers, whose settings may go by words."""

from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass, replace
from types import MappingProxyType
from typing import Any

from playaid.formula.tree import Member, NamedValue
from playaid.formula.types import Owner, Symbol
from playaid.rules.dating import DatedProgram
from playaid.rules.layouts import Setting
from playaid.rules.model import Field, RuleSet
from playaid.rules.piece_plans import PiecePlan, holder_of, lineage
from playaid.rules.piece_scales import MILLIMETRES
from playaid.rules.prose import Formula, Insert
from playaid.spelling import fold, identifier


def rule_ids(rules: RuleSet) -> Iterator[Symbol | Formula]:
    """The columns and formulas that give pieces the ids of their rules, which look like words."""
    for plan in _plans(rules).values():
        if plan.rule and plan.rule.text.startswith("="):
            yield Formula(plan.rule.text[1:].strip(), plan.rule.place)
        elif plan.rule and (holder := holder_of(rules, plan.table_in(rules), name := identifier(plan.rule.text))):
            yield Symbol(Owner("table", holder.name), name)


def unprinted_ids(program: DatedProgram) -> set[Symbol]:
    """Pieces that have headings print no `id`, unless their table serves something else as well."""
    rules = program.rules
    documents = rules.documents.values()
    if any(its.shows_every_table for its in documents):
        return set()
    headings = [(its.table_in(rules), its.front.heading) for its in _plans(rules).values()]
    tables = {table.name for table, _ in headings if table}
    tables -= {table.name for table, its in headings if table and (not its or identifier(its.text) == "id")}
    tables -= {identifier(sheet.name) for its in documents for sheet in its.sheets}
    tables -= {(its.item or its).of for its in program.schema.types.values()}
    tables -= {its.source for its in rules.tables.values()}
    return {Symbol(Owner("table", name), "id") for name in tables}


def with_settings_kept(source: DatedProgram, translated: RuleSet) -> RuleSet:
    """Its settings mean what they did: columns are named, not labelled, and no scale rests on the word for a unit."""
    documents = dict(translated.documents)
    for id_, old in _plans(source.rules).items():
        columns = [its for table in lineage(source.rules, old.table_in(source.rules)) for its in table.columns.values()]
        names = {identifier(its.label): its for its in reversed(columns)} | {its.name: its for its in reversed(columns)}
        plan: PiecePlan = replace(_by_name(documents[id_].settings, names), table=old.table)
        if old.scale and plan.scale and not old.scale.per_cm:
            unit = fold(old.scale.unit or _unit_of(old.scale.length, names, source))
            per_cm = Setting(f"{10 / MILLIMETRES[unit]:.12f}", old.scale.length.place) if unit in MILLIMETRES else None
            plan = replace(plan, scale=replace(plan.scale, per_cm=per_cm))
        documents[id_] = replace(documents[id_], settings=plan)
    return replace(translated, documents=MappingProxyType(documents))


def _plans(rules: RuleSet) -> dict[str, PiecePlan]:
    return {id_: its.settings for id_, its in rules.documents.items() if isinstance(its.settings, PiecePlan)}


def _unit_of(length: Setting, columns: Mapping[str, Field], source: DatedProgram) -> str:
    """That of the column or the value that it names."""
    if length.computed:
        formulas = (its.formula for its in length.computed.pieces if isinstance(its, Insert))
        nodes = (node for formula in formulas for node in source.trees.get(formula, ()))
        field = next((source.fields.get(its.symbol) for its in nodes if isinstance(its, Member | NamedValue)), None)
    else:
        field = columns.get(identifier(length.text)) or source.rules.values.get(identifier(length.text))
    return field.unit if field else ""


def _by_name(held: Any, names: Mapping[str, Field]) -> Any:
    if isinstance(held, Setting):
        column = None if held.computed else names.get(identifier(held.text))
        return replace(held, text=column.name) if column else held
    if isinstance(held, tuple):
        return tuple(_by_name(its, names) for its in held)
    if is_dataclass(held) and not isinstance(held, type):
        return replace(held, **{its.name: _by_name(getattr(held, its.name), names) for its in fields(held)})
    return held

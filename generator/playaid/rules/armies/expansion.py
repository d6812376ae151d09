"""From a rule set's army lists to the ordinary tables and values that work them out, and back."""

from dataclasses import replace
from types import MappingProxyType

from playaid.rules.armies.entries import EntryTables
from playaid.rules.armies.limits import LimitTable
from playaid.rules.model import RuleSet


def with_armies_worked_out(rules: RuleSet) -> RuleSet:
    """Their sentences are in the rule set's present language."""
    if not rules.armies:
        return rules
    tables, values, derived = dict(rules.tables), dict(rules.values), set[str]()
    for army in rules.armies.values():
        entries, limits = EntryTables(rules, army), LimitTable(rules, army)
        its_tables = {table.name: table for table in (*entries.tables(), limits.table())}
        its_values = limits.values | ({army.derived("faction"): entries.faction()} if army.factions else {})
        tables, values = tables | its_tables, values | its_values
        derived |= {*its_tables, *its_values} - {army.name}
    return replace(rules, tables=MappingProxyType(tables), values=MappingProxyType(values), derived=frozenset(derived))


def as_written(rules: RuleSet) -> RuleSet:
    """Without playaid's own words and formulas. The factions keep their table, since their names are the author's."""
    factions = {
        its.factions: rules.tables[its.factions] for its in rules.armies.values() if its.factions in rules.derived
    }
    tables = {name: table.as_written or table for name, table in rules.own_tables().items()}
    tables |= {name: replace(table, title="") for name, table in factions.items()}
    values = rules.own_values()
    return replace(rules, tables=MappingProxyType(tables), values=MappingProxyType(values), derived=frozenset())

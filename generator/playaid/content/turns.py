"""The words that say from which turn a change holds."""

from collections.abc import Mapping

from playaid.rules.model import RuleSet
from playaid.spelling import fold


def about_turn(rules: RuleSet, labels: Mapping[str, str], key: str, turn: int) -> str:
    """`key` is `from` or `before`. Where turns are years or battles, they go by their column's label."""
    names = {table.columns[table.turn].label for table in rules.tables.values() if table.turn and table.turn != "turn"}
    if len(names) != 1 or fold(name := names.pop()) in ("turn", "tour"):
        return labels[f"{key} turn"].replace("{}", str(turn))
    return labels[f"{key} named turn"].replace("{}", f"{name} {turn}")

"""The words inside formulas, and formulas that give other words in their place."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cache

from playaid.base.diagnostics import Findings
from playaid.formula.operations import CONCATENATE
from playaid.formula.tree import Aggregate, Apply, Constant, Node, walk, with_children
from playaid.formula.types import TEXT, VALUES, Owner, Type
from playaid.rules.model import RuleSet
from playaid.rules.program import Program
from playaid.rules.prose import Formula, Wording


@dataclass(frozen=True)
class Phrase:
    """Text in quotes, or a whole f-string, so that what it holds can change places."""

    node: Node
    text: str
    repeat: int  # how often the same text has come before in the formula
    slots: tuple[str, ...]  # an f-string's `{…}`
    is_separator: bool


class WordedProgram(Program):
    """Remembers the trees of each formula, and gives a translated one its wording."""

    def __init__(self, rules: RuleSet, findings: Findings) -> None:
        self.trees: dict[Formula, dict[Node, Node]] = {}
        super().__init__(rules, findings)

    def try_compile(self, formula: Formula, owner: Owner = VALUES, wanted: Type | None = None) -> Node | None:
        node = super().try_compile(formula, owner, wanted)
        if node is None:
            return None
        trees = self.trees.setdefault(formula, {})
        if node not in trees:
            trees[node] = _reworded(node, formula.wording) if formula.wording else node
        return trees[node]


def phrases_in(root: Node) -> list[Phrase]:
    phrases, seen, within, separators = [], Counter[str](), set[Node](), set[Node | None]()
    for node in walk(root):
        if isinstance(node, Aggregate) and node.name == "join":
            separators.add(node.extra)
        if slots := tuple(f"{{{its.text}}}" for its in _slots(node)):
            assert isinstance(node, Apply)
            within.update(node.arguments)
            text = "".join(its.value if isinstance(its, Constant) else f"{{{its.text}}}" for its in node.arguments)
        elif isinstance(node, Constant) and isinstance(node.value, str) and node.text and node not in within:
            text = node.value
        else:
            continue
        phrases.append(Phrase(node, text, seen[text], slots, node in separators))
        seen[text] += 1
    return phrases[::-1]  # the walk goes from right to left


def _slots(node: Node) -> list[Node]:
    parts = node.arguments if isinstance(node, Apply) and node.function is CONCATENATE else ()
    return [part for part in parts if isinstance(part, Apply) and part.function.name == "write"]


def _reworded(root: Node, wordings: tuple[Wording, ...]) -> Node:
    given = {(its.text, its.repeat): its.parts for its in wordings}
    parts = {its.node: given[key] for its in phrases_in(root) if (key := (its.text, its.repeat)) in given}

    @cache
    def reworded(node: Node) -> Node:
        if isinstance(node, Constant):
            return replace(node, value="".join(map(str, parts[node]))) if node in parts else node
        made = with_children(node, reworded)
        if node not in parts or not isinstance(made, Apply):
            return made
        slots = _slots(made)
        arguments = (slots[its] if isinstance(its, int) else Constant(TEXT, repr(its), its) for its in parts[node])
        return replace(made, arguments=tuple(arguments))

    return reworded(root)

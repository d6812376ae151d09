"""The conditions and repeats of a modifier: whether it applies, and how often, as far as that can be told."""

import math
import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple
from xml.etree.ElementTree import Element

from playaid.importers.battlescribe.files import number_or
from playaid.importers.spelling import decimal


class Question(NamedTuple):
    """How many `child` there are in `scope`, or whether `scope` is one."""

    scope: str
    field: str
    child: str
    is_deep: bool
    is_of_kind: bool = False


Answer = int | str | None  # a text is a formula, and None is "it depends"
Oracle = Callable[[Question], Answer]

_COMPARISONS = {
    "equalto": ("==", operator.eq),
    "notequalto": ("!=", operator.ne),
    "lessthan": ("<", operator.lt),
    "greaterthan": (">", operator.gt),
    "atleast": (">=", operator.ge),
    "atmost": ("<=", operator.le),
}
_OF_KIND = {"instanceof": True, "notinstanceof": False}
_OLD_SCOPES = {"direct parent": "parent", "force type": "force"}


def holds(guards: Sequence[Element], ask: Oracle) -> Answer:
    """`guards` are a modifier and the groups around it."""
    return _joined("and", (its for guard in guards for its in _verdicts(guard, ask)))


def repeats(guards: Sequence[Element], ask: Oracle) -> Answer:
    found = [its for guard in guards for its in _repeats_of(guard)]
    if not found:
        return 1
    question, step, times, rounding = found[0]
    if len(found) > 1 or step <= 0 or (count := ask(question)) is None:
        return None
    if isinstance(count, str):
        return f"{decimal(times)} * " * (times != 1) + f"{rounding}({count} / {decimal(step)})"
    return int(times * (math.ceil if rounding == "ceil" else math.floor)(count / step))


def counted_by(guards: Sequence[Element]) -> Iterator[str]:
    """The ids of all that they ask about."""
    return (its.get("childId") or its.get("incrementChildId", "") for guard in guards for its in guard.iter())


def _verdicts(holder: Element, ask: Oracle) -> Iterator[Answer]:
    for part in holder:
        if part.tag == "conditions":
            yield from (_verdict(its, ask) for its in part)
        elif part.tag == "conditionGroups":
            yield from (_joined(its.get("type", ""), _verdicts(its, ask)) for its in part)
        elif len(part) and part.tag not in ("repeats", "modifiers", "modifierGroups"):
            yield None


def _verdict(condition: Element, ask: Oracle) -> Answer:
    how = condition.get("type", "").replace(" ", "").lower()
    if how not in (*_COMPARISONS, *_OF_KIND) or condition.get("percentValue") == "true":
        return None
    if (answer := ask(_question(condition)._replace(is_of_kind=how in _OF_KIND))) is None:
        return None
    if how in _OF_KIND:
        return bool(answer) == _OF_KIND[how]
    (sign, compare), value = _COMPARISONS[how], number_or(0, condition.get("value"))
    return f"{answer} {sign} {decimal(value)}" if isinstance(answer, str) else bool(compare(answer, value))


def _joined(how: str, verdicts: Iterable[Answer]) -> Answer:
    if how not in ("and", "or"):
        return None
    decisive, open_ = how == "or", list[str | None]()
    for verdict in verdicts:
        if verdict is None or isinstance(verdict, str):
            open_.append(verdict)
        elif verdict == decisive:
            return decisive
    if None in open_:
        return None
    formula = f" {how} ".join(map(str, open_))
    return (f"({formula})" if len(open_) > 1 else formula) or not decisive


def _question(test: Element) -> Question:
    scope = test.get("scope") or test.get("parentId", "")
    is_deep = test.get("includeChildSelections") == "true" or ("parentId" in test.attrib and scope != "direct parent")
    return Question(_OLD_SCOPES.get(scope, scope), test.get("field", ""), test.get("childId", "any"), is_deep)


def _repeats_of(guard: Element) -> Iterator[tuple[Question, Fraction, Fraction, str]]:
    for its in guard.iterfind("repeats/*"):
        step = Fraction() if its.get("percentValue") == "true" else number_or(0, its.get("value"))
        yield (
            _question(its),
            step,
            number_or(0, its.get("repeats", "1")),
            "ceil" if its.get("roundUp") == "true" else "floor",
        )
    if guard.get("repeat") == "true":  # version 1.15
        old = {key: guard.get(f"increment{key[0].upper()}{key[1:]}", "") for key in ("parentId", "field", "childId")}
        step, times = number_or(0, guard.get("incrementValue")), number_or(0, guard.get("numRepeats", "1"))
        yield _question(Element("repeat", old)), step, times, "floor"

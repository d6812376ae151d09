"""`sum`, `last` and their kin with each row spelt out. It serves any generator, but only a short one."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain

from playaid.formula.tree import Node
from playaid.workbook.compiler.context import Context
from playaid.workbook.compiler.expressions import BLANK, FAIL, FAILED, Expression, all_of, bracketed, when
from playaid.workbook.compiler.loops import Loop

# A context with the variable bound, and the tests that tell whether that row counts at all.
Turn = tuple[Context, list[str]]


def turns(loop: Loop) -> Iterator[Turn]:
    block = loop.block
    for position in range(1, block.size + 1):
        tests = [f"{position}<{block.index}"] * loop.is_earlier
        if block.active_column is not None:
            tests.append(f"{block.at(block.active_column, str(position))}=1")
        yield loop.at(str(position)), tests


class ByRow:
    def __init__(self, context: Context, rows: Iterable[Turn], conditions: Sequence[Node], item: Node) -> None:
        self._context, self._item = context, item
        tested = ((inside, all_of(chain(tests, map(inside.test, conditions)))) for inside, tests in rows)
        self._rows = [(inside, test) for inside, test in tested if test != "FALSE"]

    def _total(self, term: Callable[[Context], str]) -> str:
        total = "0"
        for inside, test in self._rows:
            added = bracketed(when(test, term(inside), "0"))
            total = self._context.bounded(Expression(added if total == "0" else f"{total}+{added}")).text
        return total

    def count(self) -> str:
        return self._total(lambda inside: "1")

    def sum(self) -> str:
        return self._total(lambda inside: inside.compile(self._item).text)

    def last(self, default: str) -> Expression:
        found = default
        for inside, test in self._rows:
            found = self._context.bounded(Expression(when(test, inside.compile(self._item).text, found))).text
        return Expression(found, may_be_failed=True)

    def ranked(self, sign: str, rank: str, default: str) -> Expression:
        if not self._rows:
            return Expression(default, may_be_failed=True)
        terms = [when(test, f"1*{inside.operand(self._item)}", BLANK) for inside, test in self._rows]
        cells = self._context.site.keep_side_by_side(terms)
        found = f"IF(COUNT({cells})<{rank},{default},{'SMALL' if sign else 'LARGE'}({cells},{rank}))"
        return Expression(f"IF(COUNTIF({cells},{FAILED})>0,{FAIL},{found})", may_be_failed=True)

"""`sum`, `last` and their kin over whole columns, at a cost that suits a journal of a thousand rows."""

from contextlib import suppress

from playaid.formula.tree import Apply, Node, walk
from playaid.formula.types import Kind
from playaid.workbook.compiler.arrays import NotAnArray, amounts, keys, mask, sides
from playaid.workbook.compiler.expressions import BLANK, FAIL, HUGE, Expression, all_of, when
from playaid.workbook.compiler.loops import Loop


class ByColumn:
    """Its methods raise NotAnArray where the rows have to be spelt out one by one instead."""

    def __init__(self, loop: Loop) -> None:
        self._loop, self._context = loop, loop.context
        outer = [its for its in loop.conditions if loop.is_outer(its) and not loop.is_own(its)]
        self._own = [its for its in loop.conditions if loop.is_own(its)]
        self._mixed = [its for its in loop.conditions if its not in outer and its not in self._own]
        self._gate = all_of([loop.context.test(its) for its in outer])
        for part in self._mixed:
            mask(loop, part)

    def _column(self, item: str) -> str:
        """The item in the rows that pass their own conditions."""
        loop = self._loop
        own = all_of([loop.in_row.test(condition) for condition in self._own])
        if item == "1" and own == "TRUE" and loop.block.active_column is not None:
            return loop.range(loop.block.active_column)
        return loop.range(loop.block.helper(when(own, item)))

    def _masks(self) -> str:
        return "*".join(mask(self._loop, part, is_guarded=at > 0) for at, part in enumerate(self._mixed))

    def _chosen(self) -> str:
        return "*".join(filter(None, [f"({self._column('1')}=1)", self._masks()]))

    def _total(self, item: str) -> str:
        column = self._column(item)
        if not self._mixed:
            return f"SUM({column})"
        with suppress(NotAnArray):
            criteria = [self._criterion(condition) for condition in self._mixed]
            # Given an error to look for, SUMIFS would find nothing, where it should fail.
            tried = "".join(f"0*{value}+" for _, value in criteria if FAIL in value or "INDEX(" in value)
            return f"{tried}SUMIFS({column},{','.join(f'{among},{value}' for among, value in criteria)})"
        return f"SUMPRODUCT(1*{self._masks()},{column})"

    def _criterion(self, condition: Node) -> tuple[str, str]:
        found = sides(self._loop, condition)
        if not found or found[1] != "==" or found[0].type.kind is Kind.TEXT:
            raise NotAnArray  # SUMIFS would read a pattern into text
        return keys(self._loop, found[0], found[2])

    def _finished(self, text: str, when_none: str) -> str:
        """What only the asking cell needs may fail if there is no row to need it."""
        if self._mixed and not text.startswith("SUMIFS"):
            text = f"IFERROR({text},IF(COUNT({self._column('1')})=0,{when_none},{FAIL}))"
        return when(self._gate, text, when_none)

    def _unless_blank(self, text: str, *, of_item: bool) -> str:
        """A blank is never a silent zero. Whole columns pass over one, so such rows are counted apart."""
        loop = self._loop

        def computes_with_blank(node: Node) -> bool:
            sums = (it for it in walk(node) if isinstance(it, Apply) and not it.function.takes_blanks)
            return any(map(self._context.cells.may_be_blank, (part for it in sums for part in it.arguments)))

        tests = []
        if (
            of_item
            and loop.is_own(loop.item)
            and (loop.context.cells.may_be_blank(loop.item) or computes_with_blank(loop.item))
        ):
            tests.append(self._total(f"IF(ISNUMBER({loop.in_row.compile(loop.item).text}),{BLANK},1)"))
        if not self._mixed and any(map(computes_with_blank, self._own)):
            own = all_of(map(loop.in_row.test, self._own))
            tests.append(f"SUM({loop.range(loop.block.helper(f'IF(ISERROR({own}),1,{BLANK})'))})")
        return when(when(self._gate, f"IFERROR({'+'.join(tests)},0)>0", "FALSE"), FAIL, text) if tests else text

    def count(self) -> str:
        return self._unless_blank(self._finished(self._total("1"), "0"), of_item=False)

    def sum(self) -> str:
        loop = self._loop
        if loop.is_own(loop.item):
            total = self._finished(self._total(loop.in_row.compile(loop.item).text), "0")
        else:
            total = f"IF({self.count()}=0,0,SUMPRODUCT({self._chosen()}*{amounts(loop, loop.item)}))"
        return self._unless_blank(total, of_item=True)

    def last(self, default: str) -> Expression:
        block = self._loop.block
        rows = f"(ROW({self._loop.range(block.index_column)})-ROW({block.sheet.cell(block.header_row, 0)}))"
        found = f"SUMPRODUCT(MAX({self._chosen()}*{rows}))" if self._mixed else f"MAX({self._column(block.index)})"
        position = self._context.site.keep(self._finished(found, "0")).text
        item = self._loop.at(position).compile(self._loop.item)
        return Expression(f"IF(1*{position}=0,{default},{item.text})", may_be_failed=True)

    def ranked(self, sign: str, rank: str, default: str) -> Expression:
        """The k-th highest or, with the sign `-`, the k-th lowest."""
        loop = self._loop
        if loop.is_own(loop.item) and not self._mixed:
            column = self._column(f"1*{loop.in_row.operand(loop.item)}")
            found = f"{'SMALL' if sign else 'LARGE'}({column},{rank})"
        else:
            chosen = self._chosen()
            found = f"{sign}SUMPRODUCT(LARGE({chosen}*{sign}{amounts(loop, loop.item)}-(1-{chosen})*{HUGE},{rank}))"
        text = self._unless_blank(f"IF({self.count()}<{rank},{default},{found})", of_item=True)
        return Expression(text, may_be_failed=default not in (FAIL, BLANK))

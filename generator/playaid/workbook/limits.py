"""Excel's limits. Past any of them it calls the whole file damaged, where LibreOffice and IronCalc say nothing."""

import re
from collections.abc import Iterator, Sequence

from playaid.diagnostics import Findings, Place
from playaid.workbook.compiler.expressions import MAX_ARGUMENTS
from playaid.workbook.sheets import Run, Sheet
from playaid.workbook.texts import MAX_LITERAL, length

MAX_LENGTH, MAX_DEPTH, MAX_ROWS, MAX_COLUMNS = 8192, 64, 1_048_576, 16_384

_PARTS = re.compile(r"""(?:"[^"]*")+|'[^']*'|[A-Z]?\(|[),]""")


def check_limits(sheets: Sequence[Sheet], document: Place, findings: Findings) -> None:
    for sheet in sheets:
        reported: set[Place] = set()
        for run in sheet.runs():
            origin, excess = run.formula.origin, next(_excesses(sheet, run), None)
            if excess and (place := origin.place if origin else document) not in reported:
                reported.add(place)
                what = f"for `{origin.name}`" if origin else f"on the sheet `{sheet.name}`"
                hint = "Split it into several columns or values, or give it fewer of them, or shorter texts."
                findings.error("not-in-excel", place, f"A formula {what} would have {excess}.", hint)


def _excesses(sheet: Sheet, run: Run) -> Iterator[str]:
    spelt = sheet.spell(run.formula.written, run.last)
    depth, arguments, literal = _shape(spelt)
    measures = (
        (length(spelt) + 1, MAX_LENGTH, "characters"),
        (depth, MAX_DEPTH, "functions inside one another"),
        (arguments, MAX_ARGUMENTS, "arguments to one function"),
        (literal, MAX_LITERAL, "characters in one text"),
        (run.last + 1, MAX_ROWS, "rows"),
        (run.column + 1, MAX_COLUMNS, "columns"),
    )
    return (f"{found:,} {what}, and Excel takes {most:,}" for found, most, what in measures if found > most)


def _shape(formula: str) -> tuple[int, int, int]:
    """How deep its functions go, the most arguments that one has, and the length of its longest text."""
    levels, counts = [0], [1]  # for each open bracket: the functions that are open, and its arguments so far
    depth = arguments = literal = 0
    for part in _PARTS.findall(formula):
        if part[0] == '"':
            literal = max(literal, length(part[1:-1].replace('""', '"')))
        elif part == ",":
            counts[-1] += 1
        elif part == ")":
            depth, arguments = max(depth, levels.pop()), max(arguments, counts.pop())
        elif part[0] != "'":
            levels.append(levels[-1] + (part != "("))
            counts.append(1)
    return depth, arguments, literal

"""What a workbook's users fill in: all that its sheets and charts read."""

from playaid.documents.workbook.settings import WorkbookSettings, sheets_of
from playaid.rules.evaluation import Evaluation
from playaid.rules.reach import Reach


def reach_of(evaluation: Evaluation, settings: WorkbookSettings) -> Reach:
    charts = [its.calculator.name for its in settings.charts]
    ends = (evaluation.program.try_compile(*use) for chart in settings.charts for use in chart.formulas())
    return Reach(evaluation, [*sheets_of(evaluation, settings), *charts], filter(None, ends))


def values_no_workbook_reads(evaluation: Evaluation) -> list[str]:
    """Those to fill in, such as a name on a printed sheet. Every workbook offers them."""
    books = (its.settings for its in evaluation.rules.documents.values() if isinstance(its.settings, WorkbookSettings))
    read = {name for settings in books for name in reach_of(evaluation, settings).values}
    return [name for name, field in evaluation.rules.own_values().items() if field.entry and name not in read]

"""The checks: one small module for each family. A check adds to the evaluation's findings."""

from collections.abc import Callable

from playaid.check import cells, coverage, figures, prose, repeats, sums, typed_numbers, typed_references
from playaid.rules.evaluation import Evaluation

# What holds for one edition of a rule set. `examples`, `unused` and `accepted` look across editions.
CHECKS: tuple[Callable[[Evaluation], None], ...] = (
    cells.check_cells,
    cells.check_warnings,
    coverage.check_coverage,
    figures.check_figures,
    prose.check_prose,
    prose.check_rule_numbers,
    repeats.check_unique_columns,
    repeats.check_rows,
    repeats.check_lists,
    sums.check_sums,
    typed_numbers.check_typed_numbers,
    typed_references.check_typed_references,
)

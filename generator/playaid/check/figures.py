"""Every figure can be drawn, whether or not a document shows it."""

from playaid.drawing.figures import drawing_of
from playaid.rules.evaluation import Evaluation


def check_figures(evaluation: Evaluation) -> None:
    for name in evaluation.rules.figures:
        drawing_of(evaluation, name)


CHECKS = [check_figures]

"""Figures drawn from the data: `figures/NAME.yaml`."""

from playaid.diagnostics import Findings
from playaid.source.raw import Pairs


def read_figures(definitions: Pairs, findings: Findings) -> dict[str, object]:
    return {}

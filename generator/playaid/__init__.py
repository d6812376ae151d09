"""Tabletop wargame rules, written once as data and published as documents that agree.

What this module exports is the public API. Every other module may change.
"""

from playaid.api import Built, build_documents, check_rules, evaluate_formulas
from playaid.diagnostics import Diagnostic, PlayaidError

__all__ = ["Built", "Diagnostic", "PlayaidError", "build_documents", "check_rules", "evaluate_formulas"]

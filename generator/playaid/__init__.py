"""Tabletop wargame rules, written once as data and published as documents that agree.

What this module exports is the public API. Every other module may change.
"""

from playaid.api import (
    Built,
    Differences,
    build_documents,
    build_site,
    check_rules,
    diff_rules,
    evaluate_formulas,
    import_files,
    new_rule_set,
    release_rules,
    update_translation,
)
from playaid.diagnostics import Diagnostic, PlayaidError

__all__ = [
    "Built",
    "Diagnostic",
    "Differences",
    "PlayaidError",
    "build_documents",
    "build_site",
    "check_rules",
    "diff_rules",
    "evaluate_formulas",
    "import_files",
    "new_rule_set",
    "release_rules",
    "update_translation",
]

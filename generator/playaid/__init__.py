"""Tabletop wargame rules, written once as data and published as documents that agree.

What this module exports is the public API. Every other module may change.
"""

# The API loads on first use, and not even `typing` before that: this file runs before the command can catch Ctrl-C.
TYPE_CHECKING = False
if TYPE_CHECKING:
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
    from playaid.base.diagnostics import Diagnostic, PlayaidError
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'playaid' has no attribute {name!r}")
        from playaid import api

        return getattr(api, name)

    def __dir__() -> list[str]:
        return [*globals(), *__all__]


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

"""What playaid tells an author, and the budget of work past which it tells them that it stops."""

from playaid.base.diagnostics.findings import Findings
from playaid.base.diagnostics.mistakes import (
    AlreadyReported,
    Diagnostic,
    Mistake,
    Place,
    PlayaidError,
    Severity,
    located,
)

__all__ = ["AlreadyReported", "Diagnostic", "Findings", "Mistake", "Place", "PlayaidError", "Severity", "located"]

"""What playaid tells an author, and the budget of work past which it tells them that it stops."""

from playaid.diagnostics.findings import Findings
from playaid.diagnostics.mistakes import AlreadyReported, Diagnostic, Mistake, Place, PlayaidError, Severity, located

__all__ = ["AlreadyReported", "Diagnostic", "Findings", "Mistake", "Place", "PlayaidError", "Severity", "located"]

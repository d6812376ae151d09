"""Running a preview until it is stopped."""

import threading
from collections.abc import Callable, Sequence

from playaid.diagnostics import Findings, Place
from playaid.preview.server import listen
from playaid.preview.state import Preview, Tell
from playaid.preview.watching import saves
from playaid.source.locations import Location, check_location


def serve_preview(
    location: Location,
    amendments: Sequence[str] = (),
    language: str | None = None,
    port: int | None = None,
    *,
    on_ready: Callable[[str], None] = lambda address: None,
    on_findings: Tell = lambda diagnostics: None,
    stop: threading.Event | None = None,
) -> None:
    """Until Ctrl-C or `stop`. Raises PlayaidError if there is no such folder or the port is taken."""
    findings, preview = Findings(), Preview(location, amendments, language, on_findings)
    with findings.catching(Place(".")):
        check_location(location)
        with listen(preview, port) as server:
            answering = threading.Thread(target=server.serve_forever, args=(0.1,), daemon=True)
            try:
                for _ in saves(location.path, stop):
                    preview.refresh()
                    if not answering.is_alive():
                        answering.start()
                        on_ready(server.address)
            finally:
                if answering.is_alive():
                    server.shutdown()
    findings.stop_on_errors()

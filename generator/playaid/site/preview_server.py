"""The preview's web server, for this computer only, which follows each save until it is stopped."""

import os
import re
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path, PurePosixPath
from socketserver import ThreadingTCPServer
from typing import Any
from urllib.parse import unquote

from watchfiles import Change, watch

from playaid.base.diagnostics import Findings, Mistake, Place
from playaid.site.pages import HOME
from playaid.site.preview_pages import OnFindings, Preview
from playaid.source.locations import Location, check_location

# Hidden files and backups, what Vim, Excel and others write while saving, and what playaid itself makes.
_NOT_SOURCE = re.compile(
    r"(?:^|/)[.~#]|~$|\.(?:tmp|bak|sw[a-z]|pdf)$|___jb_\w+$|(?:^|/)(?:4913|[0-9A-F]{8})$|^output(?:/|$)"
)
_QUIET, _LONGEST_BURST, _FIRST_LOOK = 25, 500, 100  # milliseconds

USUAL_PORT = 8000
_LOOPBACK = "127.0.0.1"
_HEARTBEAT = 15  # seconds; writing is how a closed tab comes to light
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".gif": "image/gif",
    ".webp": "image/webp",
    ".ttf": "font/ttf",
}


def serve_preview(
    location: Location,
    amendments: Sequence[str] = (),
    language: str | None = None,
    port: int | None = None,
    *,
    on_ready: Callable[[str], None] = lambda address: None,
    on_findings: OnFindings = lambda diagnostics: None,
    stop: threading.Event | None = None,
) -> None:
    """Until Ctrl-C or `stop`. Raises PlayaidError if there is no such folder or the port is taken."""
    findings, preview = Findings(), Preview(location, amendments, language, on_findings)
    with findings.catching(Place(".")):
        check_location(location)
        with _listen(preview, port) as server:
            serving = threading.Thread(target=server.serve_forever, args=(0.1,), daemon=True)
            try:
                for _ in saves(location.path, stop):
                    preview.refresh()
                    if not serving.is_alive():
                        serving.start()
                        on_ready(server.address)
            finally:
                if serving.is_alive():
                    server.shutdown()
    findings.stop_on_errors()


def saves(folder: Path, stop: threading.Event | None = None) -> Iterator[None]:
    """Once as soon as the folder is watched, so that no save is missed, then after each."""
    root, stop = folder.resolve(), stop or threading.Event()
    while not stop.is_set():
        yield from _until_replaced(root, stop)
        while not root.is_dir() and not stop.wait(_FIRST_LOOK / 1000):
            continue


class _Server(ThreadingTCPServer):
    daemon_threads, request_queue_size = True, 64
    allow_reuse_address = os.name != "nt"  # where it would let two programs share a port

    def __init__(self, preview: Preview, port: int) -> None:
        super().__init__((_LOOPBACK, port), _Handler)
        self.preview, self.port = preview, self.server_address[1]
        self.address = f"http://{_LOOPBACK}:{self.port}/"


class _Handler(BaseHTTPRequestHandler):
    server: _Server

    def handle(self) -> None:
        with suppress(ConnectionError):  # the browser has moved on
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal is for the rule set's mistakes."""

    def do_GET(self) -> None:
        preview, name = self.server.preview, unquote(self.path.partition("?")[0]).removeprefix("/") or HOME
        # Another site's page can reach this port under a name of its own that it has pointed here.
        if self.headers.get("Host", "").lower().rsplit(":", 1)[0] not in (_LOOPBACK, "localhost"):
            self.send_error(HTTPStatus.FORBIDDEN, explain=f"Open {self.server.address}")
        elif name == "preview/saves":
            self._send_saves()
        elif name.endswith(".html"):
            html, exists = preview.page(name)
            self._send(HTTPStatus.OK if exists else HTTPStatus.NOT_FOUND, name, html)
        elif (data := preview.file(name)) is not None:
            self._send(HTTPStatus.OK, name, data)
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def _send(self, status: HTTPStatus, name: str, data: bytes) -> None:
        self.send_response(status)
        self.send_header("Content-Length", str(len(data)))
        self._end_headers(_TYPES[PurePosixPath(name).suffix], lasts=name.startswith("assets/"))
        self.wfile.write(data)

    def _send_saves(self) -> None:
        self.send_response(HTTPStatus.OK)
        self._end_headers("text/event-stream", lasts=False)
        version = ""
        while True:
            version = self.server.preview.version_after(version, _HEARTBEAT)
            self.wfile.write(f"retry: 1000\ndata: {version}\n\n".encode())

    def _end_headers(self, media_type: str, *, lasts: bool) -> None:
        self.send_header("Content-Type", media_type)
        self.send_header("Cache-Control", "max-age=86400, immutable" if lasts else "no-store")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.send_header("Cross-Origin-Resource-Policy", "same-origin")
        self.send_header("Content-Security-Policy", "frame-ancestors 'self'")
        self.end_headers()


def _until_replaced(root: Path, stop: threading.Event) -> Iterator[None]:
    """A watch does not pass to a folder that takes this one's place, as a restored backup does."""
    gone, has_begun = (Change.deleted, str(root)), False

    def is_source(change: Change, path: str) -> bool:
        return (change, path) == gone or not _NOT_SOURCE.search(Path(os.path.relpath(path, root)).as_posix())

    try:
        for changes in watch(
            root,
            watch_filter=is_source,
            step=_QUIET,
            debounce=_LONGEST_BURST,
            rust_timeout=_FIRST_LOOK,
            yield_on_timeout=True,
            ignore_permission_denied=True,
            stop_event=stop,
        ):
            if changes or not has_begun:
                has_begun = True
                yield
            if gone in changes:
                return
    except (OSError, RuntimeError) as error:
        hint = "Set the variable WATCHFILES_FORCE_POLLING to 1, and try again."
        raise Mistake("preview-failed", f"This folder cannot be watched: {error}.", hint) from None


def _listen(preview: Preview, port: int | None) -> _Server:
    """With no port given, the usual one or else any that is free."""
    if port is None:
        with suppress(OSError):
            return _Server(preview, USUAL_PORT)
    try:
        return _Server(preview, port or 0)
    except OSError as error:
        hint = "Choose another with --port, or leave that out to get one that is free."
        raise Mistake("port-taken", f"The port {port} cannot be used: {error.strerror}.", hint) from None

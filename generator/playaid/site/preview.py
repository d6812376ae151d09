"""The live preview: the last good pages with the mistakes made since, served to this computer only at each save."""

import os
import re
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path, PurePosixPath
from socketserver import ThreadingTCPServer
from typing import Any
from urllib.parse import unquote

from watchfiles import Change, watch

from playaid.base.diagnostics import Diagnostic, Findings, Mistake, Place, PlayaidError
from playaid.base.shipped import TEMPLATES
from playaid.build.checking import checked_and_proofread
from playaid.build.editions import Editions
from playaid.rules.model import Theme
from playaid.site.assets import whole_font
from playaid.site.game import read_game
from playaid.site.html_pages import GameSite, Surroundings
from playaid.site.look import guarded
from playaid.site.pages import HOME
from playaid.source.locations import Location, check_location
from playaid.themes import render

OnFindings = Callable[[Sequence[Diagnostic]], None]

_SCRIPT = "/preview/reload.js"
_OWN_FILES = {
    f"preview/{name}": (TEMPLATES / "site" / "preview" / name).read_bytes() for name in ("reload.js", "overlay.css")
}

_MOST_SHOWN = 50
_LONGEST_LINE = 400
_NOT_TEXT = (".xlsx", ".xls", ".ods", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".ttf")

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


class Preview:
    """Safe to share between threads. `tell` is given the findings of each save, and of a page that then fails."""

    def __init__(self, location: Location, amendments: Sequence[str], language: str | None, tell: OnFindings) -> None:
        self._location, self._amendments, self._language, self._tell = location, amendments, language, tell
        self._site: GameSite | None = None
        self._last_good: dict[str, tuple[bytes, GameSite]] = {}  # each page, and what it was last made from
        self._findings: list[Diagnostic] = []
        self._lock, self._changed = threading.Lock(), threading.Condition()
        self._version = ""

    def refresh(self) -> None:
        with self._lock:
            with _collecting(findings := Findings()):
                editions = Editions(self._location, self._amendments, None, self._language)
                findings.extend(checked_and_proofread(editions))
                findings.stop_on_errors()
                game = read_game(editions, findings)
                findings.stop_on_errors()
                self._site = GameSite(game, whole_font, Surroundings(scripts=[_SCRIPT]))
            self._findings = list(findings)
            with self._changed:
                self._version = os.urandom(8).hex()  # not a count, or a page would miss that the server has restarted
                self._changed.notify_all()
            self._tell(self._findings)

    def version_after(self, seen: str, seconds: float) -> str:
        """Waits that long for another than the one seen."""
        with self._changed:
            self._changed.wait_for(lambda: self._version != seen, seconds)
            return self._version

    def page(self, name: str) -> tuple[bytes, bool]:
        """With the mistakes over it, and whether there is such a page. It is made only when asked for."""
        with self._lock:
            site, failure = self._site, Findings()
            exists = site is None or name in site.names
            if site and exists and self._last_good.get(name, (b"", None))[1] is not site:
                with _collecting(failure):
                    self._last_good[name] = site.render(name), site
                if failure.has_errors:
                    self._tell(list(failure))
            html = (
                self._last_good[name][0] if exists and name in self._last_good else _empty_page(is_missing=not exists)
            )
            return html + overlay(self._location, [*failure, *self._findings], self._version), exists

    def file(self, name: str) -> bytes | None:
        """One that a page loads. Only what was made in memory can be had, so no address leads to the disk."""
        with self._lock:
            sites = filter(None, [self._site, *(site for _, site in self._last_good.values())])
            holders = [_OWN_FILES, *(site.assets.files for site in sites)]
            return next((files[name] for files in holders if name in files), None)


def overlay(location: Location, diagnostics: Sequence[Diagnostic], version: str) -> bytes:
    @cache
    def lines_of(file: str) -> list[str]:
        try:
            return [] if file.lower().endswith(_NOT_TEXT) else location.folder.read_text(file).split("\n")
        except (Mistake, PlayaidError):
            return []

    def around(found: Diagnostic) -> list[tuple[int, str]]:
        first = max(1, found.line - 1)
        near = enumerate(lines_of(found.file)[first - 1 : found.line + 1], first)
        return [(at, line[:_LONGEST_LINE]) for at, line in near if line.strip() or at == found.line]

    errors_first = sorted(diagnostics, key=lambda found: found.severity != "error")
    errors = sum(found.severity == "error" for found in diagnostics)
    return render(
        Theme(),
        "site/preview/overlay.html",
        version=version,
        errors=errors,
        warnings=len(diagnostics) - errors,
        shown=[(found, around(found)) for found in errors_first[:_MOST_SHOWN]],
    ).encode(errors="backslashreplace")


@contextmanager
def _collecting(findings: Findings) -> Iterator[None]:
    try:
        with findings.catching(Place(".")):
            yield
    except PlayaidError as error:
        findings.extend(error.diagnostics)
    except Exception as error:  # whatever a half-typed file brings about, the next save may mend
        hint = "Undo your last change. This is a fault in playaid: `playaid build` prints what its makers need."
        findings.error("preview-failed", Place("."), f"The preview could not be made: {error!r}.", hint)


def _empty_page(*, is_missing: bool) -> bytes:
    return guarded(render(Theme(), "site/preview/empty.html", is_missing=is_missing), "en", [_SCRIPT])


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

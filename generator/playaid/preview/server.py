"""The preview's web server, for this computer only."""

import os
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import PurePosixPath
from socketserver import ThreadingTCPServer
from typing import Any
from urllib.parse import unquote

from playaid.diagnostics import Mistake
from playaid.preview.state import Preview
from playaid.site.pages import HOME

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


class Server(ThreadingTCPServer):
    daemon_threads, request_queue_size = True, 64
    allow_reuse_address = os.name != "nt"  # where it would let two programs share a port

    def __init__(self, preview: Preview, port: int) -> None:
        super().__init__((_LOOPBACK, port), _Handler)
        self.preview, self.port = preview, self.server_address[1]
        self.address = f"http://{_LOOPBACK}:{self.port}/"


def listen(preview: Preview, port: int | None) -> Server:
    """With no port given, the usual one or else any that is free."""
    if port is None:
        with suppress(OSError):
            return Server(preview, USUAL_PORT)
    try:
        return Server(preview, port or 0)
    except OSError as error:
        hint = "Choose another with --port, or leave that out to get one that is free."
        raise Mistake("port-taken", f"The port {port} cannot be used: {error.strerror}.", hint) from None


class _Handler(BaseHTTPRequestHandler):
    server: Server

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

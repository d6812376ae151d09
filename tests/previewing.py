"""A preview in a thread of the test."""

import queue
import threading
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from unittest.mock import patch
from urllib.parse import urlsplit

from playaid.site import proofreader
from playaid.site.preview import serve_preview
from playaid.source.locations import Location


@contextmanager
def serving(folder, port=0, *, proofreads=False, **options):
    """The slow checks cost a process at each save, so they are put off for ever unless it `proofreads`."""
    ready, stop = queue.Queue(), threading.Event()
    options |= {"port": port, "on_ready": ready.put, "stop": stop}
    thread = threading.Thread(target=serve_preview, args=[Location(folder)], kwargs=options, daemon=True)
    with patch.object(proofreader, "_CALM", 0 if proofreads else None):
        thread.start()
        try:
            yield ready.get(timeout=60)
        finally:
            stop.set()
            thread.join(60)


def get(address, path, **headers):
    with closing(HTTPConnection(urlsplit(address).netloc, timeout=60)) as connection:
        connection.request("GET", path, headers=headers)
        return (response := connection.getresponse()).status, response.read().decode(errors="replace")

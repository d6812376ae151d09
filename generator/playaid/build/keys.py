"""Hashes that stay the same for as long as the outputs would."""

import hashlib
import io
import os
import pickle
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import groupby
from pathlib import Path

from playaid.build.orders import Order
from playaid.content.model import Text
from playaid.content.pieces import Piece
from playaid.diagnostics import Mistake, Place
from playaid.shipped import TEMPLATES
from playaid.source.files import Folder
from playaid.translation.labels import LOCALES

# Past these, the folder holds much else than a rule set, and reading it all would cost more than it saves.
_MAX_FILES = 5000
_MAX_BYTES = 200 * 2**20
_LONG = 1000  # entries


def source_key(order: Order) -> str | None:
    """Of every byte that the build could read, and of its options. None if that cannot be told quickly."""
    if order.fill:
        return None
    options = (order.location.version, order.amendments, order.language, order.only)
    looks = (order.paper, order.economy, order.booklet, order.guides)
    digest = hashlib.sha256(repr((_program(), *options, *looks)).encode())
    root, size = order.location.path.resolve(), 0
    try:
        for count, (name, data) in enumerate(_files(Folder(root, root), order.folder.resolve())):
            size += len(data)
            if count > _MAX_FILES or size > _MAX_BYTES:
                return None
            digest.update(repr((name, len(data))).encode() + data)
    except Mistake:
        return None
    return digest.hexdigest()


def _files(root: Folder, out: Path) -> Iterator[tuple[str, bytes]]:
    folders = [root]
    for folder in folders:
        # What the build itself writes must not make the next one think that the source has changed.
        yield from [] if out.is_relative_to(folder.path) else [(folder.prefix, b"")]
        skipped = (".pdf", ".xlsx") if folder.path == out != root.path else (".pdf",)
        names = (name for name in folder.names() if not name.lower().endswith(skipped))
        yield from ((folder.prefix + name, folder.read_bytes(name)) for name in names)
        folders += map(folder.inside, folder.folders())


def content_key(*content: object) -> str:
    """Of all that a renderer is given, except where in the source it stands."""
    pickler = _Placeless(file := io.BytesIO())
    pickler.fast = True  # or the bytes would depend on which equal objects are one and the same
    pickler.dump((_program(), content))
    return hashlib.sha256(file.getbuffer()).hexdigest()


class _Placeless(pickle.Pickler):
    def persistent_id(self, obj: object) -> object:
        kind = type(obj)
        if kind is Place:
            return 0
        if isinstance(obj, Piece):  # its boxes are many, and its fingerprint stands for them
            return obj.key, obj.name, obj.copies, obj.fingerprint, obj.text
        if isinstance(obj, set | frozenset):
            return sorted(map(repr, obj))
        if isinstance(obj, dict) and len(obj) > _LONG:  # a ledger has each formula in a thousand cells in a row
            return [(value, repr(list(keys))) for value, keys in groupby(obj, obj.__getitem__)]
        if kind is tuple and isinstance(obj, tuple) and any(type(item) is Text for item in obj):
            runs = groupby(obj, lambda item: type(item) is Text)  # so that wrapping a paragraph anew changes nothing
            return ["".join(text.text for text in run) if are_texts else list(run) for are_texts, run in runs]
        return None


@cache
def _program() -> str:
    """playaid's own files and the versions of the libraries beside it. Its number stays the same in a checkout."""
    own = (*Path(__file__).parent.parent.rglob("*.py"), *LOCALES.iterdir(), *TEMPLATES.rglob("*.*"))
    marks = [(path.name, (status := path.stat()).st_size, status.st_mtime_ns) for path in own]
    libraries: set[str] = set()
    for folder in filter(None, sys.path):
        with suppress(OSError):
            libraries.update(name for name in os.listdir(folder) if name.endswith(".dist-info"))  # noqa: PTH208
    return hashlib.sha256(repr((sorted(marks), sorted(libraries))).encode()).hexdigest()

"""A PDF file that is written one object at a time, so that none need stay in memory."""

import io
from collections.abc import Mapping
from typing import Any

from pypdf.generic import DictionaryObject, IndirectObject, NameObject, NumberObject, PdfObject


class File:
    def __init__(self, reserved: int) -> None:
        self._data, self._starts, self.last = io.BytesIO(), dict[int, int](), reserved
        self._data.write(b"%PDF-1.7\n%\x80\x80\x80\x80\n")

    def put(self, number: int, value: PdfObject | bytes) -> None:
        self._starts[number], self.last = self._data.tell(), max(self.last, number)
        self._data.write(b"%d 0 obj\n" % number)
        if isinstance(value, bytes):
            self._data.write(value)
        else:
            value.write_to_stream(self._data)
        self._data.write(b"\nendobj\n")

    def closed(self, trailer: DictionaryObject) -> bytes:
        start = self._data.tell()
        self._data.write(b"xref\n0 %d\n0000000000 65535 f \n" % (self.last + 1))
        self._data.writelines(b"%010d 00000 n \n" % self._starts[number + 1] for number in range(self.last))
        self._data.write(b"trailer\n")
        table(trailer, Size=NumberObject(self.last + 1)).write_to_stream(self._data)
        self._data.write(b"\nstartxref\n%d\n%%%%EOF\n" % start)
        return self._data.getvalue()


def to(number: int) -> IndirectObject:
    return IndirectObject(number, 0, None)


def table(first: Mapping[Any, Any] | None = None, /, **entries: PdfObject) -> DictionaryObject:
    return DictionaryObject([*(first or {}).items(), *((NameObject(f"/{key}"), its) for key, its in entries.items())])

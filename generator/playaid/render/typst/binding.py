"""A long book is set in volumes, since Typst holds about 3 MiB for each page. Here they become one tagged PDF.

Its tags are some 150 objects a page, and pypdf's own merging drops them. So each object is renumbered and written
straight out, and only those that may hold a user's words are parsed.
"""

import io
import re
from collections.abc import Mapping, Sequence
from copy import copy
from functools import reduce
from itertools import chain, pairwise
from operator import getitem
from typing import Any
from urllib.parse import unquote

from pypdf import PdfReader
from pypdf.generic import (
    ArrayObject,
    DictionaryObject,
    IndirectObject,
    NameObject,
    NumberObject,
    PdfObject,
    TextStringObject,
)

from playaid.render.typst.press import ELSEWHERE

_PAGES, _DOCUMENT, _TAGS, _OUTLINE = range(1, 5)  # the objects that gather each volume's own
_NEEDS_PARSING = re.compile(rb"\(|stream|/StructParent")
_TABLE_CELL = re.compile(rb"<</Type/StructElem/S/T[DH]/")  # its only strings name other cells
_REFERENCE = re.compile(rb"\b(\d+) 0 R\b")

_Bookmark = tuple[int, str, str]  # a depth, a title and an anchor


def bound(volumes: Sequence[bytes], bookmarks: Sequence[_Bookmark], spots: Mapping[str, tuple[int, float]]) -> bytes:
    """`spots` are anchors besides the headings': each with its page, from 0, and its height on that page."""
    file = _File(reserved=_OUTLINE)
    page_trees, parts, parents, ids, places = list[Any](), list[Any](), list[Any](), list[Any](), list[Any]()
    pages = marks = 0
    for number, data in enumerate(volumes):
        volume = _Volume(data, file.last, marks, f"{number:04}-")
        root: Any = volume.reader.root_object
        tags = root["/StructTreeRoot"]
        for anchor, (page, height) in spots.items():
            if 0 <= page - pages < root["/Pages"]["/Count"]:
                view = (NameObject("/XYZ"), NumberObject(0), NumberObject(round(height)), NumberObject(0))
                leaf = volume.moved(root["/Pages"]["/Kids"][page - pages])
                places.append((TextStringObject(anchor), ArrayObject([leaf, *view])))
        pages += root["/Pages"]["/Count"]
        volume.amend(root.raw_get("/Pages"), Parent=_ref(_PAGES))
        volume.amend(tags["/K"][0], S=NameObject("/Part"), P=_ref(_DOCUMENT))
        page_trees.append(volume.moved(root.raw_get("/Pages")))
        parts.append(volume.moved(tags["/K"][0]))
        parents += ((NumberObject(marks + key), volume.moved(its)) for key, its in _pairs(tags, "/ParentTree", "/Nums"))
        ids += ((volume.renamed(key), volume.moved(its)) for key, its in _pairs(tags, "/IDTree", "/Names"))
        places += ((key, volume.moved(its)) for key, its in _pairs(root, "/Names", "/Dests", "/Names"))
        marks += tags["/ParentTreeNextKey"]
        if not number:
            catalog, roles, trailer = map(volume.moved, (root, tags, volume.reader.trailer))
        volume.copy_to(file)
    file.put(_PAGES, _dict(Type=NameObject("/Pages"), Kids=ArrayObject(page_trees), Count=NumberObject(pages)))
    file.put(_DOCUMENT, _dict(S=NameObject("/Document"), P=_ref(_TAGS), K=ArrayObject(parts)))
    trees = {"ParentTree": _dict(Nums=_sorted(parents)), "IDTree": _dict(Names=_sorted(ids))}
    file.put(_TAGS, _dict(roles, K=ArrayObject([_ref(_DOCUMENT)]), ParentTreeNextKey=NumberObject(marks), **trees))
    _put_outline(file, bookmarks)
    names = _dict(Dests=_dict(Names=_sorted(places)))
    catalog = _dict(catalog, Pages=_ref(_PAGES), StructTreeRoot=_ref(_TAGS), Outlines=_ref(_OUTLINE), Names=names)
    file.put(trailer.raw_get("/Root").idnum, catalog)
    return file.closed(trailer)


class _File:
    """Written one object at a time, so that none need stay in memory."""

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
        _dict(trailer, Size=NumberObject(self.last + 1)).write_to_stream(self._data)
        self._data.write(b"\nstartxref\n%d\n%%%%EOF\n" % start)
        return self._data.getvalue()


class _Volume:
    """Its objects and its marked content are numbered on from the last volume's, and its ids get a prefix."""

    def __init__(self, data: bytes, objects_before: int, marks_before: int, prefix: str) -> None:
        self.reader, self._data, self._amended = PdfReader(io.BytesIO(data)), data, dict[int, Any]()
        self._objects_before, self._marks_before, self._prefix = objects_before, marks_before, prefix

    def amend(self, reference: IndirectObject, **entries: PdfObject) -> None:
        self._amended[reference.idnum] = _dict(self.moved(reference.get_object()), **entries)

    def renamed(self, id_: str) -> TextStringObject:
        return TextStringObject(self._prefix + id_)

    def copy_to(self, file: _File) -> None:
        for number, start in self.reader.xref[0].items():
            text = self._data[self._data.index(b"obj", start) + 4 : self._data.index(b"\nendobj", start)]
            if number in self._amended:
                made = self._amended[number]
            elif _TABLE_CELL.match(text) or not _NEEDS_PARSING.search(text):
                made = _REFERENCE.sub(lambda found: b"%d 0 R" % (self._objects_before + int(found[1])), text)
                made = made.replace(b"(", b"(" + self._prefix.encode())
            else:
                made = self.moved(self.reader.get_object(number))
            file.put(self._objects_before + number, made)
        self.reader.close()

    def moved(self, value: Any) -> Any:
        if isinstance(value, IndirectObject):
            return _ref(self._objects_before + value.idnum)
        if isinstance(value, ArrayObject):
            return ArrayObject(map(self.moved, value))
        if not isinstance(value, DictionaryObject):
            return value
        made = copy(value)
        for key, its in value.items():
            if key in ("/StructParent", "/StructParents"):
                made[key] = NumberObject(self._marks_before + its)
            elif key == "/ID" and isinstance(its, str):
                made[key] = self.renamed(its)
            elif key == "/A" and isinstance(its, dict) and its.get("/URI", "").startswith(ELSEWHERE):
                made[NameObject("/Dest")] = TextStringObject(unquote(made.pop(key)["/URI"].removeprefix(ELSEWHERE)))
            else:
                made[key] = self.moved(its)
        return made


def _put_outline(file: _File, bookmarks: Sequence[_Bookmark]) -> None:
    items, children = {_OUTLINE: _dict(Type=NameObject("/Outlines"))}, dict[int, list[int]]()
    above = [(0, _OUTLINE)]
    for number, (depth, title, anchor) in enumerate(bookmarks, file.last + 1):
        above = [*(its for its in above if its[0] < depth), (depth, number)]
        items[number] = _dict(Title=TextStringObject(title), Dest=TextStringObject(anchor), Parent=_ref(above[-2][1]))
        children.setdefault(above[-2][1], []).append(number)
    for parent, numbers in children.items():
        shown = len(numbers) if parent == _OUTLINE else -len(numbers)  # below zero, it starts folded
        items[parent].update(_dict(First=_ref(numbers[0]), Last=_ref(numbers[-1]), Count=NumberObject(shown)))
        for one, following in pairwise(numbers):
            items[one].update(_dict(Next=_ref(following)))
            items[following].update(_dict(Prev=_ref(one)))
    for number, item in items.items():
        file.put(number, item)


def _ref(number: int) -> IndirectObject:
    return IndirectObject(number, 0, None)


def _dict(first: Mapping[Any, Any] | None = None, /, **entries: PdfObject) -> DictionaryObject:
    return DictionaryObject([*(first or {}).items(), *((NameObject(f"/{key}"), its) for key, its in entries.items())])


def _pairs(holder: Any, *path: str) -> list[tuple[Any, Any]]:
    """The keys and values of one of a PDF's trees, which Typst writes as a single list."""
    listed = reduce(getitem, path, holder) if path[0] in holder else []
    return list(zip(listed[::2], listed[1::2], strict=True))


def _sorted(pairs: Sequence[tuple[Any, Any]]) -> ArrayObject:
    return ArrayObject(chain.from_iterable(sorted(pairs, key=lambda pair: pair[0])))

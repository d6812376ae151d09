"""A long book is set in volumes, since Typst holds about 3 MiB for each page. Here they become one tagged PDF."""

import io
from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import unquote

from pypdf import PdfReader, PdfWriter
from pypdf.generic import ArrayObject, DictionaryObject, Fit, NameObject, NumberObject, TextStringObject

from playaid.pages.typst.jobs import ELSEWHERE


def bound(volumes: Sequence[bytes], bookmarks: Sequence[tuple[int, str, str]]) -> bytes:
    """Each bookmark is a depth, a title and an anchor."""
    book = PdfWriter(clone_from=PdfReader(io.BytesIO(volumes[0])))
    places = _places(PdfReader(io.BytesIO(volumes[0])), 0)
    for number, volume in enumerate(volumes[1:], 2):
        reader, first = PdfReader(io.BytesIO(volume)), len(book.pages)
        places |= _places(reader, first)
        for page in reader.pages:
            book.add_page(page)
        _join_tags(book, reader, first, f"{number}-")
        book.reset_translation(reader)
    _lead_links(book, places)
    book.root_object.pop("/Outlines", None)
    parents: dict[int, Any] = {}
    for depth, title, anchor in bookmarks:
        number, left, top = places[anchor]
        parents[depth] = book.add_outline_item(
            title=title, page_number=number, parent=parents.get(depth - 1), fit=Fit.xyz(left, top), is_open=False
        )
    book.write(file := io.BytesIO())
    return file.getvalue()


def _places(reader: PdfReader, first: int) -> dict[str, tuple[int, Any, Any]]:
    """Each anchor's page in the whole book, and its place there."""
    numbers = {page.indirect_reference: at for at, page in enumerate(reader.pages, first)}
    named = reader.named_destinations.items()
    return {name: (numbers[its.raw_get("/Page")], its.left, its.top) for name, its in named}


def _join_tags(book: PdfWriter, reader: PdfReader, first: int, prefix: str) -> None:
    """Each volume numbers its marked content from zero, and names its notes and table headings alike."""
    whole: Any = book.root_object["/StructTreeRoot"]
    part: Any = reader.root_object["/StructTreeRoot"].clone(book)
    shift = whole["/ParentTreeNextKey"]
    for page in book.pages[first:]:
        for holder in (page, *_links(page)):
            for key in {"/StructParents", "/StructParent"} & holder.keys():
                holder[NameObject(key)] = NumberObject(holder[key] + shift)
    whole["/ParentTree"]["/Nums"].extend(
        its if at % 2 else NumberObject(its + shift) for at, its in enumerate(part["/ParentTree"]["/Nums"])
    )
    whole[NameObject("/ParentTreeNextKey")] = NumberObject(shift + part["/ParentTreeNextKey"])
    whole["/RoleMap"].update(part["/RoleMap"])
    document, rest = whole["/K"][0], part["/K"][0].get_object()
    for element in rest["/K"]:
        element.get_object()[NameObject("/P")] = document
        document.get_object()["/K"].append(element)
    _rename_ids(rest, prefix)
    names = [*_pairs(whole), *((prefix + name, element) for name, element in _pairs(part))]
    listed = (
        its for name, element in sorted(names, key=lambda pair: pair[0]) for its in (TextStringObject(name), element)
    )
    whole[NameObject("/IDTree")] = DictionaryObject({NameObject("/Names"): ArrayObject(listed)})
    part.clear()
    rest.clear()


def _pairs(tags: Any) -> Iterator[tuple[str, Any]]:
    listed = tags["/IDTree"]["/Names"] if "/IDTree" in tags else []
    return zip(listed[::2], listed[1::2], strict=True)


def _rename_ids(element: Any, prefix: str) -> None:
    if "/ID" in element:
        element[NameObject("/ID")] = TextStringObject(prefix + element["/ID"])
    for attributes in (its for its in element.get("/A", ()) if "/Headers" in its):
        attributes["/Headers"][:] = [TextStringObject(prefix + its) for its in attributes["/Headers"]]
    children = element.get("/K", ())
    for child in (its.get_object() for its in (children if isinstance(children, list) else ())):
        if isinstance(child, DictionaryObject) and "/S" in child:
            _rename_ids(child, prefix)


def _lead_links(book: PdfWriter, places: dict[str, tuple[int, Any, Any]]) -> None:
    pages = [page.indirect_reference for page in book.pages]
    for link in (its for page in book.pages for its in _links(page)):
        address = link["/A"].get("/URI", "") if "/A" in link else ""
        name = unquote(address.removeprefix(ELSEWHERE)) if address.startswith(ELSEWHERE) else link.get("/Dest")
        if isinstance(name, str) and name in places:
            page, left, top = places[name]
            link.pop("/A", None)
            link[NameObject("/Dest")] = ArrayObject([pages[page], NameObject("/XYZ"), left, top, NumberObject(0)])


def _links(page: Any) -> list[Any]:
    return [its.get_object() for its in page.get("/Annots", ())]

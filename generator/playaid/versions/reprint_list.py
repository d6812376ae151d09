"""What the errata page says to print again."""

from collections.abc import Iterator, Mapping, Sequence

from playaid.content.model import Part, Tag
from playaid.versions.errata_tables import words
from playaid.versions.reprints import Reprint


def reprint_parts(reprints: Sequence[Reprint], labels: Mapping[str, str]) -> Iterator[Part]:
    """Each with its new fingerprint, by which a player can tell whether a copy is the latest."""
    items = []
    for reprint in {its.new.fingerprint: its for its in reversed(reprints)}.values():
        document = reprint.document
        name = document.title or labels.get(document.kind, document.id)
        remarks = [labels["new document"]] if reprint.old is None else []
        remarks += [labels["replace workbook"]] if document.kind == "workbook" else []
        file = f"{document.id}.{'xlsx' if document.kind == 'workbook' else 'pdf'} · {reprint.new.fingerprint}"
        line = (Tag("strong", words(name)), *words(labels["colon"] + "; ".join(remarks) if remarks else ""))
        items.append(Tag("li", (Tag("p", (*line, Tag("br", ()), Tag("span", words(file), "byline"))),)))
    yield Tag("ul", tuple(reversed(items))) if items else Tag("p", words(labels["no reprint"]))

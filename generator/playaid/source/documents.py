"""The documents that a rule set asks for."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace

from playaid.diagnostics import Findings
from playaid.rules.model import ChartPlan, Document, Name
from playaid.source import schema
from playaid.source.fields import formula_from
from playaid.source.layer import file_name
from playaid.source.markdown import read_line
from playaid.source.raw import Pairs, Text, texts_in
from playaid.source.schema import validate
from playaid.spelling import did_you_mean, fold, identifier

_SPECS: dict[str, type[schema.DocumentSpec]] = {
    "rulebook": schema.RulebookSpec,
    "sheet": schema.SheetSpec,
    "workbook": schema.WorkbookSpec,
}
_KINDS_TO_COME = ("cards", "counters", "markers", "rulers", "ruler", "map")
_RESERVED_ON_WINDOWS = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?")


def read_documents(definitions: Pairs, files: Collection[str], findings: Findings) -> dict[str, Document]:
    if not definitions:
        book = Document("rulebook", "rulebook", definitions.place, files=tuple(files), shows_every_table=True)
        return {book.id: book}
    documents: dict[str, Document] = {}
    for id_, definition in definitions.definitions():
        is_file_name = re.fullmatch(r"\w[\w .-]{0,80}", id_) and not _RESERVED_ON_WINDOWS.fullmatch(id_)
        if not is_file_name or fold(id_) in map(fold, documents):
            hint = "Use letters, digits and hyphens, and a name that no other document has."
            findings.error("schema", definition.place, f"`{id_}` cannot be the name of a document's file.", hint)
        elif document := _document(id_, definition, files, findings):
            documents[id_] = document
    named = {name for document in documents.values() for name in document.files}
    rest = tuple(name for name in files if name not in named)
    return {
        id_: replace(document, files=rest) if document.shows_every_table and document.kind == "rulebook" else document
        for id_, document in documents.items()
    }


def _document(id_: str, definition: Pairs, files: Collection[str], findings: Findings) -> Document | None:
    kind = fold(str(definition.get("kind", "")))
    if kind in _KINDS_TO_COME:
        chosen = tuple(map(str, texts_in(definition["with"]))) if "with" in definition else ()
        mentions = frozenset(map(identifier, texts_in(definition)))
        return Document(id_, kind, definition.place, amendments=chosen, mentions=mentions)
    if kind not in _SPECS:
        message = f"`{kind}` is not a kind of document." if kind else f"The document `{id_}` needs a `kind`."
        findings.error("schema", definition.place_of("kind"), message, did_you_mean(kind, [*_SPECS, "cards"]))
        return None
    spec = validate(_SPECS[kind], definition, f"a {kind}", findings)
    if spec is None:
        return None
    chosen = tuple(map(str, spec.amendments))
    document = Document(id_, kind, definition.place, str(spec.title or ""), amendments=chosen, paper=spec.paper)
    if isinstance(spec, schema.PrintedSpec):
        named = tuple(dict.fromkeys(_files(spec.text or [], files, findings)))
        document = replace(document, files=named, shows_every_table=spec.text is None)
    match spec:
        case schema.RulebookSpec():
            return replace(document, columns=spec.columns, has_index=spec.index)
        case schema.SheetSpec():
            return replace(document, columns=spec.columns, sides=spec.sides, landscape=spec.orientation == "landscape")
    assert isinstance(spec, schema.WorkbookSpec)
    return _workbook(document, spec, findings)


def _workbook(document: Document, spec: schema.WorkbookSpec, findings: Findings) -> Document:
    charts = (validate(schema.ChartSpec, chart, "a chart", findings) for chart in spec.charts)
    return replace(
        document,
        description=read_line(str(spec.description), spec.description.place, findings) if spec.description else None,
        sheets=tuple(map(_name, spec.sheets)),
        sorts=tuple((_name(Text(table, column.place)), _name(column)) for table, column in spec.sort.items()),
        charts=tuple(
            ChartPlan(
                _name(its.calculator),
                _name(its.show),
                _name(its.lines),
                _name(its.along),
                formula_from(its.first),
                formula_from(its.last),
                str(its.title or ""),
            )
            for its in charts
            if its
        ),
        mentions=frozenset(map(identifier, spec.sheets)),
    )


def _name(text: Text) -> Name:
    return Name(identifier(text), text.place)


def _files(texts: list[Text], files: Collection[str], findings: Findings) -> Iterator[str]:
    real_names = {fold(name): name for name in files} | {name: name for name in files}
    for text in texts:
        if name := real_names.get(file_name(text)) or real_names.get(fold(file_name(text))):
            yield name
        else:
            hint = did_you_mean(text, files, "It must be a Markdown file inside the rule set's folder.")
            findings.error("missing-file", text.place, f"There is no prose file `{text}`.", hint)

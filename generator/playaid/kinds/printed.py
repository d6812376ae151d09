"""Rulebooks and sheets: prose that flows over pages."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from playaid.content.model import Publication
from playaid.content.publications import WithOption, resolve
from playaid.diagnostics import Findings
from playaid.doctor import require_pango
from playaid.kinds import Files, Kind
from playaid.paper import PageSettings, Printing
from playaid.rules.evaluation import Evaluation
from playaid.rules.model import Document
from playaid.source.layer import file_name
from playaid.source.piece_settings import one_length
from playaid.source.raw import Text
from playaid.source.schema import DocumentSpec, Folded, Lines, Tick
from playaid.spelling import did_you_mean, fold


class PrintedSpec(DocumentSpec):
    text: Lines | None = None
    bleed: Annotated[float, one_length(0, 10)] = 0


class RulebookSpec(PrintedSpec):
    columns: int | None = Field(None, ge=1, le=2)
    index: Tick | None = None


class SheetSpec(PrintedSpec):
    columns: int | None = Field(None, ge=1, le=5)
    sides: int | None = Field(None, ge=1, le=16)
    orientation: Annotated[Literal["portrait", "landscape"], Folded] = "portrait"


def _rulebook(document: Document, spec: RulebookSpec, files: Collection[str], findings: Findings) -> Document:
    return replace(_with_text(document, spec, files, findings), columns=spec.columns, has_index=spec.index)


def _sheet(document: Document, spec: SheetSpec, files: Collection[str], findings: Findings) -> Document:
    document = _with_text(document, spec, files, findings)
    return replace(document, columns=spec.columns, sides=spec.sides, landscape=spec.orientation == "landscape")


def _with_text(document: Document, spec: PrintedSpec, files: Collection[str], findings: Findings) -> Document:
    named = tuple(dict.fromkeys(_files(spec.text or [], files, findings)))
    return replace(document, files=named, shows_every_table=spec.text is None, settings=PageSettings(spec.bleed))


def _files(texts: list[Text], files: Collection[str], findings: Findings) -> Iterator[str]:
    real_names = {fold(name): name for name in files} | {name: name for name in files}
    for text in texts:
        if name := real_names.get(file_name(text)) or real_names.get(fold(file_name(text))):
            yield name
        else:
            hint = did_you_mean(text, files, "It must be a Markdown file inside the rule set's folder.")
            findings.error("missing-file", text.place, f"There is no prose file `{text}`.", hint)


def _render(publication: Publication, printing: Printing, findings: Findings) -> Files:
    if publication.theme.engine == "css":
        require_pango()
        from playaid.pages.css.pdf import print_pdf
    else:
        from playaid.pages.typst.books import print_pdf

    return {".pdf": print_pdf(publication, printing, findings)}


def _resolve(evaluation: Evaluation, document: Document, with_option: WithOption, _: Findings) -> Publication:
    return resolve(evaluation, document, with_option)


KINDS = [
    Kind(name="rulebook", spec=RulebookSpec, read=_rulebook, resolve=_resolve, render=_render, folds=True, effort=2),
    Kind(name="sheet", spec=SheetSpec, read=_sheet, resolve=_resolve, render=_render, effort=1),
]

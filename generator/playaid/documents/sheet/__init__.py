"""Reference sheets, forms and reports: dense prose and tables, in the largest type that fits their sides."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import Field

from playaid.base.diagnostics import Diagnostic, Findings
from playaid.content.lines import Lines
from playaid.content.model import Heading, PageFormat, Part, PrintedTable, Publication, Tag
from playaid.content.publications import Body, old_and_new, publication, titles_of
from playaid.documents.kind import WebPage, WithOption
from playaid.documents.prose import ProseKind
from playaid.documents.qr_setting import Qr, QrSpec, check_qr, qr_parts, read_qr
from playaid.rules.evaluation import Evaluation
from playaid.rules.model import Document
from playaid.rules.prose import Insert, pieces_in
from playaid.source.amendments.draft import Draft
from playaid.source.definitions.schema import Folded


class SheetSpec(QrSpec):
    columns: int | None = Field(None, ge=1, le=5)
    sides: int | None = Field(None, ge=1, le=16)
    orientation: Annotated[Literal["portrait", "landscape"], Folded] = "portrait"


@dataclass(frozen=True)
class SheetSettings:
    pages: PageFormat
    qr: Qr | None


class Sheet(ProseKind[SheetSpec, SheetSettings]):
    name, spec = "sheet", SheetSpec
    effort = 1

    def read(self, document: Document, spec: SheetSpec, draft: Draft, findings: Findings) -> Document[SheetSettings]:
        is_landscape = spec.orientation == "landscape"
        pages = PageFormat(
            "sheet", is_dense=True, columns=spec.columns, sides=spec.sides, is_landscape=is_landscape, bleed=spec.bleed
        )
        return document.with_settings(SheetSettings(pages, read_qr(spec)), self.shown(spec, draft, findings))

    def check(self, evaluation: Evaluation, document: Document[SheetSettings]) -> Iterator[Diagnostic]:
        yield from super().check(evaluation, document)
        yield from check_qr(evaluation.rules, document.settings.qr)

    def resolve(
        self, evaluation: Evaluation, document: Document[SheetSettings], with_option: WithOption, findings: Findings
    ) -> Publication:
        body = Body.of(evaluation, document)
        # One that must fit its sides tells of such changes in its stamp alone.
        if evaluation.rules.starts and not document.settings.pages.sides and _reports_on_entries(evaluation, document):
            level = min((part.depth for part in body.parts if isinstance(part, Heading)), default=1)
            title = body.lines.typed(body.lines.labels["dated changes"], document.place)
            body.parts.extend([Heading(title, level, "annex-changes"), *_changes_in_campaign(body.lines)])
        body.parts.extend(qr_parts(body.lines, document.settings.qr, body.lines.labels["phone"]))
        return publication(body, document, document.settings.pages, titles_of(body.lines, document))

    def web_page(self, resolve: Callable[[], Publication]) -> WebPage:
        page = super().web_page(resolve)
        tables = [part for part in page.parts if isinstance(part, PrintedTable)]
        return replace(page, is_form=sum(its.blank_lines - len(its.lines) for its in tables) > 0)


def _reports_on_entries(evaluation: Evaluation, document: Document) -> bool:
    rules, program = evaluation.rules, evaluation.program
    pieces = (piece for section in rules.sections(document) for piece in pieces_in(section.body))
    nodes = (program.try_compile(piece.formula) for piece in pieces if isinstance(piece, Insert))
    return any(rules.tables[name].turn for node in nodes if node for name in program.sources(node)[1])


def _changes_in_campaign(lines: Lines) -> Iterator[Part]:
    rules = lines.evaluation.rules
    for amendment in (rules.amendments[id_] for id_ in sorted(rules.starts, key=rules.starts.__getitem__)):
        title = Tag("p", lines.typed(amendment.title, amendment.place), "question")
        byline = Tag("p", lines.typed(lines.origins.kind_and_date(amendment), amendment.place), "byline")
        yield Tag("div", (title, byline, *old_and_new(lines, amendment)), "entry")


KIND = Sheet()

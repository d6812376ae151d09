"""Rulebooks: a cover, the contents, numbered rules and annexes."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from pydantic import Field

from playaid.base.diagnostics import Diagnostic, Findings
from playaid.content.lines import Lines
from playaid.content.model import Cover, PageFormat, Part, Publication, Text
from playaid.content.publications import (
    Body,
    amendments_applied,
    annex,
    cover_picture,
    credits,
    publication,
    rulings,
    titles_of,
)
from playaid.content.typography import keep_together
from playaid.documents.kind import WithOption
from playaid.documents.prose import ProseKind
from playaid.documents.qr_setting import Qr, QrSpec, check_qr, qr_parts, read_qr
from playaid.documents.rulebook import glossary
from playaid.documents.rulebook.optional_rules import optional_rules
from playaid.rules.evaluation import Evaluation
from playaid.rules.model import Document
from playaid.source.amendments.draft import Draft
from playaid.source.definitions.schema import Tick


class RulebookSpec(QrSpec):
    columns: int | None = Field(None, ge=1, le=2)
    index: Tick | None = None


@dataclass(frozen=True)
class RulebookSettings:
    pages: PageFormat
    has_index: bool | None  # by default, if there are terms to put in it
    qr: Qr | None


class Rulebook(ProseKind[RulebookSpec, RulebookSettings]):
    name, spec = "rulebook", RulebookSpec
    is_book = folds = True
    effort = 2

    def read(
        self, document: Document, spec: RulebookSpec, draft: Draft, findings: Findings
    ) -> Document[RulebookSettings]:
        pages = PageFormat("rulebook", has_cover=True, columns=spec.columns, bleed=spec.bleed)
        settings = RulebookSettings(pages, spec.index, read_qr(spec))
        return document.with_settings(settings, self.shown(spec, draft, findings))

    def check(self, evaluation: Evaluation, document: Document[RulebookSettings]) -> Iterator[Diagnostic]:
        yield from super().check(evaluation, document)
        yield from check_qr(evaluation.rules, document.settings.qr)

    def resolve(
        self, evaluation: Evaluation, document: Document[RulebookSettings], with_option: WithOption, findings: Findings
    ) -> Publication:
        body = Body.of(evaluation, document)
        for label, parts in _annexes(body, document, with_option):
            body.parts.extend(annex(body.lines, label, parts, document.place))
        return publication(body, document, document.settings.pages, _cover(body.lines, document))


def _annexes(
    body: Body, document: Document[RulebookSettings], with_option: WithOption
) -> Iterator[tuple[str, Iterable[Part]]]:
    lines, has_index = body.lines, document.settings.has_index
    known = body.terms
    yield "rulings", rulings(lines)
    yield "options", optional_rules(lines, document, with_option)
    yield "amendments", amendments_applied(lines)
    yield "glossary", glossary.glossary(lines, known)
    yield "abbreviations", glossary.abbreviations(lines, known)
    if has_index or (known and has_index is None):
        yield "index", glossary.index(lines, known, body.sections)
    yield "phone", qr_parts(lines, document.settings.qr)
    yield "credits", credits(lines)


def _cover(lines: Lines, document: Document) -> Cover:
    rules, about = lines.evaluation.rules, lines.evaluation.rules.about
    authors = keep_together(lines.evaluation.writer.list(about.authors)) if about.authors else None
    return replace(
        titles_of(lines, document),
        authors=None if authors is None else Text(authors, document.place.at(1)),
        description=lines.line(about.description.pieces, pages=False) if about.description else (),
        picture=cover_picture(rules),
    )


KIND = Rulebook()

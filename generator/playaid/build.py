"""Builds documents: check, resolve, render in parallel, write."""

import multiprocessing
import os
from collections.abc import Collection, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from playaid import outputs
from playaid.carrying import changed_results
from playaid.content.model import Publication
from playaid.content.publications import resolve
from playaid.diagnostics import Diagnostic, Findings, Place
from playaid.doctor import require_pango
from playaid.editions import Editions
from playaid.rules.model import Document, Paper
from playaid.spelling import did_you_mean, fold

if TYPE_CHECKING:
    from playaid.workbook.sheets import Workbook

_KINDS = ("rulebook", "sheet", "workbook")


@dataclass(frozen=True)
class Job:
    document: Document
    content: "Publication | Workbook"
    paper: Paper
    path: Path


@dataclass
class Plan:
    """One rule set's documents: what is to be made, then what was written."""

    findings: Findings
    jobs: list[Job] = field(default_factory=list)
    written: list[Path] = field(default_factory=list)
    changes: list[str] | None = None  # in the results of a filled workbook, if one was given


def plan_build(editions: Editions, folder: Path, only: Collection[str], paper: Paper | None) -> Plan:
    plan = Plan(editions.check())
    documents = [] if plan.findings.has_errors else list(_chosen(editions, only, plan.findings))
    for document in documents:
        with plan.findings.catching(document.place):
            plan.jobs += _job(editions, document, folder, paper, plan.findings)
    if any(isinstance(job.content, Publication) for job in plan.jobs):
        with plan.findings.catching(Place(".")):
            require_pango()
    if plan.findings.has_errors:
        plan.jobs.clear()
    elif editions.entries and editions.entries.results:
        ledger = next((its for its in documents if its.kind == "workbook" and its.amendments), None)
        plan.changes = list(
            changed_results(editions.for_document(ledger) if ledger else editions.main, editions.entries)
        )
    return plan


def _chosen(editions: Editions, only: Collection[str], findings: Findings) -> Iterator[Document]:
    documents = editions.main.rules.documents
    for name in only:
        if fold(name) not in map(fold, documents):
            findings.error("unknown-name", Place("."), f"There is no document `{name}`.", did_you_mean(name, documents))
    for document in documents.values():
        if only and fold(document.id) not in map(fold, only):
            continue
        if document.kind in _KINDS:
            yield document
        else:
            message = f"`{document.id}` is not built: playaid does not make the kind `{document.kind}` yet."
            report = findings.error if only else findings.warning
            report("not-yet-built", document.place, message, f"The kinds that it makes are {', '.join(_KINDS)}.")


def _job(editions: Editions, document: Document, folder: Path, paper: Paper | None, findings: Findings) -> list[Job]:
    edition = editions.for_document(document)
    document = edition.rules.documents.get(document.id, document)
    paper = paper or document.paper or edition.rules.about.paper
    if document.kind != "workbook":
        return [Job(document, resolve(edition, document, editions.with_option), paper, folder / f"{document.id}.pdf")]
    from playaid.workbook.layout.workbooks import lay_out_workbook

    workbook, path, fill = lay_out_workbook(edition, document, findings), folder / f"{document.id}.xlsx", editions.fill
    is_taken = not outputs.may_replace(path, holds_entries=workbook.holds_entries)
    if fill and (outputs.is_same_file(path, fill) or (is_taken and workbook.holds_entries)):
        path = outputs.beside(path, edition.rules.about.version, fill)
    elif is_taken:
        _leave_alone(path, document, findings)
        return []
    return [Job(document, workbook, paper, path)]


def _leave_alone(path: Path, document: Document, findings: Findings) -> None:
    hint = f'To move its rows to the present rules, build with --fill "{path}". For a blank one, rename it first.'
    findings.warning(
        "left-alone", document.place, f"`{path}` has been filled in or saved, so it is not replaced.", hint
    )


def carry_out(plans: Sequence[Plan], jobs: int | None) -> None:
    pending = [(plan, job) for plan in plans for job in plan.jobs]
    for (plan, job), (data, diagnostics) in zip(pending, _render_all([job for _, job in pending], jobs), strict=True):
        plan.findings.extend(diagnostics)
        if data is None:
            continue
        # Someone may have saved it while it was being made.
        if isinstance(job.content, Publication) or outputs.may_replace(
            job.path, holds_entries=job.content.holds_entries
        ):
            with plan.findings.catching(job.document.place):
                outputs.write_whole(job.path, data)
                plan.written.append(job.path)
        else:
            _leave_alone(job.path, job.document, plan.findings)


def _render_all(pending: list[Job], jobs: int | None) -> Iterator[tuple[bytes | None, list[Diagnostic]]]:
    workers = min(jobs or os.cpu_count() or 1, len(pending))
    if workers <= 1:
        yield from map(_render, pending)
        return
    # Not forked: Pango, once loaded, has threads of its own.
    with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn")) as pool:
        yield from pool.map(_render, pending)


def _render(job: Job) -> tuple[bytes | None, list[Diagnostic]]:
    """Each renderer is slow to load, and workbooks must work where WeasyPrint does not."""
    findings, data = Findings(), None
    with findings.catching(job.document.place):
        if isinstance(job.content, Publication):
            from playaid.pages.pdf import print_pdf

            data = print_pdf(job.content, job.paper, findings)
        else:
            from playaid.workbook.calculation import finished_xlsx

            data = outputs.sealed(
                finished_xlsx(job.content, job.paper, findings), holds_entries=job.content.holds_entries
            )
    return None if findings.has_errors else data, list(findings)

"""Builds documents: check, resolve, print in parallel, write."""

import multiprocessing
import os
from collections.abc import Collection, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from playaid.content.model import Publication
from playaid.content.publications import resolve
from playaid.diagnostics import Diagnostic, Findings, Place
from playaid.doctor import require_pango
from playaid.editions import Editions
from playaid.outputs import write_whole
from playaid.rules.model import Document, Paper
from playaid.spelling import did_you_mean, fold

_KINDS = ("rulebook", "sheet")


@dataclass(frozen=True)
class Job:
    publication: Publication
    paper: Paper
    path: Path


@dataclass
class Plan:
    """One rule set's documents: what is to be printed, then what was written."""

    findings: Findings
    jobs: list[Job] = field(default_factory=list)
    written: list[Path] = field(default_factory=list)


def plan_build(editions: Editions, folder: Path, only: Collection[str], paper: Paper | None) -> Plan:
    plan = Plan(editions.check())
    for document in [] if plan.findings.has_errors else _chosen(editions, only, plan.findings):
        with plan.findings.catching(document.place):
            edition = editions.for_document(document)
            publication = resolve(edition, edition.rules.documents.get(document.id, document), editions.with_option)
            size = paper or document.paper or edition.rules.about.paper
            plan.jobs.append(Job(publication, size, folder / f"{document.id}.pdf"))
    if plan.jobs:
        with plan.findings.catching(Place(".")):
            require_pango()
    if plan.findings.has_errors:
        plan.jobs.clear()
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
            message = (
                f"`{document.id}` is not built: playaid does not make documents of the kind `{document.kind}` yet."
            )
            report = findings.error if only else findings.warning
            report("not-yet-built", document.place, message, f"The kinds that it makes are {', '.join(_KINDS)}.")


def carry_out(plans: Sequence[Plan], jobs: int | None) -> None:
    pending = [(plan, job) for plan in plans for job in plan.jobs]
    for (plan, job), (data, diagnostics) in zip(pending, _render_all([job for _, job in pending], jobs), strict=True):
        plan.findings.extend(diagnostics)
        if data is not None:
            with plan.findings.catching(job.publication.document.place):
                write_whole(job.path, data)
                plan.written.append(job.path)


def _render_all(pending: list[Job], jobs: int | None) -> Iterator[tuple[bytes | None, list[Diagnostic]]]:
    workers = min(jobs or os.cpu_count() or 1, len(pending))
    if workers <= 1:
        yield from map(_render, pending)
        return
    # Not forked: Pango, once loaded, has threads of its own.
    with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn")) as pool:
        yield from pool.map(_render, pending)


def _render(job: Job) -> tuple[bytes | None, list[Diagnostic]]:
    from playaid.pages.pdf import print_pdf  # WeasyPrint is slow to load, and checks must work without it.

    findings, data = Findings(), None
    with findings.catching(job.publication.document.place):
        data = print_pdf(job.publication, job.paper, findings)
    return None if findings.has_errors else data, list(findings)

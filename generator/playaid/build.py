"""Builds documents: check, resolve, render in parallel, write."""

import multiprocessing
import os
from collections.abc import Collection, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from playaid import outputs
from playaid.carrying import changed_results
from playaid.diagnostics import Diagnostic, Findings, Place
from playaid.editions import Editions
from playaid.kinds import Files, kinds
from playaid.paper import Paper, Printing
from playaid.rules.model import Document
from playaid.spelling import did_you_mean, fold


@dataclass(frozen=True)
class Job:
    document: Document
    content: Any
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
        if not only or fold(document.id) in map(fold, only):
            yield document


def _job(editions: Editions, document: Document, folder: Path, paper: Paper | None, findings: Findings) -> list[Job]:
    edition = editions.for_document(document)
    document = edition.rules.documents.get(document.id, document)
    paper = paper or document.paper or edition.rules.about.paper
    workbook: Any
    content = workbook = editions.content_of(document, findings)
    if document.kind != "workbook":
        return [Job(document, content, paper, folder / f"{document.id}.pdf")]
    path, fill = folder / f"{document.id}.xlsx", editions.fill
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
        if job.document.kind != "workbook" or outputs.may_replace(job.path, holds_entries=job.content.holds_entries):
            with plan.findings.catching(job.document.place):
                for ending, contents in data.items():
                    outputs.write_whole(path := job.path.parent / (job.path.stem + ending), contents)
                    plan.written.append(path)
        else:
            _leave_alone(job.path, job.document, plan.findings)


def _render_all(pending: list[Job], jobs: int | None) -> Iterator[tuple[Files | None, list[Diagnostic]]]:
    workers = min(jobs or os.cpu_count() or 1, len(pending))
    if workers <= 1:
        yield from map(_render, pending)
        return
    # Not forked: Pango, once loaded, has threads of its own.
    with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn")) as pool:
        yield from pool.map(_render, pending)


def _render(job: Job) -> tuple[Files | None, list[Diagnostic]]:
    """Each renderer is slow to load, and workbooks must work where WeasyPrint does not."""
    findings, data = Findings(), None
    with findings.catching(job.document.place):
        data = kinds()[job.document.kind].render(job.content, Printing(job.paper), findings)
    return None if findings.has_errors else data, list(findings)

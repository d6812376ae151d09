"""A rule set's editions: the folder with its errata, and with each choice of options and drafts."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from playaid.check import CHECKS
from playaid.check.accepted import without_accepted
from playaid.check.examples import check_examples
from playaid.check.unused import check_unused
from playaid.diagnostics import Diagnostic, Findings, Place
from playaid.kinds import Content, kinds
from playaid.rules.evaluation import Evaluation
from playaid.rules.model import Document
from playaid.source.expectations import agrees
from playaid.source.locations import Location
from playaid.source.rule_sets import Source

# After any other error, something that could not be read may be what uses a value or a table.
_LEAVE_ALL_READ = ("repeated-name", "wrong-example", "broken-reference", "dice-", "deck-")


class Editions:
    """Raises PlayaidError if the folder cannot be read at all."""

    def __init__(
        self, location: Location, chosen: Iterable[str] = (), fill: Path | None = None, language: str | None = None
    ) -> None:
        self.findings, self.location, self.language = Findings(), location, language
        self._chosen, self.fill = tuple(chosen), fill
        self._source = Source(location, kinds(), self.findings, fill)
        self.entries = self._source.entries
        self._made: dict[tuple[tuple[str, ...], bool], Evaluation] = {}
        self.main = self._edition(self._chosen, filled=True)

    def for_document(self, document: Document) -> Evaluation:
        self._source.choose(document.amendments, document.place, self.findings)
        known = (name for name in document.amendments if self._source.has_amendment(name))
        return self._edition((*self._chosen, *known), filled=True)

    def content_of(self, document: Document, findings: Findings) -> Content:
        """What the document says, in its own edition. Check first: this expects no errors."""
        edition = self.for_document(document)
        document = edition.rules.documents.get(document.id, document)
        return kinds()[document.kind].resolve(edition, document, self.with_option, findings)

    def with_option(self, amendment: str) -> Evaluation:
        """The errata and this amendment alone."""
        return self._edition([amendment], filled=False)

    def _edition(self, chosen: Iterable[str], *, filled: bool) -> Evaluation:
        key = self._source.choose(tuple(chosen), Place("."), self.findings), filled and self.fill is not None
        if key not in self._made:
            findings = Findings()
            self._made[key] = Evaluation(self._source.rule_set(key[0], findings, filled=key[1]), findings)
        return self._made[key]

    def check(self) -> Findings:
        """Every finding of the chosen edition, of each document's, and of each option by itself."""
        for document in self.main.rules.documents.values():
            self.for_document(document)
        self._check_examples()
        editions = list(self._made.values())
        for edition in editions:
            for check in CHECKS:
                check(edition)
            for document in edition.rules.documents.values():
                kinds()[document.kind].check(edition, document)
        findings = Findings(self._told_once(editions))
        # That the workbook leaves out a wrong row goes without saying.
        findings.extend(
            [
                its
                for its in self.findings
                if its.code != "outside-ledger" or not findings.has_error_at(Place(its.file, its.line))
            ]
        )
        if all(found.severity == "warning" or found.code.startswith(_LEAVE_ALL_READ) for found in findings):
            check_unused(editions, findings)
        return without_accepted(findings, (its for edition in editions for its in edition.rules.acceptances))

    def _check_examples(self) -> None:
        options = [id_ for id_, amendment in self._source.amendments.items() if amendment.kind != "erratum"]
        plain = self._edition([], filled=False)
        check_examples(plain, plain.rules.examples, agrees)
        for option in options:
            edition = self.with_option(option)
            check_examples(edition, (its for its in edition.rules.examples if its.place.amendment == option), agrees)

    def _told_once(self, editions: list[Evaluation]) -> Iterator[Diagnostic]:
        """What only another edition has is told with the amendments that bring it about."""
        told: set[tuple[str, str, int]] = set()
        for edition in editions:
            rules = edition.rules
            implied = {
                *self.main.rules.applied,
                *(id_ for its in rules.applied for id_ in rules.amendments[its].includes),
            }
            added = [f"`{id_}`" for id_ in rules.applied if id_ not in implied]
            for found in edition.findings:
                if (found.code, found.file, found.line) not in told:
                    needs_saying = added and not found.file.lower().startswith("amendments/")
                    yield replace(found, message=f"With {', '.join(added)}: {found.message}") if needs_saying else found
            told |= {(found.code, found.file, found.line) for found in edition.findings}

"""A rule set's editions: the folder with its errata, and with each choice of options and drafts, in any language."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from playaid.carrying import check_past_turns
from playaid.check import checks
from playaid.check.accepted import without_accepted
from playaid.check.cells import check_warnings
from playaid.check.examples import check_examples, failing
from playaid.check.figures import check_figures
from playaid.check.unused import check_unused
from playaid.content.errata_labels import errata_labels
from playaid.content.labels import labels_for
from playaid.content.piece_labels import piece_labels
from playaid.content.site_labels import site_labels
from playaid.diagnostics import Diagnostic, Findings, Place, PlayaidError
from playaid.documents import kinds
from playaid.documents.kind import Content
from playaid.documents.poster.content import poster_labels
from playaid.rules.agreement import check_agreement
from playaid.rules.evaluation import Evaluation
from playaid.rules.model import Document, Example
from playaid.source.amendments import Laying
from playaid.source.expectations import agrees
from playaid.source.ledgers.entries import Entries, Losses
from playaid.source.locations import Location
from playaid.source.rule_sets import Source
from playaid.source.translations.catalogues import Catalogue, check_translations, open_catalogue
from playaid.source.translations.labels import with_labels
from playaid.source.translations.units import Unit
from playaid.source.translations.walk import reworded
from playaid.spelling import fold
from playaid.workbook.layout.labels import workbook_labels

# After any other error, something that could not be read may be what uses a value or a table.
_LEAVE_ALL_READ = ("repeated-name", "wrong-example", "broken-reference", "dice-", "deck-")
_LABELS = [
    label
    for labels in (labels_for, workbook_labels, piece_labels, poster_labels, errata_labels, site_labels)
    for label in labels("en").values()
]


class Editions:
    """Raises PlayaidError if the folder cannot be read at all."""

    def __init__(
        self,
        location: Location,
        chosen: Iterable[str] = (),
        fill: Path | None = None,
        language: str | None = None,
        *,
        without: Iterable[str] = (),
        accept_loss: bool = False,
    ) -> None:
        self.findings, self.location, self.language = Findings(), location, language
        self.fill, chosen = fill, tuple(chosen)
        self._source = Source(location, kinds(), Losses(self.findings, accept_loss), fill)
        self.entries, remembered = self._source.entries, self._source.remembered(chosen, tuple(without))
        self._chosen = (*chosen, *remembered.for_all)
        played = (*self._chosen, *remembered.of_document)
        self._played = self._source.choose(played, Place("."), self.findings)
        self._source.play_with(self._played)
        self._made: dict[tuple[Laying, bool], Evaluation] = {}
        self._checked: set[Evaluation] = set()
        self._translated: dict[Evaluation, Evaluation] = {}
        self._catalogue = self._open_translation(language) if language else None
        self.main = self._in_language(self._edition(self._chosen, filled=True))
        self.played = self._in_language(self._edition(played, filled=True))  # that of the filled workbook

    def for_document(self, document: Document) -> Evaluation:
        return self._in_language(self._edition_of(document))

    def _edition_of(self, document: Document) -> Evaluation:
        self._source.choose(document.amendments, document.place, self.findings)
        known = (name for name in document.amendments if self._source.has_amendment(name))
        return self._edition((*self._chosen, *known), filled=True)

    def content_of(self, document: Document, findings: Findings) -> Content:
        """What the document says, in its own edition. Check first: this expects no errors."""
        edition = self.for_document(document)
        document = edition.rules.documents.get(document.id, document)
        content: Content = kinds()[document.kind].resolve(edition, document, self.with_option, findings)
        return content

    def with_option(self, amendment: str) -> Evaluation:
        """The errata and this amendment alone."""
        return self._in_language(self._edition([amendment], filled=False))

    def _edition(self, chosen: Iterable[str], *, filled: bool) -> Evaluation:
        key = self._source.choose(tuple(chosen), Place("."), self.findings), filled and self.fill is not None
        if key not in self._made:
            self._made[key] = self._source.evaluation(key[0], Findings(), filled=key[1])
        return self._made[key]

    def _open_translation(self, language: str) -> Catalogue | None:
        with self.findings.catching(Place(".")):
            return open_catalogue(self.location, language, self._source.language)
        raise PlayaidError(self.findings)

    def _in_language(self, source: Evaluation) -> Evaluation:
        if self._catalogue is None:
            return source
        if source not in self._translated:
            findings = Findings(source.findings)
            rules = self._catalogue.applied_to(self._run_checks(source), _LABELS, self.findings)
            self._translated[source] = Evaluation(rules, findings)
            check_agreement(source, self._translated[source], self._catalogue.place, self.findings)
        return self._translated[source]

    def _run_checks(self, edition: Evaluation) -> Evaluation:
        """On the source alone: what it has accepted, a translation need not accept again."""
        if edition not in self._checked:
            self._checked.add(edition)
            for check in checks():
                check(edition)
            _check_documents(edition)
        return edition

    def units(self, language: str) -> list[Unit]:
        """All there is to translate, with what the errata replace. Raises PlayaidError if the rules have errors."""
        self.check(translations=False).stop_on_errors()
        base = self._source.evaluation((), Findings(), filled=False)
        units: list[Unit] = []
        for edition in (*self._made.values(), base):
            reworded(self._run_checks(edition), units.append, Findings())
        with_labels(language, _LABELS, units.append, Findings())
        return units

    def check(self, *, translations: bool = True) -> Findings:
        """Every finding of the chosen edition, of each document's, and of each option by itself.

        Without a language, `translations` adds the errors in every translation that the folder holds.
        """
        for document in self.main.rules.documents.values():
            self._edition_of(document)
        self._check_examples()
        editions = [self._run_checks(edition) for edition in self._made.values()]
        findings = Findings(self._told_once(editions))
        # That the workbook leaves out a wrong row goes without saying.
        findings.extend(
            [
                its
                for its in self.findings
                if its.code != "outside-ledger" or not findings.has_error_at(Place(its.file, its.line))
            ]
        )
        if self.entries and self.entries.are_results_sound and not findings.has_errors:
            check_past_turns(self._as_dated_then(self.entries), self.entries, findings)
        if all(found.severity == "warning" or found.code.startswith(_LEAVE_ALL_READ) for found in findings):
            check_unused(editions, findings)
        if self._catalogue:
            findings = self._with_translation(self._catalogue, editions, findings)
        findings = without_accepted(findings, (its for edition in editions for its in edition.rules.acceptances))
        if translations and not self.language:
            check_translations(self.location, editions, _LABELS, findings)
        return findings

    def _as_dated_then(self, entries: Entries) -> Evaluation:
        """Without what has been dated since the workbook was built: that is meant to change the turns it names."""
        known = {fold(its.id): its.from_turn for its in entries.built_with}
        laying = tuple(
            (id_, None if start is None else known[fold(id_)])
            for id_, start in self._played
            if start is None or fold(id_) in known
        )
        if laying == self._played or not entries.played:
            return self.played
        return self._source.evaluation(laying, Findings())

    def _with_translation(self, catalogue: Catalogue, editions: list[Evaluation], findings: Findings) -> Findings:
        """The rule set's own warnings are told in the translation's words, which may also take more room."""
        translated = [self._in_language(edition) for edition in editions]
        for edition in translated:
            check_warnings(edition)
            check_figures(edition)
            _check_documents(edition)
        told = {(its.code, its.file, its.line) for its in findings if its.code != "rule-warning"}
        findings = Findings(its for its in findings if its.code != "rule-warning")
        findings.extend(its for its in self._told_once(translated) if (its.code, its.file, its.line) not in told)
        findings.extend(its for its in self.findings if its.code == "bad-translation")
        catalogue.report_lacking(findings)
        return findings

    def _check_examples(self) -> None:
        options = [id_ for id_, amendment in self._source.amendments.items() if amendment.kind != "erratum"]
        plain = self._edition([], filled=False)
        check_examples(plain, self._not_true_of_earlier_turns(plain, plain.rules.examples), agrees)
        for option in options:
            edition = self._edition([option], filled=False)
            own = [its for its in edition.rules.examples if its.place.amendment == option]
            check_examples(edition, self._not_true_of_earlier_turns(edition, own), agrees)

    def _not_true_of_earlier_turns(self, edition: Evaluation, examples: Sequence[Example]) -> Sequence[Example]:
        """An example may hold for the turns that it was written for, and no longer under a later change."""
        starts, examples = (
            edition.rules.starts,
            failing(edition, examples, agrees) if edition.rules.starts else examples,
        )
        for end in sorted(set(starts.values())) if examples else ():
            laying = tuple((id_, None) for id_ in edition.rules.applied if starts.get(id_, end - 1) < end)
            earlier = self._source.evaluation(laying, Findings(), filled=False)
            still = failing(earlier, examples, agrees)
            examples = [its for its in examples if its in still or its not in earlier.rules.examples]
        return examples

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


def _check_documents(edition: Evaluation) -> None:
    for document in edition.rules.documents.values():
        kinds()[document.kind].check(edition, document)

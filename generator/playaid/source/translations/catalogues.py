"""One translation, and what it makes of a rule set's editions."""

import re
from collections.abc import Iterable
from dataclasses import replace

from polib import POEntry

from playaid.diagnostics import Findings, Place, PlayaidError, work
from playaid.rules.evaluation import Evaluation
from playaid.rules.model import RuleSet
from playaid.source.files import Folder
from playaid.source.locations import Location
from playaid.source.translations.labels import with_labels
from playaid.source.translations.languages import (
    file_for,
    files_by_language,
    is_same_language,
    language_code,
    translations_folder,
)
from playaid.source.translations.po_files import read_po
from playaid.source.translations.units import Key, Translation, Unit
from playaid.source.translations.walk import reworded

_NOTE_MARK = re.compile(r"\[\^([^\s\]]{1,200})\]")


class Catalogue:
    """Raises PlayaidError if the file cannot be read. With `looks_back`, it serves texts that have since changed."""

    def __init__(self, folder: Folder, name: str, *, looks_back: bool = False) -> None:
        po, self.place = read_po(folder, name), folder.place(name)
        filled = [its for its in po if its.msgstr.strip()]
        self._stale = {(its.msgctxt, its.msgid): its for its in filled if its.fuzzy and not its.obsolete}
        self._entries: dict[Key, POEntry] = {}
        if looks_back:
            self._entries |= {(its.previous_msgctxt, its.previous_msgid): its for its in filled if its.previous_msgid}
            self._entries |= {(its.msgctxt, its.msgid): its for its in filled if not its.fuzzy}
        self._entries |= {(its.msgctxt, its.msgid): its for its in filled if not (its.fuzzy or its.obsolete)}
        self._keys = {*self._entries, *self._stale}
        self._found: set[Key] = set()
        self._lacking: dict[Key, Unit] = {}
        named, declared = language_code(name[:-3]) or "en", language_code(po.metadata.get("Language", "")) or ""
        self._code = max(named, declared, key=len) if is_same_language(named, declared) else named

    def lookup(self, unit: Unit) -> Translation | None:
        work.spend(20 + len(unit.text) // work.LETTERS_PER_STEP, self.place)
        key = unit.key_among(self._keys)
        if key not in self._entries and (found := self._with_raised_labels(unit)):
            self._found.add(key)
            return found
        if key not in self._entries:
            self._lacking.setdefault(key, unit)
            return None
        self._found.add(key)
        return Translation(self._entries[key].msgstr, self.place.at(self._entries[key].linenum or 1))

    def _with_raised_labels(self, unit: Unit) -> Translation | None:
        """The first release gave translators `<sup>1</sup>` for a footnote's mark, and again before its note."""
        opening = _NOTE_MARK.fullmatch(unit.note.removeprefix("Footnote "))
        lead, labels = f"<sup>{opening[1]}</sup> " if opening else "", _NOTE_MARK.findall(unit.text)
        entry = (
            self._entries.get((None, lead + _NOTE_MARK.sub(r"<sup>\1</sup>", unit.text))) if lead or labels else None
        )
        if entry is None:
            return None
        text = entry.msgstr.strip().removeprefix(lead)
        for label in dict.fromkeys(labels):
            text = text.replace(f"<sup>{label}</sup>", f"[^{label}]")
        is_whole = sorted(_NOTE_MARK.findall(text)) == sorted(labels)
        return Translation(text, self.place.at(entry.linenum or 1)) if is_whole else None

    def applied_to(self, source: Evaluation, labels: Iterable[str], findings: Findings) -> RuleSet:
        """`labels` are playaid's own, in English."""
        rules = reworded(source, self.lookup, findings)
        language = with_labels(self._code, labels, self.lookup, findings)
        return replace(rules, about=replace(rules.about, language=language))

    def report_lacking(self, findings: Findings) -> None:
        """One warning for all that it has been asked for in vain."""
        if not self._lacking:
            return
        count, stale = len(self._lacking), [self._stale[key] for key in self._lacking if key in self._stale]
        first = next(iter(self._lacking.values()))
        message = (
            f"Left untranslated: {count} of {count + len(self._found)} texts ({len(stale)} stale, {count - len(stale)}"
            f" missing or changed), such as “{first.text[:50]}”{f' at {first.place}' if first.place.file else ''}."
        )
        hint = f"Run `playaid translate SET {self.place.file.rpartition('/')[2][:-3]}`, then translate what it marks."
        findings.warning("stale-translation", self.place.at(stale[0].linenum or 1 if stale else 1), message, hint)


def open_catalogue(location: Location, wanted: str, own: str) -> Catalogue | None:
    """None for the rule set's own language. A release that has no such translation borrows today's."""
    folder = translations_folder(location.folder)
    files = files_by_language(folder)
    borrows = location.is_release and not any(is_same_language(its, language_code(wanted) or "") for its in files)
    if borrows:
        folder = translations_folder(replace(location.working_folder, prefix="../../"))
    name = file_for(wanted, own, files_by_language(folder))
    return Catalogue(folder, name, looks_back=borrows) if name else None


def check_translations(location: Location, editions: list[Evaluation], labels: list[str], findings: Findings) -> None:
    """The errors in all that the folder holds. What is merely stale is none."""
    with findings.catching(Place(".")):
        folder = translations_folder(location.folder)
        for name in files_by_language(folder).values():
            try:
                catalogue = Catalogue(folder, name)
            except PlayaidError as error:
                if any(its.code == "limit" for its in error.diagnostics):
                    raise
                findings.extend(error.diagnostics)
                continue
            for edition in editions:
                catalogue.applied_to(edition, labels, findings)

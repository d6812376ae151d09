"""One translation, and what it makes of a rule set's editions."""

from dataclasses import replace

from polib import POEntry

from playaid.diagnostics import Findings
from playaid.rules.evaluation import Evaluation
from playaid.rules.model import RuleSet
from playaid.source.files import Folder
from playaid.source.translations.languages import is_same_language, language_code
from playaid.source.translations.po_files import read_po
from playaid.source.translations.units import Translation, Unit
from playaid.source.translations.walk import reworded


class Catalogue:
    """Raises PlayaidError if the file cannot be read."""

    def __init__(self, folder: Folder, name: str) -> None:
        po, self.place = read_po(folder, name), folder.place(name)
        self._entries: dict[tuple[str | None, str], POEntry] = {(its.msgctxt, its.msgid): its for its in po if not its.obsolete and its.msgstr.strip()}
        self._wanted: dict[tuple[str | None, str], bool] = {}  # and whether it is there
        self._first_lacking: Unit | None = None
        named, declared = language_code(name[:-3]) or "en", language_code(po.metadata.get("Language", "")) or ""
        self.language = max(named, declared, key=len) if is_same_language(named, declared) else named

    def lookup(self, unit: Unit) -> Translation | None:
        """An entry with a file's name for its context holds in that file alone."""
        key = unit.context, unit.text
        entry = (None if unit.is_compared else self._entries.get((unit.place.file, unit.text))) or self._entries.get(
            key
        )
        if entry is None or entry.fuzzy:
            self._wanted[key] = False
            self._first_lacking = self._first_lacking or unit
            return None
        self._wanted.setdefault(key, True)
        return Translation(entry.msgstr, self.place.at(entry.linenum or 1))

    def applied_to(self, source: Evaluation, findings: Findings) -> RuleSet:
        rules = reworded(source, self.lookup, findings)
        return replace(rules, about=replace(rules.about, language=self.language))

    def report_lacking(self, findings: Findings) -> None:
        """One warning for all that it has been asked for in vain."""
        if not (first := self._first_lacking):
            return
        lacking = [key for key, is_there in self._wanted.items() if not is_there]
        stale = [self._entries[key] for key in lacking if key in self._entries]
        message = (
            f"{len(lacking)} of {len(self._wanted)} texts print in the source language: {len(stale)} stale (fuzzy),"
            f" {len(lacking) - len(stale)} missing or changed. The first is at {first.place}."
        )
        hint = f"Run `playaid translate SET {self.place.file.rpartition('/')[2][:-3]}`, then translate what it marks."
        findings.warning("stale-translation", self.place.at(stale[0].linenum or 1 if stale else 1), message, hint)

"""Writing translations/LANG.po, or bringing it up to date."""

from dataclasses import dataclass
from pathlib import Path

from polib import POFile

from playaid.diagnostics import Findings, Mistake, Place, PlayaidError
from playaid.editions import Editions
from playaid.outputs import write_whole
from playaid.rules.model import About
from playaid.source.locations import Location
from playaid.source.translations.languages import files_by_language, require_code, translations_folder
from playaid.source.translations.po_files import read_po
from playaid.translating.entries import entries_for
from playaid.translating.merging import merged

_HEADER = """{title}: a translation for playaid.
Copy what stands in {{{{ }}}} and [[ ]] as it is: words inside formulas have entries of their own.
Run `playaid translate` again whenever the rules change."""


@dataclass(frozen=True)
class Translated:
    """The file, and how many of its texts are in each state."""

    file: Path
    is_changed: bool
    done: int
    stale: int
    missing: int
    obsolete: int


def update_translation(rule_set: str | Path, language: str) -> Translated:
    """Writes or updates `translations/<language>.po` in the rule set's folder. Raises PlayaidError."""
    try:
        return _update(Location.parse(rule_set), language)
    except Mistake as mistake:
        findings = Findings()
        findings.record(mistake, Place("."))
        raise PlayaidError(findings) from None


def _update(location: Location, language: str) -> Translated:
    code, editions = require_code(language), Editions(location)
    about = editions.main.rules.about
    if location.version:
        hint = "Give the folder itself: its translation covers the amendments too."
        raise Mistake("unwritable-file", f"`@{location.version}` has no translation of its own to update.", hint)
    if code == about.language:
        hint = "Give the language to translate into, or correct `language` in game.yaml."
        raise Mistake("unknown-language", f"The rule set is written in `{code}` already.", hint)
    units, folder = editions.units(code), translations_folder(location.folder)
    name = files_by_language(folder).get(code)
    po = read_po(folder, name) if name else _blank(about, code)
    before = str(po)
    po[:] = merged(po, entries_for(units, {(its.msgctxt, its.msgid) for its in po}))
    po.metadata = _blank(about, code).metadata | po.metadata
    # A file that says the same is left as its editor wrapped and encoded it.
    is_changed = not name or str(po) != before
    path = location.path / folder.prefix / (name or f"{code}.po")
    if not folder.holds(path.name):
        raise Mistake("outside-folder", "`translations` is a link to somewhere else.", "Make it an ordinary folder.")
    if is_changed:
        po.metadata["Content-Type"] = "text/plain; charset=UTF-8"
        write_whole(path, str(po).encode())
    live = [its for its in po if not its.obsolete]
    missing = sum(not its.msgstr.strip() for its in live)
    stale = sum(its.fuzzy and bool(its.msgstr.strip()) for its in live)
    return Translated(path, is_changed, len(live) - stale - missing, stale, missing, len(po) - len(live))


def _blank(about: About, code: str) -> POFile:
    po, title = POFile(), " ".join(about.title.split())
    po.header = _HEADER.format(title=title)
    po.metadata = {
        "Project-Id-Version": title,
        "PO-Revision-Date": f"{about.date or '2000-01-01'} 00:00+0000",  # editors set it; today's would not repeat
        "Last-Translator": "",
        "Language-Team": "",
        "Language": code.replace("-", "_"),
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
        "X-Source-Language": about.language.replace("-", "_"),
        "X-Poedit-Basepath": "..",
    }
    return po

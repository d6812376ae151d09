"""`playaid import`: read each file by its suffix, write a rule set, check it, and keep it only if it is sound."""

import math
import os
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from playaid.base.diagnostics import Diagnostic, Findings, Mistake, Place, PlayaidError, budget
from playaid.base.spelling import fold
from playaid.build.checking import check_editions
from playaid.build.editions import Editions
from playaid.importers.battlescribe import files as battlescribe
from playaid.importers.battlescribe.armies import add_armies
from playaid.importers.card_sizes import with_fitting_cards
from playaid.importers.destination import Destination, adding, survey
from playaid.importers.markdown import mended, with_pictures
from playaid.importers.model import Haul, Manuscript, left_out
from playaid.importers.rule_set_files import assemble
from playaid.importers.spelling import distinct, file_stem, printable
from playaid.importers.spreadsheets import Spreadsheets
from playaid.importers.word import read_word
from playaid.source.amendments.layer import PROSE_SUFFIXES
from playaid.source.definitions.schema import GameSpec, validate
from playaid.source.files import Folder, is_leftover
from playaid.source.formats import grids
from playaid.source.formats.raw import Pairs, Text
from playaid.source.locations import Location

MAX_FILES = 100
MAX_TOTAL_BYTES = 100 * 2**20
MAX_TABLES = 300
MAX_CELLS = 500_000

_FORMATS = "CSV, TSV, XLSX, XLS, ODS, Markdown, DOCX, and BattleScribe's CAT, GST and ROS"
_SAVE_AS = {"doc odt rtf pages": ".docx", "xlsm xlsb numbers": ".xlsx", "zip bsr": "the files inside it"}

_SAMPLE = 20_000  # letters of each text
# The commonest words. A table has few, so its usual headers count too.
_SIGNS = {
    "en": "the and of to is with for each may if from that this when name cost unit units troop troops move movement "
    "attack defence defense range strength armour armor weapon weapons rules speed wounds melee yes size quality",
    "fr": "le la les des du et est une un dans pour avec sur au aux par chaque peut si ou pas qui nom cout prix unite "
    "unites troupe troupes mouvement mvt attaque portee tir armure arme armes regles vitesse oui effectif qualite "
    "valeur facteur effet categorie deplacement pied lanciers chevaliers cavalerie infanterie",
    "de": "der das und ist mit ein eine nicht von zu fur wird kann kosten einheit bewegung angriff reichweite punkte",
    "es": "el los las una del con para por cada puede nombre coste unidad movimiento ataque alcance puntos",
    "it": "il gli della delle che una con ogni puo sono nome costo unita movimento attacco gittata punti",
}


@dataclass(frozen=True)
class Imported:
    files: tuple[Path, ...]
    language: str
    warnings: tuple[Diagnostic, ...]  # what was left out or adapted, and what `check` finds; paths are as given
    to_add: str  # what to add to a game.yaml that was already there


@dataclass
class _Files:
    spreadsheets: Spreadsheets
    texts: list[tuple[Manuscript, Folder]] = field(default_factory=list)  # each with the folder of its pictures
    armies: list[battlescribe.DataFile] = field(default_factory=list)


def import_files(
    files: Iterable[str | Path], into: str | Path, *, language: str | None = None, sheets: Sequence[str] = ()
) -> Imported:
    """Makes a rule set in the folder, or adds new files to the one there. Raises PlayaidError, with nothing written."""
    paths = [Path(files)] if isinstance(files, str | Path) else list(map(Path, files))
    folder, findings = Path(into), Findings()
    budget.begin()
    with findings.catching(Place(".")), TemporaryDirectory() as scratch:
        destination = _surveyed(folder)
        language = _checked_language(language, findings) if language else destination.language
        haul = _gather(
            paths, _Files(Spreadsheets(sheets, findings)), language, destination, Path(scratch).resolve(), findings
        )
        findings.stop_on_errors()
        written, to_add = _write(haul, destination, findings)
        return Imported(tuple(folder / name for name in sorted(written)), haul.language, tuple(findings), to_add)
    raise PlayaidError(findings)


def guess_language(texts: Iterable[str]) -> str:
    """English, unless another has more to show. `El` and `LE` are more likely codes than words."""
    sample = " ".join(text[:_SAMPLE] for text in texts)
    words = Counter(fold(word) for word in re.findall(r"[^\W\d_]{2,}", sample) if len(word) > 2 or word.islower())
    scores = {}
    for language, signs in _SIGNS.items():
        counts = [words[sign] for sign in signs.split() if sign in words]
        scores[language] = sum(map(math.sqrt, counts)) if language in ("en", "fr") or len(counts) > 2 else 0
    scores["fr"] += math.sqrt(len(re.findall(r"[éèêàçùôîœ]", sample.lower()))) / 2
    return max(scores, key=lambda language: scores[language])


def _surveyed(folder: Path) -> Destination:
    try:
        with budget.apart():
            return survey(folder)
    except PlayaidError as error:
        raise PlayaidError(_within(folder, found) for found in error.diagnostics) from None


def _checked_language(typed: str, findings: Findings) -> str:
    settings = Pairs(place := Place("."), title=Text("?", place), language=Text(typed, place))
    spec = validate(GameSpec, settings, "an import", findings)
    findings.stop_on_errors()
    assert spec
    return spec.language


def _gather(
    paths: Sequence[Path], given: _Files, language: str | None, into: Destination, scratch: Path, findings: Findings
) -> Haul:
    """All are read first, so that tables and prose are made of them in the language that they use most."""
    paths = list({os.path.realpath(path): path for path in paths}.values())
    if len(paths) > MAX_FILES or sum(path.stat().st_size for path in paths if os.path.isfile(path)) > MAX_TOTAL_BYTES:  # noqa: PTH113
        raise _too_much(f"{MAX_FILES} files or {MAX_TOTAL_BYTES // 2**20} MiB")
    sheets = given.spreadsheets.sheets
    for number, path in enumerate(paths):
        with findings.catching(Place(str(path))):
            _read(path, given, scratch / str(number), findings)
        _check_size([len(sheet.grid.lines) * max(map(len, sheet.grid.lines)) for sheet in sheets])
    samples = [*(its.sample for its in sheets), *(its.sample for its in given.armies)]
    haul = Haul(language or guess_language([*samples, *(text.markdown for text, _ in given.texts)]))
    ids = set(into.ids)
    stems = distinct((file_stem(text.name, "text") for text, _ in given.texts), "-")
    for (text, folder), stem in zip(given.texts, stems, strict=True):
        with findings.catching(text.place):
            text = with_pictures(mended(text, ids, findings), folder, haul, into.pictures, findings)
            haul.manuscripts.append(replace(text, name=stem))
    haul.titles += [text.title for text in haul.manuscripts if len(haul.manuscripts) == 1]
    haul.tables += given.spreadsheets.tables(haul.language)
    add_armies(given.armies, haul, findings)
    _check_size([len(table.rows) * len(table.columns) for table in haul.tables])
    return haul


def _read(path: Path, given: _Files, scratch: Path, findings: Findings) -> None:
    if not os.path.isfile(path):  # noqa: PTH113 - unlike Path.is_file, it never raises
        message = "This is a folder." if os.path.isdir(path) else "This file does not exist."  # noqa: PTH112
        raise Mistake("missing-file", message, "Name each file to import.")
    if is_leftover(path.name) and not path.name.startswith("#"):  # `#1 army.csv` may be meant, since it was named
        left_out(findings, Place(str(path)), "Left out this backup or lock file.", "To import it, rename it.")
        return
    # A file that the user names may be a link to anywhere. What it refers to must be beside it.
    home, prefix = path.parent.resolve(), str(path).removesuffix(path.name)
    folder, suffix, stem = Folder(home, path.resolve().parent, prefix), path.suffix.lower(), printable(path.stem)
    if suffix in grids.SUFFIXES:
        is_empty = not given.spreadsheets.read(folder, path.name)
    elif suffix in battlescribe.SUFFIXES:
        given.armies.append(battlescribe.read_data_file(folder, path.name))
        is_empty = False
    elif suffix in (*PROSE_SUFFIXES, ".txt", ".docx"):
        if suffix == ".docx":
            scratch.mkdir()
            text, folder = read_word(folder, path.name, scratch, findings), Folder(scratch, scratch)
        else:
            text = Manuscript(stem, folder.read_text(path.name), folder.place(path.name))
        is_empty = not text.markdown.strip()
        given.texts += [] if is_empty else [(text, folder)]
    else:
        advice = next((f" Give it {to}." for its, to in _SAVE_AS.items() if suffix[1:] in its.split()), "")
        raise Mistake("unreadable-file", "This kind of file cannot be imported.", f"playaid reads {_FORMATS}.{advice}")
    if is_empty:
        left_out(findings, Place(str(path)), "Left out this file, which is empty.", "See that it was saved.")


def _check_size(cells: Sequence[int]) -> None:
    if len(cells) > MAX_TABLES or sum(cells) > MAX_CELLS:
        raise _too_much(f"{MAX_TABLES} tables or {MAX_CELLS:,} cells")


def _too_much(what: str) -> Mistake:
    return Mistake("limit", f"One import takes at most {what}.", "Import fewer at a time: each adds to the rule set.")


def _write(haul: Haul, into: Destination, findings: Findings) -> tuple[Iterable[str], str]:
    if not haul.tables and not haul.manuscripts:
        raise Mistake("empty-file", "These files hold nothing to import.", "See that they are the right ones.")
    haul.tables = list(with_fitting_cards(haul.tables, haul.language, findings))
    files, to_add = assemble(haul, into, findings)
    findings.stop_on_errors()
    with adding(into.path, files) as folder:
        before = {(found.code, found.file, found.line) for found in into.findings}
        found = check_editions(Editions(Location(folder)))
        new = (its for its in found if (its.code, its.file, its.line) not in before)
        findings.extend(_within(into.path, found) for found in new if found.code != "unused-text")
        findings.stop_on_errors()
    return files, to_add


def _within(folder: Path, found: Diagnostic) -> Diagnostic:
    return replace(found, file=os.path.normpath(folder / found.file))

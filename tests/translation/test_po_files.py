"""What `playaid translate` writes, and what becomes of a translator's work when the rules change."""

import shutil
import subprocess

import polib
import pytest
from typer.testing import CliRunner

import playaid
from playaid.api import write_translation
from playaid.cli.main import app
from spreadsheets import require
from support import edit, where
from translators import entries, line_of, translate

GAME = {
    "game.yaml": "title: Le gué\nlanguage: fr\nvalues:\n  budget: {value: 100, label: Budget, unit: pas}\n",
    "rules.md": """
        # Les armées {#armies}

        Chaque camp dépense **{{ budget }} points**,
        comme le dit [[armies]].

        - Un *point* de liste
        - pas

        | Portée | 12 |
        |---|---|

        {{ troops }}
    """,
    "tables/troops.csv": "id,name,cost\nspear,Lanciers,5\nbow,Archers,4\n",
}
PARAGRAPH = "Chaque camp dépense **{{ budget }} points**, comme le dit [[armies]]."
ENGLISH = "As [[armies]] says, each side spends **{{ budget }} points**."


@pytest.fixture
def game(rule_set):
    return translate(rule_set(GAME), {PARAGRAPH: ENGLISH, "Lanciers": "Spears", "Le gué": "The Ford"})


def po_path(game):
    return game / "translations" / "en.po"


def test_units_come_in_reading_order_with_their_places(game):
    po = entries(game)
    assert [(its.msgctxt, its.msgid, ":".join(its.occurrences[0])) for its in po] == [
        (None, "Les armées", "rules.md:1"),
        (None, PARAGRAPH, "rules.md:3"),
        (None, "Un *point* de liste", "rules.md:6"),
        (None, "pas", "rules.md:7"),
        (None, "Portée", "rules.md:9"),
        (None, "Le gué", "game.yaml:1"),
        (None, "Budget", "game.yaml:4"),
        ("unit", "pas", "game.yaml:4"),
        (None, "Name", "tables/troops.csv:1"),
        (None, "Cost", "tables/troops.csv:1"),
        (None, "Troops", "tables/troops.csv:1"),
        (None, "Lanciers", "tables/troops.csv:2"),
        (None, "Archers", "tables/troops.csv:3"),
    ]
    assert po.find("Portée").comment == "Column heading, under “Les armées”"


def test_rewrapping_changes_no_text(game):
    before = [(its.msgid, its.msgstr, its.flags) for its in entries(game)]
    edit(
        game / "rules.md",
        "camp dépense **{{ budget }} points**,\ncomme",
        "camp\ndépense  **{{\nbudget}}\npoints**, comme",
    )
    assert [(its.msgid, its.msgstr, its.flags) for its in entries(game)] == before


def test_an_unchanged_file_keeps_its_bytes_however_it_was_saved(game):
    po = polib.pofile(po_path(game), wrapwidth=40)
    po_path(game).write_bytes(saved := str(po).replace("\n", "\r\n").encode("utf-8-sig"))
    assert not write_translation(game, "en").is_changed
    assert po_path(game).read_bytes() == saved


def test_updating_loses_nothing(game):
    po = entries(game)
    po.header, po.metadata["Language-Team"] = "Checked on club night", "The club"
    po.find(PARAGRAPH).tcomment = "Spends, not pays"
    po.save()
    edit(game / "rules.md", "Chaque camp", "Chaque joueur")
    edit(game / "tables/troops.csv", "spear,Lanciers,5\nbow,Archers,4", "bow,Archers,4")
    po = entries(game)
    changed = po.find(PARAGRAPH.replace("camp", "joueur"))
    assert (changed.fuzzy, changed.previous_msgid, changed.msgstr) == (True, PARAGRAPH, ENGLISH)
    assert changed.tcomment == "Spends, not pays"
    assert [(its.msgid, its.msgstr) for its in po.obsolete_entries()] == [("Lanciers", "Spears")]
    assert (po.header, po.metadata["Language-Team"]) == ("Checked on club night", "The club")
    assert not write_translation(game, "en").is_changed

    edit(game / "rules.md", "dépense", "place")
    edit(game / "tables/troops.csv", "bow,", "spear,Lanciers,5\nbow,")
    po = entries(game)
    assert [its.previous_msgid for its in po.fuzzy_entries()] == [PARAGRAPH]
    assert (po.find("Lanciers").msgstr, po.obsolete_entries()) == ("Spears", [])


def test_a_name_that_changes_altogether_is_stale(game):
    edit(game / "tables/troops.csv", "Lanciers", "Hoplites")
    assert [(its.msgid, its.previous_msgid) for its in entries(game).fuzzy_entries()] == [("Hoplites", "Lanciers")]


def test_gettext_accepts_it(game):
    require(shutil.which("msgfmt"), "gettext")
    edit(game / "rules.md", "Chaque camp", 'Chaque "joueur" à 50 % \\\\')
    edit(game / "game.yaml", "Le gué", "Autre\nsubtitle: x")
    for language in ("en", "pt_br"):
        path = write_translation(game, language).file
        done = subprocess.run(["msgfmt", "-c", "-o", game / "out.mo", path], capture_output=True, check=False)
        assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize(
    ("encoding", "declared", "name"),
    [
        ("utf-8-sig", "UTF-8", "Łučník"),
        ("utf-16", "UTF-8", "Łučník"),
        ("cp1252", "UTF-8", "Élite’s cœur"),
        ("cp1252", "ISO-8859-1", "Élite’s cœur"),
        ("iso-8859-2", "ISO-8859-2", "Łučník"),
        ("utf-8", "ISO-8859-2", "Łučník"),
    ],
)
def test_any_encoding_reads_the_same(game, encoding, declared, name):
    po = polib.pofile(po_path(game))
    po.metadata["Content-Type"], po.find("Archers").msgstr = f"text/plain; charset={declared}", name
    text = str(po).replace("“", "").replace("”", "").replace("…", "") + "\n#the end\n"
    po_path(game).write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert playaid.evaluate_formulas(game, ['troops["bow"].name'], language="en") == [name]
    edit(game / "rules.md", "Portée", "Distance")
    assert entries(game).find("Archers").msgstr == name


@pytest.mark.parametrize(
    ("new", "cause"),
    [
        ('msgstr "Spears', "quotation mark"),
        ('msgstr "The "long" Spears"', "quotation mark"),
        ("<<<<<<< Spears", "not a line of a PO file"),
        ('msgid "Spears"', "cannot follow"),
        ('msgstr ""\nmsgid "Le gué"\nmsgstr "Spears"', "stands twice"),
    ],
)
def test_a_broken_file_is_reported_and_left_alone(game, new, cause):
    edit(po_path(game), 'msgstr "Spears"', new)
    saved = po_path(game).read_bytes()
    for language in ("en", None):
        found = playaid.check_rules(game, language=language)
        found = next(its for its in found if its.code == "bad-po")
        assert (where([found]), cause in found.message) == ([("bad-po", line_of(game, "Spears"))], True)
    with pytest.raises(playaid.PlayaidError, match=cause):
        write_translation(game, "en")
    assert po_path(game).read_bytes() == saved


def test_a_file_cut_short_is_reported(game):
    po_path(game).write_text(po_path(game).read_text(encoding="utf-8").removesuffix('msgstr ""\n'), encoding="utf-8")
    assert where(playaid.check_rules(game, language="en")) == [("bad-po", line_of(game, 'msgid "Archers"'))]


def test_the_command(game):
    def run(*arguments):
        done = CliRunner().invoke(app, ["translate", *map(str, arguments)])
        return done.exit_code, done.output

    assert run(game, "en") == (0, f"{po_path(game)}: 3 translated, 0 stale, 10 to translate, 0 obsolete (unchanged)\n")
    for rule_set, language, cause in [
        (game, "../x", "not a language code"),
        (game, "fr", "already"),
        (f"{game}@base", "en", "folder itself"),
        (game / "none", "en", "does not exist"),
    ]:
        status, output = run(rule_set, language)
        assert (status, cause in output) == (1, True)
    assert [its.name for its in (game / "translations").iterdir()] == ["en.po"]

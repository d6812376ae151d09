"""playaid's own labels: its catalogues are sound, and one more of them is all that a new language takes."""

import re
import shutil

import polib
import pytest

import playaid
from playaid.source.formats.literals import read_boolean
from playaid.translation import labels
from playaid.translation.labels import LOCALES, labels_in, slots_in
from spreadsheets import Book
from support import pdf_text, write
from translators import disguised, entries, translate

SHIPPED = sorted(its.stem for its in LOCALES.glob("*.po"))
GERMAN = {
    "writing: yes": "ja",
    "writing: no": "nein",
    "writing: card letters": "BDKA",
    "cells: yes": "x",
    "cells: no": "-",
}
# No word of its own is in Latin letters, so any that prints is playaid's.
GAME = {
    "game.yaml": """
        title: Игра
        language: de
        version: "1"
        documents:
          rulebook: rulebook
          cards: {kind: cards, table: t}
          book: {kind: workbook, sheets: [t]}
    """,
    "rules.md": "# Бой\n\n!!! example\n    {{ 2 > 1 }}, {{ 1 > 2 }}.\n",
    "tables/t.yaml": """
        title: Полки
        columns:
          name: {type: text, label: Имя}
          paid: {type: boolean, label: Плата, entry: yes, default: yes}
          owes: {label: Долг, formula: =not paid}
        rows: [{name: Один, paid: yes}, {name: Два, paid: no}]
    """,
}


@pytest.fixture
def add_catalogue(tmp_path, monkeypatch):
    """To a copy of playaid's own. `words` gives some labels by name, and `rest` makes the others."""
    monkeypatch.setattr(labels, "LOCALES", shutil.copytree(LOCALES, tmp_path / "locales"))

    def add(language, words, rest=lambda _: ""):
        po = polib.pofile(LOCALES / "labels.pot")
        for entry in po:
            entry.msgstr = words.get(entry.msgctxt) or rest(entry.msgid)
        po.save(labels.LOCALES / f"{language}.po")
        labels._shipped.cache_clear()

    yield add
    labels._shipped.cache_clear()


@pytest.mark.parametrize("language", SHIPPED)
def test_a_catalogue_is_complete_and_keeps_every_slot(language):
    listed = {(its.msgctxt, its.msgid) for its in polib.pofile(LOCALES / "labels.pot")}
    spoken = polib.pofile(LOCALES / f"{language.partition('-')[0]}.po").translated_entries()
    assert {(its.msgctxt, its.msgid) for its in spoken} == listed
    own = polib.pofile(LOCALES / f"{language}.po").translated_entries()
    assert [its.msgctxt for its in own if slots_in(its.msgstr) != slots_in(its.msgid)] == []


@pytest.mark.parametrize("language", ["en", *SHIPPED])
def test_what_playaid_takes_apart_has_its_form(language):
    its = labels_in(language)
    assert [read_boolean(its["cells"][key]) for key in ("yes", "no")] == [True, False]
    assert len(set(its["writing"]["card letters"])) == len(its["writing"]["card letters"]) == 4


def test_one_catalogue_makes_a_language_whole(add_catalogue, rule_set, build, tmp_path):
    add_catalogue("de", GERMAN, disguised)
    game = rule_set(GAME)
    book = Book(build(game, "book")).recalculate()
    cells = " ".join(text for sheet in book.book.worksheets[:2] for text in book.texts(sheet))
    playaid.build_site(game, tmp_path / "site")
    home = re.sub(r"(?s)<[^>]*>", " ", (tmp_path / "site/index.html").read_text(encoding="utf-8"))
    texts = [pdf_text(build(game)), pdf_text(build(game, "cards")), cells, home]
    latin = [set(re.findall(r"\b(?![0-9a-f]{8}\b)[a-zA-Z]{3,}\b", text)) for text in texts]
    assert latin == [{"nein"}, {"nein"}, set(), {"PDF", "XLSX"}]
    assert "ja, nein" in texts[0]


def test_a_workbook_in_a_new_language_reads_back(add_catalogue, rule_set, build):
    add_catalogue("de", GERMAN, disguised)
    game = rule_set(GAME)
    book = shutil.copy(build(game, "book"), game.parent / "filled.xlsx")
    assert playaid.evaluate_formulas(game, ["[its.paid for its in t]"], fill=book) == [[True, False]]
    assert playaid.build_documents(game, game.parent / "again", only=["book"], fill=book).changes == ()


def test_an_import_writes_a_new_language(add_catalogue, tmp_path):
    add_catalogue("de", GERMAN | {"import: rulebook": "regelheft"})
    write(tmp_path, {"units.csv": "name,mounted\nSpears,no\nKnights,yes\n"})
    playaid.import_files([tmp_path / "units.csv"], tmp_path / "game", language="de")
    assert "regelheft:" in (tmp_path / "game/game.yaml").read_text(encoding="utf-8")
    assert playaid.evaluate_formulas(tmp_path / "game", ["[its.mounted for its in units]"]) == [[False, True]]


def test_a_country_falls_back_on_its_language_and_then_on_english(add_catalogue):
    add_catalogue("pt", {"common: contents": "Índice", "common: rule": "Regra"})
    add_catalogue("pt-BR", {"common: contents": "Sumário"})
    assert [labels_in("pt-BR")["site"][key] for key in ("contents", "rule", "menu")] == ["Sumário", "Regra", "Menu"]


def test_a_rule_set_keeps_its_own_labels_and_is_asked_only_for_what_playaid_lacks(add_catalogue, rule_set, build):
    game = translate(rule_set({"rules.md": "# Moves\n\n!!! example\n    One.\n"}), {"Rulebook": "Regelheft"}, "de")
    add_catalogue("de", {"common: rulebook": "Spielregeln", "common: example": "Beispiel"})
    offered = {its.msgid for its in entries(game, "de") if not its.obsolete}
    assert offered & {"Rulebook", "Example", "Contents"} == {"Rulebook", "Contents"}
    text = pdf_text(build(game, language="de", warnings=["stale-translation"])).lower()
    assert ("regelheft" in text, "beispiel" in text, "spielregeln" in text) == (True, True, False)


def test_a_label_that_only_the_renderer_prints_is_not_kept_from_an_earlier_build(rule_set, build):
    game = rule_set({"rules.md": "".join(f"# Rule {at}\n\nText.\n\n" for at in range(12))})
    for word in ("Inhalt", "Übersicht"):
        translate(game, {"Contents": word}, "de", rest=str)
        assert word.lower() in pdf_text(build(game, language="de")).lower()

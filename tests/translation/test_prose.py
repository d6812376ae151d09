"""Prose under --lang: what prints, and what is an error or a warning."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import playaid
from playaid.base.diagnostics import Findings, Place
from playaid.rules.prose import Element, Words
from playaid.source.formats.markdown import read_line
from playaid.translation.prose import as_markdown
from playaid.versions.releases import release_rules
from support import edit, pdf_text, where, write
from translators import entries, line_of, translate

SOURCE = "Bougez de {{ move }} pas, voir [[move]] et ![le dé](die.svg)."
ENGLISH = "See [[move]] and ![the die](die.svg): move {{move}} paces."
GAME = {
    "game.yaml": "title: Le gué\nlanguage: fr\nversion: '1'\ndate: 2026-03-01\nvalues: {move: 2.5}\n",
    "rules.md": f"# Mouvement {{#move}}\n\n{SOURCE}\n\n!!! exemple\n    Un cas.\n\n!!! astuce\n    Un cas.\n",
    "die.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><rect width="9" height="9"/></svg>',
}
WORDS = {SOURCE: ENGLISH, "Le gué": "The Ford", "Mouvement": "Movement", "Un cas.": "A case.", "Astuce": "Tip"}


@pytest.fixture
def game(rule_set):
    return translate(rule_set(GAME), WORDS, rest=str)


def test_it_prints_with_the_languages_numbers_dates_and_labels(game, build):
    edit(game / "translations/en.po", "Language: en", "Language: en_GB")
    text = pdf_text(build(game, language="en")).lower()
    for words in ("the ford", "movement", "move 2.5 paces", "example a case", "tip a case", "1 march 2026", "rulebook"):
        assert words in text
    assert "bougez de 2,5 pas" in pdf_text(build(game, language="fr")).lower()


def test_a_third_language_gives_playaids_own_labels_too(game, build):
    translate(game, {"Rulebook": "Regelheft", "Example": "Beispiel"}, "de", rest=str)
    text = pdf_text(build(game, language="de")).lower()
    assert all(words in text for words in ("regelheft", "beispiel", "1. märz 2026"))
    translate(game, {"Left blank: {}.": "Leer: {0.real}."}, "de")
    assert where(playaid.check_rules(game)) == [("bad-translation", line_of(game, "Leer", "de"))]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("{{move}}", "2.5", "lacks `{{ move }}`"),
        ("paces", "{{move}}", "adds `{{ move }}`"),
        ("{{move}}", "{{move * 2}}", "has `{{ move * 2 }}` in place of `{{ move }}`"),
        ("{{move}}", "`{{move}}`", "lacks `{{ move }}`"),
        ("{{move}}", "{{move}", "never closed"),
        ("[[move]]", "[[movement]]", "in place of `[[move]]`"),
        ("die.svg", "../other.svg", "in place of `![le dé](die.svg)`"),
    ],
)
def test_a_changed_mark_is_an_error_at_its_line(game, old, new, said):
    translate(game, {SOURCE: ENGLISH.replace(old, new)})
    for language in ("en", None):
        (found,) = playaid.check_rules(game, language=language)
        assert where([found]) == [("bad-translation", line_of(game, 'msgstr "See '))]
        assert said in found.message


def test_what_is_stale_prints_the_source_with_one_warning(game, build):
    edit(game / "rules.md", "Bougez", "Avancez")
    entries(game)
    edit(game / "rules.md", "Mouvement", "Déplacement")
    assert playaid.check_rules(game) == []
    (found,) = playaid.check_rules(game, language="en")
    assert "2 of 6 texts (1 stale, 1 missing or changed)" in found.message
    text = pdf_text(build(game, language="en", warnings=["stale-translation"]))
    assert all(words in text for words in ("Avancez de 2.5 pas", "Déplacement", "A case."))


@pytest.mark.parametrize(("language", "cause"), [("de", "Choose from: fr, en"), ("klingon", "not a language code")])
def test_an_unknown_language(game, language, cause):
    (found,) = playaid.check_rules(game, language=language)
    assert (found.code, cause in str(found)) == ("unknown-language", True)


def test_what_the_source_accepts_is_not_raised_again(rule_set):
    game = rule_set({"rules.md": "<!-- accept wrong-sum: the general counts -->\nSo 2 + 2 = 5.\n"})
    assert playaid.check_rules(game) == []
    translate(game, {"So 2 + 2 = 5.": "Donc 2 + 2 = 5."}, "fr", rest=str)
    assert playaid.check_rules(game, language="fr") == []


def test_one_file_may_have_its_own_translation(game):
    write(game, {"tables/cases.csv": "name\nUn cas.\n"})
    with (game / "translations/en.po").open("a", encoding="utf-8") as file:
        file.write('\nmsgctxt "tables/cases.csv"\nmsgid "Un cas."\nmsgstr "A box."\n')
    assert [its.msgstr for its in entries(game) if its.msgid == "Un cas."] == ["A case.", "A box."]
    assert playaid.evaluate_formulas(game, ['cases["Un cas."].name'], language="en") == ["A box."]


def test_a_release_older_than_the_translation_borrows_it(rule_set, build):
    game = rule_set(GAME)
    release_rules(game)
    translate(game, WORDS, rest=str)
    edit(game / "rules.md", "Bougez", "Avancez")
    entries(game)
    assert "move 2.5 paces" in pdf_text(build(f"{game}@1", language="en"))


def shape(pieces, around=()):
    for piece in pieces:
        if isinstance(piece, Words):
            yield from ((letter, around) for letter in piece.text if letter != " ")
        else:
            yield from shape(piece.children, (*around, piece.tag)) if isinstance(piece, Element) else [(piece, around)]


BITS = ["a", "é", " ", ".", "*", "**", "_", "\\*", "`", "<b>", "</b>", "<i>", "<", "&lt;", "&", "{{ x }}", "[[r]]", "["]


@given(st.lists(st.sampled_from([*BITS, "]", "](u)", "\\{{", "~~", "<br>", "\\\\"]), max_size=12).map("".join))
def test_a_source_text_reads_back_as_the_prose_it_was_made_from(typed):
    pieces = read_line(f"x {typed} x", Place("rules.md"), Findings()).pieces
    assert list(shape(read_line(as_markdown(pieces), Place("rules.md"), Findings()).pieces)) == list(shape(pieces))

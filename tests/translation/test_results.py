"""Words inside formulas are translated, and no result changes, on paper or in a workbook."""

import pytest

import playaid
from spreadsheets import Book
from support import pdf_text, where, write
from translators import entries, line_of, translate

GAME = {
    "game.yaml": """
        title: Jeu
        language: fr
        values:
          roll: d6
          hit: =chance(dice(roll) > 3)
          names: '=join((t.name for t in troops), " ou ")'
          mounted: =count(t for t in troops if t.arm == "Monté")
          favourite: Lanciers
          favourite_cost: =troops[favourite].cost
        documents:
          rulebook: rulebook
          ledger: {kind: workbook, sheets: [journal, troops]}
    """,
    "rules.md": """
        {{ hit }}, {{ names }}, {{ mounted }} cavalier{{ "s" if mounted > 0 else "" }}, {{ favourite_cost }}.

        {{ show(troops, "name", "arm", title="Les troupes") }}
    """,
    "tables/troops.csv": "id,name,arm,cost\nspear,Lanciers,À pied,5\nknight,Chevaliers,Monté,11\n",
    "tables/towns.csv": "name,tax\nLondres,3\nDouvres,1\n",
    "tables/journal.yaml": """
        blank_rows: 5
        columns:
          troop: troops
          town: towns
          extras: [troops]
          paid: boolean
          note: text
          points: =troop.cost + town.tax + sum(t.cost for t in extras) + (100 if note == "double" and paid else 0)
          status: '="Cher" if points > 10 else "Bon marché"'
          dear: =1 if status == "Cher" and troop == "Chevaliers" else 0
          guard: '=troops["Lanciers" if note == "x" else note if note == "Chevaliers" else "spear"].cost'
          said: '=f"{points} points pour {troop}"'
        warnings:
          - {when: =points > 100, say: "{{ points }}, c'est trop."}
    """,
}
WORDS = {
    "Lanciers": "Spears",
    "Chevaliers": "Knights",
    "Londres": "London",
    "Monté": "Mounted",
    "ou": "or",
    "s": "men",
    "Les troupes": "Troop types",
    "Cher": "Dear",
    "{points} points pour {troop}": "{troop} for {points} points",
    "{{ points }}, c'est trop.": "{{ points }} is too many.",
}
JOURNAL = "troop,town,extras,paid,note\nChevaliers,Londres,Lanciers,oui,double\n"
RESULTS = ["hit", "mounted", "favourite_cost", *(f"journal[1].{its}" for its in ("points", "dear", "town", "guard"))]
EXPECTED = ["1/2", "1", "5", "119", "1", "Londres", "5"]


@pytest.fixture
def game(rule_set):
    return translate(rule_set(GAME), WORDS, rest=str)


@pytest.fixture
def fill(tmp_path):
    return write(tmp_path / "fill", {"journal.csv": JOURNAL})


def test_codes_and_what_users_type_are_not_offered(game):
    assert not {"d6", "double", "spear", "x", "name"} & {entry.msgid for entry in entries(game)}


def test_words_change_and_results_do_not(game, fill):
    words = ["names", "favourite", "journal[1].status", "journal[1].said", 'towns["Londres"].name']
    assert playaid.evaluate_formulas(game, RESULTS, fill=fill) == EXPECTED
    assert playaid.evaluate_formulas(game, [*RESULTS, *words], fill=fill, language="en") == [
        *EXPECTED,
        *("Spears or Knights", "Spears", "Dear", "Knights for 119 points", "London"),
    ]
    assert [its.message for its in playaid.check_rules(game, fill=fill, language="en")] == ["119 is too many."]


def test_words_in_prose_formulas_print(game, build):
    text = pdf_text(build(game, language="en"))
    assert all(words in text for words in ("50%, Spears or Knights, 1 cavaliermen, 5.", "Troop types", "Mounted"))
    translate(game, {"s": '""'})
    assert "1 cavalier, 5." in pdf_text(build(game, language="en"))


@pytest.mark.parametrize(
    ("source", "translation"),
    [
        ("Bon marché", "DEAR"),
        ("{points} points pour {troop}", "{points} for {town}"),
        ("Lanciers", "Knight"),
    ],
)
def test_a_translation_that_would_upset_a_formula_is_an_error(game, source, translation):
    translate(game, {source: translation})
    found = where(playaid.check_rules(game, language="en"))
    assert {code for code, _ in found} == {"bad-translation"}
    assert ("bad-translation", line_of(game, f'msgstr "{translation}"')) in found


def test_a_result_that_rests_on_the_language_itself_is_an_error(rule_set):
    game = rule_set(
        {"game.yaml": "title: Jeu\nlanguage: fr\nvalues:\n  half: =f'{1/2}' == '0,5'\n", "a.md": "{{ half }}"}
    )
    (found,) = playaid.check_rules(translate(game, {}, rest=str), language="en")
    assert (found.code, "`half` (game.yaml:4)" in found.message) == ("bad-translation", True)


def test_text_that_one_formula_makes_on_both_sides_is_translated(rule_set):
    table = """
        columns:
          name: text
          cost: integer
          said: '=f"{cost} sous"'
          twins: =count(t for t in troops if t.said == said)
        rows: [{name: a, cost: 1}, {name: b, cost: 1}, {name: c, cost: 2}]
    """
    game = translate(rule_set({"tables/troops.yaml": table}), {"{cost} sous": "£{cost}"}, "fr", rest=str)
    assert playaid.evaluate_formulas(game, ['troops["a"].said', 'troops["a"].twins'], language="fr") == ["£1", "2"]


@pytest.mark.parametrize(
    ("language", "other", "typed", "said"),
    [
        ("en", "fr", ("Knights", "London", ["Spears"], "yes"), "Knights for 119 points"),
        ("fr", "en", ("Chevaliers", "Londres", ["Lanciers"], "oui"), "119 points pour Chevaliers"),
    ],
)
def test_a_ledger_filled_in_one_language_reads_back_in_the_other(game, build, language, other, typed, said):
    book = Book(build(game, "ledger", language=language))
    book.type_row("journal", 1, **dict(zip(("troop", "town", "extras", "paid"), typed, strict=True)), note="double")
    book.type_row("journal", 2, troop=typed[0], town=typed[1], note="Chevaliers")
    book.recalculate()
    assert [book.shown("journal", 1, its) for its in ("points", "dear", "guard", "said")] == [119, 1, 5, said]
    assert book.shown("journal", 2, "guard") == 11
    assert playaid.evaluate_formulas(game, RESULTS, fill=book.save(), language=other) == EXPECTED
    moved = Book(build(game, "ledger", fill=book.save(), language=other, warnings=["rule-warning"])).recalculate()
    assert moved.shown("journal", 1, "points") == 119
    assert moved.shown("journal", 1, "troop") == {"en": "Knights", "fr": "Chevaliers"}[other]

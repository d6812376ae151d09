"""What a query finds, and in what order: the index and its script, without the pages."""

import pytest

from browser import tab
from playaid.base.diagnostics import Findings
from playaid.build.editions import Editions
from playaid.site.game import read_game
from playaid.site.scripts import joined_script
from playaid.site.search import search_index
from playaid.source.locations import Location
from support import GAMES

FIND = """([query, here]) => {
  const sought = reading.soughtBy(query);
  return reading.find(sought, (page) => page === here).map((it) => {
    const line = reading.lineOf(it, sought), marked = reading.matchesIn(line, sought).map((at) => line.slice(...at));
    return {address: it.address, number: it.number, title: it.title, isWhole: it.isWhole, marked};
  });
}"""


@pytest.fixture(scope="module")
def search_in(browser):
    with tab(browser) as page:
        page.evaluate(joined_script("reading/finding.js", "reading/words.js", gives="reading").decode("utf-8-sig"))

        def loaded(folder, language=None):
            game = read_game(Editions(Location(folder), (), None, language), Findings())
            page.evaluate(search_index(game, with_history=True).decode("utf-8-sig") + "0")
            return lambda query, here="rulebook.html": page.evaluate(FIND, [query, here])

        yield loaded


@pytest.mark.parametrize(
    ("game", "language", "firsts"),
    [
        ("dbm-terrain", None, {"traverser une rivière": "Franchir une rivière"}),
        ("an-mil", None, {"règle 7.2": "Un siège qui dure", "généraux": "Les pertes et la désertion"}),
        ("an-mil", "en", {"retreating": "The city and the retreat"}),
    ],
)
def test_the_shipped_games_answer_as_players_ask(search_in, game, language, firsts):
    search = search_in(GAMES / game, language)
    assert {query: search(query)[0]["title"] for query in firsts} == firsts


@pytest.mark.parametrize(
    ("language", "text", "found", "not_found"),
    [
        (
            "fr",
            "Le général et ses chevaux reculent, démoralisés, du jeu.",
            {"généraux": "général", "cheval": "chevaux", "reculer": "reculent", "demoralisation": "démoralisés"}
            | {"jeux": "jeu"},
            ["générique", "recueil", "chemin"],
        ),
        (
            "en",
            "Armies fire, hit and retreated.",
            {"army": "Armies", "firing": "fire", "hitting": "hit", "retreating": "retreated", "retr": "retreated"},
            ["firm", "history", "retrieve"],
        ),
        ("de", "Die Einheit am Fluss.", {"Einheiten": "Einheit", "Flüsse": "Fluss"}, ["Flut"]),
        ("es", "Cruzando el puente.", {"cruzar": "Cruzando", "puentes": "puente"}, ["pueblo"]),
        ("ru", "Отряд отступает за реку.", {"отступать": "отступает", "река": "реку"}, ["ремень"]),
        ("ar", "يعبر الفرسان النهر", {"فرسان": "فرسان", "والنهر": "النهر"}, ["جسر"]),
        ("zh", "骑兵不能渡过河流。", {"河流": "河流"}, ["步兵"]),
        ("cy", "Croesi afon ★.", {"afonydd": "afon", "★": "★"}, ["pont"]),  # Snowball has no Welsh
    ],
)
def test_a_word_is_found_in_any_of_its_forms(search_in, rule_set, language, text, found, not_found):
    search = search_in(rule_set({"game.yaml": f"title: T\nlanguage: {language}\n", "rules.md": f"# X\n\n{text}\n"}))
    assert {query: [its["marked"] for its in search(query)] for query in found} == {
        query: [[word]] for query, word in found.items()
    }
    assert [query for query in not_found if search(query)] == []


def test_numbers_and_the_best_of_the_words(search_in, rule_set):
    rules = """
        # Moving
        Roll 2 dice for the rule of the road.
        # Water
        ## Fords
        The horses cross the river.
        ## Boats
        The oars beat the river.
    """
    search = search_in(rule_set({"rules.md": rules}))
    for query in ("2.2", "2,2", "rule 2.2", "§ 2.2", "see the 2.2"):
        assert search(query)[0]["title"] == "Boats", query
    for query in ("2", "rule 2", "chapter 2"):
        assert [its["number"] for its in search(query)][:3] == ["2", "2.1", "2.2"], query
    assert search("2 dice")[0]["title"] == "Moving"
    assert [(its["title"], its["isWhole"]) for its in search("may the horses swim a river")] == [("Fords", False)]


def test_the_edition_being_read_comes_first_and_its_changes_last(search_in):
    search = search_in(GAMES / "champs-de-bataille")
    for book in ("rulebook.html", "rulebook-v-draft.html"):
        for query in ("recul", "PA", "bagages", "crédits"):
            assert search(query, book)[0]["address"].startswith(f"{book}#"), query
    pages = [its["address"].partition("#")[0] for its in search("général")]
    assert pages.index("rulebook-v-draft.html") > pages.count("rulebook.html") - 1
    assert pages[-1] == "changes.html"
    assert "changes.html#errata" in [its["address"] for its in search("errata")][:3]

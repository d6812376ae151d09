"""Cards, rulers and figures under --lang: their words change, and their settings mean what they did."""

import pytest

from playaid.base.diagnostics import Findings
from playaid.build.editions import Editions
from playaid.source.locations import Location
from support import pdf_text
from translators import entries, translate

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><rect width="9" height="{}"/></svg>'
GAME = {
    "game.yaml": """
        title: Jeu
        language: fr
        documents:
          rulebook: rulebook
          cards:
            kind: cards
            table: troops
            picture: figures/{name}.svg
            stats: [Coût]
            body: [motto, '=f"{cost} sous la pièce"']
            rule: see
          stick: {kind: rulers, length: 6, unit: pouces}
    """,
    "rules.md": "# Mêlée {#melee}\n\n![La route](figures/road.yaml)\n",
    "tables/troops.yaml": """
        columns:
          name: text
          cost: {type: integer, label: Coût}
          motto: {type: text, hidden: yes}
          see: text
        rows:
          - {name: Lanciers, cost: 5, motto: Tenez bon, see: melee}
          - {name: Archers, cost: 4, motto: Tirez, see: melee}
    """,
    "figures/Lanciers.svg": SVG.format(9),
    "figures/Archers.svg": SVG.format(4),
    "figures/road.yaml": """
        width: 60
        shapes:
          - {place: [0, 0], label: Londres, colour: '="red" if len(troops) > 1 else "blue"'}
          - {place: [40, 10], label: Douvres}
          - {route: [Londres, Douvres], key: Grand chemin}
    """,
}
WORDS = {
    "Lanciers": "Speere",
    "Coût": "Kosten",
    "Tenez bon": "Haltet stand",
    "{cost} sous la pièce": "Je {cost} Heller",
    "pouces": "Zoll",
    "Londres": "London",
    "Grand chemin": "Landstraße",
}


@pytest.fixture
def game(rule_set):
    return translate(rule_set(GAME), WORDS, "de", rest=str)


def content(game, document, language):
    editions = Editions(Location(game), language=language)
    return editions.content_of(editions.main.rules.documents[document], Findings())


def test_ids_and_colours_are_not_offered(game):
    assert not {"melee", "red"} & {entry.msgid for entry in entries(game, "de")}


@pytest.mark.parametrize(
    ("heading", "text", "is_offered"),
    [(", heading: says", "Rien.", False), ("", "Rien.", True), (", heading: says", "{{ marks }}", True)],
)
def test_the_id_of_a_piece_is_offered_only_where_it_prints(rule_set, heading, text, is_offered):
    documents = f"{{book: {{kind: rulebook, text: [rules.md]}}, marks: {{kind: counters, table: marks{heading}}}}}"
    files = {"rules.md": f"# Jeu\n\n{text}", "marks.csv": "id,says\nrouge,Déroute\n"}
    game = rule_set({"game.yaml": f"title: Jeu\nlanguage: fr\ndocuments: {documents}", **files})
    assert ("rouge" in {entry.msgid for entry in entries(game)}) == is_offered


def test_cards(game, build):
    text = pdf_text(build(game, "cards", language="de")).lower()
    assert all(words in text for words in ("speere", "kosten", "haltet stand", "je 5 heller"))
    before, after = ([its.front.picture for its in content(game, "cards", its).pieces] for its in ("fr", "de"))
    assert all(before)
    assert after == before


def test_a_ruler_keeps_its_length_whatever_its_unit_is_called(game, build):
    assert "Zoll" in pdf_text(build(game, "stick", language="de"))
    assert content(game, "stick", "de").pieces[0].front.scale.length == pytest.approx(6 * 72)


def test_figures(game, build):
    text = pdf_text(build(game, language="de"))
    assert ("London" in text, "Landstraße" in text, "Londres" in text) == (True, True, False)


@pytest.mark.parametrize("ruler", ["length: reach", "length: =reach", "table: bows, length: Portée"])
def test_a_ruler_keeps_its_length_when_its_unit_is_that_of_a_value_or_a_column(rule_set, ruler):
    files = {
        "game.yaml": f"""
            title: Jeu
            language: fr
            values: {{reach: {{value: 6, unit: pouces}}}}
            documents: {{stick: {{kind: rulers, {ruler}}}}}
        """,
        "tables/bows.yaml": "columns: {name: text, far: {type: integer, label: Portée, unit: pouces}}\n"
        "rows: [{name: Arc, far: 6}]",
    }
    game = translate(rule_set(files), {"pouces": "Zoll", "Portée": "Reichweite"}, "de")
    scale = content(game, "stick", "de").pieces[0].front.scale
    assert (scale.length, "Zoll" in scale.total) == (pytest.approx(6 * 72), True)

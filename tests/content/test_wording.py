"""What documents say, before any page is laid out."""

import pytest

from playaid.content.model import Heading, plain
from support import FORD, content_of, edit, write


def publication(folder, document="rulebook", chosen=()):
    return content_of(folder, document, chosen=chosen)


def under(book, anchor):
    """The lines from a heading of the first level to the next."""
    lines, is_inside = [], False
    for part in book.body:
        if isinstance(part, Heading) and part.depth == 1:
            is_inside = part.anchor == anchor
        elif is_inside:
            lines.append(plain([part]))
    return lines


@pytest.mark.parametrize(
    ("language", "typed", "printed"),
    [
        ("en", "The \"foe's\" move is 18\" -- or 'less'...", 'The “foe’s” move is 18" -- or ‘less’…'),
        ("en", '---\ntitle: X\n---\nA rule[^1] <a href="x">\n\n[^1]: Why.', 'A ruleWhy. <a href="x">'),
        ("en", "{{ 12345.5 }}, {{ -1/3 }}, {{ percent(1/8) }}, {{ 1087 }}", "12,345.5, −0.33, 12.5%, 1087"),
        ("fr", "{{ 12345.5 }}, {{ percent(1/8) }}, {{ 1 > 0 }}", "12^345,5, 12,5^%, oui"),
        ("fr", 'L\'ordre: "charge"! Qui ? Lui ; à 3:1.', "L’ordre~: «~charge~»^! Qui^? Lui^; à 3:1."),
        ("fr", 'Dites "**oui**" ou « non », à 6" ou {{ 5 }} cm.', 'Dites «~oui~» ou «~non~», à 6" ou 5~cm.'),
        ("fr", "**Coût** : {{ 5 }} PO, soit 10 % (**net**).", "Coût~: 5~PO, soit 10^% (net)."),
        ("fr", '`a: "b"` https://example.org/?q', 'a: "b" https://example.org/?q'),
        (
            "en",
            "<script>x</script> {% raw %} \\{{ a }} <!-- gone -->x<sup>2</sup>",
            "<script>x</script> {% raw %} {{ a }} x2",
        ),
    ],
)
def test_typography(rule_set, language, typed, printed):
    folder = rule_set({"game.yaml": f"title: T\nlanguage: {language}", "rules.md": typed})
    assert plain(publication(folder).body).replace("\u00a0", "~").replace("\u202f", "^") == printed


def test_text_prints_as_typed_and_prose_is_worked_out(rule_set):
    files = {
        "tables/t.yaml": "columns: {name: text, cost: integer, effect: prose}",
        "tables/t.csv": "name,cost,effect\n*A* {{ cost }} <b>'s,5,Pay **{{ 2 * cost }}**\n",
    }
    (table,) = publication(rule_set(files)).body
    assert [plain(cell) for cell in table.lines[0].cells] == ["*A* {{ cost }} <b>'s", "5", "Pay 10"]


def test_the_default_rulebook_adds_only_the_tables_not_shown(rule_set):
    files = {"2-b.md": "# B\n\n{{ shown }}", "10-c.md": "# C", "tables/shown.csv": "x\n1", "tables/rest.csv": "y\n2"}
    assert [plain([part]) for part in publication(rule_set(files)).body] == ["B", "ShownX1", "C", "Tables", "RestY2"]


def test_an_amended_rule_says_where_its_change_came_from():
    plain_book, night = publication(FORD), publication(FORD, chosen=["night-fighting"])
    note = "Optional rule, May 10, 2026: Night fighting"
    assert under(plain_book, "rule-armies")[-1].endswith("Erratum, March 1, 2026: Spears were too cheap (Spears)")
    assert note not in "".join(under(plain_book, "rule-armies") + under(plain_book, "rule-battle"))
    assert under(night, "rule-armies")[-1] == note  # a value that the rule quotes
    battle = under(night, "rule-battle")
    assert battle[battle.index("At night, fog counts as fair weather.") + 1] == note
    assert note not in "".join(under(night, "rule-campaign"))


def test_the_annex_holds_the_options_that_are_not_applied(ford):
    write(ford, {"amendments/next/game.yaml": "title: A draft\nkind: draft"})
    assert under(publication(ford), "annex-options")[1:] == [
        "Night fighting",
        "Optional rule, May 10, 2026",
        "Add to 2.1, Weather",
        "At night, fog counts as fair weather.",
        "Army points: 80, instead of 100",
        "ModifiersNameBonusFighting in the dark−1",
    ]
    assert under(publication(ford, chosen=["night-fighting"]), "annex-options") == []


def test_glossary_abbreviations_and_index(rule_set):
    files = {
        "game.yaml": "title: T\nlanguage: fr",
        "rules.md": "# Ordres\n\nLes généraux alliés dépensent 2PA.\n\n# Général allié\n\n# Fin\n\nIl n'a pa fini.",
        "tables/mots.yaml": "terms: {term: name, abbreviation: short, definition: sens}",
        "tables/mots.csv": "name,short,sens\nPoint d’action,PA,\nGénéral allié,,Un chef peu sûr.\nÉlément,,Un socle.\n",
    }
    book = publication(rule_set(files))
    assert under(book, "annex-glossary") == ["Élément\u00a0: Un socle.", "Général allié\u00a0: Un chef peu sûr."]
    assert under(book, "annex-abbreviations") == ["PAPoint d’action"]
    assert under(book, "annex-index")[1:] == ["Général allié, 1, 2", "Point d’action, 1"]


def test_the_fingerprint_follows_the_content_alone(ford):
    def fingerprints():
        return [publication(ford, name).stamp.fingerprint for name in ("rulebook", "quick-reference")]

    before = fingerprints()
    edit(ford / "game.yaml", 'version: "1.0"', '\n\nversion: "2.0"')
    edit(ford / "rules.md", "Roll two dice before", "\n\nRoll two dice\nbefore")
    assert fingerprints() == before
    edit(ford / "game.yaml", "start_gold: 50", "start_gold: 60")
    assert [old == new for old, new in zip(before, fingerprints(), strict=True)] == [False, True]

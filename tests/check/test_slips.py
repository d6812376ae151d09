"""Each slip is found at its line, and its corrected twin raises nothing."""

import pytest

from playaid import check_rules
from support import where

LOOT = "The raider takes 200 gold for the barn + 200 gold for its crop + 200 gold for the mill + 200 for its flour"
BUTIN = "Le pillard prend 200PO pour la grange + 200PO pour sa récolte + 200PO pour le moulin + 200PO pour sa farine"


@pytest.mark.parametrize(
    ("sentence", "wrong", "right"),
    [
        (LOOT + " = X gold.", "700", "800"),
        (BUTIN + " = XPO.", "700", "800"),
        ("200 + 200 + 200 + 200 = X", "700", "800"),
        ("Il touche 200 PO + 200 PO + 200 PO + 200 PO, soit X PO.", "700", "800"),
        ("200 plus 200 plus 200 plus 200 makes X.", "700", "800"),
        ("The total is X gold = 200 + 200 + 200 + 200.", "700", "800"),
        ("Exemple : 3 cases × 50 PO = X PO.", "1500", "150"),
        ("Exemple : 3x50 = X.", "100", "150"),
        ("Three ranks: 3 x 4 figures = X figures.", "14", "12"),
        ("3 fois 4 font X.", "14", "12"),
        ("4 (spears) + 1 (uphill) − 2 (in the ford) = X.", "4", "3"),
        ("(2 + 3) × 10 = **X**", "32", "50"),
        ("1 000 PO - 250 PO = X PO", "850", "750"),
        ("1,000 gold - 250 gold = X gold", "850", "750"),
        ("0,5 × 300 points = X PO", "200", "150"),
        ("10 % × 500 = X", "60", "50"),
        ("15% + 10% = X%", "35", "25"),
        ("2 × 3 + 1 = 6 + 1 = X", "8", "7"),
        ("He scores 7 (4 + 3 = X) and wins.", "8", "7"),
        ("{{ 100 + 100 }} gold + 200 gold\n= X gold.", "500", "400"),
        ("-2 + 1 = X", "3", "-1"),
        ("Une ferme (200 PO) + un moulin (200 PO) + une mine (200 PO) + un port (200 PO) = X PO", "700", "800"),
        ("4 fermes à 200 PO, soit X PO.", "700", "800"),
        ("3 units at 10 points each = X points", "40", "30"),
        ("200, 200, 200 and 200 make X.", "700", "800"),
        ("$5 + $5 = $X", "11", "10"),
        ("3 dice + 2 dice = X dice", "6", "5"),
        ("500 / 4 = X points", "150", "125"),
    ],
)
def test_a_wrong_sum(rule_set, sentence, wrong, right):
    def check(result):
        return check_rules(rule_set({"rules.md": f"# Loot\n\n{sentence.replace('X', result)}\n"}))

    assert where(check(wrong)) == [("wrong-sum", "rules.md:3")]
    assert check(right) == []


def test_a_wrong_sum_gives_the_right_total(rule_set):
    (found,) = check_rules(rule_set({"rules.md": f"{LOOT} = 700 gold."}))
    assert found.message.endswith("it comes to 800.")


@pytest.mark.parametrize(
    "sentence",
    [
        "1d6 + 2 = 7 is a hit.",
        "Strength + 2 = 5 for a knight.",
        "On a 4+ = 1 hit; 1-2 = 3 losses; 3 – 4 = 2 losses; 5/6 = 4 losses.",
        "1 farm + 1 mine = 500 gold.",
        "2 x 3Kn = 22 points.",
        "2 m + 50 cm = 250 cm.",
        "7 / 2 = 3, or 7 / 2 = 4 when rounded up, and 1 / 3 = 0.33.",
        "100 + 15% = 115.",
        "200 gold for 1 farm + 300 gold for 2 mines = 500 gold.",
        "A table of 120 x 80 cm is 1 battlefield.",
        "A base of 40 x 20 mm = 3 figures.",
        "20 paces = 1 cm, and 1 inch = 25 mm.",
        "+1 = 2 ranks. −1 = 3 ranks.",
        "2 + 3 × 4 = 14, though said aloud 2 + 3 × 4 = 20.",
        "`2 + 2 = 5`",
        "Net (-1 + 3 = 2).",
        "Roll 2 dice + 3 = 10. Soit 2 dés + 3 = 10. Factor 3 + 1 die = 7.",
        "1h30 + 1h30 = 3h",
        "Un 6 + un 6 = 1 critique. Turn 1 + turn 2 = 1 day.",
        "Rolls of 1, 2 and 3 make 4 hits.",
        "De 1 à 3 = 2 pertes. 2 unités à 10 cm = 1 tir.",
        "Un groupe de 6 plus 2 éclaireurs fait 1 pivot.",
        "Roll 2 dice + 1 for each 3 figures; 6 = 2 hits.",
        "A unit with 2 or more hits + 1 leader is 5 cm slower.",
    ],
)
def test_what_only_looks_like_a_sum(rule_set, sentence):
    assert check_rules(rule_set({"rules.md": sentence})) == []


ARCHERS = "Archers shoot one step worse from a wood."
UNIQUE = "columns: {id: text, name: {type: text, unique: yes}}"
OWNERS = "columns: {name: text, cities: {type: [cities], unique: yes}}"
GOLD = "title: T\nvalues:\n  start_gold: 1000\n"
BOOK = "documents:\n  rulebook: {kind: rulebook, text: [rules.md]}\n"

# The files, with X where the twins differ; the slip; its correction; what is found.
SLIPS = {
    "repeated city": (
        {
            "tables/cities.yaml": UNIQUE,
            "tables/cities.csv": "id,name,nation\na,Évora,North\nb,Porto,North\nc,X,South\n",
        },
        ("evora", "Évora (South)", "repeated-name", "tables/cities.csv:4"),
    ),
    "city in two lists": (
        {
            "tables/cities.csv": "name\nArles\nBrest\nCaen\n",
            "tables/nations.yaml": OWNERS,
            "tables/nations.csv": 'name,cities\nNorth,"Arles, Brest"\nSouth,X\n',
        },
        ("Brest", "Caen", "repeated-name", "tables/nations.csv:3"),
    ),
    "repeated bullet": (
        {"rules.md": f"- {ARCHERS}\n- Knights charge.\n- X\n"},
        (ARCHERS.lower().rstrip("."), "Spears stand.", "repeated-item", "rules.md:3"),
    ),
    "repeated step": ({"rules.md": "1. Move\n2. Shoot\n3. X\n"}, ("Shoot", "Move", "repeated-item", "rules.md:3")),
    "repeated line": ({"rules.md": f"{ARCHERS}\nX\n"}, (ARCHERS, "So do slingers.", "repeated-item", "rules.md:2")),
    "repeated paragraph": ({"rules.md": f"{ARCHERS}\n\nX\n"}, (ARCHERS, "Or not.", "repeated-item", "rules.md:3")),
    "repeated row": (
        {"tables/shots.csv": "case,bonus\nFrom a wood,-1\nUphill,-1\nX,-1\n"},
        ("From a wood", "At night", "repeated-row", "tables/shots.csv:4"),
    ),
    "repeated row under another id": (
        {"tables/shots.csv": "id,name,bonus\na,From a wood,-1\nb,From a wood,X\n"},
        ("-1", "-2", "repeated-row", "tables/shots.csv:3"),
    ),
    "repeated Markdown row": (
        {"rules.md": "| Case | Bonus |\n|--|--|\n| Wood | -1 |\n| X | -1 |\n"},
        ("Wood", "Hill", "repeated-row", "rules.md:4"),
    ),
    "typed number": (
        {"game.yaml": GOLD, "rules.md": "The bank holds {{ 5 * start_gold }}.\n\nEach player starts with X gold.\n"},
        ("1,000", "{{ start_gold }}", "typed-number", "rules.md:3"),
    ),
    "typed number, in French": (
        {"game.yaml": GOLD, "rules.md": "Chacun reçoit {{ start_gold }} écus.\n\nIl repart avec X écus.\n"},
        ("1 000", "{{ start_gold }}", "typed-number", "rules.md:3"),
    ),
    "typed small number": (
        {"game.yaml": "title: T\nvalues: {bow_range: 6}", "rules.md": "{{ bow_range }}\n\nThe range of a bow is X.\n"},
        ("6", "{{ bow_range }}", "typed-number", "rules.md:3"),
    ),
    "typed small number with its unit": (
        {"game.yaml": "title: T\nvalues: {move: {value: 12, unit: cm}}", "rules.md": "{{ move }}\n\nFoot move X cm.\n"},
        ("12", "{{ move }}", "typed-number", "rules.md:3"),
    ),
    "unused value": ({"game.yaml": GOLD, "rules.md": "X"}, ("Go.", "{{ start_gold }}", "unused-value", "game.yaml:3")),
    "unused table": (
        {"game.yaml": f"title: T\n{BOOK}", "tables/troops.csv": "name\nSpears\n", "rules.md": "X"},
        ("Go.", "{{ len(troops) }}", "unused-table", "tables/troops.csv:1"),
    ),
    "unused text": (
        {"game.yaml": "title: T\n" + BOOK.replace("]", "X]"), "rules.md": "Go.", "more.md": "On.", "README.md": "Hi."},
        ("", ", more.md", "unused-text", "more.md:1"),
    ),
    "missing picture": (
        {"figures/map.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>', "rules.md": "Go.\n\n![Map](figures/X)\n"},
        ("mop.svg", "Map.svg", "missing-picture", "rules.md:3"),
    ),
    "typed reference": (
        {"rules.md": "# Orders {number=6}\n\n## Dice\n\nSpend them (see X).\n\n## Costs\n"},
        ("6.3", "6.2", "typed-reference", "rules.md:5"),
    ),
    "typed reference, in French, with typed numbers": (
        {"rules.md": "# 6.1 - Dés\n\nVoir aussi la règle X.\n\n# 9.3 Marches\n"},
        ("6.2", "9.3", "typed-reference", "rules.md:3"),
    ),
    "repeated number": ({"rules.md": "# A\n\n# B {number=X}\n"}, ("1", "4", "repeated-number", "rules.md:3")),
}


@pytest.mark.parametrize("name", SLIPS)
def test_a_slip_and_its_twin(rule_set, name):
    files, (slip, correction, code, place) = SLIPS[name]

    def check(text):
        return check_rules(rule_set({file: content.replace("X", text) for file, content in files.items()}))

    assert where(check(slip)) == [(code, place)]
    assert check(correction) == []


@pytest.mark.parametrize(
    "sentence",
    [
        "An army deploys within 100 paces of its edge.",
        "Roll 2 dice, and move 2 ranks back on 2d6.",
        "A standard costs 100 points.",
        "It was founded in 100 BC.",
        "!!! example\n    A standard is worth 100 points.",
        "Scouts see 1.5 km, and see 7 hexes at night (see 3.2 of the DBM rulebook).",
        "Voir 4.1 du livre de règles.",
    ],
)
def test_a_number_that_is_only_alike(rule_set, sentence):
    game = "title: T\nvalues: {army_points: 100, rank_bonus: 2}"
    assert (
        check_rules(rule_set({"game.yaml": game, "rules.md": f"{{{{ army_points + rank_bonus }}}}\n\n{sentence}"}))
        == []
    )


def test_what_only_an_option_uses_is_used(rule_set):
    option = {"amendments/a/game.yaml": "title: A\nkind: optional", "amendments/a/rules.md": "# B\n\n{{ start_gold }}"}
    assert check_rules(rule_set({"game.yaml": GOLD, "rules.md": "# A", **option})) == []


def test_a_finding_is_accepted_in_its_place_only(rule_set):
    files = {
        "game.yaml": "title: T\nvalues:\n  kept: 77 # accept unused-value: for the next edition\n  lost: 78\n",
        "rules.md": "<!-- accept wrong-sum: as first printed -->\n\n2 + 2 = 5\n\n3 + 3 = 7\n",
        "tables/cities.yaml": UNIQUE,
        "tables/cities.csv": "id,name,land,accept\na,Brest,F,\nb,Brest,BY,repeated-name: two towns\n",
    }
    assert where(check_rules(rule_set(files))) == [("unused-value", "game.yaml:4"), ("wrong-sum", "rules.md:5")]


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("2 + 2 = 5 <!-- accept wrong-sum -->", ["schema", "wrong-sum"]),
        ("2 + 2 = 4 <!-- accept wrong-sum: once wrong -->", ["idle-acceptance"]),
        ("[[nowhere]] <!-- accept broken-reference: later -->", ["broken-reference", "idle-acceptance"]),
    ],
)
def test_an_acceptance_needs_a_reason_and_a_slip(rule_set, text, codes):
    assert sorted(found.code for found in check_rules(rule_set({"rules.md": text}))) == codes

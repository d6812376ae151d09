"""Tables of dice are rolled, and decks are drawn."""

from collections import Counter
from fractions import Fraction

import pytest

from browser import violations
from playaid.formula.dice import dice_odds
from playaid.site.scripts import joined_script
from support import write
from tool_pages import is_too_wide, written_tools

GAME = {
    "game.yaml": """
        title: Hill
        renamed: {fates.pest: plague}
        values:
          scouts: {type: integer, value: 1, entry: yes, min: 1, max: 3}
        documents:
          rulebook: {kind: rulebook, text: [rules.md]}
          ports: {kind: cards, table: ports}
          fates: {kind: cards, title: Fates, table: fates, where: '=id != "spare"', body: '=f"Lose {loss}."'}
    """,
    "rules.md": """
        # Start {#start}

        Beware of {{ weather["fog"] }}.

        # Weather {#weather}

        {{ weather }}

        # Omens {#omens}

        {{ omens }}

        # Fate {#fate}

        {{ fates }}
    """,
    "tables/weather.yaml": """
        dice: 2d6
        columns: {id: text, roll: roll, name: text, effect: prose}
        rows:
          - {id: rain, roll: 2-4, name: Rain, effect: "*Bows* lose {{ 1 + 1 }}, as [[start]] says of such days."}
          - {id: fair, roll: 5-10, name: Fair}
          - {id: fog, roll: 11-12, name: <b>Fog</b>}
    """,
    "tables/finds.yaml": """
        dice: =f"{scouts}d6kh1"
        key: none
        columns: {roll: roll, find: text}
        rows: [{roll: 1-5, find: Nothing}, {roll: 6, find: A ford}]
    """,
    "tables/omens.yaml": """
        deck: faces
        key: nom
        columns: {nom: text, roll: roll}
        rows: [{nom: Help, roll: K}, {nom: Mud, roll: "Q, J"}]
    """,
    "tables/ports.csv": "name,quays\nBrest,4\nHull,2\n",
    "calculators/toll.yaml": "inputs: {port: ports}\noutputs: {due: =port.quays}",
    "tables/fates.csv": "id,name,loss,copies\nplague,Plague,3,2\nflood,Flood,1,1\nspare,Spare,0,5\n",
}
# Each number is what one die's `randomBelow` is to give.
_LOADED = "(next) => { crypto.getRandomValues = (held) => held.fill(next.shift()); }"
# Every way that the dice can fall, by going through the choices of `below` as an odometer does.
_EVERY_FALL = """(notation) => {
  const [dice, falls, path] = [roll.readDice(notation), [], []];
  for (;;) {
    const sizes = [];
    const { total } = roll.thrown(dice, (size) => (path[sizes.push(size) - 1] ??= 0));
    falls.push([total, sizes.reduce((a, b) => a * b, 1)]);
    while (path.length && ++path[path.length - 1] === sizes[path.length - 1]) path.pop();
    if (!path.length) return falls;
  }
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rolls")
    written_tools(write(folder / "hill", GAME), folder / "site")
    return folder / "site" / "tools"


def outcome(page):
    return " ".join(page.locator(".outcome").text_content().split())


def press(page, name):
    page.get_by_role("button", name=name, exact=True).press("Enter")


def test_dice_fall_with_the_odds_that_eval_counts(page):
    page.add_script_tag(content=joined_script("engine/dice.js", "roll/throwing.js", gives="roll").decode("utf-8-sig"))
    for notation in ("2d6+1", "d66", "dav-d3", "3d4kh2", "3d4kl1", "3d6>=5", "2d6<3", "d3!", "2d2!kh1", "d3!>=2"):
        odds = Counter()
        for total, ways in page.evaluate(_EVERY_FALL, notation):
            odds[total] += Fraction(1, ways)
        assert odds == dict(dice_odds(notation)), notation
    page.evaluate(_LOADED, [2**32 - 4, 2**32 - 5])
    assert page.evaluate("roll.randomBelow(6)") == 5  # the first would favour low faces


def test_a_table_is_rolled_with_a_modifier_or_with_ones_own_dice(page, site):
    page.goto((site / "dice-weather.html").as_uri())
    assert page.locator(".to-rule a").get_attribute("href") == "../rulebook.html#rule-weather"
    page.evaluate(_LOADED, [0, 2, 5, 5])
    press(page, "Roll 2d6")
    assert outcome(page) == "1 3 = 4 Rain Effect Bows lose 2, as 1 says of such days."
    press(page, "Modifier: more")
    press(page, "Roll 2d6")
    assert outcome(page) == "6 6 +1 = 13 The table has no line for 13. This is the nearest. <b>Fog</b>"
    own = page.get_by_label("your own dice")
    for typed in ("4", "four"):
        own.fill(typed)
        own.press("Enter")
    assert outcome(page) == "4 +1 = 5 Fair"
    assert page.locator(".failure:visible").inner_text() == "“Roll” cannot be “four”."
    assert page.locator(".earlier li").all_text_contents() == ["13 <b>Fog</b>", "4 Rain"]
    page.locator("#tool [role=status]", has_text="Fair").wait_for(state="attached")
    assert violations(page) == [] and not is_too_wide(page)


def test_dice_given_by_a_formula_follow_the_value_that_a_player_sets(page, site):
    page.goto((site / "dice-finds.html").as_uri())
    page.get_by_role("radio", name="2").check()
    page.evaluate(_LOADED, [1, 5])
    press(page, "Roll 2d6kh1")
    assert outcome(page) == "2 (not kept) 6 = 6 Find A ford"


def test_a_deck_gives_each_card_once_and_outlives_a_reload(page, site):
    page.goto((site / "deck-omens.html").as_uri())
    draws = """() => Array.from({ length: 6 }, () =>
      (document.querySelector(".main").click(), document.querySelector(".outcome").textContent))"""
    first = page.evaluate(draws)
    page.reload()
    assert page.locator(".cards-left summary").inner_text() == "Left in the deck: 6 of 12"
    drawn = sorted(" ".join(its.split()[:2]) for its in first + page.evaluate(draws))
    assert drawn == sorted(f"{rank}{suit} {'Help' if rank == 'K' else 'Mud'}" for rank in "JQK" for suit in "♠♥♦♣")
    assert "The deck is empty" in outcome(page)


def test_the_list_folds_away_cards_that_are_chosen_and_not_drawn(page, site):
    page.goto((site.parent / "tools.html").as_uri())
    assert page.locator(".tools a:not(:visible)").get_attribute("href") == "tools/cards-ports.html"
    assert page.locator(".other-tools summary").inner_text() == "Other cards"


def test_a_set_of_cards_is_drawn_by_its_copies_with_undo_and_another_tab(page, site):
    page.goto((site / "cards-fates.html").as_uri())
    assert page.locator(".to-rule a").get_attribute("href") == "../rulebook.html#rule-fate"
    other, left = page.context.new_page(), page.locator(".cards-left li")
    other.goto(page.url)
    assert left.all_text_contents() == ["Plague × 2", "Flood × 1"]
    page.evaluate(_LOADED, [1, 1])
    press(page, "Draw a card")
    press(page, "Draw a card")
    assert (outcome(page), left.all_text_contents()) == ("Flood Lose 1.", ["Plague × 1"])
    other.get_by_text("1 of 3").wait_for()
    press(page, "Reshuffle")
    assert outcome(page) == "The deck is shuffled."
    press(page, "Undo")
    assert page.locator(".earlier li").all_inner_texts() == ["Plague"]
    page.locator(".cards-left summary").press("Enter")
    page.emulate_media(color_scheme="dark")
    assert violations(page) == [] and not is_too_wide(page)
    press(page, "Undo")
    assert (outcome(page), left.all_text_contents()) == ("Plague Lose 3.", ["Plague × 1", "Flood × 1"])


def test_a_deck_kept_by_other_rules_or_not_at_all_can_still_be_drawn(page, site):
    page.goto((site / "cards-fates.html").as_uri())
    press(page, "Draw a card")

    def left_with(kept):
        page.evaluate("(kept) => localStorage.setItem(localStorage.key(0), kept)", kept)
        page.reload()
        return page.locator(".cards-left summary").inner_text().removeprefix("Left in the deck: ")

    assert [left_with("{"), left_with('{"drawn": 7}')] == ["3 of 3"] * 2
    assert left_with('{"drawn": ["comet", "flood", "pest", "flood"]}') == "1 of 3"
    press(page, "Draw a card")
    page.reload()
    assert page.inner_text(".gone") == "Drawn, but no longer in the deck under these rules: comet and flood."
    press(page, "Reshuffle")
    assert page.inner_text(".gone") == ""
    page.add_init_script("Object.defineProperty(window, 'localStorage', { get() { throw new DOMException(); } })")
    page.reload()
    assert "does not keep the deck" in page.get_by_role("alert").inner_text()
    press(page, "Draw a card")
    press(page, "Draw a card")
    assert "1 of 3" in page.locator(".cards-left summary").inner_text()

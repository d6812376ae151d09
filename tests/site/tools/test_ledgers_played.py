"""The shipped games' trackers and ledgers, played on a phone."""

import json
import re
from functools import cache

import pytest

import playaid
from browser import each_browser as each_browser
from browser import tab, violations
from ledger_app import App, records_in
from support import FORD, GAMES, SAMPLES
from tool_pages import is_too_wide, written_tools

BATTLE = SAMPLES / "battles" / "champs-de-bataille"


@pytest.fixture(scope="module")
def page_of(tmp_path_factory):
    @cache
    def written(game):
        written_tools(FORD if game == "ford" else GAMES / game, out := tmp_path_factory.mktemp("site") / game)
        return out

    return lambda game, document: written(game) / "tools" / f"play-{document}.html"


def points_left(app):
    script = "all => Object.fromEntries(all.map(it => [it.firstChild.value, it.querySelector('b').textContent]))"
    left = app.field("corps").locator("label").evaluate_all(script)
    return {corps: text.replace("−", "-") for corps, text in left.items()}


def test_a_turn_of_a_battle_takes_a_tap_for_each_die_and_two_for_a_plain_order(page, page_of):
    played, expected = records_in(BATTLE), json.loads((BATTLE / "expected.json").read_text(encoding="utf-8"))
    app = App(page, page_of("champs-de-bataille", "tracker")).open(
        {its: played[its] for its in ("army_corps", "events")}
    )
    assert app.screen == "rolls"
    counts = []
    for turn, dice, orders in (
        (1, played["rolls"][:10], played["orders"][:13]),
        (2, played["rolls"][10:], played["orders"][13:]),
    ):
        app.taps = 0
        app.tap(page.locator(".tabs button").nth(0))
        for roll in dice:
            app.tap(page.locator(".pad button", has_text=roll["die"]))
        assert app.taps == 1 + len(dice)
        app.tap(page.locator(".tabs button").nth(1))
        for order in orders:
            before = app.taps
            for name in (name for name in ("corps", "action") if name in order):
                if not app.choice(name, order[name]).locator("input").is_checked():
                    app.tap(app.choice(name, order[name]))
            for tick in filter(None, order.get("situation", "").split(", ")):
                app.tap(app.choice("situation", tick))
            app.tap(app.submit)
            assert order.keys() & {"action", "situation"} or app.taps - before <= 2
        left = (re.fullmatch(rf'.*turn == {turn} and r.corps == "(.+)"\)\.left', its) for its in expected)
        assert points_left(app) == {its[1]: expected[its[0]] for its in left if its}
        assert page.evaluate("[scrollY, document.activeElement.type == 'text']") == [0, False]
        counts.append(app.taps)
    assert counts == [53, 22]  # ten dice and 13 orders, most of them modified; ten dice and four orders
    app.set(action="hold")
    assert app.texts("[data-field=situation] label:not(.idle)")[:2] == ["Retenu par un général", "Général éliminé"]
    assert app.open().screen == "orders"
    app.go("Dés de PA")
    app.tap(page.locator(".pad button").first)
    assert app.open().screen == "rolls"
    assert points_left(app)["Garde"] == "(5 · 5)"  # of the turn before


def test_a_plain_order_fits_a_short_screen_and_warns_before_it_is_added(each_browser, page_of):
    played = records_in(BATTLE)
    with tab(each_browser, phone=True) as page:
        page.set_viewport_size({"width": 360, "height": 600})
        app = App(page, page_of("champs-de-bataille", "tracker"))
        app.open({"army_corps": played["army_corps"], "rolls": played["rolls"][:9]})
        app.tap(page.locator(".pad button").last)
        app.tap(page.locator(".tabs button").nth(1))
        app.tap(app.choice("corps", "Alliés"))
        assert (app.results(".dock"), app.texts(".dock li")) == ({"cost": "1", "left": "0"}, [])
        app.tap(app.submit)
        assert app.texts(".dock li") == ["Il manque 1 PA à ce corps au tour 1."]
        app.tap(app.submit)
        assert app.texts(".entered .warnings li") == ["Il manque 1 PA à ce corps au tour 1."]
        assert points_left(app)["Alliés"] == "-1"
        app.tap(page.locator(".undo-key"))
        assert points_left(app)["Alliés"] == "0"
        assert (is_too_wide(page), page.complaints) == (False, [])


def test_an_action_asks_for_the_fields_that_its_author_lists(page, page_of):
    """The journal's own table of actions says, in words, which they are. The app finds them from the formulas."""
    app = App(page, page_of("an-mil", "ledger")).open({"players": records_in(SAMPLES / "campaigns/an-mil")["players"]})
    app.set(season="spring", player="france")
    assert app.fields == ["year", "season", "action", "player"]
    labels = {"Autre nation": "opponent", "Cité": "city", "Dé": "roll", "Tués": "killed", "Perdus": "lost"}
    labels |= {
        "Gén.": "general",
        "Camp": "camp",
        "BUA": "bua",
        "Armée dedans": "garrison",
        "PV ±": "amount",
        "Note": "note",
    }
    for action, cells in playaid.evaluate_formulas(GAMES / "an-mil", ["show(actions, 'id', 'cells')"])[0]:
        app.set(action=action)
        assert (action, app.fields[4:]) == (action, [name for label, name in labels.items() if label in cells])
    app.set(action="battle")
    assert app.results(".dock") == {"outcome": "Ligne incomplète"}
    app.set(opponent="angleterre", killed="4", lost="1")
    foreseen = app.results(".dock")
    assert violations(page) == []
    app.add()
    assert (
        foreseen == app.results(".entered li") == {"outcome": "Victoire", "gain": "3", "army": "11", "other_army": "8"}
    )
    app.add(action="winter")
    assert app.rows[0] == "Année 1087 · Printemps · Renforts d’hiver · France"
    app.press("Plus de cases")
    assert len(app.fields) == 15


@pytest.mark.parametrize("game", ["an-mil", "terres-du-sud", "ford"])
def test_a_campaign_shows_its_standings(page, page_of, game):
    folder = SAMPLES / "campaigns" / game
    tables = records_in(folder)
    last = tables["journal"].pop()
    app = App(page, page_of(game, "ledger")).open(tables)
    assert app.screen == "journal"
    for name, cell in last.items():
        spelt = app.field(name).locator("label", has_text=cell)
        spelt.click() if spelt.count() and not cell.isdigit() else app.set(**{name: cell})
    app.add()
    names = dict(zip(app.texts("[data-table=standings] tbody th"), app.table("standings").values(), strict=True))
    compared = 0
    for formula, value in json.loads((folder / "expected.json").read_text(encoding="utf-8")).items():
        if found := re.fullmatch(r'standings\["(.+)"\]\.(\w+)', formula):
            assert names[found[1]][found[2]] == {True: "yes", False: "no", None: ""}.get(value, value), formula
            compared += 1
    assert compared >= 6
    ranks = [int(its.get("rank", 0)) for its in names.values()]
    assert ranks == sorted(ranks)
    assert not is_too_wide(page)


def test_a_journal_asks_for_what_its_earlier_rows_have_made_next(page, page_of):
    folder = SAMPLES / "campaigns" / "la-ville"
    app = App(page, page_of("la-ville", "ledger")).open()
    assert app.screen == "values-"
    app.press("Suite")
    app.add()
    assert (app.rows, app.texts(".news")) == ([], ["Remplissez au moins une case."])
    for row in records_in(folder)["journal"]:
        assert ("winner" in app.fields) == ("winner" in row)
        app.add(**row)
    expected = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    shown = app.results(".summary")
    assert {formula: shown.get(formula.removeprefix("campaign().")) for formula in expected} == expected

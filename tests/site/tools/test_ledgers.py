"""A workbook's app, on a rule set that has one of everything."""

import shutil

import pytest

import playaid
from browser import tab, violations
from ledger_app import App
from playaid.build.editions import Editions
from playaid.rules.reach import Reach
from playaid.site.tools.shelves import shelves_of, shelves_read_by
from playaid.source.locations import Location
from support import write
from tool_pages import is_too_wide, written_tools

HOSTILE = "<img src=x onerror=alert(1)>"
RAIDS = {
    "game.yaml": """
        title: Raids
        values:
          purse: {value: 10, entry: yes, min: 0, label: Purse}
          motto: {value: Onwards, entry: yes, label: Motto}
          fee: {value: 1, entry: yes}
          wage: 2
        documents:
          ledger:
            kind: workbook
            description: Each starts with {{ purse }}.
            sheets: [players, journal, standings, rewards, worth, pot, band, takings]
            sort: {standings: rank}
            charts: [{calculator: worth, show: gold, lines: player, along: turn, from: =0, to: =3}]
          builder: {kind: workbook, sheets: [band]}
          duel: {kind: workbook, sheets: [odds]}
          till: {kind: workbook, sheets: [constructor], with: [market]}
    """,
    "tables/players.yaml": "blank_rows: 6\ncolumns: {name: text}\nrows: [{name: Bank}]",
    "tables/actions.csv": "id,name\nhire,Hires\nraid,Raids\nrest,Rests",
    "tables/gear.csv": "id,name,cost\naxe,Axe,1\nbow,Bow,3",
    "tables/journal.yaml": """
        blank_rows: 100
        columns:
          turn: {type: integer, min: 1, default: "=last((e.turn for e in earlier), default=1)"}
          player: players
          action: actions
          men: {type: integer, optional: yes, min: 1, max: 50}
          kit: {type: [gear]}
          victim: {type: players, optional: yes}
          day: {type: date, optional: yes}
          note: {type: text, optional: yes}
          gold: >-
            =-wage * men - sum(g.cost for g in kit) if action == "hire"
            else sum(t.tax for t in towns) + len(omens) if action == "raid" else 0
          balance: =purse + gold + sum(e.gold for e in earlier if e.player == player)
        warnings:
          - {when: =balance < 0, say: "{{ player }} is in debt."}
          - {when: =day != None and action != "rest", say: Only a rest has a day.}
    """,
    "tables/towns.yaml": """
        columns: {id: text, tax: {type: integer, entry: yes, default: 0, min: 0}}
        rows: [{id: york, tax: 4}, {id: bath}]
    """,
    "tables/omens.yaml": "blank_rows: 5\nkey: none\ncolumns: {size: {type: integer, default: 2}}",
    "tables/rewards.yaml": "from: players\ncolumns: {bonus: {type: integer, entry: yes, default: 0}}",
    "tables/standings.yaml": """
        from: players
        columns:
          rank: =1 + count(s for s in standings if s.balance > balance)
          balance: =worth(player=row, turn=99).gold + rewards[row].bonus
          raided: =count(e for e in journal if e.victim == row and e.action == "raid")
    """,
    "tables/takings.yaml": "from: journal\ncolumns: {twice: =2 * row.gold}",
    "tables/units.csv": "id,name,cost\nspear,Spears,5",
    "armies/band.yaml": "units: units\nbudget: =12",
    "calculators/worth.yaml": """
        inputs: {player: players, turn: {type: integer, default: 9}}
        outputs: {gold: =purse + sum(e.gold for e in journal if e.player == player and e.turn <= turn)}
    """,
    "calculators/pot.yaml": "outputs: {total: =sum(e.gold for e in journal)}",
    "calculators/odds.yaml": "inputs: {need: integer}\noutputs: {odds: =(7 - need) / 6}",
    "amendments/dear/game.yaml": "title: Dear\nkind: erratum\ndate: 2027-01-01\nfrom_turn: 3\nvalues: {wage: 5}",
    "amendments/market/game.yaml": "title: Market\nkind: optional",
    "amendments/market/tables/constructor.yaml": "blank_rows: 9\ncolumns: {price: integer, due: =price + fee}",
}
PLAYERS = [{"name": "Red"}, {"name": HOSTILE}]
JOURNAL = [
    {"player": "Red", "action": "hire", "men": "1", "kit": ["2x axe"]},
    {"turn": "2", "player": HOSTILE, "action": "raid", "victim": "Red"},
    {"player": "Red", "action": "rest", "note": HOSTILE},
]


@pytest.fixture(scope="module")
def raids(tmp_path_factory):
    return write(tmp_path_factory.mktemp("rules") / "raids", RAIDS)


@pytest.fixture(scope="module")
def tools(raids, tmp_path_factory):
    written_tools(raids, out := tmp_path_factory.mktemp("site") / "raids")
    return out / "tools"


@pytest.fixture
def app(browser, tools):
    with tab(browser, phone=True) as page:
        yield App(page, tools / "play-ledger.html")
        assert page.complaints == []


@pytest.fixture
def played(app):
    return app.open({"players": PLAYERS, "journal": JOURNAL})


def balances(app):
    return [(key, its["balance"]) for key, its in app.table("standings").items()]


def test_a_shelf_holds_all_that_its_workbook_reads(raids):
    editions = Editions(Location.parse(raids))
    shelves = shelves_of(editions)
    assert [(its.id, its.page, its.tables, its.values) for its in shelves] == [
        (
            "ledger",
            "tools/play-ledger.html",
            ("players", "journal", "rewards", "band", "omens", "towns"),
            ("purse", "motto", "fee"),
        ),
        ("duel", "tools/play-duel.html", (), ("motto", "fee")),
        ("till", "tools/play-till.html", ("constructor",), ("fee", "motto")),
        ("army-band", "tools/army-band.html", ("band",), ()),
    ]
    read = [shelves_read_by(name, Reach(editions.main, [name]), editions.main, shelves) for name in ("pot", "odds")]
    assert read == [shelves[:1], []]


def test_a_workbook_is_played_in_its_own_edition(app, tools):
    till = App(app.page, tools / "play-till.html").open()
    till.set(fee="3")
    till.press("Next")
    till.add(price="4")
    assert till.results(".entered li") == {"due": "7"}


def test_a_game_is_played_by_keyboard_from_its_set_up_and_read_by_fill(app, raids, tmp_path):
    keys = app.open().page.keyboard

    def reach(selector):
        for _ in range(40):
            if app.page.evaluate("(it) => document.activeElement.matches(it)", selector):
                return
            keys.press("Tab")
        pytest.fail(f"Tab does not reach {selector}")

    reach("[data-field=purse] input")
    keys.type("20")
    reach(".onwards button")
    keys.press("Enter")
    reach("[data-field=name] input")
    keys.type("Red\nBlue\nred\n")
    assert (app.rows, app.texts(".field .failure")) == (["Blue", "Red", "Bank"], ["“red” is there already."])
    reach(".onwards button")
    keys.press("Enter")
    reach("[data-field=player] input")
    keys.press("ArrowRight")
    reach("[data-field=action] input")
    keys.press("Space")
    reach("[data-field=men] input")
    keys.type("3")
    reach("[value=bow]")
    keys.press("Space")
    keys.press("Enter")
    assert balances(app) == [("Bank", "20"), ("Blue", "20"), ("Red", "11")]
    reach(".opener")
    keys.press("Enter")
    reach("[data-field=men] input")
    keys.type("4\n")
    assert app.page.evaluate("document.activeElement.className") == "opener"
    fill = shutil.copy(app.exported(), tmp_path / "save.json")
    assert playaid.evaluate_formulas(raids, ['standings["Red"].balance'], fill=fill) == ["9"]


def test_a_form_shows_what_matters_and_what_is_wrong(played):
    assert played.fields == ["turn", "player", "action"]
    played.add()
    assert played.texts(".field .failure:not(:empty)") == ["“Action” must be filled in."]
    played.set(action="hire")
    assert played.fields[3:] == ["men", "kit", "victim"]  # other rows read a victim, and too few tell when
    played.add(men="51")
    assert played.texts(".field .failure:not(:empty)") == ["“Men” is 51, but must be at most 50."]
    played.set(men="2")
    assert (played.results(".dock"), played.texts(".dock li")) == ({"gold": "-4", "balance": "3"}, [])
    played.set(turn="3")  # from which men are dearer
    assert (played.results(".dock"), played.texts(".dock li")) == (
        {"gold": "-10", "balance": "-3"},
        ["Red is in debt."],
    )
    played.add()
    assert (len(played.rows), played.texts(".entered .warnings li")) == (4, ["Red is in debt."])
    played.set(action="rest")
    assert "day" not in played.fields  # it could only raise a warning


def test_habit_unfolds_a_note_and_folds_what_no_such_row_has(app):
    rests = [{"player": "Red", "action": "rest", "note": "Rain"}] * 3
    app.open({"players": PLAYERS, "journal": rests}).set(action="rest")
    assert app.fields[3:] == ["note"]


def test_rows_are_changed_moved_inserted_and_deleted_and_each_is_undone(played):
    before = played.rows
    assert before == [
        f"Turn 2 · Red · Rests · {HOSTILE}",
        f"Turn 2 · {HOSTILE} · Raids · Red",
        "Turn 1 · Red · Hires · Men 1 · 2x Axe",
    ]
    played.set(action="raid")
    played.edit(1)
    played.add(kit="bow")
    assert played.choice("action", "raid").locator("input").is_checked()  # the new row has waited
    assert played.rows[2] == "Turn 1 · Red · Hires · Men 1 · 2x Axe and Bow"
    played.edit(2)
    played.page.reload()
    played.press("Insert before")
    played.add(turn="1", player="Red", action="raid")
    assert played.rows[2] == "Turn 1 · Red · Raids"
    played.edit(2)
    played.press("Move earlier")
    played.press("Cancel")
    assert played.rows[3] == "Turn 1 · Red · Raids"
    played.edit(3)
    played.press("Delete")
    assert played.rows[0] == before[0]  # its turn was typed only in the row that has gone
    assert len(played.rows) == 3
    for _ in range(3):
        played.undo()
    assert played.rows == played.open().rows == [*before[:2], "Turn 1 · Red · Hires · Men 1 · 2x Axe and Bow"]


def test_a_player_is_renamed_everywhere_and_a_deleted_one_loses_no_row(played):
    played.go("Rewards")
    played.page.locator("[data-key=Red] input").fill("30")
    played.go("Players")
    played.edit(1)
    played.add(name="Rouge")
    played.go("Journal")
    assert balances(played) == [("Rouge", "37"), (HOSTILE, "14")]
    played.go("Players")
    played.edit(1)
    assert "Other rows rest on this one (4)" in played.texts(".row-keys + .help")[0]
    played.press("Delete")
    played.go("Journal")
    assert [its.split(".")[0] for its in played.texts(".entered .warnings li")] == ["This row does not count"] * 3
    played.page.locator(".notices summary").click()
    played.press("Correct")
    played.add(player=HOSTILE)
    assert balances(played) == [(HOSTILE, "7")]


def test_what_no_longer_fits_is_in_view_after_a_reload(played):
    played.page.evaluate("""() => {
      for (const key of Object.keys(localStorage)) localStorage[key] = localStorage[key].replace('"rest"', '"feast"');
    }""")
    played.page.reload()
    played.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    played.tap(played.page.locator(".notices summary"))


def test_what_the_sheets_do_not_list_is_filled_in_too(played):
    played.go("Towns")
    york, bath = (played.page.locator(f"[data-key={key}] input") for key in ("york", "bath"))
    assert (york.input_value(), bath.input_value()) == ("4", "0")
    bath.fill("6")
    york.fill("-1")
    assert played.texts(".failure:not(:empty)") == ["“Tax” is −1, but must be at least 0."]
    played.go("Omens")
    played.add()
    played.go("Worth")
    played.set(player=HOSTILE)
    assert played.page.get_attribute("output[name=gold]", "data-value") == "21"
    played.page.reload()
    played.page.go_back()
    played.page.go_back()
    assert (played.screen, played.rows) == ("omens", ["Size 2"])


def test_another_tab_changes_the_rows_and_leaves_what_is_being_typed(played):
    played.edit(3)
    played.set(note="Half")
    other = App(played.page.context.new_page(), played.path).open()
    other.edit(1)
    other.press("Delete")
    played.page.locator(".aim h3", has_text="Row 2").wait_for()
    played.page.keyboard.type(" done\n")
    assert played.rows[0] == "Turn 2 · Red · Rests · Half done"


def test_what_is_typed_and_not_yet_added_outlives_a_reload(played):
    played.set(action="hire", men="7")
    played.edit(3)
    played.set(note="Half done")
    played.page.reload()
    played.add()
    assert played.rows[0] == "Turn 2 · Red · Rests · Half done"
    played.go("Players")
    played.set(name="Gre")
    played.page.reload()
    assert played.field("name").locator("input").input_value() == "Gre"
    played.go("Journal")
    played.add()
    assert played.rows[0] == "Turn 2 · Red · Hires · Men 7"
    played.page.reload()
    played.add()
    assert (len(played.rows), played.texts(".field .failure:not(:empty)")) == (4, ["“Action” must be filled in."])


def test_a_long_journal_shows_a_page_at_a_time(app):
    rows = [{"turn": str(1 + at // 10), "player": "Red", "action": "rest"} for at in range(600)]
    app.open({"players": PLAYERS, "journal": rows})
    assert app.texts(".place") == ["600", "599", "598", "597", "596"]
    app.press("Older rows")
    app.page.locator(".pager select").select_option(label="30–1 (Turn 3)")
    app.edit(7)
    app.add(action="raid")
    assert (len(app.rows), app.rows[23]) == (30, "Turn 1 · Red · Raids")
    app.go("Takings")
    assert len(app.table("takings")) == 200
    app.press("Show all")
    assert len(app.table("takings")) == 600


def test_a_chart_tells_its_lines_apart_without_colour(played):
    played.page.locator(".tabs button").last.click()
    played.page.locator(".screen-menu ul").nth(3).locator("button").click()
    script = "all => all.map(it => [it.firstChild.getAttribute('stroke-dasharray'), it.lastChild.getTotalLength()])"
    first, second = played.page.eval_on_selector_all(".curves > svg .line", script)
    assert first[0] != second[0] and first[1] != second[1]
    assert played.texts(".curves li") == ["Red 7", f"{HOSTILE} 14"]
    assert played.texts(".screen tbody td") == ["7", "14", "7", "14", "7", "10", "10", "10"]


def test_each_screen_fits_a_phone_and_passes_axe(played):
    page, seen = played.page, set()
    played.edit(1)
    page.emulate_media(color_scheme="dark")
    assert violations(page) == []
    page.emulate_media(color_scheme="light")
    page.locator(".tabs button").last.click()
    assert violations(page) == []
    for at in range(page.locator(".to-screen").count()):
        page.locator(".to-screen").nth(at).click()
        assert not is_too_wide(page), played.screen
        if (kind := page.get_attribute("#tool", "data-kind")) not in seen:
            seen.add(kind)
            assert violations(page) == [], played.screen
        page.go_back()
    assert seen == {"games", "values", "rows", "cells", "standings", "calculator", "chart"}


LADDER = {
    "game.yaml": "title: Ladder\ndocuments: {book: {kind: workbook, sheets: [players, grounds, games, dues]}}",
    "tables/players.yaml": "blank_rows: 6\ncolumns: {name: text, champion: {type: players, optional: yes}}",
    "tables/grounds.yaml": "columns: {id: text, flooded: {type: boolean, entry: yes}}\nrows: [{id: moor}]",
    "tables/dues.yaml": """
        blank_rows: 9
        columns: {paid: {type: integer, optional: yes}}
        warnings: [{when: =paid == None, say: Nothing is paid.}]
    """,
    "tables/games.yaml": "blank_rows: 9\ncolumns: {turn: integer, winner: players, loser: players}",
}


def test_a_ladder_of_players_who_name_each_other_is_set_up_and_played(app, tmp_path):
    written_tools(write(tmp_path / "rules/ladder", LADDER), tmp_path / "ladder")
    app = App(app.page, tmp_path / "ladder/tools/play-book.html").open()
    long_name = "Wolfgang Amadeus von Hohenzollern-Sigmaringen"
    app.add(name="Ann")
    app.set(name=long_name)
    assert app.page.locator(".onwards").is_hidden()  # or it would be tapped in place of Add
    app.add()
    app.edit(1)
    app.add(name="Anne", champion="Ann")
    assert app.rows == [long_name, "Anne · Anne"]
    app.press("Next: Grounds")
    app.press("Next: Games")
    assert app.choice("winner", "Anne").bounding_box()["y"] == app.choice("winner", long_name).bounding_box()["y"]
    app.add(winner="Anne", loser=long_name)
    app.add()
    assert (len(app.rows), app.texts(".field .failure:not(:empty)")) == (1, ["“Loser” must be filled in."])
    app.go("Dues")
    app.add(paid="5")
    assert (app.rows, app.texts(".dock li")) == (["Paid 5"], [])  # the next row's warning would pass for this one's

"""A calculator's page: its address, its results beside `eval`'s, its controls and its working."""

import json
import random
from fractions import Fraction
from itertools import count
from urllib.parse import quote

import pytest

import playaid
from browser import each_browser as each_browser
from browser import tab, violations
from playaid.base.diagnostics import Mistake, Place
from playaid.build.editions import Editions
from playaid.formula.types import Kind, Owner, Symbol
from playaid.rules.plain_results import exact_form
from playaid.rules.prose import Formula
from playaid.site.tools import tools_of
from playaid.site.tools.saves import save_fragment
from playaid.source.locations import Location
from support import GAMES, where, write
from tool_pages import is_too_wide, written_tools

_VISITS = count()
HOSTILE = "<img src=x onerror=alert(1)>"
GAME = {
    "game.yaml": """
        title: Hill
        values:
          charge: 2
          budget: {value: 20, entry: yes, min: 0, label: Budget}
        documents:
          rulebook: {kind: rulebook, text: [rules.md]}
          tracker:
            kind: workbook
            sheets: [players, journal, purse, combat, odd, volley, con]
            charts: [{calculator: curve, show: spent, lines: player, along: turn, from: 1, to: 3}]
    """,
    "rules.md": """
        # Troops {#troops}

        {{ troops }}

        # Combat {#combat}

        A charge adds {{ charge }}.

        {{ modifiers }}

        # Shooting {#shooting}

        Two shots give {{ volley(shots=2).hits }}.

        # Money {#money}
    """,
    "tables/troops.csv": "id,name,factor,cost\nspear,Spears,4,5\nbow,Épéistes à pied,2,4\n",
    "tables/modifiers.csv": 'id,name,bonus\nuphill,Uphill,+1\nflank,Flanked,-1\n"mud, rain & hail",Foul weather,-2\n',
    "tables/spells.csv": "id,name,cost\npierce,Pierce (X),1\n" + "".join(f"s{n},Spell {n},{n}\n" for n in range(40)),
    "tables/players.yaml": "blank_rows: 4\ncolumns: {name: text}",
    "tables/journal.yaml": "blank_rows: 9\ncolumns: {player: players, turn: integer, gold: integer}",
    "calculators/combat.yaml": """
        inputs:
          troop: troops
          situation: {type: [modifiers], default: [uphill]}
          charging: {type: boolean, default: no}
          ranks: {type: integer, default: 1, min: 1, max: 30}
        outputs:
          bonus: {hidden: yes, formula: =sum(m.bonus for m in situation)}
          factor: "=max(0, troop.factor + bonus + (charge if charging else 0) + ranks - 1)"
          strong: =factor > 5
          share: =1 / factor
        warnings:
          - {when: =ranks > 3, say: "Only three of {{ ranks }} ranks fight."}
    """,
    "calculators/odd.yaml": """
        inputs:
          distance: {type: number, label: Distance, unit: cm}
          part: {type: percent, default: 50%}
          reach: {type: number, default: =charge * 3}
          known: {type: [spells], default: []}
          banner: {type: text, optional: yes}
          day: {type: date, optional: yes}
          need: {type: roll, optional: yes}
        outputs:
          far: =distance * part + reach
          casts: =times(known, "s1") + rating(known, "pierce")
          cry: =banner
          when: =day
          needed: =need
          chosen: =known
          listed: =show(troops)
    """,
    "calculators/volley.yaml": """
        inputs: {shots: {type: integer, min: 0, max: 6}}
        outputs:
          hits: =mean(dice(f"{shots}d6!>=4", explosions=2))
          any: =chance(dice("d6") >= charge)
    """,
    "calculators/purse.yaml": """
        rule: money
        inputs: {player: players}
        outputs: {left: =budget - sum(e.gold for e in journal if e.player == player)}
    """,
    "calculators/curve.yaml": """
        inputs: {player: players, turn: integer}
        outputs: {spent: =sum(e.gold for e in journal if e.player == player and e.turn <= turn)}
    """,
    "calculators/con.yaml": "outputs: {twice: =2 * charge}",
}
_OUTPUTS = "Object.fromEntries([...document.querySelectorAll('output')].map(it => [it.name, it.dataset.value ?? null]))"
_AT = f"""async (hash) => {{
  if (hash !== location.hash) await new Promise((done) => (addEventListener("hashchange", done), location.hash = hash));
  return {_OUTPUTS};
}}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("calculators")
    written_tools(write(folder / "hill", GAME), folder / "site", also=["rulebook.html"])
    return folder / "site"


@pytest.fixture(scope="module")
def phone(browser):
    with tab(browser, phone=True) as page:
        yield page


@pytest.fixture
def opened(phone, site):
    def at(name, address=""):
        # Another query each time, or the browser would keep the page and only change its hash.
        phone.goto(f"{(site / f'tools/{name}.html').as_uri()}?{next(_VISITS)}{address}")
        return phone

    yield at
    complaints, phone.complaints[:] = list(phone.complaints), []
    assert complaints == []


def results(page):
    return page.evaluate(_OUTPUTS)


def address(page):
    return page.evaluate("location.hash")


def random_inputs(edition, name, chance):
    """By input: as a formula spells it, and as an address does."""
    for field in edition.rules.calculators[name].inputs.values():
        symbol = Symbol(Owner("calculator", name), field.name)
        type_ = edition.schema.types[symbol]
        if type_.kind is Kind.BOOLEAN:
            yield field.name, *chance.choice([("True", "yes"), ("False", "no")])
        elif type_.kind is Kind.NUMBER:
            low, high = (end and edition.run(end) for end in edition.program.bounds(symbol))
            number = chance.randint(low or 0, high or (low or 0) + 700)
            yield field.name, *[str(number if field.whole or high else number + Fraction(1, 2))] * 2
        else:
            keys = [exact_form(edition, row) for row in edition.rows(type_.table or type_.of)]
            some = chance.sample(keys, min(len(keys), chance.randint(0, 3) if type_.table else 1))
            yield field.name, json.dumps(some if type_.table else "".join(some)), ",".join(map(quote, some))


def as_data(form):
    if isinstance(form, bool):
        return "yes" if form else "no"
    return json.dumps(form, ensure_ascii=False, separators=(",", ":")) if isinstance(form, list) else form or ""


@pytest.mark.parametrize("folder", sorted(GAMES.iterdir()), ids=lambda its: its.name)
def test_each_shipped_calculator_gives_what_eval_gives(phone, folder, tmp_path):
    chance, compared = random.Random(18), 0
    tools = [its for its in written_tools(folder, tmp_path).tools.values() if its.kind == "calculator"]
    for tool in tools:
        phone.goto((tmp_path / tool.name).as_uri())
        assert tool.rule and not is_too_wide(phone), tool.stem
        for _ in range(2):
            inputs = list(random_inputs(tool.edition, tool.stem, chance))
            call = f"{tool.stem}({', '.join(f'{name}={spelt}' for name, spelt, _ in inputs)})"
            found = phone.evaluate(_AT, "#" * bool(inputs) + "&".join(f"{name}={cell}" for name, _, cell in inputs))
            if any(spelt == '""' for _, spelt, _ in inputs):  # one of the players, of whom there is none yet
                assert set(found.values()) == {None}
                continue
            expected = dict.fromkeys(tool.edition.rules.calculators[tool.stem].outputs)
            for name in expected:
                try:
                    value, _ = tool.edition.compute(Formula(f"{call}.{name}", Place("")))
                except Mistake:
                    continue
                expected[name], compared = as_data(exact_form(tool.edition, value)), compared + 1
            assert found == expected, call
    assert compared > 2 * len(tools) and phone.complaints == []


@pytest.mark.parametrize(
    ("given", "factor"),
    [
        ("", "5"),
        ("#troop=spear&situation=uphill,flank&charging=yes", "6"),
        ("#troop=bow&situation=", "2"),
        ("#Troop=epeistes%20a%20pied&situation=Flanked&charging=oui", "3"),
        ("#troop=%C3%89p%C3%A9istes+%C3%A0+pied&situation=uphill%2Cflank", "2"),
        ("#troop=spear&situation=mud%2C%20rain%20%26%20hail,uphill", "3"),
        ("#troop=spear&situation=flank,mud,+rain+%26+hail", "1"),
        ("#troop=spear&situation=flank&situation=uphill&charging", "6"),
        ("#content", "5"),
    ],
)
def test_the_address_sets_the_inputs(opened, given, factor):
    assert results(opened("combat", given))["factor"] == factor


def test_a_link_without_a_needed_input_gets_no_result_as_in_eval(opened):
    page = opened("combat", "#charging=yes")
    assert page.locator(".asked").inner_text() == "To fill in: Troop." and set(results(page).values()) == {None}
    page.get_by_label("Spears").check()
    assert results(page)["factor"] == "7"


def test_an_address_is_read_as_people_and_programs_write_it(opened):
    page = opened("odd")
    for given, name, value in [
        ("reach=1%201/2", "far", "3/2"),
        ("reach=-2½", "far", "-5/2"),
        ("reach=1,200", "far", "1200"),
        ("reach=1+200,5", "far", "2401/2"),
        ("reach=1+5", "far", None),
        ("banner=12+old+men,+100%", "cry", "12 old men, 100%"),
        ("banner=2d6+1%2Bx", "cry", "2d6+1+x"),
        ("need=2–4", "needed", "2-4"),
        ("need=4+or+more", "needed", "4+"),
        ("need=<=3", "needed", "≤3"),
        ("day=1st+MARCH+2026", "when", "2026-03-01"),
        ("day=01/03/2026", "when", None),
        ("known=2X+Spell+1,Pierce(3)", "chosen", '["2x s1","pierce (3)"]'),
    ]:
        assert page.evaluate(_AT, f"#distance=0&{given}")[name] == value, given


def test_results_are_exact_and_a_hidden_one_is_there_unseen(opened):
    page = opened("combat", "#troop=spear&charging=yes")
    assert results(page) == {"bonus": "1", "factor": "7", "strong": "yes", "share": "1/7"}
    assert page.locator("output:visible").all_inner_texts() == ["7", "yes", "0.14"]


def test_taps_go_into_the_address_and_not_the_history(each_browser, site):
    with tab(each_browser, phone=True) as page:
        page.goto((site / "tools/combat.html").as_uri())
        before = page.evaluate("history.length")
        page.get_by_label("Uphill").uncheck()
        assert address(page) == "#troop=spear&situation="
        page.get_by_label("Foul weather").check()
        page.get_by_label("Ranks: more").click()
        assert address(page) == "#troop=spear&situation=mud%2C%20rain%20%26%20hail&ranks=2"
        assert page.evaluate("history.length") == before
        page.reload()
        assert results(page)["factor"] == "3" and page.get_by_label("Foul weather").is_checked()
        page.get_by_role("button", name="Start again").click()
        assert (address(page), results(page)["factor"], page.complaints) == ("", "5", [])


def test_by_keyboard_from_the_skip_link(opened):
    page = opened("combat", "#troop=bow")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    page.wait_for_function("() => location.hash === '#troop=bow'")
    for key in ("Tab", "Tab", "ArrowLeft", "Tab", "Space", "Tab", "Tab", "Tab", "Space", "Tab", "Tab", "ArrowUp"):
        page.keyboard.press(key)
    assert address(page) == "#troop=spear&situation=&charging=yes&ranks=2"
    page.locator(".calculator [role=status]", has_text="Factor: 7.").wait_for(state="attached")


@pytest.mark.parametrize(
    ("given", "said"),
    [
        (f"#troop={quote(HOSTILE)}", f"“{HOSTILE}” is not among the choices."),
        ("#ranks=%E0%A4", "“Ranks” cannot be “%E0%A4”."),
        ("#ranks=1.5", "“Ranks” must be a whole number, not 3/2."),
        ("#ranks=31", "“Ranks” is 31, but must be at most 30."),
        ("#charging=perhaps", "“Charging” cannot be “perhaps”."),
    ],
)
def test_a_bad_value_gets_a_message_and_no_result(opened, given, said):
    page = opened("combat", given)
    assert page.locator(".field .failure:visible, .results .failure").all_inner_texts() == [said, said]
    assert set(results(page).values()) == {None}


def test_an_unknown_input_and_a_huge_address_are_told(opened):
    page = opened("combat", f"#{quote(HOSTILE)}=1&troop=bow&__proto__=2")
    assert HOSTILE in page.locator(".address-faults").inner_text() and results(page)["factor"] == "3"
    page.evaluate(_AT, "#situation=" + "uphill," * 5000)
    assert page.locator(".address-faults").inner_text() == "This link is too long to be read."


def test_warnings_and_a_result_that_fails_leave_the_others(opened):
    assert opened("combat", "#troop=spear&ranks=4").locator(".warnings").inner_text() == "Only three of 4 ranks fight."
    page = opened("combat", "#troop=bow&situation=Foul%20weather")
    assert results(page) == {"bonus": "-2", "factor": "0", "strong": "no", "share": None}
    assert page.locator("[name=share]").inner_text() == "This would divide by zero."


def test_a_tick_tells_its_worth(opened):
    ticks = opened("combat").locator(".inputs .tick").all_text_contents()
    assert ticks == ["Uphill +1", "Flanked −1", "Foul weather −2", "Charging +2"]


def test_a_missing_input_is_asked_for_and_numbers_are_read_as_typed(opened):
    page = opened("odd")
    assert page.locator(".asked").inner_text() == "To fill in: Distance."
    assert page.locator(".failure:visible").count() == 0
    for typed, far in (("1,5", "27/4"), ("1,200", "606"), ("−4", "4"), ("٨", "10")):
        page.get_by_label("Distance", exact=True).fill(typed)
        assert results(page)["far"] == far
    assert page.get_by_label("Reach", exact=True).get_attribute("placeholder") == "6"
    page.get_by_label("Distance: change the sign").click()
    page.get_by_label("Part: less").click()
    page.get_by_label("Reach: more").click()
    page.get_by_label("Banner").fill("a&b=c, 100%")
    page.reload()
    assert (results(page)["far"], results(page)["cry"]) == ("77/25", "a&b=c, 100%")


def test_a_long_list_is_searched_and_takes_counts_with_the_results_in_view(opened):
    page = opened("odd", "#distance=2&known=s39")
    lines = page.locator(".tick-line:visible")
    assert lines.count() == 11 and page.locator(".results").bounding_box()["y"] < 640
    page.locator("[value=s1]").check()
    page.get_by_label("Spell 1: how many").fill("3")
    page.get_by_role("searchbox").fill("PIER")
    assert lines.count() == 3
    page.get_by_role("checkbox", name="Pierce").check()
    page.get_by_label("Pierce (X): value of X").fill("2")
    assert (results(page)["casts"], results(page)["chosen"]) == ("5", '["pierce (2)","3x s1","s39"]')
    assert violations(page) == [] and not is_too_wide(page)
    page.get_by_role("searchbox").fill("")
    page.get_by_role("button", name="Show all 41").click()
    assert lines.count() == 41


def test_the_working_gives_labels_then_figures_and_formulas_on_request(opened):
    page = opened("combat", "#troop=spear&situation=uphill,flank&charging=yes")
    page.get_by_text("Show the working").click()
    page.locator(".working li summary").click()
    page.get_by_text("= 1 + (−1)").wait_for()
    factor = page.locator(".working section").first
    assert " ".join(factor.inner_text().split()) == (
        "Factor 6 Spears – Factor 4 Bonus 0 Situation Uphill, Flanked Uphill – Bonus +1 Flanked – Bonus −1 = 1 + (−1) "
        "Charging yes Charge 2 Ranks 1 = the greatest of 0 and 4 + 0 + 2 + 1 − 1"
    )
    page.get_by_label("With the formulas").check()
    assert "sum(m.bonus for m in situation)" in factor.inner_text()
    page.emulate_media(color_scheme="dark")
    assert violations(page) == [] and not is_too_wide(page)
    page.emulate_media(color_scheme="light")


def test_the_working_of_odds_names_the_dice_and_their_cut_off(opened):
    page = opened("volley", "#shots=3")
    page.get_by_text("Show the working").click()
    assert "rolled again at most 2 times" in page.locator(".cut-off").inner_text()
    hits, any_ = (" ".join(its.split()) for its in page.locator(".working section").all_inner_texts())
    assert "3d6! ≥ 4" in hits and "Charge 2" in any_


def test_entries_come_from_the_current_save_and_a_value_may_be_tried(browser, site):
    journal = [{"player": "Bea", "turn": "1", "gold": "7"}]
    tables = {"players": [{"name": "Al"}, {"name": "Bea"}], "journal": journal}
    save = {"playaid": 1, "game": "hill", "document": "tracker", "name": "June", "tables": tables}
    with tab(browser, phone=True) as page:
        page.goto((site / "tools/purse.html").as_uri())
        assert "still empty" in page.locator(".entries-read").inner_text() and results(page) == {"left": None}
        other = page.context.new_page()
        other.goto(page.locator(".entries-read a").evaluate("it => it.href") + save_fragment(save | {"values": {}}))
        page.get_by_label("Bea").check()
        assert "“June”" in page.locator(".entries-read").inner_text() and results(page) == {"left": "13"}
        kept = page.evaluate("({ ...localStorage })")
        page.get_by_label("Budget: more").click()
        page.reload()
        assert (address(page), results(page)) == ("#player=Bea&budget=21", {"left": "14"})
        assert page.evaluate("({ ...localStorage })") == kept
        page.get_by_role("button", name="Start again").click()
        assert results(page) == {"left": "20"} and page.complaints == []


def test_a_calculator_that_reads_two_workbooks_takes_the_save_of_each(browser, tmp_path):
    files = {
        "game.yaml": """
            title: Mill
            documents:
              rulebook: {kind: rulebook}
              in: {kind: workbook, sheets: [ins]}
              out: {kind: workbook, sheets: [outs]}
        """,
        "rules.md": "# The miller's {{ 1 + 1 }} books {#books}\n",
        "calculators/stock.yaml": "rule: books\noutputs: {left: =sum(e.n for e in ins) - sum(e.n for e in outs)}",
        **dict.fromkeys(["tables/ins.yaml", "tables/outs.yaml"], "blank_rows: 4\ncolumns: {n: integer}"),
    }
    written_tools(write(tmp_path / "mill", files), site := tmp_path / "site")
    with tab(browser, phone=True) as page:
        for document, sacks in (("in", "9"), ("out", "2")):
            save = {"playaid": 1, "game": "mill", "document": document, "tables": {f"{document}s": [{"n": sacks}]}}
            page.goto((site / f"tools/play-{document}.html").as_uri() + save_fragment(save))
            page.wait_for_function("() => !location.hash")
        page.goto((site / "tools/stock.html").as_uri())
        assert (results(page), page.locator(".entries-read a").count()) == ({"left": "7"}, 2)
        assert page.inner_text(".to-rule") == "The rule: 1 The miller’s 2\u00a0books"


@pytest.mark.parametrize(("name", "rule"), [("combat", "combat"), ("volley", "shooting"), ("purse", "money")])
def test_a_calculator_and_its_rule_lead_to_each_other(opened, name, rule):
    page = opened(name)
    page.locator(".to-rule a").click()
    page.wait_for_url(f"**/rulebook.html#rule-{rule}")
    assert page.locator(f"section:has(#rule-{rule}) .to-tools a[href='tools/{name}.html']").count() == 1


def test_the_list_folds_away_what_serves_a_chart_and_no_page_is_a_device(phone, site):
    phone.goto((site / "tools.html").as_uri())
    assert phone.locator(".tools a:not(:visible)").get_attribute("href") == "tools/curve.html"
    assert phone.locator(".tools a[href='tools/calculator-con.html']").is_visible()
    assert violations(phone) == []


def test_a_tool_of_another_edition_has_its_stamp(tmp_path):
    game = {
        "game.yaml": "title: Hill\ndocuments: {book: {kind: rulebook, text: [rules.md], with: [night]}}",
        "rules.md": "# Sight",
        "amendments/night/game.yaml": "title: Night fights\nkind: optional",
        "amendments/night/calculators/dark.yaml": "outputs: {sight: =6}",
    }
    written_tools(write(tmp_path / "hill", game), tmp_path)
    assert "Night fights" in (tmp_path / "tools/dark.html").read_text(encoding="utf-8").partition("<footer")[2]


def test_a_rule_that_is_not_there_is_a_mistake_unless_an_amendment_removed_it(tmp_path):
    small = {"game.yaml": "title: Hill", "rules.md": "# Money {#money}\n\n# Combat {#combat}"}
    write(tmp_path, small | {"calculators/purse.yaml": "outputs: {left: =1}\nrule: mony"})
    (found,) = playaid.check_rules(tmp_path)
    assert where([found]) == [("broken-reference", "calculators/purse.yaml:2")] and "`money`" in found.hint
    removal = {"amendments/free/game.yaml": "title: Free\nkind: erratum\ndate: 2026-03-01\nremove: [rules.money]"}
    write(tmp_path, removal | {"calculators/purse.yaml": "outputs: {left: =1}\nrule: money"})
    assert list(playaid.check_rules(tmp_path)) == []
    assert tools_of(Editions(Location.parse(tmp_path), ()))["tools/purse.html"].rule == ""

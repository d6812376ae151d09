"""In a real browser, the interpreter gives what `eval` gives: exactly, and as it prints."""

import json
import os
import random
from dataclasses import replace

import pytest

import playaid
from browser import tab
from documents.workbook import test_from_turn as dated
from formula import test_counts as counts
from formula import test_ranking as ranking
from formula.test_pools import Roll
from games.test_changing_rules import CHANGES, amended
from interpreter import compared, differences, engine_script
from marsh import MARSH, ROSTERS, filled
from playaid.formula import operations
from playaid.site.tools.formula_data import OPERATIONS
from playaid.source.locations import LocatedError
from render.excel.random_formulas import OWN, formula
from render.excel.test_parity import INPUTS, RULES
from support import FORD, GAMES, SAMPLES, where, write

CASES = json.loads((SAMPLES / "cases.json").read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def page(browser):
    with tab(browser) as opened:
        opened.add_script_tag(content=engine_script())
        yield opened


def exact_results(results, asked):
    return {what: found[0] for what, _, found in results if what in asked}


@pytest.mark.parametrize("case", CASES, ids=lambda case: "+".join([case["set"], *case["with"]]))
def test_cases(page, case):
    results = compared(page, GAMES / case["set"], case["cases"], chosen=case["with"])
    assert exact_results(results, case["cases"]) == case["cases"]
    assert differences(results) == []


@pytest.mark.parametrize(
    ("folder", "fill", "options"),
    [
        (FORD, "campaigns/ford", {}),
        (GAMES / "an-mil", "campaigns/an-mil", {}),
        (GAMES / "la-ville", "campaigns/la-ville", {}),
        (GAMES / "terres-du-sud", "campaigns/terres-du-sud", {}),
        (GAMES / "champs-de-bataille", "battles/champs-de-bataille", {"chosen": ["v-draft"]}),
    ],
)
def test_campaigns(page, folder, fill, options):
    expected = json.loads((SAMPLES / fill / "expected.json").read_text(encoding="utf-8"))
    results = compared(page, folder, expected, fill=SAMPLES / fill, **options)
    assert exact_results(results, expected) == expected
    assert differences(results) == []


def test_a_campaign_in_translation(page):
    assert differences(compared(page, GAMES / "an-mil", fill=SAMPLES / "campaigns" / "an-mil", language="en")) == []


@pytest.mark.parametrize("game", CHANGES)
def test_a_campaign_whose_rules_change(page, game, tmp_path):
    results = compared(page, amended(game, tmp_path, CHANGES[game]), fill=SAMPLES / "campaigns" / game)
    assert differences(results) == []


@pytest.mark.parametrize("case", dated.CASES)
def test_each_kind_of_dated_change(page, case, rule_set, tmp_path):
    lines = "".join(f"{turn},{kind},{count or ''}\n" for turn, kind, count in dated.JOURNAL)
    fill = write(tmp_path / "fill", {"journal.csv": f"turn,good,count\n{lines}"})
    files, expected = dated.CASES[case]
    asked = {f"[e.{name} for e in journal]": list(map(str, numbers)) for name, numbers in expected.items()}
    results = compared(page, rule_set(dated.GAME | files), asked, fill=fill)
    assert exact_results(results, asked) == asked
    assert differences(results) == []


@pytest.mark.parametrize("roster", ROSTERS, ids=lambda roster: "+".join(roster["broken"]) or "legal")
def test_rosters(page, roster, tmp_path):
    total = "sum(entry.points for entry in warband)"
    results = compared(page, MARSH, [total], fill=filled(tmp_path, roster))
    assert exact_results(results, [total]) == {total: str(roster["points"])}
    assert sum(len(found) for what, _, found in results if what.startswith("warnings")) >= len(roster["broken"])
    assert differences(results) == []


def random_results(page, seed, folder):
    chance = random.Random(seed)
    kinds = chance.choices(["NUM", "TEST", "TROOP", "TEXT", "DATE", "MODS"], [10, 7, 1, 3, 2, 1], k=40)
    columns = {
        f"f{at}": "=" + formula(chance, its, 4, OWN, ["troops", "log", "earlier"]) for at, its in enumerate(kinds)
    }
    typed = (
        ["spear", "bow", "knight"],
        ["3", "0", "0.1", "-2.5", "1/3", "-1/7", "123456789012345678"],
        ["1", "3", "0", ""],
        ["x", ""],
        ["a*", "A*", "Spears", "", "a b"],
        ["1813-06-04", "1066-10-14", "1919-06-01"],
        ["", "uphill", '"ford,2x flank"'],
    )
    rows = "".join(",".join(map(chance.choice, typed)) + "\n" for _ in range(7))
    amount = {"amount": {"type": "number", "format": "plain"}}  # or it would print as its entries are typed
    log = json.dumps({"blank_rows": 7, "columns": INPUTS | amount | columns})
    game = (
        RULES["game.yaml"]
        .replace("[log, form]", "[log]")
        .replace("title: Parity", f"title: P\n        language: {chance.choice(['en', 'fr'])}")
    )
    write(folder, RULES | {"game.yaml": game, "tables/log.yaml": log, "fill/log.csv": f"{','.join(INPUTS)}\n{rows}"})
    results = compared(page, folder, fill=folder / "fill")
    assert sum(isinstance(found, list) for what, _, found in results if ".f" in what) > 150
    return results


@pytest.mark.parametrize("seed", range(int(os.environ.get("PLAYAID_SEEDS", 8))))
def test_random_formulas(page, seed, tmp_path):
    assert differences(random_results(page, seed, tmp_path)) == []


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ('"-": plain(subtract)', '"-": plain(add)'),
        ("compare(a, b) <= 0", "compare(a, b) < 0"),
        ("plain(ceil)", "plain(floor)"),
    ],
)
def test_a_planted_wrong_operation_is_noticed(browser, right, wrong, tmp_path):
    with tab(browser) as page:
        page.add_script_tag(content=engine_script().replace(right, wrong))
        assert any(differences(random_results(page, seed, tmp_path / str(seed))) for seed in range(8))


def test_random_dice(page, rule_set):
    chance, rolls = random.Random(1), []
    for at in range(120):
        first = Roll(chance, chance.randint(1, 5), has_target=at % 2 == 0)
        first.sides = chance.choice([first.sides, 6])
        second, save = Roll(chance, 1, has_target=at % 3 > 0), Roll(chance, 1, has_target=True, may_explode=False)
        rolls.append(f'dice("{first.count}{first.die()}{chance.choice(["", "", "+2"])}"{first.settings()})')
        if first.test:
            rolls.append(f'{rolls[-1]}.then("{second.die()}"{second.settings()})')
            rolls.append(f'{rolls[-1]}.unless("{save.die()}"{save.settings()})')
    rolls += ['dice("d66")', 'dice("2dav-d4")', 'dice("d%")', 'dice("d6!")', 'dice("100d6>=4+")', 'dice("10d10kl3")']
    rolls += ["dice(f\"{dice('d3')}d6\")", 'dice("d6" if dice("d2") == 1 else "2d4", count=dice("d3") - 1)']
    asked = [text for its in rolls for text in (f"mean({its} ** 2)", f"chance({its} >= 2)")]
    results = compared(page, rule_set({}), asked)
    assert sum(isinstance(found, list) for _, _, found in results) > 400
    assert differences(results) == []


def test_counts_ratings_and_prose(page, rule_set):
    columns = "".join(f'  c{at}: "={text}"\n' for at, text in enumerate(counts.CASES))
    units = "columns:\n  name: text\n  has: [words]\n  extra: [words]\n  both: =has + extra\n"
    units += "  said: \"=join((f'{k}: ' + k.effect for k in both), ' / ')\"\n"
    folder = rule_set({**counts.GAME, "tables/units.csv": counts.UNITS, "tables/units.yaml": units + columns})
    results = compared(page, folder)
    assert any("Saves on 3+" in str(found) for _, _, found in results)
    assert differences(results) == []


def test_rankings(page, rule_set):
    assert differences(compared(page, ranking.ranked(rule_set, ranking.CONDITIONS + ranking.OTHERS, 30))) == []


ODDITIES = [
    *("-7 // 2", "-7 % 3", "7 % -3", "2 ** -2", "(-2/3) ** 3", "round(-2.5)", "round(1250, -2)", "0 * -1", "2 ** 80"),
    *("2 ** 53 + 1 - 2 ** 53", "94906267 * 94906267", "percent(1/100000)", "percent(99999/100000)", "fraction(7/2)"),
    *("fraction(-12/7)", "signed(1234567.891)", "1/3000", "2/3", "[1, 2] + [t.cost for t in troops]", "[]"),
    *('"" in [None]', 'weather["fog"].roll', "[w.roll for w in weather]", 'troops["SPEARS"]', "lookup(weather, 40)"),
    *('combat(troop="bow", situation=["ford", "flank"])', 'show(troops, "name", "cost", sort=-cost, where=cost > 1)'),
    *("show(troops, sort=name, group=cost // 10)", 'grid(combat, "factor", troop=troops, situation=[[], ["ford"]])'),
    *("grid(combat, troop=troops)", "chance(card(1).colour == card(2).colour)", 'mean(card(1, deck="54").rank)'),
    *('chance(card(1, deck="32").face and card(2, deck="32").suit == "hearts" or dice("d6") > 5)',),
    *("1 / (army_points - 100)", "max(e.turn for e in journal)", "lookup(weather, 1)", "2 ** 0.5", "9 ** 9 ** 9"),
    *("largest((t.cost for t in troops), 9)", 'troops[f"x{1}"]', 'mean(dice(f"{0.5}d6"))', 'mean(dice(f"{101}d6"))'),
    *("last((e.gold for e in journal), default=None) + 1", 'troops["bow"] == f"x{1}"', "round(1, 0.5)"),
]


def test_the_corners_of_the_language(page):
    results = compared(page, FORD, ODDITIES)
    failures = {found["failure"] for _, _, found in results if isinstance(found, dict)}
    assert failures >= {"division-by-zero", "nothing-found", "no-such-roll", "bad-power", "limit", "blank", "bad-dice"}
    assert differences(results) == []


@pytest.mark.parametrize("language", ["en", "fr", "de", "es", "pl", "hu", "ja", "ar", "pt-BR"])
def test_it_writes_as_the_paper_does(page, language, rule_set):
    days = "".join(f"{day},{day}\n" for day in ("1066-10-14", "1815-06-01", "2026-02-03", "2026-11-21"))
    files = {"game.yaml": f"title: T\nlanguage: {language}\n", "tables/t.csv": f"name,day\n{days}"}
    asked = ["[1, 2]", "[1, 2, 3]", "[12345.5, 2/3, 3, 4, 5]", "percent(2/3)", "[True, False]"]
    assert differences(compared(page, rule_set(files | {"tables/t.yaml": "columns: {day: date}"}), asked)) == []


def test_a_long_chain_of_values_does_not_fill_the_stack(page, rule_set):
    values = "".join(f"  v{at}: =v{at - 1} + 1\n" for at in range(1, 3000))
    (result,) = compared(page, rule_set({"game.yaml": f"title: T\nvalues:\n  v0: 1\n{values}"}), ["v2999"])
    assert result[2] == ["3000", "3000"]


def test_python_knows_which_operations_the_interpreter_has(page):
    assert set(page.evaluate("Object.keys(engine.OPERATIONS)")) == OPERATIONS


def test_what_the_interpreter_cannot_do_is_refused_with_its_line(rule_set, publish, monkeypatch, tmp_path):
    monkeypatch.setattr(operations, "LENGTH", replace(operations.LENGTH, name="newly added"))
    folder = rule_set({"calculators/size.yaml": "inputs: {a: integer}\noutputs:\n  b: =a\n  c: =len([a])\n"})
    assert playaid.evaluate_formulas(folder, ["size(a=1).c"]) == ["1"]
    with pytest.raises(LocatedError) as raised:
        publish(folder)
    assert where(raised.value.diagnostics) == [("not-in-browser", "calculators/size.yaml:4")]
    assert not (tmp_path / "site").exists()

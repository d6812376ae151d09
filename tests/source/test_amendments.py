import pytest

from playaid import PlayaidError, check_rules, evaluate_formulas
from playaid.build.editions import Editions
from playaid.source.locations import Location
from support import FORD, where, write

COST = ['troops["spear"].cost']


def amendment(id_, kind="optional", more="", **files):
    named = {
        f"amendments/{id_}/{'rules.md' if name == 'rules' else f'tables/{name}.csv'}": its
        for name, its in files.items()
    }
    return {f"amendments/{id_}/game.yaml": f"title: {id_}\nkind: {kind}\n{more}", **named}


def rules_of(folder, *chosen):
    evaluation = Editions(Location(folder), chosen).main
    return {rule.section.id: (rule.number, rule.section.source) for rule in evaluation.outline.books["rulebook"]}


def test_errata_always_apply_and_options_when_asked():
    formulas = [*COST, "largest_army", "len(modifiers)"]
    assert evaluate_formulas(f"{FORD}@base", formulas) == ["5", "150", "3"]
    assert evaluate_formulas(FORD, formulas) == ["6", "150", "3"]
    assert evaluate_formulas(FORD, formulas, amendments=["night-fighting"]) == ["6", "120", "4"]


def test_errata_apply_by_date_not_by_name_and_options_over_them(ford):
    write(ford, amendment("a-later", "erratum", "date: 2026-04-01", troops="id,cost\nspear,8\n"))
    write(ford, amendment("z-sooner", "erratum", "date: 2026-01-01", troops="id,cost\nspear,7\n"))
    write(ford, amendment("old-option", more="date: 2020-01-01", troops="id,cost\nspear,9\n"))
    assert evaluate_formulas(ford, COST) == ["8"]
    assert evaluate_formulas(ford, COST, amendments=["old-option"]) == ["9"]


def test_a_blank_cell_changes_nothing(ford):
    write(ford, amendment("a", troops="id,factor,cost\nbow,,3\n"))
    assert evaluate_formulas(ford, ['[troops["bow"].factor, troops["bow"].cost]'], amendments=["a"]) == [["2", "3"]]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({"troops": "id,cost\nbow,1\n"}, {"troops": "name,cost\nArchers,2\n"}),
        ({"more": "values: {win_gold: 1}"}, {"more": "values: {win_gold: 2}"}),
        ({"rules": "## Weather {#weather}\n\nSun.\n"}, {"rules": "## Weather {#weather}\n\nSnow.\n"}),
        ({"troops": "id,cost\nbow,1\n"}, {"more": "remove: [troops.bow]"}),
    ],
)
def test_two_options_that_disagree_are_an_error_unless_one_includes_the_other(ford, first, second):
    write(ford, amendment("one", **first) | amendment("two", **second))
    assert check_rules(ford) == []
    (found,) = check_rules(ford, amendments=["one", "two"])
    assert (found.code, "`one`" in found.message, "`two`" in found.message) == ("conflict", True, True)
    write(ford, amendment("two", **second | {"more": f"{second.get('more', '')}\nincludes: [one]"}))
    assert check_rules(ford, amendments=["one", "two"]) == []


def test_options_that_agree_or_only_append_do_not_conflict(ford):
    for id_, cost in (("one", "2"), ("two", "2.0")):
        write(ford, amendment(id_, troops=f"id,cost\nbow,{cost}\n", rules=f"# X {{#weather .append}}\n\nFrom {id_}.\n"))
    assert check_rules(ford, amendments=["two", "one"]) == []
    source = rules_of(ford, "two", "one")["weather"][1]
    assert source.index("Roll two dice") < source.index("From one") < source.index("From two")


def test_a_draft_brings_what_it_includes_and_prevails(ford):
    write(ford, amendment("next", "draft", "includes: [night-fighting]\nvalues: {army_points: 60}"))
    assert evaluate_formulas(ford, ["army_points", "len(modifiers)"], amendments=["next"]) == ["60", "4"]


def test_a_new_rule_takes_its_place_and_a_removed_one_leaves_it(ford):
    write(ford, amendment("a", more="remove: [campaign]", rules="## Shooting {#shooting after=weather}\n\nLoose.\n"))
    numbers = {id_: number for id_, (number, _) in rules_of(ford, "a").items()}
    assert numbers == {"armies": "1", "battle": "2", "weather": "2.1", "shooting": "2.2", "combat": "2.3"}


def test_a_reference_to_a_removed_rule_names_the_amendment(ford):
    write(ford, amendment("a", more="remove: [armies]"))
    (found,) = check_rules(ford)
    assert (found.code, found.file, found.message[:9]) == ("broken-reference", "rules.md", "With `a`:")


def test_an_example_is_checked_with_the_errata_and_its_own_amendment_only(ford):
    example = "examples:\n- {says: Spears on a hill fight at 5, formula: '=troops[\"spear\"].factor', is: %d}"
    write(ford, amendment("strong", more=example % 9, troops="id,factor\nspear,9\n"))
    assert check_rules(ford, amendments=["strong"]) == []
    write(ford, amendment("weak", "erratum", "date: 2026-05-01", troops="id,factor\nspear,1\n"))
    assert where(check_rules(ford)) == [("wrong-example", "game.yaml:13")]
    write(ford, amendment("weak", "erratum", f"date: 2026-05-01\n{example % 1}"))
    assert check_rules(ford) == []


def test_an_unknown_amendment_gets_a_suggestion():
    with pytest.raises(PlayaidError, match="Did you mean `night-fighting`"):
        evaluate_formulas(FORD, ["1"], amendments=["night-figting"])


def test_an_option_that_overrides_what_it_includes_may_agree_with_another(ford):
    for id_, more in (
        ("b", "values: {win_gold: 4}"),
        ("a", "includes: [b]\nvalues: {win_gold: 5}"),
        ("c", "values: {win_gold: 5}"),
    ):
        write(ford, amendment(id_, more=more))
    assert evaluate_formulas(ford, ["win_gold"], amendments=["a", "c"]) == ["5"]


def test_new_rules_after_one_rule_keep_their_order(ford):
    write(ford, amendment("a", rules="## One {#one after=weather}\n\n1\n\n## Two {#two after=weather}\n\n2\n"))
    assert list(rules_of(ford, "a"))[2:6] == ["weather", "one", "two", "combat"]


@pytest.mark.parametrize("remover", ["a", "z"])
def test_what_one_option_appends_goes_when_another_removes_the_rule(ford, remover):
    write(
        ford, amendment(remover, more="remove: [campaign]") | amendment("m", rules="# C {#campaign .append}\n\nMore.")
    )
    assert [found for found in check_rules(ford, amendments=[remover, "m"]) if found.severity == "error"] == []
    assert "campaign" not in rules_of(ford, remover, "m")

import pytest

from battlescribe_files import catalogue, cost, entry, group, limits, link, modifier, profile, shared
from playaid.importers import card_sizes
from support import SAMPLES

PLUS_5 = modifier("pts", 5, "increment")
CONDITIONS = "<conditions><condition/></conditions>"


@pytest.fixture(autouse=True)
def no_cards(monkeypatch):
    """Trying them takes most of the time."""
    monkeypatch.setattr(card_sizes, "MAX_CARDS", 0)


def grouped(*parts):
    return f"<modifierGroups><modifierGroup>{''.join(parts)}</modifierGroup></modifierGroups>"


def with_settings(typed, settings):
    return typed.replace("<modifier ", f"<modifier {settings} ")


def test_the_sample(imported):
    game = imported([SAMPLES / "imports" / "modifier-group" / "a.cat"])
    assert (game('units["Knights"].points'), game('units["Spears"].points')) == ("15", "15")
    assert "modifiers" not in game.said("left-out")


COSTS = {
    "nested groups": (grouped(PLUS_5, grouped(PLUS_5, "<conditions/>")), 20, ""),
    "groups come last": (grouped(modifier("pts", 2, "multiply")) + PLUS_5, 30, ""),
    "a condition on the outer group": (grouped(CONDITIONS, PLUS_5, grouped(PLUS_5)), 10, "of the army (2)"),
    "a condition on the inner group": (grouped(PLUS_5, grouped(CONDITIONS, PLUS_5)), 15, "of the army (1)"),
    "a group of conditions": (grouped("<conditionGroups><conditionGroup/></conditionGroups>", PLUS_5), 10, "army (1)"),
    "a repeat": (grouped("<repeats><repeat/></repeats>", PLUS_5), 10, "of the army (1)"),
    "one of a group": (grouped(PLUS_5, modifier("pts", 1, conditional=True)), 15, "of the army (1)"),
    "one that acts on another entry": (grouped(with_settings(PLUS_5, 'scope="parent"')), 10, "not follow (1)"),
    "one of an unknown kind": (modifier("pts", 3, "shuffle"), 10, "not follow (1)"),
    "on a link": (link("Drum", limits(min=1), grouped(PLUS_5)), 19, ""),
    "on a group of choices": (group("G", limits(min=0), grouped(modifier("min", 2)), entry("A", cost(3))), 16, ""),
    "a cost that is not stated": (entry("A", limits(min=1), grouped(PLUS_5)), 15, ""),
    "hidden by a group": (entry("A", cost(3), limits(min=1), grouped(modifier("hidden", "true"))), 10, ""),
}


@pytest.mark.parametrize("case", COSTS)
def test_costs(imported, case):
    parts, points, counted = COSTS[case]
    types = '<costTypes><costType id="pts" name="pts"/></costTypes>'
    game = imported({"n.cat": catalogue(types, entry("Unit", cost(10), parts), shared(entry("Drum", cost(4))))})
    assert game.column("units", "points") == [str(points)]
    assert counted in game.said("left-out") if counted else "modifiers" not in game.said("left-out")


@pytest.mark.parametrize(
    ("base", "modifiers", "wanted"),
    [
        ("4", modifier("M", 6), "6"),
        ("4+", modifier("M", 3, "decrement") + modifier("M", 2, "floor"), "2+"),
        ("Fly", with_settings(modifier("M", "Swim", "append"), 'join=", "'), "Fly, Swim"),
        ("Fly 2", with_settings(modifier("M", "3", "replace"), 'arg="2"'), "Fly 3"),
        ("D6", modifier("M", 1, "increment"), "D6"),
        ("4", CONDITIONS + modifier("M", 6), "4"),
    ],
)
def test_a_profiles_characteristics(imported, base, modifiers, wanted):
    own = profile("Unit", "Model", base).replace('name="M"', 'name="M" typeId="M"')
    game = imported({"n.cat": catalogue(entry("Unit", own.replace("</profile>", f"{grouped(modifiers)}</profile>")))})
    assert game.column("units", "m") == [wanted]
    assert ("modifiers" in game.said("left-out")) == (wanted == base)


def test_a_link_may_rename_reword_or_hide_a_rule(imported):
    def unit(name, *modifiers):
        return entry(name, cost(1), f'<infoLinks><infoLink targetId="r">{grouped(*modifiers)}</infoLink></infoLinks>')

    units = [
        unit("A", modifier("name", 2, "append")),
        unit("B", modifier("name", "Dread"), modifier("description", "Twice.", "append")),
        unit("C", modifier("hidden", "true")),
        unit("D", CONDITIONS, modifier("hidden", "true")),
    ]
    rule = '<sharedRules><rule id="r" name="Fear"><description>Test.</description></rule></sharedRules>'
    game = imported({"n.cat": catalogue(*units, rule)})
    assert game.column("units", "rules") == ["Fear 2", "Dread", None, "Fear*"]
    assert [game.column("special_rules", its) for its in ("name", "text")] == [
        ["Dread", "Fear"],
        ["Test. Twice.", "Test."],
    ]


def test_categories(imported):
    known = "".join(f'<categoryEntry id="{name}" name="{name}"/>' for name in ("Core", "Rare", "Foot", "Fast"))
    links = (
        '<categoryLinks><categoryLink targetId="Core" primary="true"/><categoryLink targetId="Foot"/></categoryLinks>'
    )
    changes = (modifier("category", *its) for its in [("Rare", "set-primary"), ("Foot", "remove"), ("Fast", "add")])
    game = imported({"n.cat": catalogue(known, entry("Unit", cost(1), links, grouped(*changes)))})
    assert (game.column("units", "category"), game.column("units", "keywords")) == (["Rare"], ["Core, Fast"])


def test_modifiers_cannot_make_a_vast_text_or_number(imported, refused):
    squared = modifier("pts", 10**8, "multiply") * 50
    assert [error.code for error in refused({"n.cat": catalogue(entry("A", cost(1), squared))})] == ["bad-cell"]
    doubled = with_settings(modifier("description", "a a", "replace"), 'arg="a"') * 50
    rule = f'<rules><rule name="R"><description>a</description>{doubled}</rule></rules>'
    assert len(imported({"n.cat": catalogue(entry("A", cost(1), rule))}).column("special_rules", "text")[0]) < 20_000

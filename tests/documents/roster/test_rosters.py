"""One player's army on a page, and the blank form."""

import pytest

import playaid
from marsh import BROKEN, MARSH, ROSTERS, copy_of_marsh, filled
from playaid.base.diagnostics import Findings
from playaid.build.editions import Editions
from playaid.content.model import plain
from playaid.source.locations import Location
from support import edit, letters, page_texts, pdf_text, where, write

ARMY = 'unit,models,options,label\nReeve,1,"Mail, Fowling piece",Old Tom\nPikemen,10,Shields,\n'
LINES = {
    "game.yaml": "title: Ost\nlanguage: fr\ndocuments:\n  ost: {kind: roster}",
    "tables/types.csv": "name,facteur\n3Kn,3\n4Sp,4\n",
    "tables/lignes.csv": 'name,min,max,choix\nGénéral,1,1,3Kn\nGuet,2,3,"4Sp, 3Kn"\n',
    "armies/ost.yaml": "units: types\nlines: lignes\nnames: {unit: troupe, models: elements}\n"
    "columns: {troupe: {label: Troupe}, elements: {label: Éléments}}",
}


@pytest.fixture
def marsh(tmp_path, engine):
    folder = copy_of_marsh(tmp_path)
    edit(folder / "game.yaml", "values:", f"theme: {{engine: {engine}}}\nvalues:")
    return folder


def test_a_legal_army(marsh, build, tmp_path):
    (page,) = page_texts(build(marsh, "roster", fill=write(tmp_path / "army", {"warband.csv": ARMY})))
    assert page.startswith(
        "The Marsh Roster: Warband ✓ This army is legal: it keeps to every limit. "
        "Faction Units Models Total Budget Left to spend Wardens 2 11 143 pts 300 pts 157 pts "
        "Old Tom 53 pts Reeve · Leader · 1 model Move Fight 5″ 3 "
        "Weapon Range Dice Traits Sword – 2 2x Pistol 8″ 1 Pierce (1), Reload Fowling piece 18″ 2 Reload "
        "Options: Mail, Fowling piece Special rules: Inspiring (6) Pikemen 90 pts Troops · 10 models"
    )
    assert (
        "Special rules Inspiring (6): Friends within 6 inches may re-roll their nerve. "
        "Pierce (1): Take 1 from the target’s armour roll. "
        "Reload: After it fires, spend an action before it fires again. The Marsh"
    ) in page


def test_a_large_illegal_army_is_made_to_fit_its_page(marsh, build, tmp_path):
    army = write(tmp_path / "army", {"warband.csv": "unit,options\nReeve,Harpoon\n" + "Fowlers,\n" * 13})
    pdf = build(marsh, "roster", fill=army, warnings=None)
    (page,) = page_texts(pdf)
    assert page.startswith("The Marsh Roster: Warband This army is not legal")
    assert page.index("Budget: at most 300 pts. The army has 439") < page.index("Over budget") < page.index("139 pts")
    assert min(round(size, 1) for _, _, size, _ in letters(pdf)) >= 7


def test_each_fixed_roster_tells_just_its_broken_limits(tmp_path):
    for roster in {tuple(its["broken"]): its for its in ROSTERS}.values():
        editions = Editions(Location.parse(MARSH), fill=filled(tmp_path / "army", roster))
        top = editions.content_of(editions.main.rules.documents["roster"], Findings()).body[0]
        verdict, totals = top.children
        told = [" ".join(plain([its]).split()) for its in verdict.children[1].children] if roster["broken"] else []
        assert ("is legal" in plain([verdict])) == (not roster["broken"])
        assert len(told) == len(roster["broken"])
        for name in roster["broken"]:
            assert any(its.startswith(BROKEN[name]) for its in told), (name, told)
        assert f"{roster['points']}\u00a0pts" in [plain(cell) for cell in totals.lines[0].cells]


def test_options_bring_their_text_and_what_they_give(rule_set, build, tmp_path):
    files = {
        "game.yaml": "title: T\ndocuments:\n  roster: {kind: roster}",
        "armies/army.yaml": "units: units\noptions: kit\ncolumns: {scars: {type: integer, optional: yes}}",
        "tables/units.csv": "name,cost\nLord,9\n",
        "tables/kit.csv": 'name,cost,gives,effect\nCloak,1,"Hidden (6), Fear",\n'
        "Boots,1,,He walks a little further.\nHat,1,,It is a hat of no use.\n",
        "tables/kit.yaml": "columns: {gives: [skills]}",
        "tables/skills.csv": "name,text\nHidden (X),Unseen beyond X paces.\nUnused,Never printed.\nFear,.\n",
    }
    army = write(tmp_path / "army", {"army.csv": 'unit,options,scars\nLord,"Cloak, Boots",2\n'})
    assert (
        "Scars 2 Options: Cloak, Boots Skills: Hidden (6), Fear "
        "Special rules Boots: He walks a little further. Hidden (6): Unseen beyond 6 paces. T ·"
    ) in pdf_text(build(rule_set(files), "roster", fill=army))


def test_the_blank_form(marsh, build):
    (page,) = page_texts(build(marsh, "roster"))
    assert "Player Name of the army Faction Budget Total Unit Name Models Options Points" in page
    assert "☐ Hounds: only in an army with Huntsman." in page
    assert "Pikemen Troops 5–10 8" in page
    assert "Any faction Ferryman" in page
    assert "legal" not in page


def test_a_catalogues_blank_form_keeps_to_a_page(rule_set, build):
    names = [f"Unit {at}" for at in range(100)]
    limits = ", ".join(f"{{unit: {its}, max: 1}}" for its in names)
    files = {
        "game.yaml": "title: T\ndocuments:\n  roster: {kind: roster}",
        "armies/army.yaml": f"units: units\nbudget: 50\nlimits: [{limits}, {{category: Core, min: 1}}]",
        "tables/units.csv": "name,cost,category\n" + "".join(f"{its},1,Core\n" for its in names),
    }
    (page,) = page_texts(build(rule_set(files), "roster"))
    assert "☐ Core: at least 1 unit. ☐ The other limits (100) are in the rules." in page


def test_a_french_list_of_lines_with_no_costs(rule_set, build, tmp_path):
    folder = rule_set(LINES)
    blank = pdf_text(build(folder, "ost"))
    assert "Ligne Troupe Nom Éléments" in blank
    assert "☐ Guet : 2–3 x 4Sp ou 3Kn." in blank
    army = write(tmp_path / "army", {"ost.csv": "line,troupe,elements\nGénéral,3Kn,1\nGuet,4Sp,4\n"})
    text = pdf_text(build(folder, "ost", fill=army, warnings=["army-limit"]))
    assert text.startswith("Ost Feuille d’armée : Ost Cette armée n’est pas valide")
    assert "Éléments 5 Ligne Troupe Éléments Facteur Général 3Kn 1 3 Guet 4Sp 4 4" in text
    assert "pts" not in text


@pytest.mark.parametrize(
    ("settings", "code", "hint"), [("army: warbnd", "unknown-name", "`warband`"), ("", "schema", "`horde`, `warband`")]
)
def test_it_needs_its_army(tmp_path, settings, code, hint):
    folder = write(copy_of_marsh(tmp_path), {"armies/horde.yaml": "units: units"})
    edit(folder / "game.yaml", "army: warband", settings)
    found = [its for its in playaid.check_rules(folder) if its.severity == "error"]
    assert where(found) == [(code, "game.yaml:25")]
    assert hint in found[0].hint


def test_of_an_army_that_only_its_amendment_has(tmp_path, build):
    option = {"game.yaml": "title: Hordes\nkind: optional", "armies/horde.yaml": "title: Horde\nunits: units"}
    write((folder := copy_of_marsh(tmp_path)) / "amendments" / "hordes", option)
    edit(folder / "game.yaml", "army: warband", "army: horde, with: [hordes]")
    assert "Roster: Horde" in pdf_text(build(folder, "roster"))

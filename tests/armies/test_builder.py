"""An army's workbook, typed into and worked out from scratch."""

import random
import shutil
import subprocess
from collections import Counter

import openpyxl
import pytest

import playaid
from marsh import BROKEN, MARSH, ROSTERS, filled
from spreadsheets import HEADER_ROW, SOFFICE, Book, require
from support import GAMES, edit, write
from translators import translate


@pytest.fixture(scope="module")
def builder(tmp_path_factory):
    return playaid.build_documents(MARSH, tmp_path_factory.mktemp("builder"), only=["army-builder"]).files[0]


def with_roster(path, rows, **settings):
    book = Book(path)
    book.type_form("settings", **settings)
    for position, row in enumerate(rows, 1):
        book.type_row("warband", position, **row)
    return book


def column_under(sheet, heading):
    at = next(cell.column for cell in sheet[HEADER_ROW] if cell.value == heading)
    return [row[0] for row in sheet.iter_rows(HEADER_ROW + 1, min_col=at, max_col=at, values_only=True) if row[0]]


def offered(book, table, position, name):
    """What a cell's drop-down holds, as LibreOffice works out its source."""
    cell = book.cell(table, position, name)
    source = next(its for its in cell.parent.data_validations.dataValidation if cell.coordinate in its.sqref)
    origin = f"{cell.column_letter}{HEADER_ROW + 1}"
    moved = openpyxl.formula.translate.Translator(f"={source.formula1}", origin).translate_formula(cell.coordinate)
    asking = cell.parent.cell(position, 900 + cell.column)
    asking.value = f'=_xlfn.TEXTJOIN("|",TRUE,{moved[1:]})'
    return lambda: (book.value(asking) or "").split("|")


def test_each_roster_gives_its_points_and_exactly_its_broken_limits_in_libreoffice(builder, tmp_path):
    require(SOFFICE, "LibreOffice")
    typed = [tmp_path / f"{at}.xlsx" for at in range(len(ROSTERS))]
    for path, roster in zip(typed, ROSTERS, strict=True):
        with_roster(builder, roster["warband"], budget=roster["budget"]).book.save(path)
    command = [
        SOFFICE,
        f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}",
        "--headless",
        "--convert-to",
        "xlsx",
    ]
    subprocess.run([*command, "--outdir", tmp_path / "saved", *typed], check=True, capture_output=True, timeout=600)
    for path, roster in zip(typed, ROSTERS, strict=True):
        saved = openpyxl.load_workbook(tmp_path / "saved" / path.name, data_only=True)
        assert sum(column_under(saved["Warband"], "Points (pts)")) == roster["points"]
        assert saved["Warband"]["B3"].value.startswith(f"Budget {roster['points']} / {roster['budget']}")
        remarks = [its for sheet in ("Warband", "Limits") for its in column_under(saved[sheet], "Remarks")]
        assert len(remarks) == len(roster["broken"])
        assert all(map(str.startswith, remarks, map(BROKEN.get, roster["broken"])))
        assert (saved["Warband"]["B2"].value or "") == "".join(f"⚠ {its}" for its in remarks)


def test_drop_downs_follow_the_faction_and_the_unit(builder):
    blank = with_roster(builder, [])
    following = with_roster(builder, [{"unit": "Ferryman"}, {"unit": "drowned king"}, {"unit": "Bog hag"}])
    chosen = with_roster(builder, [], warband_faction="wardens")
    asked = [
        offered(blank, "warband", 1, "unit"),
        offered(blank, "warband", 1, "options"),
        offered(following, "warband", 9, "unit"),
        *(offered(following, "warband", position, "options") for position in (1, 2, 3)),
        offered(chosen, "warband", 1, "unit"),
    ]
    for book in (blank, following, chosen):
        book.recalculate("libreoffice")
    assert len(asked[0]()) == 11
    assert [its() for its in asked[1:]] == [
        [""],
        ["Drowned king", "Bog hag", "Thralls", "Mire wyrm", "Ferryman"],
        ["Fowling piece", "Harpoon"],
        ["Mail", "Harpoon"],
        [""],
        ["Reeve", "Huntsman", "Pikemen", "Fowlers", "Eel catchers", "Hounds", "Ferryman"],
    ]


def test_a_line_offers_its_own_choices(build):
    book = Book(build(GAMES / "an-mil", "tracker"))
    book.type_row("roster", 2, line="Guet")
    choices = offered(book, "roster", 2, "troop")
    book.recalculate("libreoffice")
    assert choices() == ["4Sp", "3Bw"]


def test_the_tally_and_the_sheet_of_limits_show_what_is_used(builder):
    rows = [{"unit": "Reeve"}, {"unit": "Huntsman"}, {"unit": "Fowlers", "models": 4}]
    book = with_roster(builder, rows).recalculate()
    tally = book.value(book.sheet("table", "warband")["B3"])
    assert [its.strip() for its in tally.split("·")] == [
        "Budget 115 / 300",
        "Leader 1 / 1",
        "Troops 40 pts (min. 75)",
        "Hero 30 / 75 pts",
        "Fowlers and Eel catchers 4 / 12",
    ]
    texts = book.texts(book.book["Limits"])
    assert texts[texts.index("Hero: at most 25% of the budget.") :][1:3] == [30, 75]
    assert [its.title for its in book.book if its.sheet_state == "visible"] == [
        "How to use", "Settings", "Warband", "Limits", "Units", "Upgrades"
    ]  # fmt: skip


def test_an_option_in_two_cells_is_taken_twice(builder):
    book = with_roster(builder, [{"unit": "Reeve", "options": ["Harpoon", "2x harpoon"]}]).recalculate()
    assert book.shown("warband", 1, "points") == 45 + 3 * 4
    assert book.remark("warband", 1) == "Reeve takes an option more often than the number allowed: Harpoon (max. 1)."


def test_a_blank_builder_complains_of_nothing(builder):
    assert Book(builder).recalculate().banner is None


@pytest.mark.parametrize("typed", ["Trident", "0x Mail", "2.5x Mail", "x Mail", "2x"])
def test_a_row_with_an_unknown_option_does_not_count(builder, typed):
    book = with_roster(builder, [{"unit": "Reeve", "options": [typed]}]).recalculate()
    assert "Options" in book.remark("warband", 1)
    assert book.shown("warband", 1, "points") is None


def test_a_filled_builder_reads_back_in_any_language(marsh, build, tmp_path):
    edit(marsh / "tables/upgrades.csv", "banner,Banner", 'banner,"Banner, torn"')
    edit(marsh / "armies/warband.yaml", "option: Banner", "option: banner")
    translate(marsh, {"Shields": "Boucliers", "Wardens": "Gardes", "Pikemen": "Piquiers"}, "fr", rest=str)
    rows = [{"unit": "Piquiers", "options": ["Banner, torn", "2x boucliers"], "label": "=La garde"}]
    book = with_roster(build(marsh, "army-builder", language="fr"), rows, warband_faction="Gardes")
    saved = shutil.copy(book.recalculate("libreoffice").saved, tmp_path / "mine.xlsx")
    asked = ["warband[1].options", "warband[1].points", "warband[1].label", "warband_faction"]
    expected = [["banner", "2x shields"], "60", "=La garde", "Wardens"]
    assert playaid.evaluate_formulas(marsh, asked, fill=saved) == expected
    assert {its.code for its in playaid.check_rules(marsh, fill=saved)} == {"army-limit"}
    again = build(marsh, "army-builder", fill=saved, warnings=None)
    assert playaid.evaluate_formulas(marsh, asked, fill=shutil.copy(again, tmp_path / "again.xlsx")) == expected


def test_a_roster_with_more_options_than_cells_gets_more_cells(build, tmp_path):
    roster = {"budget": 300, "warband": [{"unit": "Reeve", "models": 1, "options": ["Mail", "Harpoon", "Banner"]}]}
    book = Book(build(MARSH, "army-builder", fill=filled(tmp_path / "mine", roster), warnings=None)).recalculate()
    assert book.shown("warband", 1, "points") == 61


def random_list(rng, units, options):
    """Its files, and a referee who shares nothing with playaid."""
    names, kit = [f"Unit {at}" for at in range(units)], [f"Kit {at}" for at in range(options)]
    cost = {name: rng.randint(1, 30) for name in (*names, *kit)}
    kind, side = ({name: rng.choice(among) for name in names} for among in ("ABC", ["Red", "Red", "Blue", ""]))
    takers = {name: rng.sample(names, min(units, 6)) for name in kit}
    each, group, most = ({name: rng.choice(among) for name in kit} for among in (["x", ""], ["g", "h", ""], [1, 1, 3]))
    lines = [f"{name},{cost[name]},2,6,{kind[name]},{side[name]}" for name in names]
    kits = [f'{name},{cost[name]},{each[name]},"{",".join(takers[name])}",{group[name]},{most[name]}' for name in kit]
    files = {
        "game.yaml": "title: Test\ndocuments: {builder: workbook}\n",
        "tables/units.csv": "\n".join(["name,cost,min_size,max_size,category,faction", *lines]),
        "tables/kit.csv": "\n".join(["name,cost,per_model,taken_by,group,max", *kits]),
        "armies/warband.yaml": f"""
            units: units
            options: kit
            budget: 700
            blank_rows: 6
            option_columns: 4
            limits:
              - {{category: A, max: 30%}}
              - {{category: B, max: 1, per: 300}}
              - {{category: C, max: 7, count: models}}
              - {{category: C, requires: A}}
              - {{option: {kit[: options // 2]}, max: 60, count: points}}
        """,
    }

    def referee(rows):
        paid = [
            {name: cost[name] * times * (row["models"] if each[name] else 1) for name, times in row["kit"].items()}
            for row in rows
        ]
        points = [cost[row["unit"]] * row["models"] + sum(its.values()) for row, its in zip(rows, paid, strict=True)]
        of = {its: [at for at, row in enumerate(rows) if kind[row["unit"]] == its] for its in "ABC"}
        sides = [side[row["unit"]] for row in rows if side[row["unit"]]]
        broken = [
            sum(points) > 700,
            sum(points[at] for at in of["A"]) > 210,
            len(of["B"]) > 2,
            sum(rows[at]["models"] for at in of["C"]) > 7,
            bool(of["C"] and not of["A"]),
            sum(its.get(name, 0) for its in paid for name in kit[: options // 2]) > 60,
            *(its != sides[0] for its in sides),
        ]
        for row in rows:
            groups = Counter(group[name] for name in row["kit"] if group[name])
            broken += [not 2 <= row["models"] <= 6, any(row["unit"] not in takers[name] for name in row["kit"])]
            broken += [max(groups.values(), default=0) > 1, any(row["kit"][name] > most[name] for name in row["kit"])]
        return points, sum(broken)

    def army():
        rows = [{"unit": rng.choice(names), "models": rng.randint(1, 7)} for _ in range(rng.randint(1, 6))]
        for row in rows:
            own = [name for name in kit if row["unit"] in takers[name]]
            row["kit"] = Counter(rng.choices(own * 3 + rng.sample(kit, 1), k=rng.randint(0, 3)))
        return rows

    return files, referee, army


@pytest.mark.parametrize(("seed", "units", "options"), [(1, 12, 10), (2, 170, 320)])
def test_random_armies_agree_with_a_referee(rule_set, build, tmp_path, seed, units, options):
    rng = random.Random(seed)
    files, referee, army = random_list(rng, units, options)
    game = rule_set(files)
    builder, counts = build(game, "builder", warnings=None), set()
    for _ in range(6):
        points, broken = referee(rows := army())
        picks = [
            list(row["kit"].elements()) if rng.random() < 0.5 else [f"{n}x {name}" for name, n in row["kit"].items()]
            for row in rows
        ]
        typed = [
            {"unit": row["unit"], "models": row["models"], "options": its} for row, its in zip(rows, picks, strict=True)
        ]
        book = with_roster(builder, typed).recalculate()
        assert [book.shown("warband", at + 1, "points") for at in range(len(rows))] == points
        lines = "".join(f'{its["unit"]},{its["models"]},"{",".join(its["options"])}"\n' for its in typed)
        fill = write(tmp_path / "mine", {"warband.csv": f"unit,models,options\n{lines}"})
        said = [its.message for its in playaid.check_rules(game, fill=fill) if its.code == "army-limit"]
        assert len(said) == broken
        assert Counter(words_of(" ".join(said))) == Counter(words_of(book.banner or ""))
        counts.add(broken)
    assert len(counts) > 2


def words_of(text):
    """A workbook parts a list with commas alone."""
    return [word for word in text.replace(",", " ").split() if word not in ("and", "⚠")]

"""A deck for Tabletop Simulator, read as the game reads it: each card by its id, from the sheet that the id names."""

import json
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

import pytest
from PIL import Image

import playaid
from cutting import deck, difference
from support import where

ROWS = "name,category,copies\nSpears,Foot,68\nKnights,Horse,4\n"


@pytest.fixture
def saved(rule_set, tmp_path):
    def object_and_files(settings, rows=ROWS):
        built = playaid.build_documents(rule_set(deck(settings, rows)), tmp_path / "my games")
        files = {its.name: its for its in built.files}
        [state] = json.loads(files["tabletop.json"].read_bytes())["ObjectStates"]
        return state, files

    return object_and_files


def opened(address):
    return Image.open(Path(url2pathname(urlparse(address).path)))


def cell(sheets, id_, side):
    sheet = sheets[str(id_ // 100)]
    image, (y, x) = opened(sheet[side]), divmod(id_ % 100, sheet["NumWidth"])
    width, height = image.width // sheet["NumWidth"], image.height // sheet["NumHeight"]
    return image.crop((x * width, y * height, (x + 1) * width, (y + 1) * height))


def test_every_copy_has_its_name_its_face_and_its_back(saved):
    state, files = saved("tabletop: yes, png: yes, back: {category: category}")
    cards, sheets = state["ContainedObjects"], state["CustomDeck"]
    assert (state["Name"], state["Nickname"]) == ("DeckCustom", "Troops")
    assert state["DeckIDs"] == [its["CardID"] for its in cards] == [*range(100, 169), 200, 201, 202]
    assert [its["Nickname"] for its in cards] == ["Spears"] * 68 + ["Knights"] * 4
    assert all(its["UniqueBack"] for its in sheets.values())
    for card in (cards[0], cards[9], *cards[67:]):
        for side, ending in (("FaceURL", ".png"), ("BackURL", "-back.png")):
            looks = {"Spears": files["01-spears" + ending], "Knights": files["02-knights" + ending]}
            printed = cell(sheets, card["CardID"], side)
            unlike = {name: difference(printed, Image.open(its)) for name, its in looks.items()}
            assert unlike.pop(card["Nickname"]) < min(unlike.values()) * 0.75


def test_each_sheet_is_as_large_as_the_game_takes_and_leaves_its_last_place_free(saved):
    state, files = saved("tabletop: yes, back: yes")
    grids = ["tabletop-1-10x7-69", "tabletop-2-2x2-3"]
    assert {its for its in files if "tabletop-" in its} == {
        f"{its}{end}.png" for its in grids for end in ("", "-backs")
    }
    for id_, sheet in zip((169, 203), state["CustomDeck"].values(), strict=True):
        assert 4075 < max(opened(sheet["FaceURL"]).size) <= 4096
        free = cell(state["CustomDeck"], id_, "FaceURL")
        assert (len(free.getcolors()), free.width / free.height) == (1, pytest.approx(63.5 / 88.9, rel=0.005))


def test_a_deck_with_no_backs_gets_one_and_a_lone_card_is_no_deck(saved):
    state, _ = saved("tabletop: yes", "name,cost\nSpears,3\n")
    [sheet] = state["CustomDeck"].values()
    assert (state["Name"], state["CardID"], sheet["UniqueBack"]) == ("Card", 100, False)
    assert difference(opened(sheet["BackURL"]), cell(state["CustomDeck"], 100, "FaceURL")) > 100


@pytest.mark.parametrize("address", ["https://example.org/cards", "https://example.org/cards/"])
def test_an_address_is_where_the_pictures_will_be(saved, address):
    state, files = saved(f'tabletop_address: "{address}"', "name,cost\nSpears,3\nBows,2\n")
    addresses = {state["CustomDeck"]["1"][its] for its in ("FaceURL", "BackURL")}
    assert addresses == {f"https://example.org/cards/{name}" for name in files if name.endswith(".png")}


def test_what_is_no_address_is_refused(rule_set):
    assert where(playaid.check_rules(rule_set(deck("tabletop_address: my cards")))) == [("schema", "game.yaml:4")]

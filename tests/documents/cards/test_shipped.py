"""The games' own pieces."""

import os
import subprocess
import sys

import pytest

import playaid
from cutting import POKER, Box, ink, rendered, sheets
from playaid.build.editions import Editions
from playaid.source.locations import Location
from support import FORD, GAMES

TAROT = (70, 120)
WITH_A_BORDER = ("an-mil", "terres-du-sud", "ford")
DECKS = {
    GAMES / "an-mil": {"event-cards": (POKER, 12), "nation-cards": (POKER, 25)},
    GAMES / "champs-de-bataille": {"pa-cards": (POKER, 18)},
    GAMES / "dbm-terrain": {"terrain-cards": (TAROT, 24)},
    GAMES / "la-ville": {"event-cards": (POKER, 6)},
    GAMES / "terres-du-sud": {"building-cards": (POKER, 27)},
    FORD: {"troop-cards": (POKER, 3)},
}


def colours_near_the_cut(page, card, per_mm):
    """From 0.5 to 2.4 mm inside it: as far as a careless knife strays."""
    outer, inner = card.grown(-0.5), card.grown(-2.4)
    strips = [outer._replace(right=inner.left), outer._replace(left=inner.right)]
    strips += [outer._replace(top=inner.bottom), outer._replace(bottom=inner.top)]
    boxes = (Box(*(edge * per_mm for edge in strip)) for strip in strips)
    crops = (page.crop((its.left, page.height - its.top, its.right, page.height - its.bottom)) for its in boxes)
    return {colour for crop in crops for _, colour in crop.getcolors(10**5)}


@pytest.mark.parametrize("game", DECKS, ids=lambda game: game.name)
def test_decks_are_whole_and_clear_of_their_cuts_and_economy_takes_little_ink(game, tmp_path):
    full, thrifty = (
        playaid.build_documents(game, tmp_path / str(economy), only=DECKS[game], economy=economy).files
        for economy in (False, True)
    )
    for coloured, white in zip(full, thrifty, strict=True):
        assert ink(white) <= max(ink(coloured) / 2, 0.06 * len(sheets(white)))
        (size, count), printed = DECKS[game][coloured.stem], sheets(coloured)
        assert sum(len(sheet.outlines(size)) for sheet in printed if sheet.cuts(0)) == count
        assert [its.letters for its in sheets(white)] == [its.letters for its in printed]
        for number, sheet in enumerate(printed):
            page = rendered(coloured, number, per_mm=5)
            for card in sheet.outlines(size):
                assert all(card.grown(-3).holds(its.box) for its in sheet.letters if card.meets(its.box))
                assert game.name not in WITH_A_BORDER or len(colours_near_the_cut(page, card, 5)) == 1


def test_the_games_do_not_look_like_one_game():
    def layouts(game):
        documents = Editions(Location(game)).main.rules.documents
        return frozenset(documents[id_].settings.layout.name for id_ in DECKS[game])

    assert len({layouts(game) for game in DECKS if game != FORD}) == 5


def test_dbms_ruler_is_15_cm_long(build):
    [sheet] = sheets(build(GAMES / "dbm-terrain", "reglette", warnings=None))
    assert len(sheet.outlines((150, 30))) == 8


def test_the_same_source_gives_the_same_bytes(tmp_path):
    def made(seed):
        out, only = tmp_path / seed, ["--only", "event-cards", "--only", "control-markers", "--only", "range-ruler"]
        command = [sys.executable, "-m", "playaid", "build", GAMES / "la-ville", *only, "--out", out, "--jobs", seed]
        subprocess.run(command, env={**os.environ, "PYTHONHASHSEED": seed}, check=True, capture_output=True)
        return {its.name: its.read_bytes() for its in out.rglob("*.pdf")}

    first = made("1")
    assert len(first) == 3
    assert made("2") == first

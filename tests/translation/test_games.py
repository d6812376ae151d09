"""The shipped translations are complete and fresh, and any game can be translated whole."""

import re
import shutil

import pytest
from python_calamine import CalamineWorkbook

import playaid
from playaid.api import write_translation
from playaid.base.diagnostics import Findings
from playaid.build.editions import Editions
from playaid.content.model import texts_of
from playaid.source.locations import Location
from support import GAMES, SAMPLES
from translators import disguised, translate


@pytest.mark.parametrize("game", ["an-mil", "champs-de-bataille"])
def test_the_english_is_complete_and_fresh(game, tmp_path):
    """When this fails, run `playaid translate` on the game, and translate what it marks."""
    state = write_translation(shutil.copytree(GAMES / game, tmp_path / game), "en")
    assert (state.stale, state.missing, state.obsolete) == (0, 0, 0)
    assert playaid.check_rules(GAMES / game, language="en") == []


@pytest.mark.parametrize("game", ["dbm-terrain", "la-ville"])
def test_no_word_of_the_source_is_left_in_a_rulebook(game, tmp_path):
    folder = translate(shutil.copytree(GAMES / game, tmp_path / game), {}, "ru", rest=disguised)
    editions = Editions(Location(folder), language="ru")
    book = editions.content_of(editions.main.rules.documents["rulebook"], Findings())
    assert {word for text in texts_of(book.body) for word in re.findall(r"[a-zé]{4,}", text.text)} == set()


def test_a_campaign_in_the_english_ledger_reads_back_in_french(build):
    game, campaign = GAMES / "an-mil", SAMPLES / "campaigns" / "an-mil"
    ledger = build(game, "ledger", language="en", fill=campaign, warnings=None)
    players = CalamineWorkbook.from_path(ledger).get_sheet_by_name("Players").to_python()
    assert any("England" in row for row in players)
    results = ["[s.score for s in standings]", "[h.holder for h in holdings]", "[e.outcome for e in journal]"]
    expected = playaid.evaluate_formulas(game, results, fill=campaign)
    assert playaid.evaluate_formulas(game, results, fill=ledger) == expected

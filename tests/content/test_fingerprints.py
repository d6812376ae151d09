"""Clubs compare fingerprints on paper, and these hash the names of classes and of their fields."""

import json

import pytest

from playaid.base.diagnostics import Findings
from playaid.build.editions import Editions
from playaid.content.fingerprints import fingerprint
from playaid.content.model import Column, Cover, Figure, Heading, Line, PrintedTable, RuleLink, Tag
from playaid.content.pieces import Length, Style
from playaid.render.excel.sheets import Formula
from playaid.source.locations import Location
from support import GAMES, SAMPLES, content_of

# By game and language. Only a change to what a game says may move one.
SHIPPED = json.loads((SAMPLES / "shipped-fingerprints.json").read_text(encoding="utf-8"))
HASHED = [
    (Tag, "f05d6498", "name children role address start"),
    (RuleLink, "bd14ada4", "label anchor page"),
    (Figure, "65dde12c", "image caption is_inline missing is_changed width share placing"),
    (Heading, "b0965425", "children depth anchor number paging is_changed"),
    (Column, "2be67620", "heading align is_to_fill over span"),
    (Line, "0e8e8a69", "cells is_group is_changed spans"),
    (PrintedTable, "61a0bb06", "title columns lines across wide blank_lines notes is_changed source"),
    (Cover, "408c786c", "title subtitle document authors description picture"),
    (Formula, "3401e7eb", "template origin"),
    (Length, "2d054fb5", "points share ems is_auto"),
    (
        Style,
        "c763aae5",
        (
            "left top right bottom width height min_width max_width min_height max_height padding gap grow valign "
            "optional shape corners fill outline thickness dashed rotate crop lines across labels in_full font "
            "font_size smallest bold italic capitals hyphenate line_height letter_spacing align colour halo "
            "strong_colour label_colour stripe divider opacity continues"
        ),
    ),
]


@pytest.mark.parametrize(("kind", "pinned", "fields"), HASHED, ids=[its[0].__name__ for its in HASHED])
def test_no_hashed_name_moves(kind, pinned, fields):
    assert fingerprint(kind(**{name: name for name in fields.split()})) == pinned


def test_a_released_card_whose_words_look_like_a_rating(rule_set):
    """Its fingerprint is the one that it had before ratings were read."""
    files = {"game.yaml": "title: T\ndocuments: {cards: {kind: cards, table: u}}", "u.csv": "name\n2x Knights (5)\n"}
    assert content_of(rule_set(files), "cards").fingerprint == "5a9a993b"


@pytest.mark.parametrize("edition", SHIPPED)
def test_the_shipped_games(edition):
    game, _, language = edition.partition(" ")
    editions = Editions(Location(GAMES / game), language=language or None)
    documents = editions.main.rules.documents
    assert {id_: editions.content_of(its, Findings()).fingerprint for id_, its in documents.items()} == SHIPPED[edition]

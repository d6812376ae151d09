"""An SVG picture is handed to the renderers with nothing in it that leads elsewhere."""

import pytest

import playaid
from playaid.build.editions import Editions
from playaid.source.locations import Location
from support import GAMES, where

OPENING = '<svg xmlns="http://www.w3.org/2000/svg" xmlns:l="http://www.w3.org/1999/xlink" viewBox="0 0 9 9">'


@pytest.fixture
def picture(rule_set):
    def one(inside, before=""):
        return rule_set({"a.svg": f'{before}{OPENING}<rect width="4"/>{inside}</svg>', "rules.md": "![](a.svg)"})

    return one


def handed_on(folder):
    return Editions(Location(folder)).main.rules.images["a.svg"].data.decode()


@pytest.mark.parametrize(
    "inside",
    [
        '<image href="other.png"/>',
        '<image l:href="other.png" href="#a"/>',
        '<use l:href="other.svg#a"/>',
        '<image href="data:image/svg+xml,other"/>',
        '<rect fill="URL( other.svg#a )"/>',
        "<rect style='fill: u\\72l(\"other.svg\")'/>",
        '<style>@import "other.css"; a { fill: red }</style>',
        "<style>@font-face { src: ur<!-- -->l(other.ttf) }</style>",
    ],
)
def test_what_points_elsewhere_is_cut_and_told(picture, inside):
    assert "other" not in handed_on(folder := picture(inside))
    assert '<rect width="4"' in handed_on(folder)
    assert where(playaid.check_rules(folder)) == [("layout", "rules.md:1")]


def test_what_never_prints_goes_quietly(picture):
    before = '<?xml-stylesheet href="other.css"?><!DOCTYPE svg SYSTEM "other.dtd">'
    inside = '<script>other()</script><a href="other.html" onclick="other()"/><foreignObject>other</foreignObject>'
    assert "other" not in handed_on(folder := picture(inside + '<set attributeName="href" to="other"/>', before))
    assert playaid.check_rules(folder) == []


def test_what_is_its_own_stays(picture):
    own = ['fill="url(#a)"', "url('#a')", 'href="#a"', 'href="data:image/png;base64,AAAA"', "Łódź &amp; co"]
    inside = '<g id="a" {} style="fill: {}"/><use {}/><image {}/><text>{}</text>'.format(*own)
    assert [part for part in own if part not in handed_on(picture(inside))] == []
    assert Editions(Location(GAMES / "an-mil")).main.rules.images["figures/cover.svg"].data.startswith(b"<svg xmlns=")


@pytest.mark.parametrize(
    ("inside", "before"),
    [
        ("<text>&a;</text>", '<!DOCTYPE svg [<!ENTITY a "aaaa">]>'),
        ('<g id="a"><use href="#a"/></g>', ""),
        ("".join(f'<g id="g{n}"><use href="#g{n + 1}"/><use href="#g{n + 1}"/></g>' for n in range(30)), ""),
        ("<g>" * 2000 + "</g>" * 2000, ""),
    ],
    ids=["entity", "loop", "doubling", "depth"],
)
def test_what_expands_is_refused(picture, inside, before):
    assert where(playaid.check_rules(picture(inside, before))) == [("unreadable-picture", "rules.md:1")]

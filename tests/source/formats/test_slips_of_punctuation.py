"""A picture or a quote that is not written quite as Markdown or YAML wants."""

import pytest

from playaid.base.diagnostics import Findings, Mistake, Place
from playaid.rules.prose import Picture, words_in
from playaid.source.formats.markdown import read_line, read_sections
from playaid.source.formats.yaml_files import read_yaml


def read(typed):
    (section,) = read_sections(f"First.\n\n{typed}\n", "r.md", Place("r.md"), findings := Findings())
    return section.body[1:], [(its.code, its.line) for its in findings]


@pytest.mark.parametrize(
    ("typed", "path"),
    [
        ("![Map](figures/my map.png)", "figures/my map.png"),
        ("![Map]( figures/my map.png )", "figures/my map.png"),
        ('![Map]("figures\\my map.png")', "figures/my map.png"),
        ('![Map]("map.png")', "map.png"),
        ("![Map](my map.png 'A title')", "my map.png"),
        ("![Map](my map.png « Un titre »)", "my map.png"),
        ("![Map](carte 'nord' [2].PNG)", "carte 'nord' [2].PNG"),
        ("![Map](Capture d’écran à 10.11.12.png)", "Capture d’écran à 10.11.12.png"),
        ("![Map][north]\n\n[North]: figures/my map.png", "figures/my map.png"),
    ],
)
def test_a_pictures_name_is_taken_as_typed(typed, path):
    (paragraph,), found = read(typed)
    assert ([(type(its), its.path) for its in paragraph.children], found) == ([(Picture, path)], [])


@pytest.mark.parametrize("address", ["my rules.pdf", "https://club.example/my page", "#first turn"])
def test_so_is_a_links(address):
    (paragraph,), _ = read(f"[See]({address})")
    assert [its.attributes["href"] for its in paragraph.children] == [address.replace(" ", "%20")]


@pytest.mark.parametrize(
    "typed",
    [
        "![Map](figures/my map)",
        "![The *old* map] (map.png)",
        "![Map](figures/my map.png",
        "![Map(map.png)",
        "![Map](my\nmap.png)",
        "![Map][lost]",
        "![Map](map.png =100x200)",
        '<img src="map.png">',
    ],
)
def test_a_picture_that_would_print_as_text_is_told(typed):
    assert read(typed)[1] == [("picture-syntax", 3)]
    read_line(typed, Place("t.csv", 7), findings := Findings())
    assert [(its.code, its.line) for its in findings] == [("picture-syntax", 7)]


@pytest.mark.parametrize(
    "typed",
    ["`![Map](my map`", "!\\[Map](my map)", "Charge![1] (if able)", "[a](or b) in map.png", "[Note]: see my map.png"],
)
def test_text_that_is_no_picture_stays_as_it_is(typed):
    body, found = read(typed)
    assert (words_in(body).strip(), found) == (typed.strip("`").replace("\\", ""), [])


@pytest.mark.parametrize(
    "text",
    [
        'a: 1\nb: "one\nc: 2\nd: "two"\n',
        'a: 1\nb: "one”\nc: =if(x, "a", "b")\n',
        "a: 1\nb: 'one\nc: 2\nd: l'or\n",
        'a: 1\nb: "one\nc: 2\n',
        'a: 1\nb: "one\nc: ""\nd: 1\n',
        'a: 1\nb: "one\n\n# a "comment"\n',
        'a: 1\nb: "one\ntheme:\n  accent: "#fff"\n',
        'a:\n  - "one\n  - "two"\n',
        'a:\n  - name: "one\n    help: "two"\n',
        'a: {\n  x: "one,\n  y: "two",\n}\n',
        'a:\n  b: "one\nc:\n  d: 6"\n  e: [\n',
    ],
)
def test_a_quote_left_open_is_told_where_it_opens(text):
    with pytest.raises(Mistake, match="quote that opens on this line") as raised:
        read_yaml(text, Place("game.yaml"), Findings())
    assert raised.value.place.line == 2


def test_a_quote_that_swallows_settings_and_is_still_yaml_is_a_warning():
    read_yaml('a: 1\nb: "one\nc: 2\nrange: 6"\n', Place("game.yaml"), findings := Findings())
    assert [(its.severity, its.line, "line 4" in its.message) for its in findings] == [("warning", 2, True)]


@pytest.mark.parametrize("text", ['a: "one\n  Note: two"\n', 'a:\n  "one\n  Note: two"\n', 'a: "one\ntwo"\n'])
def test_a_text_of_several_lines_is_not_blamed(text):
    read_yaml(text, Place("game.yaml"), findings := Findings())
    assert list(findings) == []
    with pytest.raises(Mistake) as raised:
        read_yaml(f"{text}b: c: d\n", Place("game.yaml"), Findings())
    assert raised.value.place.line == text.count("\n") + 1

import io
import unicodedata

import pytest
from PIL import Image

from playaid.importers.club_files import guess_language
from support import pdf_text


def picture(format="PNG"):
    Image.new("RGB", (40, 30), "navy").save(data := io.BytesIO(), format)
    return data.getvalue()


def test_clean_markdown_is_copied_as_it_is(imported):
    text = "# Mill\n\n## Combat {#combat}\n\nSee [[combat]], `{{ x }}` and <unit name>.<br>\n\n```\n[[y]] <div>\n```\n"
    game = imported({"Mill Rules.md": text})
    assert (game.text("mill-rules.md"), game.warnings) == (text, ())
    assert "title: Mill\n" in game.text("game.yaml")


def test_layout_and_footnotes_are_kept(imported):
    text = (
        "# Mill[^1] {.keep}\n\n![Map](%s){.left width=3cm}\n![](%s){width=50%%} Go.[^lost]\n\n"
        "| A | B | << |\n| ^^ | C | D |\n|---|---|---|\n| e | f | << |\n\n[^1]: See ![](%s){height=3mm}.\n"
    )
    game = imported(
        {"r.md": text % ("map.png", "map.png", "die.png")}, beside={"map.png": picture(), "die.png": picture()}
    )
    assert game.text("r.md") == text % ("figures/map.png", "figures/map.png", "figures/die.png")
    assert [found.code for found in game.warnings] == ["footnote"]
    assert "title: Mill\n" in game.text("game.yaml")


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode("cp1252"),
        lambda text: text.encode("utf-16"),
        lambda text: unicodedata.normalize("NFD", text).encode("utf-8-sig"),
    ],
)
def test_markdown_as_people_save_it(imported, saved):
    text = "# Règles\n\nLa légère à pied se déplace d’une toise.\n"
    game = imported({"r.md": saved(text)})
    assert (game.text("r.md"), game.language) == (text, "fr")


def test_what_playaid_would_misread_prints_as_typed(imported, build):
    text = """
        # One {#a}
        Pay {{ gold }} or {{{ three, see [[Nowhere]] and [gone](#gone). <!-- accept wrong-sum -->
        # Two {#a}
        # Three {.wide}
        | x | y |
        |---|---|
        | left | middle | right |

        <center><b>Centred</b> words</center>

        An <!-- open comment
        """
    game = imported({"r.md": text})
    printed = pdf_text(build(game.path))
    for words in ("Pay {{ gold }} or {{{ three", "[[Nowhere]]", "middle | right", "Centred words", "<!-- open comment"):
        assert words in printed
    assert "center" not in printed
    assert [found.line for found in game.warnings] == [2, 2, 4, 7, 9]


def test_two_texts_may_share_a_name_and_an_id(imported):
    game = imported({"a/rules.md": "# A {#x}\n", "b/rules.md": "# B {#x}\n"})
    assert (game.text("rules.md"), game.text("rules-2.md")) == ("# A {#x}\n", "# B\n")


def test_pictures_are_copied_and_nothing_else_is_read(imported, tmp_path):
    text = """
        ![One](img/my%20map.png "title") ![Two][two] <img src="img/three.jpg" alt="Three">
        ![Out](../secret.png) ![Link](link.png) ![Bad](bad.png) ![Gone](gone.png) ![Web](https://example.org/a.png)

        [two]: <other/my map.png>
        """
    beside = {"img/my map.png": picture(), "other/my map.png": picture("GIF"), "img/three.jpg": picture("JPEG")}
    (tmp_path / "secret.png").write_bytes(picture())
    (tmp_path / "given" / ".git").mkdir(parents=True)
    (tmp_path / "given" / "link.png").symlink_to(tmp_path / "secret.png")
    game = imported({"r.md": text}, beside=beside | {"bad.png": b"no"})
    copies = {path.name: path.read_bytes() for path in (game.path / "figures").iterdir()}
    assert copies == dict(zip(["my-map.png", "my-map-2.gif", "three.jpg"], beside.values(), strict=True))
    assert all(name in game.said("left-out") for name in ("secret.png", "link.png", "bad.png"))
    assert game.said("missing-picture").count("There is no picture") == 5


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("name cost Café Racer 5", "en"),
        ("id troop El El El La LE", "en"),
        ("Nom Points Piquiers 5", "fr"),
        ("Zweihänder Kosten Bewegung: die Einheit kann nicht", "de"),
        ("1 2 3", "en"),
    ],
)
def test_the_language_is_guessed(text, language):
    assert guess_language([text]) == language

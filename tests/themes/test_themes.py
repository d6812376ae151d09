"""A rule set's own look, and what a theme cannot do."""

import io

import pytest
from PIL import Image

import playaid
from playaid.base.fonts import shipped_faces
from printed import font_of, picture
from support import letters, pdf_text, where

RULES = "# Combat\n\nSpears hold the ford.\n\n| Troop | Cost |\n|-|-|\n| Spears | 5 |\n"
SHEET = "documents: {rulebook: rulebook, aid: {kind: sheet, text: [rules.md]}}\n"


def fonts_of(pdf):
    return {word: font_of(pdf, 1, word) for word in ("ford", "Cost")}


def share_of(colour, image):
    return sum(count for count, its in image.getcolors(2**24) if its == colour) / (image.width * image.height)


def test_fonts_are_shipped_ones_or_the_rule_sets_own(rule_set, build):
    usual = fonts_of(build(rule_set({"rules.md": RULES})))
    assert ("Spectral" in usual["ford"], "Fira" in usual["Cost"]) == (True, True)
    files = {f"theme/own-{at}.ttf": face.read() for at, face in enumerate(shipped_faces("", "Spectral"))}
    theme = f"theme: {{fonts: {{text: fira sans, tables: [{', '.join(files)}]}}}}"
    chosen = fonts_of(build(rule_set({"game.yaml": f"title: T\n{theme}", **files})))
    assert ("Fira" in chosen["ford"], "Spectral" in chosen["Cost"], "Semi" in chosen["Cost"]) == (True, True, True)


@pytest.mark.parametrize("name", ["classic", "modern", "period"])
def test_the_logo_and_the_accent_print(rule_set, build, name):
    Image.new("RGB", (400, 400), (0, 200, 0)).save(logo := io.BytesIO(), "PNG")
    game = f'title: T\ntheme: {{name: {name}, accent: "#000080", logo: logo.png}}\n{SHEET}'
    folder = rule_set({"game.yaml": game, "rules.md": RULES, "logo.png": logo.getvalue()})
    cover, sheet = picture(build(folder)), picture(build(folder, "aid"))
    assert all(share_of(colour, page) for colour in ((0, 200, 0), (0, 0, 128)) for page in (cover, sheet))
    assert (share_of((0, 0, 128), cover) > 0.1) == (name != "period")


def test_one_file_is_overridden_and_may_build_on_the_shipped_one(rule_set, build):
    html = '{% extends "classic/rulebook.html" %}{% block content %}{{ super() }}<p>Club edition</p>{% endblock %}'
    css = '{% include "classic/rulebook.css" %}\nsection p { font-size: 20pt }'
    pdf = build(rule_set({"rules.md": RULES, "theme/rulebook.html": html, "theme/rulebook.css": css}))
    assert "Club edition" in pdf_text(pdf)
    assert "".join(letter for _, letter, size, _ in letters(pdf) if round(size) == 20) == "Spearsholdtheford"


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"theme/rulebok.css": "p { color: red }"}, ("unused-template", "theme/rulebok.css:1")),
        ({"theme/extra.css": "p {}\n{% if %}"}, ("broken-template", "theme/extra.css:2")),
        ({"game.yaml": "title: T\ntheme: {name: gothic}"}, ("schema", "game.yaml:2")),
        ({"game.yaml": "title: T\ntheme: {logo: gone.png}"}, ("missing-picture", "game.yaml:2")),
        ({"game.yaml": "title: T\ntheme: {fonts: {text: Garamond}}"}, ("missing-file", "game.yaml:2")),
        ({"game.yaml": "title: T\ntheme: {fonts: {text: ../a.ttf}}"}, ("outside-folder", "game.yaml:2")),
        ({"game.yaml": "title: T\ntheme: {fonts: {text: a.ttf}}", "a.ttf": "text"}, ("unreadable-file", "game.yaml:2")),
    ],
)
def test_mistakes_in_a_theme(rule_set, files, expected):
    assert where(playaid.check_rules(rule_set({"rules.md": RULES, **files}))) == [expected]


@pytest.mark.parametrize(
    ("template", "code"),
    [
        ('{% include "../../secret.css" %}', "broken-template"),
        ('{% include "SECRET" %}', "broken-template"),
        ("{{ publication.theme.faces[0].file.joinpath('SECRET').read_text() }}", "broken-template"),
        ("{{ page.__class__.__name__ }}", "broken-template"),
        ("{{ nothing }}", "broken-template"),
        ("{{ 9 ** 99999999 }}", "broken-template"),
        ("{{ 'a'.ljust(9999999999) }}", "broken-template"),
        ("{{ 'a' * 9999999999 }}", "limit"),
        ("{% set a = 'aaaaaaaa' %}" + "{% set a = a ~ a %}" * 60, "limit"),
        ("{% set n = range(99999) %}{% for a in n %}{% for b in n %}{% endfor %}{% endfor %}", "limit"),
    ],
    ids=lambda given: given[:30],
)
def test_a_template_reaches_no_file_and_ends(rule_set, build, tmp_path, template, code):
    (secret := tmp_path / "secret.css").write_text("p { color: red }")
    folder = rule_set({"rules.md": RULES, "theme/extra.css": "p {}\n" + template.replace("SECRET", secret.as_posix())})
    with pytest.raises(playaid.PlayaidError) as raised:
        build(folder)
    assert where(raised.value.diagnostics) == [(code, "theme/extra.css:2")]


def test_a_stylesheet_loads_nothing(rule_set, build, tmp_path):
    (secret := tmp_path / "secret.css").write_text('p::after { content: "Leaked" }')
    html = f'{{% extends "classic/rulebook.html" %}}{{% block style %}}@import "{secret.as_uri()}";{{% endblock %}}'
    folder = rule_set(
        {"rules.md": RULES, "theme/base.css": f'@import "{secret.as_uri()}";', "theme/rulebook.html": html}
    )
    assert "Leaked" not in pdf_text(build(folder, warnings=["layout"]))

"""Rulebooks that are kept as folders."""

import base64
import io
import re
import shutil
import zipfile

import pytest

import playaid
from playaid.content.model import Figure, Heading, Tag, parts_in, plain
from playaid.importers import folders, given_files
from playaid.importers.prose import book, includes
from printed import BLUE, RED, png
from support import SAMPLES, content_of, pdf_text, write

ID = "41fb48ff63e848c8a9ccc2b4ade99fa"  # Notion's have one digit more


@pytest.fixture
def folder(imported, tmp_path):
    """Imports the folder `named`, of a project that holds these files."""
    return lambda files, named=".", **options: imported([write(tmp_path / "given", files) / named], **options)


@pytest.fixture(params=["its files", "the folder"])
def sample(request, imported, tmp_path):
    def run(name, named="."):
        path = shutil.copytree(SAMPLES / "imports" / name, tmp_path / "given" / name) / named
        return imported([path] if request.param == "the folder" else sorted(path.iterdir()))

    return run


def parts(game, kind):
    book = "livret" if game.language == "fr" else "rulebook"
    return [its for its in parts_in(content_of(game.path, book).body) if isinstance(its, kind)]


def headings(game):
    return ["." * (its.depth - 1) + f"{its.number} {plain([its])}".strip() for its in parts(game, Heading)]


def links(game):
    titles = {f"#{its.anchor}": plain([its]) for its in parts(game, Heading)}
    return [(plain([its]), titles.get(its.address, its.address)) for its in parts(game, Tag) if its.name == "a"]


def boxes(game):
    return [(its.role, *(plain([inner]) for inner in its.children)) for its in parts(game, Tag) if its.name == "aside"]


def words(game):
    return " ".join(plain([its]) for its in parts(game, Tag) if its.name == "p")


def test_links_between_files_become_references(sample, build):
    game = sample("file-links")
    assert links(game) == [("fights", "Combat"), ("retreats", "Retreats"), ("woods", "Woods")]
    assert [(found.code, found.line, "`gone.md`" in found.message) for found in game.warnings] == [
        ("left-out", 3, True)
    ]
    assert "fights (1). See retreats (1.1), woods (2.1) and a lost page." in pdf_text(build(game.path))


def test_an_obsidian_vault(sample, build):
    game = sample("obsidian-vault")
    assert headings(game) == ["1 Close combat", ".1.1 Retreats", "2 Moving"]
    assert links(game) == [("fights", "Close combat"), ("Retreats", "Retreats")]
    assert [(bool(its.image), its.width) for its in parts(game, Figure)] == [(True, 150)]
    assert boxes(game) == [("example", "Example", "Two scouts cross the ford."), ("note", "Woods", "Half speed.")]
    assert game.warnings == ()
    assert not set("[]!|") & set(pdf_text(build(game.path)))


def test_icons_keep_their_sizes_and_their_lines(sample):
    figures = parts(sample("picture-size"), Figure)
    assert [(round(its.width), its.is_inline) for its in figures[:4]] == [
        (18, True),
        (23, True),
        (11, True),
        (11, True),
    ]
    assert (figures[4].width, figures[4].placing) == (60, "right")


def test_pictures_elsewhere_in_the_project_are_copied_and_listed(sample):
    game = sample("picture-sibling", "rules")
    assert [bool(its.image) for its in parts(game, Figure)] == [True, True]
    assert re.findall(r"sibling/(\S+png)", game.said("adapted")) == ["img/board.png", "assets/map.png"]


def test_bold_numbers_are_the_rules_numbers(sample):
    game = sample("bold-numbers")
    assert (headings(game), game.warnings) == (["1 Moving", "2 Combat"], ())
    assert "title: The Ford\n" in game.text("game.yaml")


PAGES = {"a.md": "# Armies\n", "c.md": "# Combat\n\n## Melee\n", "m.md": "# Moving\n"}
ORDERS = {
    "mdBook": {"SUMMARY.md": "# Summary\n\n- [Moving](m.md)\n\t- [Combat](./c.md)\n- [Later]()\n- [Armies](a.md)\n"},
    "MkDocs": {"../mkdocs.yml": "x: !!python/name:a.b\nnav:\n- Moving: [m.md, c.md]\n- a.md\n"},
    "README": {"README.md": "# Ford\n\n> A game.\n\n1. [Moving](m.md)\n   * [Combat](c.md)\n2. [Armies](a.md)\n"},
    "wiki": {"Home.md": "- [[m]]\n  - [[c|Combat]]\n- [[a]]\n"},
    "Just the Docs": {
        "a.md": "---\ntitle: Armies\nnav_order: 10\n---\n",
        "c.md": "---\ntitle: Combat\nparent: Moving\n---\n## Melee\n",
        "m.md": "---\ntitle: Moving\nnav_order: 9\n---\n# Moving\n",
    },
}


@pytest.mark.parametrize("kept", ORDERS)
def test_the_order_comes_from_the_table_of_contents(folder, kept):
    game = folder({f"docs/{name}": text for name, text in (PAGES | ORDERS[kept]).items()}, "docs")
    expected = ["1 Moving", ".1.1 Combat", "..1.1.1 Melee", "2 Armies"]
    if kept == "MkDocs":
        expected[1:3] = [".1.1 Moving", ".1.2 Combat", "..1.2.1 Melee"]
    assert headings(game) == ["Ford"] * (kept == "README") + expected


def test_else_the_order_and_the_titles_come_from_the_names(folder):
    names = ["10-morale.md", "2-close_combat/index.md", "2-close_combat/b.md", "2-close_combat/a.md", "01 Moving.md"]
    game = folder(dict.fromkeys(names, "Words.\n\n# More\n"))
    titled = [its for its in headings(game) if "More" not in its]
    assert titled == ["1 Moving", "2 Close combat", ".2.2 A", ".2.3 B", "3 Morale"]


def test_a_sites_settings_give_its_folder_and_title_and_the_rest_is_named(folder):
    files = {
        "book.toml": '[book]\ntitle = "The Ford"\nsrc = "text"\n',
        "text/SUMMARY.md": "[Preface](p.md)\n\n# Rules\n\n- [Walking](m.md)\n- [Lost](gone.md)\n",
        "text/p.md": "# Preface\n",
        "text/m.md": "# Moving\n\nSee [this](linked.md).\n",
        "text/linked.md": "# Linked\n",
        "text/draft.md": "# Draft\n",
        "text/spare.png": png(RED),
        "notes.md": "# Notes\n",
        "theme/a.css": "",
        "theme/b.css": "",
    }
    game = folder(files)
    assert headings(game) == ["Preface", "1 Rules", ".1.1 Moving", "2 Linked"]
    assert "title: The Ford\n" in game.text("game.yaml")
    assert all(
        its in game.said("left-out") for its in ("gone.md", "draft.md", "spare.png", "notes.md", "theme/ (2 files)")
    )
    assert all(its in game.said("adapted") for its in ("`Walking`", "linked.md"))


def test_a_summary_of_the_rules_is_no_table_of_contents(folder):
    game = folder(PAGES | {"summary.md": "# In brief\n\n- First each side [moves](m.md), and then it fights.\n"})
    assert len(headings(game)) == 5


def test_a_notion_export(folder):
    files = {
        f"The Ford {ID}0.md": f"# The Ford\n\nA game.\n\n[Moving](The%20Ford%20{ID}0/Moving%20{ID}1.md)\n\n"
        f"[Combat](The%20Ford%20{ID}0/Combat%20{ID}2.md)\n",
        f"The Ford {ID}0/Combat {ID}2.md": f"# Combat\n\n# Melee\n\n![Untitled](Combat%20{ID}2/Untitled.png)\n",
        f"The Ford {ID}0/Combat {ID}2/Untitled.png": png(RED),
        f"The Ford {ID}0/Moving {ID}1.md": "# Moving\n\n<aside>\n\U000f0001 Half speed.\n\n</aside>\n\n"
        f"Then [fight](https://www.notion.so/Combat-{ID}2?pvs=21). Units may not move twice in one turn.\n",
        f"The Ford {ID}0/Units {ID}3.csv": "Name,Cost\nScout,2\n",
        f"The Ford {ID}0/Units {ID}3_all.csv": "Name,Cost\nScout,2\nGuard,5\n",
    }
    game = folder(files)
    assert headings(game) == ["The Ford", "1 Moving", "2 Combat", ".2.1 Melee", "3 Units"]
    assert (links(game)[-1], boxes(game)) == (("fight", "Combat"), [("note", "Note", "Half speed.")])
    assert [(its.image.data, its.caption) for its in parts(game, Figure)] == [(png(RED), ())]
    assert game.column("units", "cost") == ["2", "5"]


@pytest.mark.parametrize("names", ["utf-8", "utf-8 unsaid", "cp850"])
def test_an_export_may_still_be_zipped(imported, tmp_path, names):
    def zipped(members):
        with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
            for name, content in members.items():
                archive.writestr(name, content)
        return data.getvalue()

    typed = "Règles".encode(names.split()[0])
    name = "Règles" if names == "utf-8" else "#" * len(typed)
    members = {f"Ford/{name}.md": "![](../../out.png) ![](a.png) Go.", "Ford/b.md": "Stop.", "Ford/a.png": png(RED)}
    part = zipped(members | {"Ford/../../../out.png": png(BLUE)}).replace(name.encode(), typed)
    game = imported({"Export.zip": zipped({"Part-1.zip": part})}, language="en")
    assert headings(game) == ["1 B", "2 Règles"]
    assert png(RED) in [its.image.data for its in parts(game, Figure) if its.image]
    assert not list(tmp_path.glob("*.png"))


def test_a_web_page_may_hold_megabytes_of_pictures(imported):
    data = base64.b64encode(png(RED).ljust(3 * 2**20, b"\0")).decode()
    game = imported({"r.html": f'<h1>Map</h1><img src="data:image/png;base64,{data}">'})
    assert len(list((game.path / "figures").iterdir())) == 1


def test_mkdocs_icons_labels_and_tips(folder):
    text = '# Aa { title="New" }\n\n[:die-d6: Roll] it^2^.\n\n[:die-d6: Roll]: b.md\n[Other]: b.md#x\n*[it]: A die\n'
    icon = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 512 512"/>'
    game = folder(
        {
            "mkdocs.yml": "markdown_extensions: [pymdownx.caret]",
            "docs/a.md": text,
            "docs/b.md": "# Bb",
            "overrides/.icons/die/d6.svg": icon,
        }
    )
    assert (headings(game), words(game), links(game)) == (["1 Aa", "2 Bb"], " Roll it2.", [(" Roll", "Bb")])
    assert [round(its.width) for its in parts(game, Figure)] == [11]
    assert "A die" in game.said("left-out")


def test_a_google_docs_export(folder):
    text = (
        "# **The Ford**\n\n## **1\\. Moving** {#1.-moving}\n\nSee [Combat](#2.-combat). ![][image1]\n\n## \n\n"
        f"## **2\\. Combat** {{#2.-combat}}\n\n[image1]: <data:image/png;base64,{base64.b64encode(png(RED)).decode()}>"
    )
    game = folder({"The Ford.md": text})
    assert (headings(game), links(game)) == (["1 Moving", "2 Combat"], [("Combat", "Combat")])
    assert ([its.image.data for its in parts(game, Figure)], game.warnings) == ([png(RED)], ())


def test_a_vaults_own_marks(folder):
    files = {
        ".obsidian/app.json": "{}",
        "Book.md": "# Book\n![[Zeal]]\n\n![[Aim]]\n",
        "terms/Aim.md": "Move 4\nFight ==3== %%ask Bob%% ^stats\n\n[[Zeal#^why]], [[Nowhere]] and ![[Zeal]].\n",
        "terms/Zeal.md": "---\ncost: 5\n---\nIt never\nflees. ^why\n\n```statblock\nname: Monk\nhp: 7\n```\n",
    }
    game = folder(files)
    assert headings(game) == ["1 Book", ".1.1 Zeal", ".1.2 Aim"]
    assert words(game) == "It never flees. Monk. hp 7 Move 4Fight 3 Zeal, Nowhere and Zeal."
    assert [its.name for its in parts(game, Tag)].count("br") == 1
    assert links(game) == [("Zeal", "Zeal")] * 2
    assert all(its in game.said("left-out") for its in ("`cost`", "`Nowhere`"))
    assert all(its in game.text("book.md") for its in ("cost: 5", "ask Bob", "<mark>3</mark>"))


@pytest.mark.parametrize(
    "typed",
    [
        ":::warning Deep water\nNo *horse*.\n:::",
        ":::warning[Deep water]\n\nNo *horse*.\n\n:::",
        '::: {.callout-warning title="Deep water"}\nNo *horse*.\n:::',
        "/// warning | Deep water\nNo *horse*.\n///",
        '```admonish warning title="Deep water"\nNo *horse*.\n```',
        "```ad-warning\ntitle: Deep water\nNo *horse*.\n```",
        '{% hint style="warning" title="Deep water" %}\nNo *horse*.\n{% endhint %}',
        '{{< notice warning "Deep water" >}}\nNo *horse*.\n{{< /notice >}}',
        "{: .warning-title }\n> Deep water\n>\n> No *horse*.",
        '??? warning "Deep water"\n    No *horse*.',
        "<details>\n<summary>Deep water</summary>\n\nNo *horse*.\n\n</details>",
        '=== "Deep water"\n\n    No *horse*.',
    ],
)
def test_each_tools_box_is_a_box(imported, typed):
    game = imported({"r.md": f"# Fords\n\nBefore.\n\n{typed}\n\nAfter.\n\n```\n:::note\ncode\n:::\n```\n"})
    assert boxes(game) == [("warning" if "warning" in typed else "note", "Deep water", "No horse.")]
    assert words(game) == "Before. No horse. After."


@pytest.mark.parametrize(
    "typed",
    [
        "[it](../b/c.md#1-melee)",
        "[it](/b/c/#melee)",
        "[it](../b/c.html#old)",
        "[it]({% link b/c.md %}#old)",
        "[it]({{ site.baseurl }}/war#old)",
        '[it]({{< ref "c.md#old" >}})',
        '<a href="../b/c.md#old">it</a>',
        "[it][one]\n\n[one]: ../b/c.md#old",
        "[[c#1. Melee|it]]",
    ],
)
def test_each_tools_link_is_a_reference(folder, typed):
    combat = '---\npermalink: /war/\n---\n# Combat\n\n<a name="old"></a>\n\n## 1. Melee\n'
    game = folder({"a/m.md": f"# Moving\n\nSee {typed}\n\n## Melee\n", "b/c.md": combat})
    assert (links(game), game.warnings) == ([("it", "1. Melee")], ())


@pytest.mark.parametrize(
    ("typed", "points"),
    [
        ('![](p.png){ width="40" }', 30),
        ("![](p.png){: style='width: 1in;' }", 72),
        ("![|40](p.png)", 30),
        ("[[/img/p.png|width=40px|align=center]]", 30),
        ("![](p.png#only-light){width=1in}![](p.png#only-dark)", 72),
        ("![](p.png =40x)", 30),
        ('![]({{ "/img/p.png" | relative_url }}){:width="40px"}', 30),
        ('<p align="center"><img src=".\\img\\P.PNG" width="40"></p>', 30),
        ("![](https://github.com/club/ford/blob/main/static/img/p.png?raw=true){width=1in}", 72),
        ("![](C:\\Users\\me\\p.png){width=1in}", 72),
    ],
)
def test_each_tools_picture_comes_with_its_size(folder, typed, points):
    game = folder({".git/HEAD": "", "docs/r.md": f"# Map\n\n{typed}\n", "static/img/p.png": png(RED)}, "docs")
    assert [(its.image.data, its.width) for its in parts(game, Figure)] == [(png(RED), points)]
    assert "static/img/p.png" in game.said("adapted")


def test_nothing_is_read_outside_the_project(folder, tmp_path):
    write(tmp_path, {"secret.png": png(BLUE), "secret.md": "Secret words.", "given/.git/hidden.png": png(BLUE)})
    for name in ("secret.png", "secret.md"):
        (tmp_path / "given" / f"link-{name}").symlink_to(tmp_path / name)
    (tmp_path / "given" / "up").symlink_to(tmp_path)
    shown = ["../secret.png", "link-secret.png", "up/secret.png", ".git/hidden.png", tmp_path / "secret.png"]
    text = "\n\n".join(f"![]({its})" for its in shown) + "\n\n![[secret.png]]\n\n{{#include ../secret.md}}\n"
    game = folder({"r.md": text})
    assert not (game.path / "figures").exists()
    assert "Secret" not in words(game)
    assert all(its in game.said("left-out") for its in ("../secret.png", "../secret.md"))
    assert any(found.file.endswith("link-secret.md") for found in game.warnings)


def test_a_home_folder_is_no_project(imported, tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    write(tmp_path, {".git/HEAD": "", "Pictures/me.png": png(RED)})
    assert not (imported({"r.md": "![](../Pictures/me.png)\n"}).path / "figures").exists()


@pytest.mark.parametrize(
    "typed",
    [
        "**{n}\\. {t}**", "**{n}.** {t}", "{n}) {t}", "({n}) {t}", "\\[{n}\\] {t}", "{n}: {t}", "{n} – {t}", "{n} {t}",
        "{n}.{t}", "§ {n} {t}", "<b>{n}</b> {t}", "`{n}` {t}", "Chapter {n}: {t}", "{n}.\xa0{t}", "__{n}. {t}__",
    ],
)  # fmt: skip
def test_numbers_are_kept_however_they_are_dressed(imported, typed):
    text = "# Ford\n\n## Foreword\n\n" + "".join(
        f"## {typed.format(n=n, t=t)}\n\n" for n, t in ((1, "Aa"), (2, "Bb"), (5, "Cc"))
    )
    game = imported({"r.md": text + "### Dd\n"})
    assert headings(game) == ["Foreword", "1 Aa", "2 Bb", "5 Cc", ".5.1 Dd"]
    assert {found.code for found in game.warnings} <= {"adapted"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("# I. Aa\n# II. Bb\n## II.1 Cc\n", ["I Aa", "II Bb", ".II.1 Cc"]),
        ("# 1.0 AA\n## 1.1 Bb\n## Notes\n# 2.0 CC\n", ["1.0 AA", ".1.1 Bb", ".Notes", "2.0 CC"]),
        ("# 12 Knights\n# A Turn\n# 1.5 inch bases\n", ["1 12 Knights", "2 A Turn", "3 1.5 inch bases"]),
        (
            "# Aa\n## 1. Go\n## 2. Stop\n# Bb\n## 1. Aim\n# Cc\n",
            ["1 Aa", ".1. Go", ".2. Stop", "2 Bb", ".1. Aim", "3 Cc"],
        ),
        ("# 1. Aa\n## 1. Go\n## 2. Stop\n# 2. Bb\n", ["1 Aa", ".1. Go", ".2. Stop", "2 Bb"]),
    ],
)
def test_no_number_is_added_that_would_clash(imported, text, expected):
    game = imported({"r.md": text})
    assert (headings(game), game.warnings) == (expected, ())


def test_what_only_leads_round_a_site_goes_and_is_told(folder):
    moving = "# Moving\n\n## Contents\n\n- [Woods](#woods)\n\n"
    moving += "## Woods\n\n→ [Combat](c.md)\n\n[Next](c.md) to a foe, stop.\n\n"
    game = folder(
        {"a.md": moving + "---\n\n- **Next:** [Combat](c.md)\n- [Back to the top](#)\n", "c.md": "# Combat\n"}
    )
    assert (headings(game), words(game)) == (["1 Moving", ".1.1 Woods", "2 Combat"], "→ Combat Next to a foe, stop.")
    assert all(its in game.said("left-out") for its in ("table of contents", "the next page"))


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("- Failed → [Rout](b.md)", "Failed → Rout"),
        ("[Shoot](b.md) → [Fight](b.md) → [Rally](b.md)", "Shoot → Fight → Rally"),
        ("Next: roll 2d6 for [morale](b.md).", "Next: roll 2d6 for morale."),
        ("A turn goes:\n\n1. [Aa](b.md)\n2. [Bb](b.md)\n3. [Cc](b.md)", "A turn goes: Aa Bb Cc"),
        ("## Summary\n\n1. [Aa](b.md)\n2. [Bb](b.md)\n3. [Cc](b.md)", "Aa Bb Cc"),
        ("If range <a 6 paces, and might >3.", "If range <a 6 paces, and might >3."),
        ("<Source> or <section>", "<Source> or <section>"),
        ("[Charge]: +1\n[Shot]: 4+ (again)", "[Charge]: +1[Shot]: 4+ (again)"),
        ("<div>2*3*4</div>", "2*3*4"),
        ("Harm 2 ^3\n\n50%% or 25%% and 2^2 or 3^2", "Harm 2 ^3 50%% or 25%% and 2^2 or 3^2"),
        ("- [x] Done :warning:\n- [ ] Not", "☑ Done ⚠ ☐ Not"),
        ("!!! note\n\n    :   It flees.\n\n        *Fast*.", "It flees. Fast."),
        ("It goes\nlike this\n: fast.", "It goes like this: fast."),
        ("Go.^[Slowly.]", "Go.Slowly."),
        ("Rout\n:   It flees.\n\n    Then it goes.", "RoutIt flees. Then it goes."),
        ('[b.md](b.md "mention") and [it](https://github.com/club/ford/blob/main/b.md)', "Bb and it"),
        ("Go.\n\n---\n← [Aa](b.md) | [Contents](b.md) | [Cc](b.md) →\n\n[⬆ Haut de page](#)", "Go."),
    ],
)
def test_what_only_looks_like_markup_or_navigation_prints(folder, typed, printed):
    files = {"README.md": f"# Ford\n\n{typed}\n", "b.md": "# Bb\n", "mkdocs.yml": "docs_dir: .", ".obsidian/a": ""}
    game = folder(files, language="en")
    assert words(game) == printed
    assert {target for _, target in links(game)} <= {"Bb"}


def test_indented_code_stays_as_typed(folder):
    game = folder({"a.md": "# Aa\n\n- Type:\n\n      [b](b.md) {{ x }}\n", "b.md": "# Bb\n"})
    assert [plain([its]) for its in parts(game, Tag) if its.name == "pre"] == ["[b](b.md) {{ x }}"]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"1. Aa.md": "Go.", "2. Bb.md": "## 2.1 Cc\n## 2.2 Dd"}, ["1 Aa", "2 Bb", ".2.1 Cc", ".2.2 Dd"]),
        ({"aa.md": "## Bb\n## Cc", "dd.md": "## Dd"}, ["1 Aa", ".1.1 Bb", ".1.2 Cc", "2 Dd"]),
        (
            {"00-aa.md": "Go.", "01 - Bb.md": "## 1.1 Cc", "04_dd.md": "Go.\n## Ee"},
            ["Aa", "1 Bb", ".1.1 Cc", "4 Dd", ".4.1 Ee"],
        ),
        ({"10-aa.md": "Go.", "20-bb.md": "Go."}, ["1 Aa", "2 Bb"]),
        (dict.fromkeys(["1 Aa.md", "1.1 Bb.md", "2 Cc.md", "10 Dd.md"], "Go."), ["1 Aa", ".1.1 Bb", "2 Cc", "10 Dd"]),
        (dict.fromkeys(["I. Aa.md", "II. Bb.md", "IX. Dd.md", "V. Cc.md"], "Go."), ["I Aa", "II Bb", "V Cc", "IX Dd"]),
        (
            {"Contre-attaque.md": "Go.", "Index.md": "# Index\n", "Agents.md": "Go."},
            ["1 Agents", "2 Contre-attaque", "3 Index"],
        ),
        (
            {".obsidian/a": "", "Archer.md": "# Skills", "Chief.md": "# The chief"},
            ["1 Archer", ".1.1 Skills", "2 The chief"],
        ),
        ({"a.md": "# 1/ Aa\n## 1-1 Bb\n# 2/ Cc"}, ["1 Aa", ".1-1 Bb", "2 Cc"]),
        (
            {"SUMMARY.md": "# S\n\n## Part\n\n* [Aa](aa.md)\n\n***\n\n* [Bb](bb.md)", "aa.md": "Go.", "bb.md": "Go."},
            ["1 Part", ".1.1 Aa", "2 Bb"],
        ),
    ],
)
def test_titles_and_numbers_come_from_names(folder, files, expected):
    game = folder(files, language="en")
    assert (headings(game), game.warnings) == (expected, ())


def test_google_docs_own_numbers_and_contents(folder):
    text = (
        "# **The Ford**\n\n[**1\\. Moving\t2**](#moving)\n\n[2\\. Combat\t3](#combat)\n\n1. # **Moving** {#moving}\n\n"
        "   See [it](#melee).\n\n2. # Combat {#combat}\n\n   1. ## Melee {#melee}\n\n      Roll.\n"
    )
    game = folder({"Rules.md": text})
    assert (headings(game), words(game)) == (["1 Moving", "2 Combat", ".2.1 Melee"], "See it. Roll.")
    assert (links(game), "title: The Ford\n" in game.text("game.yaml")) == ([("it", "Melee")], True)


def test_notions_cells_may_have_several_lines(imported):
    text = "# Ford\n\n| Aa | Bb |\n| --- | --- |\n| one\ntwo | three\nfour |\n| five | six |\n"
    assert "| one<br>two | three<br>four |\n| five" in imported({f"Ford {ID}0.md": text}).text("ford.md")


def test_included_text_prints_where_it_is_included(folder):
    files = {
        "a.md": '# Aa\n\n{{#include parts/x.md}}\n\n!!! note\n    --8<-- "b.md:second"\n\n{{#include a.md}}\n',
        "b.md": "# Bb\n\nFirst.\n\n<!-- --8<-- [start:second] -->\nSecond.\n<!-- --8<-- [end:second] -->\n",
        "parts/x.md": "Included.\n",
    }
    game = folder(files)
    assert (headings(game), words(game)) == (["1 Aa", "2 Bb"], "Included. Second. First. Second.")
    assert "{{#include a.md}}" in game.said("left-out")


def test_a_sign_that_no_font_has_does_not_stop_the_book(folder, build):
    """Some computers have a font of emoji, so this one is from Unicode's private range."""
    game = folder(
        {
            "a.md": "# \U000f0001 Trolls\n\n> [!note]\n> \U000f0001 They smell.\n\n- \U000f0001 Hit.\n\n"
            "One \U000f0001 is enough.\n",
            "b.md": "# Bb\n",
        }
    )
    assert "1 Trolls Note They smell. • [?] Hit. One [?] is enough." in pdf_text(build(game.path))
    assert "\U000f0001" in game.said("adapted")


def test_one_bad_file_does_not_stop_a_folder(folder):
    game = folder(PAGES | {"old.docx": b"no", "costs.xlsx": b"no", "LICENSE.md": "# MIT", "#1.md": "# First"})
    assert headings(game)[0] == "1 First"
    assert {found.file.rpartition("/")[2] for found in game.warnings} == {"old.docx", "costs.xlsx", "given"}


def test_a_folder_may_be_imported_into_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, PAGES))
    playaid.import_files(["."], "first")
    built = playaid.import_files(["."], "second")
    assert sorted(its.name for its in built.files if its.suffix == ".md") == sorted(PAGES)


def test_pages_join_a_rule_set_and_link_to_its_rules(imported, ford):
    game = imported({"night.md": "---\ntitle: Night\n---\nSee [the rules](rules.md).\n"}, into="ford")
    assert game.text("night.md") == "# Night\n\nSee [the rules](rules.md).\n"
    assert game.warnings == ()


def test_a_thousand_files(folder):
    game = folder({f"part {n // 50}/{n}.md": f"# Topic {n}\n\nSee [[{(n + 1) % 1000}|it]].\n" for n in range(1000)})
    assert [target for _, target in links(game)] == [f"Topic {(n + 1) % 1000}" for n in range(1000)]


@pytest.mark.parametrize("limit", [(given_files, "MAX_FILES"), (book, "MAX_LINES"), (folders, "MAX_SEEN")])
def test_too_much_is_refused(refused, tmp_path, monkeypatch, limit):
    monkeypatch.setattr(*limit, 2)
    assert [found.code for found in refused([write(tmp_path / "given", PAGES)])] == ["limit"]


def test_includes_that_multiply_are_refused(refused, tmp_path, monkeypatch):
    monkeypatch.setattr(includes, "MAX_LETTERS", 100_000)
    files = {f"{n}.md": f"{{{{#include {n + 1}.md}}}}\n" * 30 for n in range(4)} | {"4.md": "Words."}
    assert [found.code for found in refused([write(tmp_path / "given", files)])] == ["limit"]

"""Links, callouts and pictures, typed as they are for GitHub or Obsidian."""

import shutil

import pypdf
import pytest

import playaid
from playaid.content.model import Figure, Heading, RuleLink, Tag, parts_in, plain
from printed import BLUE, RED, png
from support import SAMPLES, content_of, page_texts, pdf_text, where, write
from translators import disguised, translate

BOOK = "title: T\ndocuments:\n  rulebook: {kind: rulebook, text: [parts/moving.md, Close combat.md, parts/index.md]}\n"
FILES = {
    "game.yaml": BOOK,
    "Close combat.md": "# Combat\n\n## Retreats\n\n## 2.5 Règles d’avancée\n\n## Retreats\n\n## Flight {#rout}\n",
    "parts/index.md": "# Parts\n",
}


def parts(folder, **options):
    return parts_in(content_of(folder, **options).body)


def links(folder, **options):
    return [(plain([its]), its.address) for its in parts(folder, **options) if getattr(its, "name", "") == "a"]


@pytest.mark.parametrize(
    ("typed", "rule"),
    [
        ("[it](../Close%20combat.md)", "combat"),
        ("[it](<../Close combat.md>)", "combat"),
        ("[it](../close combat.md#rout)", "rout"),
        ("[it](/Close%20combat.md#flight)", "rout"),
        ("[it](../Close%20combat.html#retreats)", "retreats-2"),
        ("[it](../Close%20combat.md#retreats-1)", "retreats-3"),
        ("[it](../Close%20combat/#retreats_1)", "retreats-3"),
        ("[it](../Close%20combat.md#25-règles-davancée)", "regles-d-avancee"),
        ("[it](../Close%20combat.md#25-regles-davancee)", "regles-d-avancee"),
        ("[it](#retreats)", "retreats"),
        ("[it](#rout)", "rout"),
        ("[it](./)", "parts"),
        ("[it][label]\n\n[label]: index.md", "parts"),
        ("[[Close combat|it]]", "combat"),
        ("[[close combat#Combat#Retreats|it]]", "retreats-2"),
        ("[[rout|it]]", "rout"),
        ("| A |\n|---|\n| [[Close combat\\|it]] |", "combat"),
    ],
)
def test_a_link_leads_to_its_rule(rule_set, typed, rule):
    folder = rule_set(FILES | {"parts/moving.md": f"# Moving\n\n{typed}\n\n## Retreats\n"})
    assert playaid.check_rules(folder) == []
    assert links(folder) == [("it", f"#rule-{rule}")]


@pytest.mark.parametrize(
    ("typed", "number"),
    [("Close combat", "2"), ("Close combat#Retreats", "2.1"), ("#Règles d'avancée", "2.5"), ("retreats", "1.1")],
)
def test_a_wiki_link_with_no_words_prints_a_number(rule_set, typed, number):
    folder = rule_set(FILES | {"parts/moving.md": f"# Moving\n\n[[{typed}]]\n\n## Retreats\n"})
    assert [its.label.text for its in parts(folder) if isinstance(its, RuleLink)] == [number]


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("[it](gone.md)", "Link to a Markdown file"),
        ("[it](<../Close combat.md#retrets>)", "Did you mean `Close combat.md#retreats`?"),
        ("[it](#rou)", "Did you mean `#rout`?"),
        ("[[Close combt|it]]", "Did you mean `Close combat.md`?"),
        ("[it](www.example.org)", "https://"),
        ("[it](gone/index.md)", ""),
        ("[it](gone/moving.md)", "Did you mean `parts/moving.md`?"),
    ],
)
def test_a_link_that_leads_nowhere_is_reported_and_its_words_print(rule_set, typed, hint):
    folder = rule_set(FILES | {"parts/moving.md": f"# Moving\n\n[Web](https://example.org)\n{typed}\n"})
    found = playaid.check_rules(folder)
    assert (where(found), found[0].severity) == ([("broken-link", "parts/moving.md:4")], "warning")
    assert hint in found[0].hint
    assert links(folder) == [("Web", "https://example.org"), ("it", "")]


ALIKE = "# Tir\n## Bonus +1\n## Bonus -1\n## Côte\n## Côté\n## Malus\n# Mêlée\n## Armure 4\n## Armure 4+\n## Malus\n"


@pytest.mark.parametrize("is_imported", [False, True])
def test_headings_that_are_nearly_alike_are_told_apart(rule_set, tmp_path, is_imported):
    typed = (
        "[a](b.md#bonus--1) [[b#Bonus +1|a]] [a](b.md#côté) [[b#Armure 4+|a]] [a](b.md#armure-4-1) [[b#Mêlée#Malus|a]]"
    )
    folder = rule_set({"b.md": ALIKE, "c.md": f"# Fin\n\n{typed}\n\n![[b#Côte]]\n"})
    if is_imported:
        playaid.import_files([folder / "b.md", folder / "c.md"], folder := tmp_path / "new", language="en")
    numbers = {f"#{its.anchor}": its.number for its in parts(folder) if isinstance(its, Heading)}
    assert [numbers[address] for _, address in links(folder)] == ["1.2", "1.1", "1.4", "2.2", "2.2", "2.3", "1.3"]


def test_a_removed_rule_is_not_mistaken_for_its_file(rule_set):
    option = {"amendments/cut/game.yaml": "title: Cut\nkind: erratum\ndate: 2026-01-01\nremove: [rules.combat]\n"}
    folder = rule_set({"combat.md": "# War\n\nSee [[combat]].\n\n# Combat {#combat}\n"} | option)
    assert [found.code for found in playaid.check_rules(folder)] == ["broken-reference"]


def test_paper_gives_a_linked_rules_number_once_in_each_rule(game, build):
    text = "# Moving\n\nIt [fights](#war), then [fights again](#war), [here](#moving) or by [rule 3](#peace).\n\n"
    pdf = build(game(text + "# War\n\nNo [truce](#peace).\n\n# Peace\n"))
    assert "It fights (2), then fights again, here or by rule 3." in pdf_text(pdf)
    assert "No truce (3)." in pdf_text(pdf)
    page = next(at for at, words in enumerate(page_texts(pdf)) if "It fights" in words)
    assert len(pypdf.PdfReader(pdf).pages[page].annotations) >= 7


def test_a_link_to_an_id_keeps_the_fingerprint_that_it_was_released_with(rule_set):
    assert content_of(rule_set({"rules.md": "# A\n\nSee [that](#b).\n\n# B\n"})).fingerprint == "40cbeb8b"


def test_a_translated_link_leads_where_the_original_does(rule_set):
    text = "# Moving\n\nSee [[Close combat#Retreats|these]] and [those](#retreats).\n\n## Retreats\n"
    book = BOOK.replace("parts/moving.md, Close combat.md", "Close combat.md, parts/moving.md")
    folder = translate(rule_set(FILES | {"game.yaml": book, "parts/moving.md": text}), {}, "ru", rest=disguised)
    assert [address for _, address in links(folder, language="ru")] == ["#rule-retreats", "#rule-retreats-3"]


@pytest.mark.parametrize(
    ("typed", "role", "title"),
    [
        ("> [!NOTE]\n> Half speed.", "note", "Note"),
        ("> [!tip]\n>\n> Half speed.", "note", "Note"),
        ("> [!example]\n> Half speed.", "example", "Example"),
        ("> [!Caution]- Deep *woods*\n> Half speed.", "warning", "Deep woods"),
        ("> [!question|wide]  \n> Half speed.", "note", "Question"),
        ("> [!règle spéciale]\n> Half speed.", "note", "Règle spéciale"),
        ("- > [!info] Woods\n  > Half speed.", "note", "Woods"),
    ],
)
def test_a_callout_is_a_box(rule_set, typed, role, title):
    (box,) = (its for its in parts(rule_set({"r.md": typed})) if isinstance(its, Tag) and its.name == "aside")
    assert (box.role, [plain([its]) for its in box.children]) == (role, [title, "Half speed."])


@pytest.mark.parametrize(
    ("typed", "width", "caption"),
    [
        ("![Map](figures/my map (1).png)", 0, "Map"),
        ('![Map](figures/my map (1).png "A title"){width=72pt}', 72, "Map"),
        ("![Map|200](figures/my map (1).png)", 150, "Map"),
        ("![[my map (1).png]]", 0, ""),
        ("![[figures/My Map (1).PNG|200]]", 150, ""),
        ("![[my map (1).png|The ford|200]]", 150, "The ford"),
    ],
)
def test_a_pictures_name_may_have_spaces(rule_set, typed, width, caption):
    folder = rule_set({"r.md": typed, "figures/my map (1).png": png(RED), "output/my map (1).png": png(BLUE)})
    (figure,) = (its for its in parts(folder) if isinstance(its, Figure))
    assert (figure.image.data, figure.width, plain(figure.caption)) == (png(RED), width, caption)
    assert playaid.check_rules(folder) == []


def test_an_embedded_picture_is_never_read_from_outside(rule_set, tmp_path):
    write(tmp_path, {"out/map.png": png(RED)})
    folder = rule_set({"r.md": "![[map.png]]\n\n![[../out/map.png]]\n"})
    (folder / "art").symlink_to(tmp_path / "out")
    assert where(playaid.check_rules(folder)) == [("missing-picture", "r.md:1"), ("outside-folder", "r.md:3")]


def test_a_vault_is_a_rule_set_once_it_has_a_title(tmp_path, build):
    folder = write(shutil.copytree(SAMPLES / "imports" / "obsidian-vault", tmp_path / "g"), {"game.yaml": "title: T"})
    printed = pdf_text(build(folder, warnings=None))
    assert "A unit that meets a foe fights" in printed
    assert not set("[]!|") & set(printed)

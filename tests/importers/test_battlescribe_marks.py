"""Bold, italics and keywords in BattleScribe's text, and all that only looks like them."""

import random
import re

import pytest

from battlescribe_files import catalogue, cost, entry, profile, roster, selection
from playaid.base.diagnostics import Findings, Place
from playaid.importers.battlescribe.files import lines_in
from playaid.importers.battlescribe.marks import as_prose, without_marks
from playaid.rules.prose import Element, Words
from playaid.source.formats.markdown import read_line
from printed import font_of
from support import SAMPLES, letters, pdf_text

NAMES = {"strong": "b", "em": "i", "sc": "k"}


def styled(pieces, styles=""):
    """Each letter that prints, with its styles. Anything but words and those styles fails."""
    for piece in pieces:
        if isinstance(piece, Element):
            yield from styled(piece.children, "".join(sorted({*styles, NAMES[piece.tag]})))
        else:
            assert isinstance(piece, Words)
            yield from ((letter, styles) for letter in piece.text)


def printed(text):
    prose = read_line(as_prose(text), Place("."), findings := Findings(), keeps_breaks=True)
    assert list(findings) == []
    return list(styled(prose.pieces))


def spelt(text):
    """`{bk:Foot}` for a bold keyword."""
    each = "".join(f"{{{styles}:{letter}}}" if styles else letter for letter, styles in printed(text))
    return re.sub(
        r"\{(\w+):.\}(?:\{\1:.\})*", lambda run: f"{{{run[1]}:{run[0][len(run[1]) + 2 :: len(run[1]) + 4]}}}", each
    )


@pytest.mark.parametrize(
    ("typed", "wanted"),
    [
        ("one **^^Foot^^** model", "one {bk:Foot} model"),
        ("^^**Foot**^^, **^^Horse**^^ or ^^**Guns^^**.", "{bk:Foot}, {bk:Horse} or {bk:Guns}."),
        ("non**^^-Hero^^**s", "non{bk:-Hero}s"),
        ("**Anti-^^Beast^^ (+1)**", "{b:Anti-}{bk:Beast}{b: (+1)}"),
        ("***Note:*** *an aside* and _a title_", "{bi:Note:} {i:an aside} and {i:a title}"),
        ("*not **this** one*", "{i:not }{bi:this}{i: one}"),
        ("^^**Foot **^^ only", "{bk:Foot } only"),
        ("that ^^** Boat**^^.", "that {bk: Boat}."),
        ("the **[LETHAL HITS]**rule", "the {b:[LETHAL HITS]}rule"),
        ("a **^^Spell^^*** ability", "a {bk:Spell}* ability"),
        ("**Été** : *« gué »*", "{b:Été} : {i:« gué »}"),
        ("*Only on foot.\n\nSave 4+*", "*Only on foot. Save 4+*"),
    ],
)
def test_marks(typed, wanted):
    assert spelt(typed) == wanted


@pytest.mark.parametrize(
    "text",
    [
        "Save 4+* or 5+**, 6+**. *In cover **Against shots",
        "2*D6*3, 2**3**4 and Regeneration (*) or (*)",
        "trop fort ^^ et lui aussi ^^",
        "Name: ____ a_b_c",
        "{{ a }} [[b]] ![[c.png]] <x> <b>d</b> <!-- e --> [LETHAL HITS](f g.md) [^1] `h` ~~i~~ &amp; \\",
    ],
)
def test_other_signs_are_text(text):
    assert spelt(f"{text}\n\n**Z**") == f"{text} {{b:Z}}"


def test_any_text_prints_as_its_letters():
    signs = [
        *"*_^\\`{}[]()<>!&;#~-=%|:\"'ab é1",
        "**",
        "^^",
        "***",
        "{{",
        "[[",
        "]]",
        "<!--",
        "amp;",
        "\n",
        ".md",
        "---",
    ]
    chance = random.Random(1)
    for _ in range(3000):
        text = lines_in("".join(chance.choices(signs, k=chance.randint(1, 14))))
        assert "".join(letter for letter, _ in printed(text)).split() == without_marks(text).split(), text


def test_the_sample_prints_bold_small_capitals(imported, build):
    pdf = build(imported([SAMPLES / "imports" / "keyword-marks" / "band.ros"]).path)
    assert "May carry one Foot model across a river." in pdf_text(pdf)
    assert ["SemiBold" in font_of(pdf, 1, word) for word in ("carry", "Foot", "river")] == [False, True, True]
    drawn = list(letters(pdf))
    at = "".join(letter for _, letter, _, _ in drawn).index("Footmodel")
    small_o, small_t = (drawn[at + step][3][3] for step in (1, 3))
    assert small_t == pytest.approx(small_o, abs=0.3)  # a small letter t would stand taller


def test_marks_print_in_characteristics_and_notes_and_leave_names(imported, build):
    parts = profile("Boat", "Model", "**5**") + profile("Oar", "Weapon", "^^Wet^^") + profile("Net", "Weapon", "2*")
    unit = selection("**Boat**", 5).replace("<costs>", f"{parts}<customNotes>*Leaks*\n[[a]] 3*</customNotes><costs>")
    game = imported({"r.ros": roster(unit, selection("Raft", 1))})
    assert game.column("roster", "name") == ["Boat", "Raft"]
    for document in ("cards-roster", "rulebook"):
        text = pdf_text(build(game.path, document))
        assert all(words in text for words in ("Oar Wet", "Net 2*", "Leaks [[a]] 3*"))
        assert text.count("*") == 2


def test_a_column_with_no_marks_stays_text_with_its_lines(imported):
    rule = "<rules><rule name='R'><description>One  {{ 4+*\r\n\r\n- two &lt;x&gt;</description></rule></rules>"
    game = imported({"n.cat": catalogue(entry("Unit", cost(1), rule))})
    assert 'R,"One {{ 4+*\n- two <x>"' in game.text("tables/special_rules.csv")
    assert "prose" not in game.text("tables/special_rules.yaml")


def test_profiles_that_differ_only_in_marks_and_lines_are_one_row(imported):
    both = profile("Oar", "Weapon", "**Wet**\nwood") + profile("Oar", "Weapon", "Wet wood")
    assert imported({"n.cat": catalogue(entry("Unit", cost(1), both))}).column("weapon_profiles", "name") == ["Oar"]

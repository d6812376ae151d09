"""What an author types to lay out a page, as the renderers get it."""

import io

import openpyxl
import pytest

import playaid
from cutting import deck
from playaid.base.paper import MM
from playaid.content.footnotes import with_numbered_notes, without_notes
from playaid.content.model import Figure, Heading, PrintedTable, Tag, cells_of, header_rows, parts_in, plain
from support import content_of, pdf_text, where, write

PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="80" height="40"><rect width="80" height="40"/></svg>'
SENTENCE = "The troops that hold the bridge may neither charge nor shoot until their next turn."


@pytest.fixture
def body(rule_set):
    """Of a rulebook with this text. Any warning that the test does not expect fails it."""

    def of(text, files=None, warnings=(), chosen=()):
        folder = rule_set({"rules.md": text, "a.svg": PICTURE, **(files or {})})
        assert where(playaid.check_rules(folder, amendments=chosen)) == list(warnings)
        return content_of(folder, chosen=chosen).body

    return of


def shape(parts):
    """The blocks in brief."""

    def one(part):
        if isinstance(part, Figure):
            return part.placing or "figure"
        if isinstance(part, Tag):
            return "p" if part.name in ("p", "header") else f"{part.role or part.name}({shape(part.children)})"
        return type(part).__name__

    return " ".join(map(one, parts))


def all_of(kind, parts):
    return [part for part in parts_in(parts) if isinstance(part, kind)]


def notes(parts):
    found = (its for its in all_of(Tag, with_numbered_notes(parts)) if its.name == "footnote")
    return [(its.start, lines(its.children)) for its in found]


def lines(parts):
    return "".join("/" if isinstance(its, Tag) and its.name == "br" else plain([its]) for its in parts)


def drawn(table):
    rows = [*header_rows(table), *(cells_of(line, table) for line in table.lines)]
    return [
        [lines(box.parts) + (f" {box.across}×{box.down}" if box.across * box.down > 1 else "") for box in row]
        for row in rows
    ]


@pytest.mark.parametrize(
    ("settings", "millimetres", "share", "placing"),
    [
        ("{width=30mm}", 30, 0, ""),
        ("{width=100%}", 0, 1, ""),
        (" { Width = 2,5 CM }", 25, 0, ""),
        ('{: width="33,5 %" .wide }', 0, 0.335, "wide"),
        ("{width=“1in”}", 25.4, 0, ""),
        ('{width=2"}', 50.8, 0, ""),
        ("{width: 96px}", 25.4, 0, ""),
        ("{width='72pt'}{.FULL-PAGE}", 25.4, 0, "full-page"),
        ("{height=10mm}", 20, 0, ""),
        ("{width=30mm, height=10mm}", 20, 0, ""),
        ("{width=30mm height=50mm}", 30, 0, ""),
    ],
)
def test_a_picture_takes_its_settings_and_keeps_its_caption(body, settings, millimetres, share, placing):
    (figure,) = body(f"![My caption](a.svg){settings}")
    assert (plain(figure.caption), figure.is_inline, figure.placing) == ("My caption", False, placing)
    assert (figure.width / MM, figure.share) == pytest.approx((millimetres, share), abs=0.01)


@pytest.mark.parametrize(
    "after", ["{W}{U}", " {1, 2}", "{cost=3}", "{weight=3}", "{...}", "{.5}", " {left flank}", "{}"]
)
def test_other_braces_stay_text(body, after):
    assert plain(body(f"![x](a.svg){after}")).replace("…", "...") == after


def test_a_formula_or_escaped_braces_after_a_picture_are_no_settings(body):
    assert plain(body("![x](a.svg){{ 1 + 1 }} ![x](a.svg)\\{width=3mm}")) == "2 {width=3mm}"


def test_widths_hold_in_a_line_a_cell_a_link_and_on_a_drawn_figure(body):
    files = {"figures/f.yaml": "shapes:\n  - {box: [[0, 0], [9, 9]]}\n"}
    files["tables/t.yaml"] = "columns: {a: prose}\nrows:\n  - a: '![](a.svg){width=7pt}'\n"
    text = "Roll ![](a.svg){width=4pt} [![](a.svg){width=5pt}](https://example.org).\n\n"
    text += "| A |\n|---|\n| ![](a.svg){width=6pt} |\n\n{{ t }}\n\n![F](figures/f.yaml){width=8pt}"
    assert [(its.width, its.is_inline, bool(its.image)) for its in all_of(Figure, body(text, files))] == [
        (width, width < 8, True) for width in range(4, 9)
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("![](a.svg){.left} One.\n\nTwo.", "beside(left p) p"),
        ("![](a.svg){.right}\nOne.\n\nTwo.", "beside(right p) p"),
        ("One. ![](a.svg){.right} ![](a.svg){.left}", "beside(right beside(left p))"),
        ("![](a.svg){.left width=30mm}\n\nOne.\n\n- Two.\n\n# Next\n\nThree.", "beside(left p ul(li(p))) Heading p"),
        ("![](a.svg){.left width=30mm}\n\nOne.\n\n| A |\n|---|\n\nTwo.", "beside(left p) PrintedTable p"),
        ("![](a.svg){.left width=10mm}" + f"\n\n{SENTENCE}\n\nA. {SENTENCE}\n\nB. {SENTENCE}", "beside(left p) p p"),
        ("![](a.svg){.left width=50%}" + f"\n\nShort.\n\n{SENTENCE}\n\nB. {SENTENCE}", "beside(left p p) p"),
        ("- ![](a.svg){.left} One.", "ul(li(beside(left p)))"),
        ("!!! note\n    ![](a.svg){.left}\n\n    One.\n\nTwo.", "note(p beside(left p)) p"),
        ("One ![](a.svg){.wide} two.", "p wide p"),
        ("!!! note\n    One.\n\n    ![](a.svg){.full-page}", "note(p p) full-page"),
    ],
)
def test_where_a_placed_picture_stands(body, text, expected):
    assert shape(body(text)) == expected


def test_a_list_counts_on_after_its_wide_picture(body):
    parts = body("3. One.\n4. Two.\n   ![](a.svg){.wide}\n5. Three.")
    assert shape(parts) == "ol(li(p) li(p)) wide ol(li(p))"
    assert (parts[0].start, parts[2].start) == (3, 5)


def test_a_rule_may_be_kept_on_one_page(body):
    headings = all_of(Heading, body("# A {.keep}\n\n# B {#b .keep .own-page}\n\n# C"))
    assert [(plain([its]), its.paging) for its in headings] == [("A", "keep"), ("B", "own-page"), ("C", "")]


def test_a_note_stands_where_it_is_cited(body):
    parts = body(
        """
        [^early]: Typed first.

        # Rivers[^early]

        "Wade[^Flood] across", or swim.[^flood]

        !!! example
            A box.[^flood]

        # Bridges

        | Width[^early] | Cost |
        |---|---|
        | Narrow | 3[^toll] |

        [^flood]: Over {{ 2 * 3 }} feet, see [[bridges]].

            - Or
            - else.

        [^toll] : Each way.
        """
    )
    assert notes(parts) == [
        (1, "Typed first."),
        (2, "Over 6\u00a0feet, see\u00a02./• Or/• else."),
        (2, ""),
        (2, ""),
        (3, "Typed first."),
        (4, "Each way."),
    ]
    assert shape(parts) == "Heading p example(p p) Heading PrintedTable"
    assert (parts[0].anchor, plain(without_notes(parts[1:2]))) == ("rule-rivers", "“Wade across”, or swim.")
    assert parts[-1].columns[1].align == "right"


def test_each_rule_may_start_again_from_one(body):
    assert notes(body("# A\n\nOne.[^1]\n\n[^1]: First.\n\n# B\n\nTwo.[^1]\n\n[^1]: Second.")) == [
        (1, "First."),
        (2, "Second."),
    ]


def test_marks_and_notes_without_partners_still_print(body):
    text = "One.[^lost] Two.[^self]\n\n[^self]: Me.[^self]\n\n[^idle]: Nobody cites this."
    parts = body(text, warnings=[("footnote", f"rules.md:{line}") for line in (1, 3, 5)])
    assert (plain(without_notes(parts)), notes(parts)) == ("One.lost Two.idle Nobody cites this.", [(1, "Me.self")])


def test_amendments_bring_their_own_notes(body):
    files = {
        "amendments/fix/game.yaml": "title: Fix\nkind: erratum\ndate: 2026-03-01\n",
        "amendments/fix/rules.md": "# A\n\nNew.[^n]\n\n# B {.append}\n\nMore.[^m]\n\n[^n]: Anew.\n[^m]: Added.",
    }
    parts = body("# A\n\nOld.[^n]\n\n[^m]: Kept.\n\n# B\n\nText.[^m]\n\n[^n]: Gone.", files)
    assert notes(parts) == [(1, "Anew."), (2, "Kept."), (3, "Added.")]


def test_options_that_differ_only_in_a_note_conflict(rule_set):
    files = {"rules.md": "# A\n\nOld.\n\n# B\n\nText."}
    for name in "xy":
        files[f"amendments/{name}/game.yaml"] = f"title: {name}\nkind: optional\n"
        files[f"amendments/{name}/rules.md"] = f"# A\n\nNew.[^n]\n\n# B\n\n[^n]: {name}"
    assert "conflict" in [its.code for its in playaid.check_rules(rule_set(files), amendments=["x", "y"])]


def test_a_quoted_title_leaves_its_note_behind(body):
    files = {"game.yaml": "title: T\ndocuments:\n  rulebook: {kind: rulebook, text: rules.md, index: yes}\n"}
    parts = body("# Rivers[^n] {.unnumbered}\n\nSee [[rivers]].\n\n[^n]: Aside.", files)
    assert (plain(parts[1:2]), plain(parts[-1:])) == ("See\u00a0Rivers.", "Rivers")


def test_a_cells_own_note_reaches_the_book_the_card_and_the_workbook(rule_set, build):
    files = deck("heading: name, body: [rule]", 'name,cost,rule\nSling,2,"Shoots far.[^1]\n[^1]: For {{ cost }}."\n')
    files["game.yaml"] += "  rulebook: {kind: rulebook}\n  book: {kind: workbook, sheets: [troops]}\n"
    folder = rule_set(files | {"tables/troops.yaml": "columns: {rule: prose}"})
    assert notes(content_of(folder).body) == [(1, "For 2.")]
    assert "Shoots far. [For 2.]" in pdf_text(build(folder, "deck"))
    sheets = openpyxl.load_workbook(build(folder, "book"), data_only=True)
    assert "Shoots far. (For 2.)" in [cell for sheet in sheets for row in sheet.values for cell in row]


def test_merged_cells_under_two_headers(body):
    intro, table = body(
        """
        To hit:
        | Weapon | Range[^r] | <<  | Notes |
        | ^^     | Near      | Far |       |
        |--------|-----------|-----|-------|
        | Sling  | 4+        | <<  | a<br>b |
        | Bow    | 3         | 5   | ^^    |
        | Gun    | Never     | <<  | \\<<  |
        | Mortar | ^^        | <<  | `^^`  |

        [^r]: In paces.
        """
    )
    assert plain([intro]) == "To hit:"
    assert drawn(with_numbered_notes([table])[0]) == [
        ["", "RangeIn paces. 2×1", ""],
        ["Weapon", "Near", "Far", "Notes"],
        ["Sling", "4+ 2×1", "a/b 1×2"],
        ["Bow", "3", "5"],
        ["Gun", "Never 2×2", "<<"],
        ["Mortar", "^^"],
    ]
    assert [column.align for column in table.columns] == ["left", "right", "right", "left"]


def test_a_header_cell_covers_two_columns_in_a_box(body):
    (table,) = all_of(PrintedTable, body("!!! note\n    | Dice | << |\n    |---|---|\n    | 1 | 2 |"))
    assert drawn(table) == [["Dice 2×1"], ["1", "2"]]


def test_a_lower_header_may_be_the_wider_one(body):
    (table,) = body("| Near | Far |\n| Paces | << |\n|---|---|\n| 1 | 2 |")
    assert drawn(table) == [["Near", "Far"], ["Paces 2×1"], ["1", "2"]]


def test_a_games_own_arrows_stay_in_its_table(body):
    (table,) = body("| Roll | Result |\n|---|---|\n| 1 | << |\n| 6 | >> |")
    assert drawn(table)[1:] == [["1", "<<"], ["6", ">>"]]


def test_rows_under_merged_cells_are_not_taken_for_repeats(body):
    body("| A | B |\n|---|---|\n| Foot | Pike |\n| ^^ | Sword |\n| Horse | Lance |\n| ^^ | Sword |")


def test_columns_of_a_data_table_share_a_heading(body):
    files = {
        "tables/arms.csv": "name,near,far,cost\nSling,4,5,1\n",
        "tables/arms.yaml": "columns:\n  name: text\n  near: {under: Range}\n  far: {under: Range}\n",
    }
    assert drawn(body("{{ arms }}", files)[0])[:2] == [["", "Range 2×1", ""], ["Name", "Near", "Far", "Cost"]]


def test_columns_with_one_label_are_told_apart_in_a_workbook(rule_set, build, tmp_path):
    columns = (
        "  hit: {type: integer, label: Melee, under: Attack}\n  save: {type: integer, label: Melee, under: Defence}"
    )
    game = "title: T\ndocuments: {book: {kind: workbook, sheets: army}}"
    folder = rule_set({"game.yaml": game, "tables/army.yaml": f"blank_rows: 2\ncolumns:\n{columns}"})
    cells = [cell for sheet in openpyxl.load_workbook(build(folder, "book")) for row in sheet.values for cell in row]
    assert {"Attack – Melee", "Defence – Melee"} < set(cells)
    filled = write(tmp_path / "filled", {"army.csv": "Attack – Melee,Defence – Melee\n3,4\n"})
    assert playaid.evaluate_formulas(folder, "[[it.hit, it.save] for it in army]", fill=filled) == [[["3", "4"]]]


def _workbook(*rows):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(data)
    return data.getvalue()


@pytest.mark.parametrize("kind", ["text", "prose"])
@pytest.mark.parametrize("file", ["csv", "xlsx", "yaml"])
def test_a_line_break_in_a_cell_prints_and_moves_no_fingerprint(body, rule_set, kind, file):
    def files(cell):
        columns = f"columns: {{rule: {kind}}}\n"
        return {
            "csv": {"tables/t.yaml": columns, "tables/t.csv": f'name,rule\r\nA,"{cell}"\r\n'.encode()},
            "xlsx": {"tables/t.yaml": columns, "tables/t.xlsx": _workbook(["name", "rule"], ["A", cell])},
            "yaml": {"tables/t.yaml": f"{columns}rows:\n- name: A\n  rule: |\n    " + cell.replace("\n", "\n    ")},
        }[file]

    (table,) = body("{{ t }}", files("Fast\nSteady"))
    assert "Fast /Steady" in drawn(table)[1]
    broken = content_of(rule_set({})).fingerprint
    assert content_of(rule_set(files("Fast Steady"))).fingerprint == broken


def test_a_long_line_of_yaml_prose_only_wraps(body):
    files = {"tables/t.yaml": f"columns: {{rule: prose}}\nrows:\n- rule: |\n    {SENTENCE}\n    Then they may."}
    assert drawn(body("{{ t }}", files)[0])[1] == [f"{SENTENCE} Then they may."]


def test_a_card_breaks_its_lines_and_keeps_its_fingerprint(rule_set):
    def card(cell):
        files = deck("body: [rule]", f'name,rule\nA,"{cell}"\n') | {"tables/troops.yaml": "columns: {rule: prose}"}
        return content_of(rule_set(files), "deck").pieces[0]

    broken, whole = card("Fast\nSteady"), card("Fast Steady")
    assert broken.text == "A\nFast \nSteady"
    assert broken.fingerprint == whole.fingerprint

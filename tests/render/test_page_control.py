"""What an author can ask of a page, from both engines."""

import re

import pypdfium2
import pytest

from playaid.base.paper import MM
from printed import BLUE, RED, WHITE, corners, font_of, pictures, place
from support import letters, page_texts, pdf_text


def test_references_and_contents_give_the_right_pages(game, build):
    texts = page_texts(build(game("# One\n\nSee [[two]].\n\n# Two {#two .new-page}\n\nThere.")))
    assert re.search(r"Two[ .]+3 .*See 2 \(p\. 3\)", texts[1])
    assert "There." in texts[2]


def test_a_footnote_stands_at_the_foot_of_the_page_that_cites_it(game, build):
    rules = "# One[^a]\n\nWade.[^b] Swim.[^b]\n\n# Two {.new-page}\n\n|x|\n|-|\n|Cell[^c]|\n\n"
    pdf = build(game(rules + "[^a]: Alpha.\n\n[^b]: Beta.\n\n[^c]: Gamma."))
    found = [place(pdf, note) for note in ("1Alpha", "2Beta", "3Gamma")]
    assert [(page, bottom < 90) for page, _, bottom, _ in found] == [(1, True), (1, True), (2, True)]
    assert [pdf_text(pdf).count(note) for note in ("Alpha", "Beta")] == [1, 1]
    assert place(pdf, "Wade2Swim2")


def test_pictures_take_the_size_and_the_place_that_are_asked(game, build):
    sizes = ("width=30mm", "width=50%", ".wide")
    rules = (
        "\n\n".join(f"![{its[-3:]}](red.png){{{its}}}" for its in sizes)
        + "\n\n![](red.png){.left width=20mm} Beside it."
    )
    pdf = build(game(rules, settings="documents: {rulebook: {kind: rulebook, columns: 1}}"))
    drawn = pictures(pdf, 1)
    assert [(right - left) / MM for left, _, right, _ in drawn] == pytest.approx([30, 75, 150, 20], abs=0.2)
    _, left, bottom, _ = place(pdf, "Beside")
    assert left > drawn[3][2] and drawn[3][1] < bottom < drawn[3][3]


def test_art_and_plates_reach_the_bleed_and_economy_is_white(game, build):
    theme = "cover: red.png, title_on_cover: no, background: blue.png"
    settings = "paper: a5\ndocuments: {rulebook: {kind: rulebook, bleed: 3}}"
    folder = game("Before.\n\n![Dawn](red.png){.full-page}\n\n# After {.new-page}", theme, settings)
    pdf = build(folder)
    assert [corners(pdf, page) for page in (0, 2, 3, 4)] == [{RED}, {BLUE}, {RED}, {BLUE}]
    texts = page_texts(pdf)
    assert (texts[0], texts[3], texts[4][-1]) == ("", "Dawn", "5")
    pdf = build(folder, economy=True)
    assert [corners(pdf, page) for page in range(2)] == [{WHITE}, {WHITE}]
    assert pictures(pdf, 0)


def test_the_title_stands_on_the_art_in_the_period_design(game, build):
    pdf = build(game("# One\n\nText.", "name: period, cover: red.png"))
    assert WHITE not in corners(pdf, 0)
    assert "Cinzel" in font_of(pdf, 0, "Mill")


def test_merged_cells_stand_between_their_rows_and_columns(game, build):
    rows = ["|Arm|Hit|<<|", "|^^|Near|Far|", "|-|-|-|", "|Sling|Both|<<|", "|Bow|Low|Tall|", "|Gun|Least|^^|"]
    pdf = build(game("\n".join(rows)))
    hit, near, far, both, low, tall, least = (
        place(pdf, its) for its in ["Hit", "Near", "Far", "Both", "Low", "Tall", "Least"]
    )
    assert near[3] < hit[1] < far[1] and near[3] < both[1] < far[1]
    assert least[2] + 3 < tall[2] < low[2] - 3


def test_a_cell_merged_down_the_first_column_stands_beside_its_rows(game, build):
    pdf = build(
        game(
            "|Arm|Kit|\n|-|-|\n|Foot[^a]|Spear|\n|^^|Bow|\n|Horse<br>or camel riders|Lance|\n|^^|Sword|\n\n[^a]: Slow."
        )
    )
    assert place(pdf, "Bow")[2] < place(pdf, "Foot")[2] < place(pdf, "Spear")[2]


def test_a_fixed_width_block_lines_up_and_shrinks_so_as_not_to_wrap(game, build):
    pdf = build(game(f"```\n{'i ' * 26}Z\n{'W ' * 26}Z\n```"))
    upper, lower = (box for _, letter, _, box in letters(pdf) if letter == "Z")
    assert upper[0] == pytest.approx(lower[0], abs=0.1)
    assert upper[0] > 260


def test_a_kept_rule_moves_whole_or_is_said_to_be_too_long(game, build):
    def lines(name, count):
        return "".join(f"{name} {at} is here.\n\n" for at in range(count))

    settings = "paper: 120 x 130 mm"
    pdf = build(game(f"{lines('Lead', 10)}# Kept {{.keep}}\n\n{lines('Own', 10)}", settings=settings))
    assert place(pdf, "Lead9")[0] + 1 == place(pdf, "Own0")[0] == place(pdf, "Own9")[0]
    build(game(f"# Kept {{.keep}}\n\n{lines('Own', 25)}", settings=settings), warnings=["layout"])


def test_a_footnotes_mark_is_a_number_and_its_label_does_not_print(game, build):
    pdf = build(game("# A\n\nText.[^flood]\n\n[^flood]: Note."))
    assert "flood" not in pdf_text(pdf)
    assert place(pdf, "Text1")[2] > 600
    assert place(pdf, "1Note")[2] < 90


def test_a_picture_fills_its_column_and_keeps_its_caption(game, build):
    pdf = build(game("# A\n\n![My caption](red.png){width=100%}"))
    [(left, bottom, right, _)] = pictures(pdf, 1)
    assert 80 < (right - left) / MM < 90
    assert "width" not in pdf_text(pdf)
    assert bottom - 20 < place(pdf, "Mycaption")[2] < bottom


@pytest.mark.parametrize("before", [0, 3, 72])
def test_a_text_diagram_is_kept_whole(game, build, before):
    diagram = "\n".join(["Q . x . .", "Q x x x .", "Q . W . .", "Q--+--+--+", "Q  |WW|ii|", "Q--+--+--+"])
    pdf = build(game("# Arcs\n\n" + "".join(f"Line {at}.\n\n" for at in range(before)) + f"```\n{diagram}\n```"))
    starts = [(page, round(box[0])) for page, letter, _, box in letters(pdf) if letter == "Q"]
    assert (len(starts), len(set(starts))) == (6, 1)


def test_lines_in_a_cell_and_a_header_of_two_rows(game, build):
    table = """
        columns: {name: text, near: {under: Range}, far: {under: Range}}
        rows: [{name: "Up\\nDown", near: 6, far: 12}]
    """
    pdf = build(game("{{ weapons }}", **{"tables/weapons.yaml": table}))
    up, down, over, near, far = (place(pdf, its) for its in ("Up", "Down", "Range", "Near", "Far"))
    assert up[2] > down[2] + 5
    assert near[1] < over[3] and over[1] < far[3] and over[2] > near[2] + 5
    assert pdf_text(pdf).count("Range") == 1


@pytest.mark.parametrize(("paper", "size"), [("a5", (148, 210)), ("6x9in", (152.4, 228.6)), ("400 x 200", (400, 200))])
def test_any_paper(game, build, paper, size):
    with pypdfium2.PdfDocument(build(game("# One\n\nText.", settings=f"paper: {paper}"))) as document:
        assert all([side / MM for side in page.get_size()] == pytest.approx(size, abs=0.1) for page in document)


def test_a_table_that_is_split_prints_its_first_columns_note_once(game, build):
    table = "|Name" + "|Heading" * 30 + "|\n" + "|-" * 31 + "|\n|Spears[^a]" + "|Cavalry" * 30 + "|"
    text = pdf_text(build(game(f"{table}\n\n[^a]: Alpha.")))
    assert text.count("Spears") > text.count("Alpha") == 1

"""Each box of a layout is where it says, and looks as it says. Lengths are millimetres from a card's upper left."""

import io

import pytest
from PIL import Image
from typer.testing import CliRunner

import playaid
from cutting import POKER, Box, deck, difference, near, rendered, sheets
from playaid.base.fonts import FACES, HEADINGS, face_of
from playaid.cli.main import app
from playaid.documents.cards.layout_files import shipped_layouts
from support import edit, pdf_text, where

ROWS = "name,cost,notes,elite\nSpears,3,Steady,no\nKnights,5,,yes\n"
RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)
ICON = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0h9v9H0z" fill="currentColor"/></svg>'


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def flag():
    """Tall: red above, and blue below."""
    image = Image.new("RGB", (40, 400), "blue")
    image.paste("red", (0, 0, 40, 200))
    image.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


class Card:
    def __init__(self, pdf, number=0, page=0, size=POKER):
        self.pdf, self.page, self.sheet = pdf, page, sheets(pdf)[page]
        self.box = self.sheet.outlines(size)[number]
        self.words = {its.text: its for its in self.sheet.words if self.box.holds(its.box)}

    def edges(self, box):
        """Left, top, right and bottom."""
        return box.left - self.box.left, self.box.top - box.top, box.right - self.box.left, self.box.top - box.bottom

    def shapes(self):
        return [self.edges(its.box) for its in self.sheet.strokes if self.box.grown(-0.2).holds(its.box)]

    def word(self, text):
        return self.edges(self.words[text].box)

    def colour(self, x, y):
        x, y = self.box.left + x, self.box.top - y
        return rendered(self.pdf, self.page, Box(x - 0.2, y - 0.2, x + 0.2, y + 0.2), 5).getpixel((0, 0))


@pytest.fixture
def game(rule_set):
    def with_layout(layout, settings="", rows=ROWS, kind="cards", files=()):
        own = {"layouts/mine.yaml": layout, "flag.png": flag(), "icon.svg": ICON, **dict(files)}
        return rule_set({**deck(f"layout: mine, {settings}", rows, kind), **own})

    return with_layout


@pytest.fixture
def card(game, build):
    def first(layout, settings="", *, number=0, **options):
        return Card(build(game(layout, settings), "deck", warnings=None, **options), number)

    return first


@pytest.mark.parametrize(
    ("settings", "edges"),
    [
        ("left: 5, top: 10, width: 20, height: 8", (5, 10, 25, 18)),
        ('X: "5,5", Y: 1 cm, Width: 1 in, height: 8 mm', (5.5, 10, 30.9, 18)),
        ("right: 5, bottom: 10, width: 20, height: 8", (38.5, 70.9, 58.5, 78.9)),
        ("left:5,5, top: 1,5 cm, width: 20,5,height: 8", (5.5, 15, 26, 23)),
        ("left: 10%, right: 20%, top: 50%, bottom: 3", (6.35, 44.45, 50.8, 85.9)),
        ("width: 20, height: 10", (21.75, 39.45, 41.75, 49.45)),
        ("left: 5, top: 5, height: 2, width: =cost * 4", (5, 5, 17, 7)),
        ("right: 5, top: 5, height: 10, shape: circle", (48.5, 5, 58.5, 15)),
        ("left: 5, top: 20, width: 20, height: 20, rotate: 45", (0.86, 15.86, 29.14, 44.14)),
    ],
)
def test_a_box_is_where_it_says(card, settings, edges):
    assert card(f"front: [{{fill: red, {settings}}}]").shapes() == [near(edges)]


def test_a_stack_shares_out_its_height(card):
    layout = """front:
      padding: 4
      gap: 2
      stack: [{fill: red, height: 10}, {fill: red, grow: 1}, {fill: red, grow: 3}, {fill: red, max_height: 4.9}]"""
    assert [(top, bottom) for _, top, _, bottom in card(layout).shapes()] == list(
        map(near, [(4, 14), (16, 31), (33, 78), (80, 84.9)])
    )


def test_text_takes_what_it_needs_and_a_blank_cell_takes_nothing(card):
    layout = "front: {padding: 5, stack: [{text: notes, fill: blue, padding: 2}, {fill: red}]}"
    line = 10.5 * 1.22 * 25.4 / 72
    assert [its[1] for its in card(layout).shapes()] == near([5, 9 + line])
    assert [its[1] for its in card(layout, number=1).shapes()] == near([5])


def test_a_row_shares_out_its_width_and_text_keeps_to_its_side(card):
    row = "[{fill: red, width: 10}, {text: name, align: right, valign: bottom}, {fill: red, width: 20%}]"
    printed = card(f"front: {{padding: 4, row: {row}}}")
    assert [(left, right) for left, _, right, _ in printed.shapes()] == [near((4, 14)), near((48.4, 59.5))]
    assert printed.word("Spears")[2:] == pytest.approx((48.4, 84.9), abs=0.5)


@pytest.mark.parametrize(
    ("when", "shown"),
    [
        ("elite", [0, 1]),
        ("not elite", [1, 0]),
        ("=cost > 4", [0, 1]),
        ("cost < 4", [1, 0]),
        ("notes", [1, 0]),
        ("[notes, elite]", [0, 0]),
    ],
)
def test_a_box_shows_only_when_it_holds(game, build, when, shown):
    pdf = build(game(f"front: [{{say: Veteran, top: 5, when: {when}}}]"), "deck")
    assert [len(Card(pdf, number).words) for number in (0, 1)] == shown


def test_circles_to_tick_start_at_the_left(card):
    printed = card("front: [{shape: circle, repeat: cost, left: 5, top: 5, width: 4, gap: 1}]")
    assert printed.shapes() == [near((left, 5, left + 4, 9)) for left in (5, 10, 15)]


def test_an_icon_is_repeated_by_a_number_and_wraps(card):
    layout = "front: [{picture: icon.svg, repeat: cost, left: 5, right: 30, top: 5, height: 8, gap: 1, colour: red}]"
    printed = card(layout, number=1)
    assert [its[:2] for its in printed.shapes()] == list(map(near, [(5, 5), (14, 5), (23, 5), (5, 14), (14, 14)]))
    assert printed.colour(8, 8) == RED


@pytest.mark.parametrize(("valign", "colour"), [("top", RED), ("bottom", BLUE)])
def test_a_cropped_picture_fills_the_card_and_its_bleed_and_no_more(card, valign, colour):
    printed = card(f"front: [{{picture: flag.png, crop: yes, valign: {valign}}}]", "bleed: 2")
    assert {printed.colour(*at) for at in ((-1.5, -1.5), (30, 44), (65, 90.4))} == {colour}
    assert printed.colour(30, 92) == WHITE


def test_a_band_bleeds_only_where_it_meets_the_cut(card):
    printed = card("front: {stack: [{height: 9}, {fill: red, height: 10, right: 5}]}", "bleed: 2")
    assert [printed.colour(*at) for at in ((-1.5, 14), (-1.5, 8), (59.5, 14))] == [RED, WHITE, WHITE]


@pytest.mark.parametrize("shape", ["corners: 9", "shape: circle", "shape: hexagon", "shape: diamond"])
def test_a_picture_is_cut_to_the_shape_of_its_box(card, shape):
    printed = card(f"front: [{{picture: flag.png, crop: yes, left: 10, top: 10, width: 34.6, height: 40, {shape}}}]")
    assert [printed.colour(*at) for at in ((27, 12), (27, 48), (12, 29))] == [RED, BLUE, RED]
    assert {printed.colour(x, y) for x in (11, 43.6) for y in (11, 49)} == {WHITE}


@pytest.mark.parametrize(
    ("box", "colour"),
    [
        ("fill: navy", (0, 0, 128)),
        ("fill: #00ff00", (0, 255, 0)),
        ("fill: [black, none]", (128, 128, 128)),
        ("fill: mine", (255, 128, 128)),
        ("fill: red 50% black", (128, 0, 0)),
        ("fill: red, opacity: 50%", (255, 127, 127)),
        ("fill: [red, blue]", (128, 0, 128)),
        ("fill: colour", (32, 64, 96)),
        ("""fill: '="lime" if cost == 3 else "red"'""", (0, 255, 0)),
        ("picture: flag.png, crop: yes, valign: top, opacity: 25%", (255, 191, 191)),
        ("picture: icon.svg, colour: blue, opacity: 25%", (191, 191, 255)),
    ],
)
def test_colours(card, box, colour):
    printed = card(f"colors: {{mine: red 50%}}\nfront: [{{{box}}}]", 'colour: "#204060"')
    assert printed.colour(30, 44.45) == pytest.approx(colour, abs=3)


def test_type_has_its_size_its_capitals_its_turn_and_its_own_font(game, build):
    boxes = "[{text: name, font_size: 20, capitals: yes, top: 5}, {text: notes, rotate: -90, width: 9, font: mine}]"
    font = {"Own.ttf": face_of(FACES, HEADINGS).read()}
    pdf = build(game(f"fonts: {{mine: Own.ttf}}\nfront: {boxes}", files=font), "deck")
    words = Card(pdf).words
    assert (words["SPEARS"].points, words["Steady"].points, words["Steady"].up) == (20, 10.5, (-1, 0))
    assert b"FiraSans-Regular" in pdf.read_bytes()


def test_text_with_a_size_of_its_own_shrinks_alone(card):
    boxes = "[{text: name, font_size: 30, left: 5, top: 5, width: 15}, {text: notes, left: 5, bottom: 5}]"
    printed = card(f"front: {boxes}")
    assert (printed.word("Spears")[2] <= 20, printed.words["Steady"].points) == (True, 10.5)


def test_economy_keeps_pale_text_legible_and_leaves_it_alone_over_art(card):
    band = "{text: name, fill: blue, colour: white, top: 0, height: 30, font_size: 40}"
    art = "{picture: flag.png, crop: yes, valign: top, top: 40}, {text: notes, colour: white, top: 50, font_size: 40}"
    printed = card(f"front: [{band}, {art}]", economy=True)

    def colours(word):
        return {its for count, its in rendered(printed.pdf, 0, printed.words[word].box).getcolors(9999) if count > 200}

    assert (colours("Spears"), colours("Steady")) == ({WHITE, BLUE}, {WHITE, RED})


def test_counters_and_backs_have_boxes_of_their_own(game, build):
    layout = "front: [{say: Face, top: 9}]\nback: [{text: name, top: 9}]\ncounter: [{text: cost, align: centre}]"
    pdf = build(game(layout, "back: yes"), "deck")
    assert [list(Card(pdf, 0, page).words) for page in (0, 1)] == [["Face"], ["Spears"]]
    assert list(Card(build(game(layout, kind="counters"), "deck"), size=(20, 20)).words) == ["3"]


@pytest.mark.parametrize(("settings", "size"), [("", (70, 120)), ("landscape: yes", (120, 70))])
def test_a_datasheet_has_a_line_of_statistics_weapons_rules_in_full_and_wounds(rule_set, build, settings, size):
    rows = 'name,m,ws,bs,s,t,ld,hits,weapons,rules\nGuard,11,12,13,14,15,16,7,"Maul, Bow",Wall\n'
    files = deck(f"layout: datasheet, parts: {{wounds: hits}}, {settings}", rows)
    files["tables/troops.yaml"] = "columns: {weapons: [weapons], rules: [abilities]}\n"
    files["tables/weapons.csv"] = "name,range\nBow,24\nSword,2\nMaul,1\n"
    files["tables/abilities.csv"] = "name,text\nWall,It stands firm.\nFly,It flies.\n"
    printed = Card(pdf := build(rule_set(files), "deck"), size=size)
    assert "Name Range Maul 1 Bow 24 Wall: It stands firm. Hits 7" in pdf_text(pdf)
    assert len({round(printed.word(str(its))[3]) for its in range(11, 17)}) == 1
    assert sum((right - left, bottom - top) == near((3.6, 3.6)) for left, top, right, bottom in printed.shapes()) == 7


def test_guides_draw_each_box_and_the_safe_area_even_of_a_card_that_does_not_fit(game, build):
    folder = game("front:\n  - {text: name, left: 9, top: 9, width: 3, height: 20}\n", rows="name,cost\nWWWWWWWW,1\n")
    printed = Card(build(folder, "deck", warnings=["piece-overflow"], guides=True))
    assert printed.shapes() == [near((9, 9, 12, 29)), near((3, 3, 60.5, 85.9))]
    assert "2" in "".join(printed.words)


@pytest.mark.parametrize(
    ("box", "code", "words"),
    [
        ("text: nmae", "unknown-name", "Did you mean `name`?"),
        ("text: name, wdth: 5", "schema", "Did you mean `width`?"),
        ("text: name, picture: flag.png", "schema", "A box holds one thing"),
        ("text: name, left: far", "schema", "`far` is not a length"),
        ("fill: blu", "schema", "`blu` is not a colour"),
        ("text: name, font: Gothic.ttf", "missing-file", "There is no font"),
        ("text: =cost +", "formula-syntax", ""),
        ("fill: red, repeat: name", "wrong-type", "number"),
        ("fill: red, repeat: =cost * 100", "out-of-range", "up to 100"),
        ("fill: =name", "bad-cell", "is not a colour"),
        ("repeat: 40, row: [{fill: red, repeat: 40}]", "limit", "more than 1,000 boxes"),
        ("width: 30, height: 30, corners: 2, boxes: [{text: name, left: -4}]", "piece-overflow", "cut off by"),
        ("fill: =cost", "wrong-type", "must be text"),
        ("picture: flag.png, left: 70, width: 9", "layout", "wholly past the cut"),
        ("say: '{{ cots }}'", "unknown-name", "cost"),
        ("picture: gone.png", "missing-picture", "gone.png"),
        ("text: name, top: 5, height: 1", "piece-overflow", "this box is too small"),
        ("text: name, top: 5, left: -9", "piece-overflow", "past the cut"),
    ],
)
def test_a_mistake_has_its_line(game, box, code, words):
    found = playaid.check_rules(game(f"front:\n  - {{fill: white}}\n  - {{{box}}}\n"))
    assert set(where(found)) == {(code, "layouts/mine.yaml:3")}
    assert words in f"{found[0].message} {found[0].hint}"


def test_texts_that_run_into_one_another_are_a_warning(game):
    folder = game("front:\n  - {text: name, top: 5, left: 5}\n  - {text: cost, top: 6, left: 16}\n")
    [found] = playaid.check_rules(folder)
    assert (found.line, found.message) == (3, "On `Knights`, the text of this box runs into that of line 2.")


@pytest.mark.parametrize(
    ("shape", "codes"), [("square", []), ("round", ["piece-overflow"]), ("hexagon", ["piece-overflow"])]
)
def test_a_counter_may_have_no_corner_to_put_text_in(game, shape, codes):
    folder = game("counter: [{text: cost, top: 1, right: 1}]", f"shape: {shape}", kind="counters")
    assert [its.code for its in playaid.check_rules(folder)] == codes


def test_words_keep_to_the_right_can_be_repeated_and_go_with_the_cell_that_they_quote(card):
    layout = (
        'front: [{text: cost, top: 5, right: 5}, {say: ★, repeat: cost, top: 20}, {say: "Is {{ notes }}", top: 40}]'
    )
    printed = card(layout, number=1)
    assert printed.word("5")[2] == pytest.approx(58.5, abs=0.4)
    assert "".join(its.text for its in printed.sheet.letters if printed.box.grown(0.5).holds(its.box)) == "5★★★★★"


def test_a_layout_that_is_not_there_is_named(rule_set):
    [found] = playaid.check_rules(rule_set(deck("layout: ful-art")))
    assert (where([found]), found.hint) == ([("unknown-name", "game.yaml:4")], "Did you mean `full-art`?")


@pytest.mark.parametrize("name", shipped_layouts())
@pytest.mark.parametrize("kind", ["cards", "counters"])
def test_a_copy_of_a_shipped_layout_prints_the_same(rule_set, build, name, kind):
    folder = rule_set({**deck(f"layout: {name}, picture: icon.svg, back: yes", ROWS, kind), "icon.svg": ICON})

    def printed():
        pdf = build(folder, "deck", warnings=None)
        return [rendered(pdf, page, Box(0, 20, 210, 297)) for page in (0, 1)]

    before = printed()
    assert run("layout", folder, name.upper(), "--as", "Mine").exit_code == 0
    edit(folder / "game.yaml", f"layout: {name}", "layout: mine")
    assert max(map(difference, before, printed())) < 9  # a fingerprint has changed


def test_the_command_overwrites_nothing(game):
    folder = game("front: [{text: name}]")
    assert "already-exists" in run("layout", folder, "plain", "--as", "mine").output
    assert "Did you mean `plain`?" in run("layout", folder, "plian").output
    assert (folder / "layouts/mine.yaml").read_text() == "front: [{text: name}]"


def test_its_words_are_translated(game, build):
    folder = game('front: [{say: "Worth {{ cost }} points", top: 5}]')
    catalogue = playaid.update_translation(folder, "fr").files[0]
    edit(
        catalogue,
        'msgid "Worth {{ cost }} points"\nmsgstr ""',
        'msgid "Worth {{ cost }} points"\nmsgstr "Vaut {{ cost }} sous"',
    )
    assert "Vaut 3 sous" in pdf_text(build(folder, "deck", warnings=None, language="fr"))


def test_a_release_keeps_it_and_only_the_cards_that_it_changes_are_printed_again(game, tmp_path):
    folder = game("front:\n  - {text: name, top: 5}\n  - {say: Elite, when: elite, top: 20}\n")
    playaid.release_rules(folder)
    edit(folder / "layouts/mine.yaml", "{text: name, top: 5}", "{top: 5, text: name}  # the same")
    assert not playaid.diff_rules(f"{folder}@1.2", folder).changes
    edit(folder / "layouts/mine.yaml", "top: 20", "top: 30")
    differences = playaid.diff_rules(f"{folder}@1.2", folder, out=tmp_path / "errata")
    assert [(its["what"], its["id"]) for its in differences.changes] == [("layout", "deck")]
    assert list(Card(tmp_path / "errata/reprint.pdf").words) == ["Knights", "Elite"]
    assert "Spears" not in pdf_text(tmp_path / "errata/reprint.pdf")


def test_an_amendment_replaces_it(game, build):
    amendment = {
        "amendments/new/game.yaml": "title: New\nkind: optional\n",
        "amendments/new/layouts/mine.yaml": "front: [{say: Later}]",
    }
    folder = game("front: [{say: Sooner}]", files=amendment)
    assert list(Card(build(folder, "deck", warnings=None, amendments=["new"])).words) == ["Later"]

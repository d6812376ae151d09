"""Users' text on a piece is all there, as typed and large enough to read, or the build says why not."""

import math
import tempfile
import unicodedata
from pathlib import Path

import pypdfium2
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import playaid
from cutting import POKER, deck, sheets
from playaid.base.fonts import FACES, HEADINGS, face_of
from playaid.render.pieces import painting
from support import pdf_text, where, write

BODY = "body: notes"


def notes(*texts):
    return "name,notes\n" + "".join(f'Card {at},"{text}"\n' for at, text in enumerate(texts, 1))


def words(count):
    return "halt and shoot " * (count // 3) + "END99"


def fonts(pdf):
    """Of each letter of the first page."""
    with pypdfium2.PdfDocument(pdf) as document:
        text = document[0].get_textpage()
        objects = ((text.get_text_range(at, 1), text.get_textobj(at)) for at in range(text.count_chars()))
        return {letter: its.get_font().get_base_name().split("+")[-1].split(".")[0] for letter, its in objects if its}


def sizes(pdf):
    [sheet] = sheets(pdf)
    ends = sheet.named("END99")
    assert all(sheet.piece(end, POKER).grown(-3).holds(end.box) for end in ends)
    return [round(its.points, 2) for its in ends]


def test_a_deck_has_one_size_of_type_unless_a_card_needs_much_less(rule_set, build):
    assert sizes(build(rule_set(deck(BODY, notes(words(9), words(30)))), "deck")) == [10.5, 10.5]
    short, long, longest = sizes(build(rule_set(deck(BODY, notes(words(9), words(105), words(180)))), "deck"))
    assert 10.5 > short == long > longest >= 7


def test_a_chosen_size_is_kept_by_every_card_that_can(rule_set, build):
    short, long = sizes(build(rule_set(deck(f"{BODY}, type_size: 12", notes(words(9), words(90)))), "deck"))
    assert 12 == short > long > 9


def test_a_word_that_is_longer_than_the_line_is_hyphenated_in_the_games_language(rule_set, build):
    word = "anticonstitutionnellement" * 3
    [sheet] = sheets(build(rule_set(deck(BODY, notes(word), top="language: fr\n")), "deck"))
    lines = {round(its.box.centre[1] / 3) for its in sheet.letters if its.text == "n" and 7 <= its.points <= 10.5}
    assert len(lines) > 1
    assert word in "".join(its.text for its in sheet.letters if its.text.isalpha())


@pytest.mark.parametrize(
    ("kind", "settings", "text", "smallest"),
    [
        ("cards", BODY, words(400), 7),
        ("cards", BODY, "1234567890" * 8, 7),
        ("cards", "heading: notes", words(90), 7),
        ("cards", "corner: notes, stats: []", words(30), 7),
        ("cards", "stats: [], back: {body: notes}", words(400), 7),
        ("counters", "category: notes", words(60), 5),
        ("rulers", "length: 30, unit: mm, category: notes", words(60), 6),
    ],
    ids=["body", "one word", "heading", "corner", "back", "counter", "ruler"],
)
def test_what_cannot_fit_fails_by_name_and_nothing_is_written(
    rule_set, build, tmp_path, kind, settings, text, smallest
):
    with pytest.raises(playaid.PlayaidError) as raised:
        build(rule_set(deck(settings, notes("Fine", text, "Fine", text), kind)), "deck")
    found = raised.value.diagnostics
    assert where(found) == [("piece-overflow", f"tables/troops.csv:{line}") for line in (3, 5)]
    assert found[0].message.startswith("`halt and" if "heading" in settings else "`Card 2`")
    assert f"{smallest} pt" in found[0].message
    assert not list(tmp_path.glob("out/**/*.pdf"))


def test_a_card_too_large_for_the_paper_is_refused(rule_set, build):
    with pytest.raises(playaid.PlayaidError, match="`F01` takes 250 × 250 mm"):
        build(rule_set(deck("size: 250 x 250")), "deck")


@pytest.mark.parametrize("shift", [200, -1000])
def test_the_guard_sees_text_that_strays_from_its_card(rule_set, build, monkeypatch, shift):
    letters = painting.letters

    def astray(box, fit, *others, **named):
        x, y, mark = letters(box, fit, *others, **named)
        return x + shift * (fit.size == 10.5), y, mark

    monkeypatch.setattr(painting, "letters", astray)
    with pytest.raises(playaid.PlayaidError) as raised:
        build(folder := rule_set(deck(BODY, notes("Steady"))), "deck")
    assert where(raised.value.diagnostics) == [("lost-text", "tables/troops.csv:2")]
    assert playaid.check_rules(folder) == list(raised.value.diagnostics)


@pytest.mark.parametrize(
    "typed", ["<b>x</b> & <img src='a.png'/>", "**x** {{ 1 }} [[y]] &amp;", "a) Tj ET (\\ %s {0}", "=1+1 <para"]
)
def test_markup_stays_text(rule_set, build, typed):
    files = deck(f"{BODY}, category: notes, details: notes, back: {{heading: notes}}", notes(typed))
    assert pdf_text(build(rule_set(files), "deck")).count(typed) == 4


def test_prose_keeps_its_formatting_and_quotes_values(rule_set, build):
    files = deck(BODY, notes("**W** *Y* Z {{ reach }} <font size=90>"), top="values: {reach: 250}\n")
    pdf = build(
        rule_set({**files, "tables/troops.yaml": "columns: {name: text, notes: prose}\n"}), "deck", warnings=None
    )
    assert "W Y Z 250 <font size=90>" in pdf_text(pdf)
    assert [fonts(pdf)[its] for its in "WYZ"] == ["Spectral-SemiBold", "Spectral-Italic", "Spectral-Regular"]


def test_a_small_table_prints_row_by_row(rule_set, build):
    files = {**deck("body: =show(ranges)"), "tables/ranges.csv": "Band,To hit\nShort,3\nLong,5\n"}
    assert "Band To hit Short 3 Long 5" in pdf_text(build(rule_set(files), "deck"))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
def test_accents_come_through_however_the_table_was_saved(rule_set, build, encoding):
    rows = "name,cost\r\nLégère à pied,5\r\n".encode(encoding)
    assert "Légère à pied" in pdf_text(build(rule_set(deck("", rows)), "deck"))


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_letters_of_many_languages_print_in_their_neighbours_font(rule_set, build, form):
    typed = "¡Señor! Ágil Łódź č ő Ж"
    pdf = build(rule_set(deck(BODY, notes(unicodedata.normalize(form, typed) + " ♠"))), "deck")
    assert f"{typed} ♠" in pdf_text(pdf)
    assert {fonts(pdf)[letter] for letter in "ñÁŁźčőЖ"} == {"Spectral-Regular"}
    assert b"Helvetica" not in pdf.read_bytes()


@pytest.mark.parametrize(
    ("theme", "font"),
    [
        ("{headings: Spectral}", "Spectral-Regular"),
        ("{text: Fira Sans Condensed}", "FiraSansCondensed-Regular"),
        ("{text: [theme/Own.ttf], headings: [theme/Own.ttf]}", "FiraSans-Regular"),
        ("{text: [theme/Own.ttf], tables: [theme/Namesake.ttf]}", "FiraSans-Regular"),
    ],
)
def test_a_theme_chooses_the_fonts_even_one_for_two_parts(rule_set, build, theme, font):
    own = face_of(FACES, HEADINGS).read()
    files = deck(BODY, notes("Z"), top=f"theme: {{fonts: {theme}}}\n")
    game = rule_set({**files, "theme/Own.ttf": own, "theme/Namesake.ttf": own + bytes(4)})
    assert fonts(build(game, "deck"))["Z"] == font


def test_more_letters_than_one_subset_of_a_font_holds(rule_set, build):
    letters = [chr(code) for code in (*range(0xC0, 0x130), *range(0x410, 0x450), *range(0x14A, 0x17F), *range(65, 123))]
    letters = list(filter(str.isalpha, letters))
    typed = " ".join("".join(letters[at : at + 8]) for at in range(0, len(letters), 8))
    assert len(letters) > 256
    assert typed in pdf_text(build(rule_set(deck(BODY, notes(typed))), "deck"))


@pytest.mark.parametrize("kind", ["cards", "counters", "rulers"])
def test_signs_print(rule_set, build, kind):
    settings = "length: 90, unit: mm, category: notes" if kind == "rulers" else "stats: notes"
    assert "★★★⚔☠" in pdf_text(build(rule_set(deck(settings, notes("★★★⚔☠"), kind)), "deck")).replace(" ", "")


def test_a_language_that_runs_from_the_right_does_so_in_lines_and_tables(rule_set, build):
    files = deck(f"{BODY}, layout: plain, details: cost", "name,notes,cost\nA,أ ب,7\n", top="language: ar\n")
    [sheet] = sheets(build(rule_set(files), "deck"))
    [card], places = sheet.outlines(POKER), {its.text: its.box.left for its in sheet.letters if its.points > 7}
    assert card.centre[0] < places["ب"] < places["أ"]
    assert places["7"] < card.centre[0] < places["C"]


def test_letters_that_no_font_has_are_one_message_from_check_and_from_build(rule_set, build):
    game = rule_set(deck(BODY, notes("Fine", "Ride \U0010fffc", "\U0010fffc and \U0010fffb")))
    with pytest.raises(playaid.PlayaidError) as raised:
        build(game, "deck")
    for told in (playaid.check_rules(game), raised.value.diagnostics):
        [found] = [its for its in told if its.severity == "error"]
        assert where([found]) == [("missing-glyph", "tables/troops.csv:3")]
        assert all(part in found.message for part in ("U+10FFFC", "`Card 2`", "\U0010fffb"))


def test_check_reports_a_card_that_does_not_fit(rule_set):
    game = rule_set(deck(f"{BODY}, copies: 3, back: {{body: notes}}", notes("Fine", words(400))))
    assert where(playaid.check_rules(game)) == [("piece-overflow", "tables/troops.csv:3")]


def phrases(most):
    word = st.sampled_from(["a", "Égypte", "WWg", "(jump)", "12", "Longbowmen", "vis-à-vis", "3/4", "quickly"])
    return st.lists(word, min_size=1, max_size=most).map(" ".join)


def is_inside(shape, box, point):
    (x, y), radius = (abs(its - centre) for its, centre in zip(point, box.centre, strict=True)), box.size[0] / 2 - 0.8
    if shape == "round":
        return math.hypot(x, y) <= radius
    return x <= radius and (x / 2 + y * math.sqrt(3) / 2 if shape == "hexagon" else y) <= radius


def built_alone(kind, options, cells):
    """The sheet of one piece. The example is passed over if it is refused for want of room."""
    with tempfile.TemporaryDirectory() as folder:
        files = deck(options, "name,category,a,b,notes\n" + ",".join(cells) + "\n", kind)
        icon = (
            '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0h9v9z" fill="currentColor"/></svg>'
        )
        try:
            [pdf] = playaid.build_documents(
                write(Path(folder) / "game", {**files, "i.svg": icon}), folder + "/out"
            ).files
        except playaid.PlayaidError as error:
            assert {its.code for its in error.diagnostics} == {"piece-overflow"}
            assume(False)
        return sheets(pdf)[0]


def assert_legible(letters, smallest):
    assert min(its.points for its in letters) >= smallest - 0.01
    # Neighbours in a word may overhang one another, and an accent's box may graze a descender's.
    cores = [its.box.grown(-its.points / 40) for its in letters]
    assert not [(one, other) for at, one in enumerate(cores) for other in cores[at + 3 :] if one.meets(other)]


pictures = st.sampled_from(["", "picture: i.svg"])
layouts = st.sampled_from(["classic", "full-art", "datasheet", "plain"])


@settings(max_examples=30)
@given(st.integers(30, 130), st.integers(30, 130), layouts, pictures, st.tuples(*map(phrases, (5, 3, 1, 2, 40))))
def test_nothing_on_a_card_nears_the_cut_or_runs_into_other_text(width, height, layout, picture, cells):
    options = (
        f"layout: {layout}, size: {width} x {height}, corner: a, stats: [a, b], body: notes, details: b, {picture}"
    )
    sheet = built_alone("cards", options, cells)
    [card] = sheet.outlines((width, height))
    letters = [its for its in sheet.letters if card.grown(1).meets(its.box)]
    assert all(card.grown(-3).holds(its.box) for its in letters)
    assert_legible(letters, 5.5)


@settings(max_examples=30)
@given(
    st.sampled_from(["square", "round", "hexagon"]),
    st.integers(10, 50),
    st.sampled_from(["classic", "plain"]),
    pictures,
    st.tuples(*map(phrases, (3, 2, 1, 1, 1))),
)
def test_nor_on_a_counter(shape, size, layout, picture, cells):
    sheet = built_alone("counters", f"layout: {layout}, shape: {shape}, size: {size}, stats: [a, b], {picture}", cells)
    [counter] = sheet.outlines((size, size * (2 / math.sqrt(3) if shape == "hexagon" else 1)))
    letters = [its for its in sheet.letters if counter.grown(1).meets(its.box)]
    assert all(is_inside(shape, counter, corner) for its in letters for corner in its.box.corners)
    assert_legible(letters, 5)

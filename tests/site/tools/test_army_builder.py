"""The army builder, driven as a player would on a phone."""

import re

import pypdfium2
import pytest

import playaid
from army_pages import ODD, SAGA, Builder, settled, show, texts, write_catalogue
from browser import PHONE, firefox, tab, violations
from marsh import BROKEN, MARSH, ROSTERS
from playaid.base.diagnostics import Findings
from playaid.build.editions import Editions
from playaid.content.model import PrintedTable, Tag, parts_in, plain
from playaid.site.tools.saves import save_fragment
from playaid.source.locations import Location
from support import letters, page_texts, pdf_text, write

MM = 72 / 25.4
WARBAND = [
    {"unit": "Reeve", "options": ["Mail", "Harpoon"], "label": "Old <b>Tom</b>"},
    {"unit": "Pikemen", "models": 10, "options": ["Banner"]},
    {"unit": "Fowlers", "models": 4},
]
BAND = [
    {"unit": "Captain", "options": ["2x Brace", "Horn", "Pony"], "rank": "Old", "veteran": "yes", "label": "Rowan"},
    {"unit": "Pikemen", "models": 5, "rank": "Green"},
    {"unit": "Cannon", "rank": "Green"},
    {"unit": "Skald", "rank": "Old"},
]
HOST = [{"line": "General", "unit": "Captain"}, {"line": "Foot", "unit": "Pikemen", "elements": 4, "label": "Levy"}]


@pytest.fixture(scope="module")
def marsh(tmp_path_factory):
    return Builder(MARSH, "warband", tmp_path_factory.mktemp("marsh"))


@pytest.fixture(scope="module")
def band(tmp_path_factory):
    return Builder(write(tmp_path_factory.mktemp("odd") / "odd", ODD), "band", tmp_path_factory.mktemp("band"))


@pytest.fixture(scope="module")
def host(band, tmp_path_factory):
    return Builder(band.folder, "host", tmp_path_factory.mktemp("host"))


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def add(page, *names):
    show(page, "add")
    for name in names:
        button(page, f"Add {name}").click()
        settled(page)


def refusals(page):
    """By unit."""
    show(page, "add")
    names = (re.sub(r" ×\d+$", "", its) for its in texts(page, ".army-choice.refused summary .army-name"))
    return dict(zip(names, texts(page, ".army-choice.refused > .army-why"), strict=True))


def edit(page, name):
    show(page, "army")
    page.locator(".army-unit > summary", has_text=name).last.click()
    page.locator(".army-unit", has_text=name).last.locator(".army-editor").wait_for()
    page.wait_for_function("document.querySelectorAll('.army-editor').length === 1")
    settled(page)


def points(page):
    return page.get_attribute(".army-points output", "data-value")


def verdict(page):
    return texts(page, ".army-verdict")[0][1:].strip()


def units(page):
    return texts(page, ".army-unit > summary > .army-name")


def test_each_roster_gives_its_points_and_exactly_its_broken_limits(page, marsh):
    for roster in ROSTERS:
        marsh.open(page, roster["warband"], budget=roster["budget"])
        said, expected = texts(page, ".army-stage .army-breaches li"), [BROKEN[name] for name in roster["broken"]]
        assert (points(page), len(said)) == (str(roster["points"]), len(expected))
        assert all(map(str.startswith, said, expected))
        assert units(page) == [its["unit"] for its in roster["warband"]]
        assert (verdict(page) == "Legal") == (not expected)


def build_a_warband(page, marsh):
    marsh.open(page)
    assert verdict(page) == "Incomplete"
    add(page, "Reeve", "Pikemen", "Fowlers")
    edit(page, "Pikemen")
    for _ in range(2):
        page.locator(".army-size .step").last.click()
    page.get_by_role("checkbox", name="Shields").check()
    page.get_by_role("checkbox", name="Mail").check()
    assert not page.get_by_role("checkbox", name="Shields").is_checked()
    page.get_by_label("Name", exact=True).fill("The Watch")
    assert (points(page), verdict(page)) == (str(45 + 7 * (8 + 2) + 30), "Legal")
    for name in ("Copy", "Move up"):
        button(page, name).click()
    assert units(page) == ["The Watch", "Reeve", "The Watch", "Fowlers"]
    button(page, "Remove").click()
    assert units(page) == ["Reeve", "The Watch", "Fowlers"]
    button(page, "Undo").click()
    show(page, "cards")
    page.reload()
    assert texts(page, ".army-stage .army-card h3") == ["The Watch", "Reeve", "The Watch", "Fowlers"]


def test_an_army_is_built_and_kept(page, marsh):
    build_a_warband(page, marsh)
    page.go_back()
    assert page.locator(".army-unit").count() == 4


def test_in_firefox(marsh):
    with firefox() as browser, tab(browser, phone=True) as page:
        build_a_warband(page, marsh)
        assert page.complaints == []


def test_only_the_factions_units_are_offered(page, marsh):
    marsh.open(page)
    page.get_by_role("radio", name="Drowned").check()
    show(page, "add")
    assert texts(page, ".army-group h3") == ["Leader", "Hero", "Troops", "Monster"]
    assert texts(page, ".army-choice .army-name") == ["Drowned king", "Bog hag", "Ferryman", "Thralls", "Mire wyrm"]
    page.locator(".army-choice summary", has_text="Thralls").click()
    page.wait_for_selector(".army-offer")
    assert texts(page, ".army-offer .army-name") == ["Banner", "Shields"]


def test_a_faction_that_would_shut_units_out_cannot_be_chosen(page, marsh):
    drowned, why = page.get_by_role("radio", name="Drowned"), page.get_by_text("For another faction")
    marsh.open(page, [{"unit": "Reeve"}, {"unit": "Ferryman"}])
    assert (drowned.is_enabled(), why.is_visible()) == (False, True)
    edit(page, "Reeve")
    button(page, "Remove").click()
    assert (drowned.is_enabled(), why.is_visible()) == (True, False)  # a ferryman serves either
    marsh.open(page, [{"unit": "Reeve"}, {"unit": "Thralls"}, {"unit": "Bog hag"}])
    drowned.check()
    assert page.get_by_role("radio", name="Wardens").is_disabled()


def test_what_would_break_a_maximum_is_refused_with_its_reason(page, marsh):
    rows = [{"unit": "Reeve"}, {"unit": "Fowlers", "models": 8}, {"unit": "Eel catchers", "models": 3}]
    rows += [{"unit": "Pikemen", "models": 5, "options": ["Banner"]}, {"unit": "Pikemen", "models": 5}]
    marsh.open(page, rows, budget=270)
    shooters = "Fowlers and Eel catchers: at most 12 models in all. The army would have"
    assert refusals(page) == {
        "Reeve": "Leader: exactly 1 unit. The army would have 2.",
        "Pikemen": "Budget: at most 270 pts. The army would have 273 pts.",
        "Fowlers": f"{shooters} 14.",
        "Eel catchers": f"{shooters} 14.",
    }
    button(page, "Add Fowlers").click(force=True)
    edit(page, "Pikemen")
    assert page.get_by_role("checkbox", name="Banner").is_disabled()
    assert "Banner: at most 1 in the army. The army would have 2." in texts(page, ".army-editor .army-why")
    assert page.locator(".army-size .step").first.is_disabled()
    edit(page, "Eel catchers")
    for _ in range(2):
        page.locator(".army-size .step").last.click(force=True)
    button(page, "Copy").click(force=True)
    assert texts(page, ".army-size .army-why") == [f"{shooters} 13."]
    assert (points(page), verdict(page)) == ("239", "Legal")


def test_an_illegal_army_is_shown_whole_and_can_be_mended(page, marsh):
    rows = [
        {"unit": "Reeve", "options": ["Shields", "Gone"], "label": "Tom"},
        {"unit": "Pikemen", "models": 14, "options": ["Shields", "Mail"]},
        {"unit": "Thralls"},
    ]
    marsh.open(page, rows, budget=130)
    show(page, "add")
    assert page.locator(".misfits button").first.is_hidden()
    page.locator(".misfits summary").click()
    page.locator(".misfits button").first.click()
    page.get_by_role("checkbox", name="Shields").click()
    edit(page, "Pikemen")
    page.get_by_role("checkbox", name="Mail").uncheck()
    page.locator(".army-size .step").first.click()
    edit(page, "Thralls")
    button(page, "Remove").click()
    over = "Budget: at most 130 pts. The army has 135, and may have 130."
    assert (units(page), texts(page, ".army-breaches li")) == (["Tom", "Pikemen"], [over])
    page.get_by_label("Points in a warband", exact=True).fill("135")
    assert verdict(page) == "Legal"


def test_an_army_that_would_hang_a_phone_is_refused(page, marsh):
    marsh.open(page, [{"unit": "Reeve"}])
    huge = {
        "playaid": 1,
        "game": "marsh",
        "document": "army-warband",
        "tables": {"warband": [{"unit": "Reeve"}] * 1001},
    }
    page.evaluate("it => location.hash = it", save_fragment(huge))
    page.get_by_text("too large for an army").wait_for()
    assert units(page) == ["Reeve"]


def test_units_that_need_each_other_can_be_taken(page, band):
    band.open(page)
    add(page, "Cannon")
    assert verdict(page) == "Incomplete"
    assert refusals(page) == {"Skald": "One skald for each captain. The army would have 1."}
    add(page, "Gunners")
    assert verdict(page) == "Legal"


def test_the_authors_columns_values_warnings_and_calculators(page, band):
    band.open(page)
    add(page, "Captain", "Cannon", "Gunners", "Pikemen")
    edit(page, "Captain")
    assert texts(page, ".army-fault") == ["A captain must ride."]
    page.get_by_role("checkbox", name="Pony").check()
    for _ in range(4):
        page.locator(".army-option .step").last.click(force=True)
    page.get_by_role("radio", name="Old").check()
    page.get_by_role("checkbox", name="Veteran").check()
    assert (points(page), verdict(page)) == (str(2 * (20 + 3 * 2) + 30 + 6 + 10), "Legal")
    edit(page, "Gunners")
    page.get_by_role("checkbox", name="Veteran").click()
    assert not page.get_by_role("checkbox", name="Veteran").is_checked()
    assert "Budget: at most 100 crowns. The army would have 104 crowns." in texts(page, ".army-editor .army-why")
    assert page.get_attribute(".army-summary output[name=heads]", "data-value") == "8"
    page.get_by_role("checkbox", name="Winter").check()
    assert texts(page, ".army-editor .army-strip dd") == ["4″", "6+", "2"]


def test_a_line_offers_its_own_choices_up_to_its_maximum(page, host):
    host.open(page)
    add(page, "Captain (General)", "Pikemen (Foot)", "Gunners (Foot)", "Pikemen (Foot)")
    assert texts(page, ".army-choice .army-name") == ["Captain ×1", "Pikemen ×2", "Gunners ×1"]
    assert refusals(page)["Gunners"] == "Foot: 2–3 x Pikemen or Gunners. The army would have 4."
    show(page, "army")
    assert (units(page), verdict(page)) == (["Captain", "Pikemen", "Gunners"], "Legal")


def test_a_large_list_has_a_filter(page, tmp_path):
    builder = Builder(write_catalogue(tmp_path / "large"), "force", tmp_path / "site")
    builder.open(page, [{"unit": "Unit 169"}] * 3 + [{"unit": "Unit 6", "models": 8}] * 2)
    assert list(refusals(page)) == ["Unit 169"]
    # Refusals appear above the button that was tapped, which must not move from under the thumb.
    page.get_by_label("Add Unit 168", exact=True).evaluate("it => it.scrollIntoView({block: 'center'})")
    places = set()
    for _ in range(3):
        page.get_by_label("Add Unit 168", exact=True).tap()
        settled(page)
        page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        places.add(page.get_by_label("Add Unit 168", exact=True).bounding_box()["y"])
    assert len(texts(page, ".army-choice.refused")) > 10
    assert max(places) - min(places) < 3
    page.get_by_label("Find a unit").fill("UNIT 16 kind")
    assert len(texts(page, ".army-choice:visible")) == 12
    page.get_by_label("Find a unit").fill("dragon")
    assert page.get_by_text("No unit matches.").is_visible()


def test_an_army_goes_by_link_to_another_browser_and_by_file_to_a_roster(browser, page, marsh, tmp_path):
    marsh.open(page, WARBAND, budget=250)
    add(page, "Huntsman")
    show(page, "saves")
    with page.expect_download() as download:
        button(page, "Export").click()
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    button(page, "Share").click()
    with tab(browser, phone=True) as other:
        other.goto(page.input_value("dialog input"))
        other.wait_for_selector(".army-unit")
        assert units(other) == ["Old <b>Tom</b>", "Pikemen", "Fowlers", "Huntsman"]
        assert texts(other, ".army-points") == ["211 / 250 pts"]
    (roster,) = playaid.build_documents(MARSH, tmp_path / "out", only=["roster"], fill=file).files
    assert re.search("211 pts 250 pts .*Old <b>Tom</b> 51 pts.*Huntsman", pdf_text(roster))


def words_in(parts):
    """Sorted, since a strip of statistics may be read across or down."""

    def pieces(part):
        if isinstance(part, PrintedTable):
            cells = (*(its.heading for its in part.columns), *(cell for line in part.lines for cell in line.cells))
            return list(map(plain, cells))
        is_block = isinstance(part, Tag) and part.name in ("div", "ul")
        return [text for its in part.children for text in pieces(its)] if is_block else [plain([part])]

    return sorted(" ".join(text for part in parts for text in pieces(part)).split())


def resolved(builder, document, fill):
    editions = Editions(Location.parse(builder.folder), fill=fill)
    return editions.content_of(editions.main.rules.documents[document], Findings())


@pytest.mark.parametrize(
    ("name", "document", "rows", "values"),
    [
        ("marsh", "roster", WARBAND, {}),
        ("band", "roster", BAND, {"winter": "yes"}),
        ("host", "muster", HOST, {}),
    ],
)
def test_the_roster_says_what_playaids_own_does(page, request, tmp_path, name, document, rows, values):
    builder = request.getfixturevalue(name)
    body = resolved(builder, document, builder.fill(tmp_path, rows, **values)).body
    show(builder.open(page, rows, **values), "roster")
    assert sorted(" ".join(texts(page, ".army-stage .army-roster > :not(.army-title)")).split()) == words_in(body)
    blocks = [words_in([its]) for its in body if isinstance(its, Tag) and its.role == "profile"]
    assert [sorted(its.split()) for its in texts(page, ".army-stage .army-block")] == blocks
    rules = [" ".join(plain([its]).split()) for its in body if isinstance(its, Tag) and its.role == "definition"]
    assert texts(page, ".army-stage .army-rules p") == rules


def test_a_card_says_all_that_playaids_own_does(page, marsh, band, tmp_path):
    def bare(words):
        return {its.strip(".:") for its in words}

    for builder, document, rows in ((marsh, "unit-cards", WARBAND), (band, "cards", BAND)):
        deck = resolved(builder, document, builder.fill(tmp_path / document, rows))
        show(builder.open(page, rows), "cards")
        for piece, card in zip(deck.pieces, texts(page, ".army-stage .army-card"), strict=True):
            side = piece.front
            lines = [side.heading, side.category, side.size_and_cost, *(its.value for its in side.stats), *side.body]
            parts = [its if isinstance(its, PrintedTable) else Tag("p", its) for its in lines]
            headings = [plain(column.heading) for its in parts_in(parts) for column in getattr(its, "columns", ())]
            assert bare(words_in(parts)) - bare(card.split()) - {*headings} == set()


def test_the_roster_prints_black_on_white_from_any_screen(page, marsh, tmp_path):
    page.emulate_media(color_scheme="dark")
    marsh.open(page, WARBAND)
    page.pdf(path=(pdf := tmp_path / "roster.pdf"), format="A4", print_background=True)
    (text,) = page_texts(pdf)
    assert re.search("This army is legal.*2x Pistol.*Pierce \\(2\\): Take 2 from", text)
    assert not re.search("Undo|Limits|Search|Add units", text)
    with pypdfium2.PdfDocument(pdf) as document:
        shades = document[0].render(scale=2, grayscale=True).to_pil().histogram()
    assert shades[255] > 0.8 * sum(shades)
    assert shades[0] > 1000


def test_cards_print_at_their_size_and_lose_no_word(page, band, tmp_path):
    """On Letter, which is the shorter."""
    page.add_init_script("window.print = () => (window.printed = true)")
    show(band.open(page, [*BAND, *[BAND[1]] * 5]), "cards")
    button(page, "Print the cards").click()
    assert page.evaluate("window.printed")
    page.pdf(path=(pdf := tmp_path / "cards.pdf"), format="Letter")
    pages = page_texts(pdf)
    assert re.findall(r"verse\d+", " ".join(pages)) == SAGA.split()
    assert (pages[0].count("Odd <b>game</b>"), len(pages)) == (9, 2)
    width, height = 63.5 * MM, 88.9 * MM
    with pypdfium2.PdfDocument(pdf) as document:
        left, top = (document[0].get_width() - 3 * width) / 2, document[0].get_height() - 6 * MM
    # No letter is within a millimetre of where a cut runs.
    for _, letter, size, (x0, y0, x1, y1) in letters(pdf):
        across, down = (x0 - left) % width, (top - y1) % height
        assert MM < across < width - MM - (x1 - x0), letter
        assert MM < down < height - MM - (y1 - y0), letter
        assert size > 5.9


def test_by_keyboard(page, marsh):
    def press(name):
        for _ in range(60):
            page.keyboard.press("Tab")
            if re.match(
                name, page.evaluate("(it => it.ariaLabel || (it.labels?.[0] ?? it).innerText)(document.activeElement)")
            ):
                page.keyboard.press("Space")
                return page.evaluate("new Promise(requestAnimationFrame)")
        return pytest.fail(f"{name} cannot be reached")

    marsh.open(page)
    for name in ("Add units", "Add Reeve", "Add Pikemen", "Army$", "Pikemen", "Banner", "Move up", "Remove"):
        press(name)
        assert page.evaluate("document.activeElement !== document.body"), name
    assert units(page) == ["Reeve"]
    press("Undo")
    assert (units(page), points(page)) == (["Pikemen", "Reeve"], "95")


def test_each_screen_fits_a_phone_and_passes_axe(page, band):
    def look():
        assert violations(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]

    band.open(page, [{**BAND[0], "label": "W" * 90}, *BAND[1:]], purse=90)
    edit(page, "Captain")
    look()
    page.emulate_media(color_scheme="dark")
    show(page, "add")
    page.locator(".army-choice summary").first.click()
    page.click(".army-standing > summary")
    page.wait_for_selector(".army-limits")
    look()
    for screen, scheme in (("roster", "light"), ("cards", "dark"), ("saves", "light")):
        page.emulate_media(color_scheme=scheme)
        show(page, screen)
        look()

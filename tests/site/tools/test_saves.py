"""Entries as a browser keeps, shares and exports them, on a page that has nothing else."""

import base64
import io
import json
import random
import zlib

import pytest
import zxingcpp
from PIL import Image

import playaid
from browser import PHONE, firefox, served, tab, violations
from playaid.build.editions import Editions
from playaid.site.tools.saves import save_file, save_fragment, save_of
from playaid.source.locations import Location
from shelf_page import GAME, RAIDS, entries_on, raids, shelf_page

RENAMED = "renamed:\n  journal: log\n  log.kit: arms\n  gear.pistol: gun\n  gear.sword: pistol\n  gear.pierce: stab\n"
RENAMED += "  purse: cash\n  towns.york: ebor\n  players.Bank: Treasury\n"
TRICKY = r'=1+1 {{ purse }} **b** [[x]] <img src=x onerror=alert(1)> "é" \* 😀'
PLAYED = {
    "values": {"purse": "1.200", "motto": TRICKY, "weapon": "bow"},
    "tables": {
        "players": [{"name": "Bank"}, {"name": "gold"}, {"name": "O'Hara, 2x"}],
        "journal": [
            {"player": "gold"},
            {"player": "Bank", "gold": "1/3", "share": "2", "kit": ["2x pistol", "pierce (2)", "bow"], "won": "no"},
            {"player": "Bank", "gold": "0.333333333333333", "share": "0.15", "day": "2026-01-02", "die": "≤3"},
            {"player": "O'Hara, 2x", "gold": "-1.500", "allies": ["O'Hara, 2x", "Bank"], "won": "", "kit": []},
            {"player": "Bank", "gold": f"{10**40 + 1}/7", "die": "-2--1", "note": TRICKY, "story": TRICKY},
            {"player": "Bank", "note": "007", "story": "#REF!\n\n- two  lines"},
        ],
        "standings": [{"@row": "gold", "bonus": "7/2"}, {"@row": "Bank", "bonus": ""}],
        "towns": [{"@row": "york", "walls": ""}, {"@row": "bath", "walls": "9"}],
    },
}


def under_new_ids(text):
    pairs = [("journal", "log"), ("kit:", "arms:"), ("pistol,", "gun,"), ("sword", "pistol"), ("pierce,", "stab,")]
    for old, new in [*pairs, ("purse", "cash"), ("york,", "ebor,"), ("Bank", "Treasury")]:
        text = text.replace(old, new)
    return text


@pytest.fixture(scope="module")
def sets(tmp_path_factory):
    """The campaign by page: as it was, in French, with new ids, and with less in it."""
    renamed = {under_new_ids(name).replace("/", "__").replace(".", "_"): under_new_ids(RAIDS[name]) for name in RAIDS}
    changes = {
        "old": {},
        "french": {"game_yaml": GAME.format(language="fr")},
        "renamed": renamed | {"game_yaml": renamed["game_yaml"] + RENAMED, "tables__journal_yaml": None},
        "cut": {
            "tables__gear_csv": "id,name\nsword,Sword\n",
            "tables__journal_yaml": RAIDS["tables/journal.yaml"].replace("  note: text\n", ""),
        },
    }
    return {name: raids(tmp_path_factory.mktemp(name), **files) for name, files in changes.items()}


@pytest.fixture(scope="module")
def site(sets, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    for name, rule_set in sets.items():
        shelf_page(folder, name, rule_set)
    shelf_page(folder, "rich", sets["old"], chosen=["rich"])
    shelf_page(folder, "army", sets["old"], shelf="army-journal")
    shelf_page(folder, "army-renamed", sets["renamed"], shelf="army-log")
    shelf_page(folder, "army-other", sets["renamed"], shelf="army-players", beside=["army-log"])
    shelf_page(folder, "book", sets["old"], shelf="book")
    shelf_page(folder, "second", sets["old"], shelf="second", beside=["ledger"])
    with served(folder) as host:
        yield host.url


@pytest.fixture(scope="module")
def phone(browser):
    with tab(browser, phone=True, permissions=["clipboard-read", "clipboard-write"]) as page:
        yield page


@pytest.fixture
def page(phone, site):
    """With nothing kept."""
    if not phone.url.startswith(site):
        phone.goto(f"{site}old.html")
    phone.evaluate("localStorage.clear(); sessionStorage.clear()")
    phone.goto(f"{site}old.html")
    phone.complaints.clear()
    yield phone
    assert phone.complaints == []


@pytest.fixture
def other(page):
    """A second tab."""
    with page.context.new_page() as second:
        second.goto(page.url)
        yield second


def parcel(**parts):
    return {"playaid": 1, "game": "raids", "document": "ledger", "name": "Sent", "tables": PLAYED["tables"], **parts}


def packed(data):
    return "#save=" + base64.urlsafe_b64encode(zlib.compress(data)).decode().rstrip("=")


def follow(page, fragment):
    """Returns what the page says of that link."""
    page.evaluate("(to) => { document.querySelector('.saves-news').replaceChildren(); location.hash = to }", fragment)
    return page.inner_text(".notices .saves-news p")


def bring(page, data):
    """Returns what the page says of that file."""
    page.evaluate("document.querySelector('.saves .saves-news').replaceChildren()")
    page.set_input_files("input[type=file]", {"name": "save.json", "mimeType": "application/json", "buffer": data})
    return page.inner_text(".saves .saves-news p")


def downloaded(page, selector, path):
    with page.expect_download() as download:
        page.click(selector)
    download.value.save_as(path)
    return path


def names(page):
    return sorted(page.locator(".save b").all_inner_texts())


def column(page, table, name):
    return [record.get(name) for record in entries_on(page)["tables"].get(table, [])]


def stored(page):
    return page.evaluate("({ ...localStorage })")


# Keeping


def test_saves_are_made_named_copied_opened_and_deleted_by_keyboard(page):
    def press(key):
        page.focus(f".saves [data-key='{key}']")
        page.keyboard.press("Enter")

    assert stored(page) == {}
    page.evaluate("add('players', { name: 'Aude' })")
    page.get_by_label("Name of this game").fill("")
    page.keyboard.type("Spring raid")
    press("copy")
    page.evaluate("add('players', { name: 'Bo' })")
    press("new")
    assert (names(page), column(page, "players", "name")) == (["Ledger", "Spring raid", "Spring raid (2)"], [])
    page.locator(".save", has_text="(2)").press("Enter")
    assert page.evaluate("document.activeElement.matches('.save[aria-current]')")
    press("delete")
    assert names(page) == ["Ledger", "Spring raid"]
    press("undo")
    page.reload()
    assert page.input_value(".saves input[type=text]") == "Spring raid (2)"
    assert column(page, "players", "name") == ["Bank", "Aude", "Bo"]
    page.locator(".save[aria-current]", has_text="3 rows").wait_for()


def test_undo_goes_back_step_by_step_and_a_typed_name_is_one_step(page):
    page.evaluate("add('players', { name: 'Aude' })")
    page.get_by_label("Name of this game").press_sequentially("xyz")
    page.click(".undo button")
    assert (names(page), page.inner_text(".undo span")) == (["Ledger"], "Added to players")
    page.click(".undo button")
    assert entries_on(page)["tables"] == {}
    assert page.is_hidden(".undo")


def test_two_tabs_that_write_at_once_lose_nothing(page, other):
    """Each goes on writing without a pause in which to hear of the other."""
    burst = """([who, at]) => setTimeout(() => {
      for (let n = 0; n < 40; n++) add("journal", { player: "Bank", note: who + n });
    }, at - Date.now())"""
    start = page.evaluate("Date.now() + 150")
    page.evaluate(burst, ["a", start])
    other.evaluate(burst, ["b", start])
    for each in (page, other):
        each.wait_for_function("shelf.current.tables.journal?.length === 80", polling=20)
    assert sorted(column(page, "journal", "note")) == sorted(f"{who}{n}" for who in "ab" for n in range(40))


def test_a_change_that_another_tab_wrote_over_is_made_again(page, other):
    page.evaluate("add('journal', { player: 'Bank', note: 'both' })")
    key, before = page.evaluate("[shelf.current.id, localStorage[shelf.current.id]]")
    page.evaluate("add('journal', { player: 'Bank', note: 'mine' })")
    other.wait_for_function("shelf.current.tables.journal?.length === 2", polling=20)
    other.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, before.replace("both", "theirs")])
    page.wait_for_function("shelf.current.tables.journal[0].note === 'theirs'", polling=20)
    page.reload()
    assert column(page, "journal", "note") == ["theirs", "mine"]


def test_undo_never_takes_back_another_tabs_work(page, other):
    page.evaluate("""for (const note of ["a", "b", "c"]) add("journal", { player: "Bank", note });
      add("players", { name: "Aude" });
      shelf.change(({ tables: { journal } }) => Object.assign(journal[0], { gold: "1", die: "1" }));
      shelf.change(({ tables: { journal } }) => journal.splice(1, 1));""")
    other.wait_for_function("shelf.current.tables.journal?.[0].gold && shelf.current.tables.journal.length === 2")
    other.evaluate("""shelf.change(({ tables: { journal } }) => ([journal[0].gold, journal[1].gold] = ["2", "3"]));
      add("journal", { player: "Bank", note: "d" });
      add("players", { name: "Bo" });""")
    page.wait_for_function("shelf.current.tables.players.length === 3", polling=20)
    page.evaluate("shelf.undo(); shelf.undo(); shelf.undo()")
    assert column(page, "players", "name") == ["Bank", "Bo"]
    assert column(page, "journal", "note") == ["a", "b", "c", "d"]
    assert entries_on(page)["tables"]["journal"][0] == {"player": "Bank", "note": "a", "gold": "2"}
    page.evaluate("while (shelf.undoable !== null) shelf.undo()")
    assert column(page, "journal", "note") == ["a", "c", "d"]


def test_a_tab_keeps_its_own_save_even_when_another_deletes_it(page, other):
    page.evaluate("add('players', { name: 'Aude' })")
    other.wait_for_function("shelf.saves.length === 1")
    other.evaluate("shelf.start({ name: 'Other' })")
    page.wait_for_function("shelf.saves.length === 2", polling=20)
    page.reload()
    other.evaluate("shelf.open(shelf.saves[1].save.id); shelf.remove()")
    page.get_by_role("button", name="Keep it").click()
    page.reload()
    assert (names(page), column(page, "players", "name")) == (["Ledger", "Other"], ["Bank", "Aude"])


def test_a_page_that_comes_back_from_the_cache_catches_up(page):
    """A page hears nothing of its own window's writes, just as it hears nothing while it is in the cache."""
    page.evaluate("""add("players", { name: "Aude" });
      new kit.Shelf(rules, "ledger").change((save) => save.tables.players.push({ name: "Bo" }));
      dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true }));""")
    assert column(page, "players", "name") == ["Bank", "Aude", "Bo"]


def test_a_renamed_row_takes_its_references_along(page):
    page.evaluate("(entries) => shelf.start(entries)", PLAYED)
    page.evaluate("shelf.change((save) => shelf.renameRow(save, 'players', 'bank', 'Crown'))")
    assert entries_on(page) == json.loads(json.dumps(PLAYED).replace("Bank", "Crown"))


# New rules


def test_entries_follow_new_ids_once_and_as_fill_does(page, site, sets, tmp_path):
    page.evaluate("(entries) => shelf.start(entries)", PLAYED)
    old = downloaded(page, ".saves [data-key=export]", tmp_path / "old.json")
    page.goto(f"{site}renamed.html")
    page.evaluate("add('log', { player: 'gold', arms: ['pistol'] })")
    page.reload()
    assert column(page, "log", "arms")[1::5] == [["2x gun", "stab (2)", "bow"], ["pistol"]]
    assert page.evaluate("shelf.world.entered.misfits") == []
    page.evaluate("shelf.change((save) => save.tables.log.pop())")
    new = downloaded(page, ".saves [data-key=export]", tmp_path / "new.json")
    assert cells_in_python(sets["renamed"], old) == cells_in_python(sets["renamed"], new) == cells_in_browser(page)

    page.goto(f"{site}old.html")
    assert "may come from newer rules" in page.text_content(".misfits")


def test_saves_outlive_the_name_of_their_page_and_stay_off_the_others(page, site):
    page.evaluate("add('journal', { player: 'Bank', note: 'game' })")
    page.goto(f"{site}army.html")
    page.evaluate("add('journal', { player: 'Bank', note: 'army' })")
    for name, notes in {"book": ["game"], "second": [], "army-other": [], "army-renamed": ["army"]}.items():
        page.goto(f"{site}{name}.html")
        assert page.evaluate("shelf.saves.map(({ save }) => Object.values(save.tables)[0][0].note)") == notes
    assert column(page, "log", "player") == ["Treasury"]
    assert page.is_visible("text=My armies")


def test_what_no_longer_fits_is_shown_and_exported_until_the_player_removes_it(page, site):
    page.evaluate("(entries) => shelf.start(entries)", PLAYED)
    page.goto(f"{site}cut.html")
    page.click("text=Entries that do not fit these rules: 4")
    row, note, _, weapon = page.locator(".misfits li").all()
    shown = "Journal · row 2 “2x pistol” is not among the choices. Player Bank Gold"
    assert " ".join(row.inner_text().split()).replace("2“", "2 “").startswith(shown)
    assert TRICKY in note.inner_text()
    assert note.get_by_role("button").all_inner_texts() == ["Remove this entry"]
    row.get_by_role("button", name="Correct").click()
    assert page.evaluate("mended") == "kit"
    page.evaluate("add('players', { name: 'Bo' }); shelf.undo()")
    assert entries_on(page) == PLAYED
    for line in (weapon, note, row):
        line.get_by_role("button", name="Remove").click()
    assert column(page, "journal", "note") == [None, None, None, None, "007"]
    assert list(entries_on(page)["values"]) == ["purse", "motto"]
    page.evaluate("shelf.undo(); shelf.undo(); shelf.undo()")
    page.goto(f"{site}french.html")
    assert entries_on(page) == PLAYED
    assert page.locator(".misfits").count() == 0


# Storage that fails


def test_damaged_data_is_offered_and_not_written_over(page, tmp_path):
    damaged = {"playaid/raids/ledger/first": '{"playaid":1,"save":{"na', "playaid/raids/ledger/x": '{"playaid":2}'}
    page.evaluate("(damaged) => Object.assign(localStorage, damaged)", damaged)
    page.reload()
    page.evaluate("add('players', { name: 'Aude' })")
    assert stored(page).items() > damaged.items()
    assert page.is_visible("text=by a newer version of this site")
    offered = downloaded(page, "[data-key='download-playaid/raids/ledger/first']", tmp_path / "damaged")
    assert offered.read_text() == damaged["playaid/raids/ledger/first"]
    page.click(".notices >> text=Delete")
    page.click("text=Delete it for good")
    assert stored(page).keys() & damaged.keys() == {"playaid/raids/ledger/x"}


def test_a_save_that_a_newer_page_has_rewritten_is_left_to_it(page, other):
    page.evaluate("add('players', { name: 'Aude' })")
    other.wait_for_function("shelf.saves.length")
    other.evaluate("localStorage[shelf.current.id] = '{\"playaid\":2}'")
    page.click("[data-key=leave]")
    page.evaluate("shelf.undo()")
    assert stored(page)["playaid/raids/ledger/first"] == '{"playaid":2}'
    assert column(page, "players", "name") == ["Bank", "Aude"]


def test_full_storage_is_said_at_once_and_the_work_is_kept_when_there_is_room(page, other, tmp_path):
    page.evaluate("""add("players", { name: "Aude" });
      for (let size = 2 ** 22; size >= 1; size /= 2) try { localStorage[`junk${size}`] = "x".repeat(size) } catch {}
      for (const name of ["Bo", "Cy"]) add("players", { name });""")
    assert "storage is full" in page.inner_text("[role=alert]")
    assert '"Cy"' in downloaded(page, "[role=alert] button", tmp_path / "saved.json").read_text()
    other.wait_for_function("localStorage.junk4194304")
    other.evaluate("delete localStorage.junk4194304; add('players', { name: 'Di' })")
    page.wait_for_function("!shelf.trouble && shelf.current.tables.players.length === 5", polling=20)
    assert page.inner_text("[role=alert]") == ""
    other.wait_for_function("shelf.current.tables.players.length === 5")
    assert sorted(column(other, "players", "name")) == ["Aude", "Bank", "Bo", "Cy", "Di"]


def test_refused_storage_is_said_before_anything_is_typed_and_the_page_goes_on(page):
    with page.context.new_page() as refused:
        refused.add_init_script("""for (const name of ["localStorage", "sessionStorage"])
          Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError") } });
          navigator.storage.persist = async () => (window.asked = true);""")
        refused.goto(page.url)
        assert "keep nothing" in refused.inner_text("[role=alert]")
        refused.evaluate("add('players', { name: 'Aude' }); shelf.start(); shelf.open(shelf.saves.at(-1).save.id)")
        assert names(refused) == ["Ledger", "Ledger (2)"]
        assert refused.locator("[role=alert] button").count() == 2
        assert refused.evaluate("asked && !dispatchEvent(new Event('beforeunload', { cancelable: true }))")


# Files


def cells_in_python(folder, path):
    tables = Editions(Location.parse(folder), (), path).main.rules
    asked = [f"[e.{name} for e in {table.name}]" for table in tables.tables.values() for name in table.columns]
    asked = [its for its in asked if " gear]" not in its] + list(tables.values)
    return dict(zip(asked, playaid.evaluate_formulas(folder, asked, fill=path), strict=True))


def cells_in_browser(page):
    return page.evaluate("""() => {
      const { world } = shelf, exact = (value) => kit.exactForm(world, value);
      return Object.fromEntries([
        ...[...rules.tables.values()].filter(({ name }) => name !== "gear").flatMap((table) =>
          [...table.columns.keys()].map((name) => [
            `[e.${name} for e in ${table.name}]`, world.rows(table.name).map((row) => exact(world.member(row, name))),
          ])),
        ...[...rules.values.keys()].map((name) => [name, exact(world.value(name))]),
      ]);
    }""")


@pytest.mark.parametrize("name", ["old", "french"])
def test_fill_reads_each_exported_cell_as_the_browser_does(page, site, sets, tmp_path, name):
    page.goto(f"{site}{name}.html")
    page.evaluate("(entries) => shelf.start(entries)", PLAYED)
    path = downloaded(page, ".saves [data-key=export]", tmp_path / "save.json")
    expected = cells_in_browser(page)
    assert cells_in_python(sets[name], path) == expected
    assert (expected["purse"], expected["[e.story for e in journal]"][4]) == ("6/5", TRICKY)
    assert [its for its in playaid.check_rules(sets[name], fill=path) if path.name in its.file] == []

    published = save_of(Editions(Location.parse(sets[name]), (), path).played, "raids", "ledger", "Campaign")
    assert "Campaign" in follow(page, save_fragment(published))
    assert cells_in_browser(page) == expected
    bring(page, save_file(published))
    assert names(page) == ["Campaign", "Ledger"]


def test_an_export_names_the_options_of_its_page(page, site, sets, tmp_path):
    page.goto(f"{site}rich.html")
    path = downloaded(page, ".saves [data-key=export]", tmp_path / "save.json")
    assert playaid.evaluate_formulas(sets["old"], ["purse"], fill=path) == ["500"]
    page.goto(f"{site}old.html")
    assert "other optional rules than this page (rich)" in bring(page, path.read_bytes())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_imported_beside_what_is_kept(page, encoding):
    page.evaluate("add('players', { name: 'Aude' })")
    sent = parcel(name="Ledger", tables={"players": [{"name": "Éloi", "@id": "own-0"}]})
    assert "has been added" in bring(page, json.dumps(sent, ensure_ascii=False).encode(encoding))
    assert (names(page), column(page, "players", "name")) == (["Ledger", "Ledger (2)"], ["Éloi"])


# Links


def test_a_shared_link_opens_once_and_never_over_later_work(page, site):
    page.evaluate("(entries) => shelf.start(entries)", PLAYED)
    page.evaluate("navigator.share = async (sent) => (window.sent = sent)")
    page.click("[data-key=share]")
    page.click("text=Copy the link")
    page.wait_for_selector("text=The link is copied.")
    page.click("text=Send…")
    link = page.evaluate("navigator.clipboard.readText()")
    assert page.evaluate("sent.url") == link
    page.keyboard.press("Escape")
    assert page.evaluate("document.activeElement.dataset.key") == "share"
    fragment = link.removeprefix(page.url)
    assert "You already have this game:" in follow(page, fragment)

    page.evaluate("localStorage.clear()")
    page.goto("about:blank")
    page.goto(f"{link.replace('=', '%3D')}.")  # as a messaging app may pass it on
    page.wait_for_url(f"{site}old.html")
    assert entries_on(page) == PLAYED
    page.evaluate("add('players', { name: 'Bo' })")
    assert "have changed it since" in follow(page, fragment)
    assert (names(page), column(page, "players", "name")[-1]) == (["Ledger"], "Bo")
    page.click("text=Add the original too")
    assert "You already have this game:" in follow(page, fragment)
    assert (names(page), entries_on(page)) == (["Ledger", "Ledger (2)"], PLAYED)


def test_a_bad_link_or_file_is_explained_and_changes_nothing(page):
    page.evaluate("add('players', { name: 'Aude' })")
    before, good = stored(page), save_fragment(parcel())
    bad = [
        (b"[" * 100_000, "damaged"),
        (b"null", "damaged"),
        (b"PK\x03\x04\xff\xfe", "damaged"),
        (parcel(playaid=2), "newer version"),
        (parcel(game="<b>chess</b>"), "another game, “<b>chess</b>”"),
        (parcel(document="army-x"), "another page of this game"),
        (parcel(tables={"journal": [{}] * 20_001}), "too"),
        *((parcel(**{name: 7}), "damaged") for name in ("name", "game", "values", "tables", "renamed", "amendments")),
        *((parcel(tables={"journal": [row]}), "damaged") for row in (None, {"gold": 1}, {"kit": [[]]}, {"@row": []})),
    ]
    for content, said in bad:
        data = content if isinstance(content, bytes) else json.dumps(content).encode()
        assert said in follow(page, packed(data))
        assert said in bring(page, data)
    for fragment in (good[:-12], good[: len(good) // 2], good[:40] + good[44:], "#save=", "#save=%%%", "#save=A"):
        assert "cut short or damaged" in follow(page, fragment)
    for fragment in (packed(b" " * 5_000_000), "#save=" + "A" * 100_004):
        assert "too much" in follow(page, fragment)
    assert "too large" in bring(page, b" " * 5_000_001)
    assert stored(page) == before
    follow(page, save_fragment(parcel(game="raids-2027")))
    page.click(".notices >> text=Open it here anyway")
    assert names(page) == ["Ledger", "Sent"]


def test_any_name_is_only_a_name(page, site):
    odd = {"__proto__": TRICKY, "constructor": "x"}
    entries = {"values": odd, "tables": {"__proto__": [odd], "journal": [{"player": "Bank", **odd}]}}
    follow(page, save_fragment(parcel(name=TRICKY, **entries)))
    page.evaluate("add('players', { name: 'Aude' }); shelf.undo()")
    assert entries_on(page) == entries
    page.goto(f"{site}renamed.html")
    assert entries_on(page)["tables"]["log"] == [{"player": "Treasury", **odd}]
    assert (names(page), page.locator("main img").count()) == ([TRICKY], 0)
    page.click(".misfits summary")
    for _ in range(5):
        page.locator(".misfits li button").first.click()
    assert entries_on(page) == {"values": {}, "tables": {"__proto__": [], "log": [{"player": "Treasury"}]}}


def test_each_size_of_qr_code_is_read_back_when_it_is_full(page):
    room = [17, 32, 53, 78, 106, 134, 154, 192, 230, 271, 321, 367, 425, 458, 520, 586, 644, 718, 792, 858, 929, 1003]
    room += [1091, 1171, 1273, 1367, 1465, 1528, 1628, 1732, 1840, 1952, 2068, 2188, 2303, 2431, 2563, 2699, 2809, 2953]
    letters = "".join(random.Random(1).choices("abcXYZ019-_#/", k=3000))
    drawn = "(text) => kit.qrSquares(text)?.map((row) => row.map(Number).join(''))"
    masks = set()
    for size in [*room, *range(1, 60, 2), 231, 272]:
        rows = page.evaluate(drawn, letters[:size])
        picture = Image.new("L", (len(rows) + 8,) * 2, 255)
        squares = bytes(255 * (its == "0") for its in "".join(rows))
        picture.paste(Image.frombytes("L", (len(rows),) * 2, squares), (4, 4))
        read = zxingcpp.read_barcode(picture.resize((picture.width * 2,) * 2, Image.NEAREST), is_pure=True)
        version = 1 + sum(its < size for its in room)
        # With nothing corrected, or a wrong square could go unseen.
        assert (read.text, len(rows), read.extra["UEC"]) == (letters[:size], 17 + 4 * version, 1)
        masks.add(read.extra["DataMask"])
    assert len(masks) == 8
    assert page.evaluate(drawn, letters[:2954]) is None


@pytest.mark.parametrize(("letters", "said"), [(6000, "too long for a QR code"), (200_000, "too long for a link")])
def test_a_save_that_is_too_long_to_share_says_so(page, letters, said):
    page.evaluate("(note) => add('journal', { player: 'Bank', note })", random.Random(1).randbytes(letters // 2).hex())
    page.click("[data-key=share]")
    assert said in page.inner_text("dialog")
    assert page.locator("dialog img").count() == 0


def test_every_panel_fits_a_phone_and_passes_axe_and_its_code_scans(page, publish, sets):
    folder = publish(sets["old"]) / "raids"
    stylesheet = next(folder.rglob("*.css")).relative_to(folder).as_posix()
    with served(folder) as host:
        page.goto(host.url + shelf_page(folder, "cut", sets["cut"], stylesheet=stylesheet))
        page.evaluate("localStorage['playaid/raids/ledger/x'] = '{'")
        follow(page, save_fragment(parcel(name="W" * 100, **PLAYED)))
        page.click(".misfits summary")
        page.evaluate("Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }; 0")
        page.evaluate("add('players', { name: 'Bo' })")
        for scheme in ("dark", "light"):
            page.emulate_media(color_scheme=scheme)
            assert violations(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
        page.click(".saves [data-key=export]")
        page.click("[data-key=share]")
        code = Image.open(io.BytesIO(page.locator("dialog img").screenshot()))
        assert zxingcpp.read_barcode(code).text == page.input_value("dialog input")
        assert violations(page) == []
        assert page.locator("dialog").evaluate("(dialog) => dialog.scrollWidth <= dialog.clientWidth")


def test_firefox_keeps_shares_and_exports(site, tmp_path):
    with firefox() as browser, tab(browser, phone=True) as page:
        page.goto(f"{site}old.html{save_fragment(parcel(**PLAYED))}")
        page.wait_for_selector("text=has been added")
        page.reload()
        assert entries_on(page) == PLAYED
        page.click("[data-key=share]")
        link = page.input_value("dialog input")
        page.keyboard.press("Escape")
        assert "You already have" in follow(page, link.removeprefix(page.url))
        assert "too much" in follow(page, packed(b" " * 5_000_000))
        assert "cut short" in follow(page, link.removeprefix(page.url)[:-20])
        assert "You already have" in bring(page, page.evaluate("kit.fileText(shelf, shelf.current)").encode("utf-16"))
        assert page.complaints == []

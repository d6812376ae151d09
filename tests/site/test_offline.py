"""A published site on a web host, with a signal that comes and goes."""

import io
import json
import re
import shutil
import time
from urllib.parse import urljoin

import pytest
from PIL import Image
from playwright.sync_api import expect

from browser import each_browser as each_browser
from browser import served, tab, until, violations
from playaid.base.diagnostics import Findings
from playaid.site import offline, publishing
from playaid.site.downloads import Downloads
from playaid.source.locations import Location
from support import FORD, SAMPLES, edit, where, write

expect.set_options(timeout=30_000)

MILL = {
    "game.yaml": """
        title: The Mill
        version: "1"
        address: club.example/rules
        values: {toll: 3}
        documents:
          rulebook: {kind: rulebook, text: [rules.md]}
          tracker: {kind: workbook, sheets: [sacks]}
        """,
    "rules.md": "# Tolls {#tolls}\n\nThe toll is {{ toll }}.\n\n![Wheel](wheel.png)\n",
    "calculators/price.yaml": "title: Price\noutputs:\n  due: =toll * 2\n",
    "tables/sacks.yaml": "columns: {weight: number}\nblank_rows: 5\n",
}
OLD, NEW = "The toll is 3.", "The toll is 4."


def png(colour, size=(40, 30), mode="RGB"):
    Image.new(mode, size, colour).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def published(out, *sets):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(publishing, "build_downloads", lambda wanted, *_: [Downloads(Findings()) for _ in wanted])
        publishing.publish_site([Location.parse(its) for its in sets], out)
    return out


@pytest.fixture(scope="module")
def versions(tmp_path_factory):
    """The site of one game, before and after a change of its rules."""
    folder = tmp_path_factory.mktemp("versions")
    mill = write(folder / "mill", MILL | {"wheel.png": png("red")})
    old = published(folder / "old", mill)
    edit(mill / "game.yaml", "toll: 3", "toll: 4")
    edit(mill / "game.yaml", '"1"', '"2"')
    write(mill, {"wheel.png": png("blue")})
    return old, published(folder / "new", mill)


@pytest.fixture
def host(versions, tmp_path):
    with served(shutil.copytree(versions[0], tmp_path / "www")) as opened:
        opened.folder = tmp_path / "www"
        yield opened


def upload(site, host):
    shutil.rmtree(host.folder)
    shutil.copytree(site, host.folder)


def visit(page, address, workers=2):
    page.goto(address)
    running = "found.filter(it => it.active?.state == 'activated').length"
    until(page, f"navigator.serviceWorker.getRegistrations().then(found => {running} == {workers})")


def fail_to_update(page):
    """Once a newer worker has been tried, and has given up."""
    return page.evaluate("""async () => {
      const registration = await navigator.serviceWorker.getRegistration();
      await registration.update();
      const worker = registration.installing;
      while (worker?.state == "installing") await new Promise(go => setTimeout(go, 20));
    }""")


def state(page):
    return page.locator(".offline-state [role=status]")


def notice(page):
    return page.locator(".offline-notices")


def let_load(page):
    """Before a page is left: Firefox blames the worker for a picture or a font that was still coming."""
    page.wait_for_load_state()
    page.evaluate("""async () => {
      await Promise.allSettled([...document.images].map(it => Object.assign(it, {loading: "eager"}).decode()));
      await new Promise(drawn => requestAnimationFrame(() => requestAnimationFrame(drawn)));
      await document.fonts.ready;
    }""")


def go(page, address):
    let_load(page)
    page.goto(address)


def rules_and_result(page, host):
    go(page, host.url + "mill/rulebook.html")
    said = re.search(r"The toll is \d\.", page.inner_text("main"))[0]
    go(page, host.url + "mill/tools/price.html")
    return said, page.get_attribute("output[name=due]", "data-value")


def test_every_page_of_two_games_opens_offline_after_one_visit_to_each(browser, tmp_path):
    more = {"wheel.png": png("red"), "translations/fr.po": 'msgid "Tolls"\nmsgstr "Péages"\n'}
    more["tables/weather.yaml"] = (FORD / "tables/weather.yaml").read_bytes()
    site = published(tmp_path / "www" / "nos règles", write(tmp_path / "mill", MILL | more), SAMPLES / "marsh")
    with served(tmp_path / "www") as host, tab(browser, phone=True) as page:
        top = host.url + "nos%20r%C3%A8gles/"
        visit(page, top + "mill/fr/rulebook.html")
        host.lose_signal()
        page.goto(top)
        page.get_by_role("link", name="The Marsh").click()
        expect(page.locator("h1")).to_have_text("Not available offline")
        page.emulate_media(color_scheme="dark")
        assert violations(page) == []
        host.find_signal()
        visit(page, top + "marsh/", workers=3)
        host.lose_signal()
        page.complaints.clear()
        pages = sorted(path.relative_to(site).as_posix() for path in site.rglob("*.html"))
        assert {"index.html", "mill/tools/price.html", "mill/fr/tools/price.html"} < set(pages)
        for name in pages:
            assert page.goto(top + name).ok, name
            assert page.evaluate(_FAULTS) == [], name
        page.goto(top + "mill/rulebook?from=mail")
        page.keyboard.press("/")
        page.keyboard.type("toll")
        expect(page.get_by_role("option").first).to_be_visible()
        assert page.complaints == []


def test_the_sites_own_address_opens_as_soon_as_a_game_is_said_to_be_ready(browser, host):
    host.answers = lambda path: time.sleep(0.3 * (path == "/playaid-offline.js")) or True
    with tab(browser, phone=True) as page:
        page.goto(host.url + "mill/tools.html")
        page.wait_for_selector("[data-phase=ready]")
        host.lose_signal()
        page.goto(host.url)
        expect(page.locator("h1")).to_have_text("The Mill")


_FAULTS = """async () => {
  const faults = document.querySelector("#tool:not(:has(> :not(noscript)))") ? ["an empty tool"] : [];
  await document.fonts.ready;
  faults.push(...[...document.fonts].filter(font => font.status == "error").map(font => font.family));
  const asked = await Promise.allSettled([...document.images].map(image => fetch(image.src)));
  return [...faults, ...asked.filter(it => !it.value?.ok).map(() => "a picture")];
}"""


def test_newer_rules_wait_for_the_player_and_come_whole(each_browser, versions, host):
    with tab(each_browser, phone=True) as page:
        visit(page, host.url)  # the copy of the home page, at the site's top
        host.lose_signal()
        go(page, host.url + "mill/tools/play-tracker.html")
        page.get_by_role("textbox", name="Weight").fill("417")
        page.get_by_role("button", name="Add", exact=True).click()
        assert rules_and_result(page, host) == (OLD, "6")
        upload(versions[1], host)
        host.find_signal()
        go(page, host.url)
        expect(notice(page)).to_contain_text("Newer rules are out: version 2.")
        assert "Version 1" in page.inner_text("main").title()
        host.lose_signal()
        go(page, host.url + "mill/tools/play-tracker.html")
        notice(page).locator("p").click(position={"x": 5, "y": 5}, trial=True)  # the app's tabs do not cover it
        assert rules_and_result(page, host) == (OLD, "6")
        expect(notice(page)).to_contain_text("Newer rules")
        assert violations(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        let_load(page)
        page.get_by_role("button", name="Update").press("Enter")
        expect(page.locator("output[name=due]")).to_have_attribute("data-value", "8")
        assert rules_and_result(page, host) == (NEW, "8")
        go(page, host.url + "tools.html")  # as a QR code gives it
        expect(state(page)).to_have_text("Ready offline")
        expect(notice(page)).to_have_text("")
        go(page, host.url + "mill/tools/play-tracker.html")
        expect(page.locator("main")).to_contain_text("417")
        assert page.complaints == []


def test_a_second_tab_keeps_its_version_and_is_told(browser, versions, host):
    host.cache_control = "max-age=600"  # as on GitHub Pages: the browser's own cache has the old pages
    with tab(browser, phone=True) as page:
        visit(page, host.url + "mill/rulebook.html")
        upload(versions[1], host)
        other = page.context.new_page()
        other.goto(host.url + "mill/tools.html")
        other.get_by_role("button", name="Later").click()
        other.reload()
        expect(other.locator(".offline-state")).to_contain_text("Newer rules")
        expect(notice(other)).to_have_text("")
        other.get_by_role("button", name="Update").click()
        expect(other.locator("footer")).to_contain_text("Version 2")
        host.lose_signal()
        assert OLD in page.inner_text("main")
        assert page.evaluate(_FAULTS) == []
        page.get_by_role("button", name="Update").click()
        expect(page.locator("main")).to_contain_text(NEW)


@pytest.mark.parametrize("mishap", ["old page", "cut page", "cut script"])
def test_a_half_finished_upload_changes_nothing(browser, versions, host, mishap):
    with tab(browser) as page:
        visit(page, host.url + "mill/tools.html")
        upload(versions[1], host)
        path = next(host.folder.glob("mill/assets/rules-*.js" if "script" in mishap else "mill/rulebook.html"))
        old = (versions[0] / "mill/rulebook.html").read_bytes()
        path.write_bytes(old if mishap == "old page" else path.read_bytes()[:-200])
        fail_to_update(page)
        page.reload()
        expect(state(page)).to_have_text("Ready offline")
        expect(notice(page)).to_have_text("")
        upload(versions[1], host)
        page.evaluate("dispatchEvent(new Event('online'))")
        expect(notice(page)).to_contain_text("Newer rules")


def test_a_poor_signal_is_told_and_the_download_goes_on_from_where_it_stopped(browser, host):
    host.answers = lambda path: "picture-" not in path
    with tab(browser, phone=True) as page:
        page.goto(host.url + "mill/tools.html")
        expect(state(page)).to_contain_text("Not ready offline yet")
        host.find_signal()
        host.requested.clear()
        page.evaluate("dispatchEvent(new Event('online'))")
        expect(state(page)).to_have_text("Ready offline")
        assert [its for its in host.requested if its.endswith(".html")] == []


def test_a_host_may_change_line_ends_and_add_to_pages_and_an_emptied_cache_is_filled_again(browser, host):
    for path in (its for its in host.folder.rglob("*") if its.suffix in (".html", ".js", ".css", ".json")):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n").replace(b"</body>", b"<!-- host --></body>"))
    with tab(browser) as page:
        visit(page, host.url + "mill/")
        page.evaluate("caches.keys().then(names => Promise.all(names.map(name => caches.delete(name))))")
        page.goto(host.url + "mill/tools.html")
        expect(state(page)).to_have_text("Ready offline")
        host.lose_signal()
        assert rules_and_result(page, host) == (OLD, "6")


def test_another_site_at_the_same_address_is_not_hidden(browser, host):
    with tab(browser) as page:
        visit(page, host.url + "mill/")
        shutil.rmtree(host.folder)  # as some do before they upload
        assert rules_and_result(page, host) == (OLD, "6")
        write(host.folder, dict.fromkeys(["index.html", "news.html", "mill/index.html"], "<body>Our club</body>"))
        page.reload()
        until(page, "navigator.serviceWorker.getRegistrations().then(found => found.length == 1)")
        for name in ("", "news.html", "mill/"):
            page.goto(host.url + name)
            assert page.inner_text("body") == "Our club"


def test_a_game_uploaded_alone_installs(browser, host):
    (host.folder / offline.WORKER).unlink()
    with tab(browser, phone=True) as page:
        page.goto(host.url + "mill/tools.html")
        expect(state(page)).to_have_text("Ready offline")
        said = page.context.new_cdp_session(page).send("Page.getAppManifest")
        assert said["errors"] == []
        assert (said["manifest"]["name"], said["manifest"]["startUrl"]) == ("The Mill", page.url)
        page.get_by_role("button", name="Install").press("Enter")
        expect(page.locator(".how")).to_contain_text("Add to Home screen")
        assert violations(page) == []
        page.evaluate("dispatchEvent(Object.assign(new Event('beforeinstallprompt'), {prompt: () => self.asked = 1}))")
        page.get_by_role("button", name="Install").click()
        assert page.evaluate("self.asked")
        assert page.complaints == []


def test_from_a_disk_nothing_is_said_or_asked_for(browser, versions):
    with tab(browser) as page:
        page.goto((versions[0] / "tools.html").as_uri())
        page.wait_for_url("**/mill/tools.html")
        assert page.locator(".offline-state, .offline-notices, [rel=manifest]").count() == 0
        assert page.complaints == []


def test_what_is_too_large_to_keep_says_so(browser, tmp_path, monkeypatch):
    monkeypatch.setattr(offline, "PICTURES_KEPT", 10)
    site = published(tmp_path / "site", write(tmp_path / "mill", MILL | {"wheel.png": png("red")}))
    width = "async () => { const image = document.querySelector('main img'); await image.decode(); "
    width += "return image.naturalWidth; }"
    with served(site) as host, tab(browser, phone=True) as page:
        visit(page, host.url + "mill/tools.html")
        expect(state(page)).to_contain_text("Some pictures are kept only once you have seen them")
        host.lose_signal()
        with page.expect_response("**/picture-*") as answer:
            page.goto(host.url + "mill/rulebook.html")
        assert "Not available offline" in answer.value.text()
        page.evaluate("document.querySelector('main').innerHTML += '<a download href=downloads/a.pdf>PDF</a>'")
        page.get_by_role("link", name="PDF").click()
        expect(notice(page)).to_contain_text("Downloads are not available offline")
        for change in (host.find_signal, host.lose_signal):
            change()
            page.reload()
            assert page.evaluate(width) == 40


def test_a_printed_address_outlives_a_renaming_and_any_arrangement_of_the_site(publish, tmp_path):
    files = {
        "game.yaml": "title: The Mill\naddress: club.example\nrenamed: {price: cost}\n",
        "rules.md": "# Tolls\n",
        "calculators/cost.yaml": "outputs:\n  due: =3\n",
        "translations/fr.po": 'msgid "Tolls"\nmsgstr "Péages"\n',
    }
    site = publish(write(tmp_path / "mill", files), language="fr")
    for top in ("", "mill/"):
        for path, page in (("fr/tools/price.html", "mill/tools/cost.html"), ("fr/tools.html", "mill/tools.html")):
            onward = re.search(r'content="0; url=(.*?)"', (site / top / path).read_text(encoding="utf-8"))[1]
            assert urljoin(f"/{top}{path}", onward) == f"/{page}"
            assert (site / page).is_file()


def test_among_several_games_an_address_must_end_with_its_folder(publish, tmp_path):
    game = "title: A game\naddress: club.example/mill\n"
    sets = [write(tmp_path / name, {"game.yaml": game, "rules.md": "# Rules\n"}) for name in ("mill", "forge")]
    report = publishing.publish_site(list(map(Location.parse, sets)), tmp_path / "site").report
    assert [where(its) for its in report.values()] == [[], [("bad-address", "game.yaml:2")], []]


_WIDE_SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 90 30"><path d="M0 0h90v30H0z" fill="#00f"/></svg>'


@pytest.mark.parametrize(
    ("title", "logo", "ground", "mark"),
    [
        ("The Mill", {}, (0, 80, 0), (255, 255, 255)),
        ("1066", {}, (0, 80, 0), (255, 255, 255)),
        ("The Mill", {"logo.svg": _WIDE_SVG}, (255, 255, 255), (0, 0, 255)),
        ("The Mill", {"logo.png": png("white", mode="RGBA")}, (0, 80, 0), (255, 255, 255)),
    ],
)
def test_icons_show_the_logo_or_the_accent_within_any_mask(publish, tmp_path, title, logo, ground, mark):
    game = f'title: "{title}"\ntheme: {{accent: "#005000"{"".join(f", logo: {name}" for name in logo)}}}\n'
    folder = publish(write(tmp_path / "mill", {"game.yaml": game, "rules.md": "# Rules\n", **logo})) / "mill"
    listed = json.loads((folder / offline.MANIFEST).read_bytes())["icons"]
    icons = {(its["purpose"], its["sizes"]): Image.open(folder / its["src"]) for its in listed}
    assert {key: icon.width for key, icon in icons.items()} == {
        ("any", "192x192"): 192,
        ("any", "512x512"): 512,
        ("maskable", "512x512"): 512,
    }
    masked, places = icons["maskable", "512x512"], [(x, y) for x in range(0, 512, 4) for y in range(0, 512, 4)]
    assert {masked.getpixel((x, y)) for x, y in places if abs(complex(x - 256, y - 256)) > 0.4 * 512} == {ground}
    assert mark in map(masked.getpixel, places)
    apple = re.search(r'rel="apple-touch-icon" href="(.*?)"', (folder / "index.html").read_text(encoding="utf-8"))[1]
    assert Image.open(folder / apple).size == (180, 180)

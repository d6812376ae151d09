from browser import broken_links, tab
from marsh import copy_of_marsh
from support import edit, write


def test_profiles_fit_a_phone_and_keywords_lead_to_the_glossary(browser, publish, tmp_path):
    folder = write(copy_of_marsh(tmp_path), {"sheet.md": "# Terrain\n\nOnly a Wader is quick."})
    edit(folder / "game.yaml", "documents:", "documents:\n  sheet: {kind: sheet, text: [sheet.md]}")
    site = publish(folder)
    book, sheet, roster = (next(site.rglob(f"{its}.html")).as_uri() for its in ("rulebook", "sheet", "roster"))
    with tab(browser, phone=True) as page:
        assert broken_links(page, site) == []
        page.goto(book)
        assert page.locator(".profile").count() == 11
        assert page.evaluate(
            "[...document.querySelectorAll('.profile .scroller')].every(it => it.scrollWidth <= it.clientWidth)"
        )
        page.locator(".profile").first.get_by_role("link", name="Pierce (2)").click()
        assert page.inner_text(":target").split()[:3] == ["Pierce", "(X):", "Take"]
        page.goto(sheet)
        page.get_by_role("link", name="Wader").click()
        page.wait_for_url(f"{book}#term-wader")
        page.goto(roster)
        assert "Leader: exactly 1" in page.inner_text("main")
        assert page.complaints == []

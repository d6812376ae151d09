"""What the author is looking at stays where it is, whether a save patches the page or loads it again."""

import pytest

from browser import tab
from previewing import serving
from support import edit, write

HEAD = f"name,{','.join(f'roll {at}' for at in range(30))}\n"
ROWS = "".join(f"Troop {at}{',100' * 30}\n" for at in range(70))
PARAGRAPHS = "".join(f"Paragraph {at}.\n\n" for at in range(60))
NARROW = "| Name | Cost |\n|---|---|\n" + "".join(f"| Unit {at} | 1 |\n" for at in range(80))
SETTLED = "new Promise(done => { const next = n => n ? requestAnimationFrame(() => next(n - 1)) : done(); next(5); })"


def corner(page, text):
    page.evaluate(SETTLED)
    box = page.locator("main").get_by_text(text, exact=True).bounding_box()
    return pytest.approx((box["x"], box["y"]), abs=2)


def look_at(page, text):
    page.keyboard.press("Shift")  # as a reader's hand does, it ends the hold on the last place
    page.locator("main").get_by_text(text, exact=True).evaluate(
        "it => it.scrollIntoView({block: 'center', inline: 'center'})"
    )
    return corner(page, text).expected


def test_the_place_is_kept_inside_a_rule_and_inside_a_table(rule_set, browser):
    rules = f"# Moving\n\n{PARAGRAPHS}{NARROW}\n{{{{ wide }}}}\n\n{PARAGRAPHS.replace('Paragraph', 'After')}"
    game = rule_set(
        {"rules.md": rules, "tables/wide.csv": HEAD + ROWS.replace("p 50" + ",100" * 20, "p 50" + ",100" * 19 + ",777")}
    )
    with serving(game) as address, tab(browser) as page:
        page.goto(f"{address}rulebook.html")

        def save(file, old, new, shows):
            edit(game / file, old, new)
            page.locator("main").get_by_text(shows, exact=True).first.wait_for()

        was = look_at(page, "Paragraph 40.")
        save("rules.md", "# Moving\n", "# Marching\n\n" + "Added.\n\n" * 9, "Added.")
        assert corner(page, "Paragraph 40.") == was

        was = look_at(page, "Unit 40")
        save("rules.md", "| Unit 0 |", "| New unit | 1 |\n" * 7 + "| Unit 0 |", "New unit")
        assert corner(page, "Unit 40") == was

        was = look_at(page, "777")
        assert page.locator(".overflows").evaluate("it => it.scrollLeft > 300 && it.scrollTop > 300")
        save("rules.md", "Paragraph 3.", "More.\n\n" * 5, "More.")
        assert corner(page, "777") == was
        save("tables/wide.csv", "Troop 0,", f"Troop a{',100' * 30}\nTroop b{',100' * 30}\nTroop 0,", "Troop b")
        assert corner(page, "777") == was

        with page.expect_event("load"):
            write(game, {"game.yaml": "title: Test\ntheme: {accent: '#003366'}\n"})
        page.evaluate("document.fonts.ready")
        assert corner(page, "777") == was
        assert page.complaints == []

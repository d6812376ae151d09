import io

from fontTools.ttLib import TTFont

from browser import tab


def test_small_capitals_show_and_are_searched_as_part_of_their_word(rule_set, publish, browser):
    site = publish(rule_set({"rules.md": "# A\n\nThe <sc>Ferry</sc>men row."})) / "game"
    with tab(browser) as page:
        page.goto((site / "rulebook.html").as_uri())
        word = page.get_by_text("Ferry", exact=True)
        assert word.evaluate("it => getComputedStyle(it).fontVariantCaps") == "small-caps"
    assert any("The Ferrymen row." in path.read_text(encoding="utf-8") for path in site.rglob("*.js"))
    fonts = [TTFont(io.BytesIO(path.read_bytes())) for path in site.rglob("*.woff2")]
    assert any(its.FeatureTag == "smcp" for font in fonts for its in font["GSUB"].table.FeatureList.FeatureRecord)

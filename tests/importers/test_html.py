from support import SAMPLES, pdf_text


def test_merged_cells_keep_their_meaning(imported, build):
    game = imported([SAMPLES / "imports" / "merged-cells" / "rules.md"])
    assert "| Weapon | To hit | << |\n| ^^ | Near | Far |\n| --- | --- | --- |\n" in game.text("rules.md")
    assert "| Sling | 4+ | << |" in game.text("rules.md")
    printed = pdf_text(build(game.path))
    assert "Bow 3+ 5+ Sling 4+" in printed
    assert "<<" not in printed

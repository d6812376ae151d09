"""The shipped games: checking one, fitting their sheets, and building all, cold and with nothing changed."""

import sys
import tempfile
from pathlib import Path
from unittest.mock import patch

from measuring import PLAYAID, ROOT, best_of, report, run

import playaid
from playaid.editions import Editions
from playaid.pages import pdf
from playaid.source.locations import Location

GAMES = sorted((ROOT / "rules_src").iterdir())


def main(out):
    importing, *checks = best_of(
        5, (sys.executable, "-c", "import weasyprint"), *((*PLAYAID, "check", game) for game in GAMES)
    )
    for game, check in zip(GAMES, checks, strict=True):
        report(f"check {game.name}", check, "importing WeasyPrint", importing, 1)
    build = (*PLAYAID, "build", ROOT / "rules_src", "--out")
    serial, cold = run(*build, out / "serial", "--jobs", "1"), run(*build, out / "parallel", "--jobs", "2")
    report("a cold build, --jobs 2", cold, "--jobs 1", serial, 0.6)
    report("nothing changed", *best_of(3, (*build, out / "parallel")), "a cold build", cold, 0.05)
    for game in GAMES:
        for sheet in (its for its in Editions(Location(game)).main.rules.documents.values() if its.kind == "sheet"):
            with patch.object(pdf, "lay_out", wraps=pdf.lay_out) as lay_out:
                playaid.build_documents(game, out / "sheets", only=[sheet.id])
            print(f"fitting {game.name}'s {sheet.id}: {lay_out.call_count} layouts, aim 4", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))

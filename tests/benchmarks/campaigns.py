"""How a campaign's site scales, and what it costs when nothing has changed."""

import tempfile
from pathlib import Path

from ledgers import long_campaign
from measuring import PLAYAID, ROOT, report, run

GAME = "terres-du-sud"


def main(folder):
    def site(rows):
        return run(*PLAYAID, "site", ROOT / "rules_src" / GAME, "--fill", fills[rows], "--out", folder / str(rows))

    fills = {rows: long_campaign(GAME, rows, folder) for rows in (1000, 10_000)}
    short, long = site(1000), site(10_000)
    report(f"{GAME}: a site with 10,000 rows", long, "1,000 rows", short, 10)
    report(f"{GAME}: the same with nothing changed", site(10_000), "the first time", long, 0.1)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))

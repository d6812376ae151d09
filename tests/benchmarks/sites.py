"""The shipped games' site: made again with nothing changed, and what a phone must load of each game."""

import gzip
import tempfile
from pathlib import Path

from measuring import PLAYAID, ROOT, best_of, report


def main(out):
    site = (*PLAYAID, "site", ROOT / "rules_src", "--out", out / "site")
    (first,) = best_of(1, site)
    report("the site, with nothing changed", *best_of(3, site), "the first time", first, 0.1)
    for game in sorted(its.name for its in (ROOT / "rules_src").iterdir()):
        size = sum(len(gzip.compress(path.read_bytes())) for path in (out / "site" / game).rglob("*.js"))
        print(f"{game}: {size / 1000:.0f} kB of scripts and data in all its languages, compressed (aim: 200)")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))

"""How `diff` scales. Each figure is a ratio of processor time within this run."""

import random
import tempfile
import time
from pathlib import Path

from playaid.versions.differences import diff_rules


def version(folder, size, *, is_new):
    """Rules, a table with a key and one without, and one long paragraph. A tenth of each changes, and rows move."""
    figure = [at % 7 + (is_new and at % 10 == 0) for at in range(size)]
    order = random.Random(is_new).sample(range(size), size)
    rules = [f"# Rule {at} {{#r{at}}}\n\nIt reaches {figure[at]} hexes, as in [[r0]].\n" for at in range(size // 10)]
    files = {
        "game.yaml": ["title: Large"],
        "rules.md": [*rules, " ".join(f"word{at} {figure[at]}" for at in range(size)), "", "{{ units }}"],
        "units.csv": ["id,cost", *(f"u{at},{figure[at]}" for at in order)],
        "odds.csv": ["attack,defence,result", *(f"{at // 100},{at % 100},{figure[at]}" for at in order)],
    }
    folder.mkdir()
    for name, lines in files.items():
        (folder / name).write_text("\n".join(lines), encoding="utf-8")
    return folder


def seconds(folder, size):
    old, new = (version(folder / f"{size}-{is_new}", size, is_new=is_new) for is_new in (False, True))
    start = time.process_time()
    assert len(diff_rules(old, new).changes) > size / 5
    return time.process_time() - start


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        _, small, large = (seconds(Path(temporary), size) for size in (100, 1000, 10_000))
    print(f"diff of 10,000 rows takes {large / small:.1f} times 1,000 ({large:.1f} s, {small:.1f} s)")

"""Each file in `broken` is a small rule set, followed by every message that it must get."""

import re
from pathlib import Path

import pytest

from playaid import check_rules

CASES = sorted((Path(__file__).parent / "broken").glob("*.txt"))


def messages(folder):
    return "".join(
        f"{it.file}:{it.line}: {it.severity} {it.code}: {it.message}\n    {it.hint}\n" for it in check_rules(folder)
    )


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_messages(case, rule_set):
    _, *parts = re.split(r"^--- (.+)\n", case.read_text(encoding="utf-8"), flags=re.MULTILINE)
    files = {name: text.encode() for name, text in zip(parts[::2], parts[1::2], strict=True)}
    expected = files.pop("expected").decode()
    assert expected
    assert messages(rule_set(files)) == expected

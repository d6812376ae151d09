"""`accept CODE: reason`, by which an author says that a warning is intended, in the place where it is raised."""

import re
from collections.abc import Iterator

from playaid.diagnostics import Findings, Place, work
from playaid.rules.model import Acceptance

_CODE_AND_REASON = r"(?P<code>[a-z]+(?:-[a-z]+)+)\s*(?::(?P<reason>.*?))?"
IN_CELL = re.compile(_CODE_AND_REASON, re.DOTALL)
_IN_MARKDOWN = re.compile(rf"<!--\s*accept\s+{_CODE_AND_REASON}(?:-->|\Z)", re.DOTALL)
_IN_YAML = re.compile(rf"(?:^|\s)#\s*accept\s+{_CODE_AND_REASON}$")


def acceptance(found: re.Match[str], place: Place, lines: range, findings: Findings) -> Iterator[Acceptance]:
    if reason := " ".join((found["reason"] or "").split()):
        yield Acceptance(found["code"], reason, place, lines)
    else:
        hint = f"Say why, for whoever edits this next: `{found['code']}: the reason`."
        findings.error("schema", place, f"`{found['code']}` is accepted without a reason.", hint)


def acceptances_in_markdown(text: str, file: Place, findings: Findings) -> Iterator[Acceptance]:
    """A comment covers the paragraph that it touches or, standing by itself, the next one."""
    lines = text.split("\n") if "accept" in text else []
    at = counted_to = 0
    for found in _IN_MARKDOWN.finditer(text):
        at = first = at + text.count("\n", counted_to, counted_to := found.start())
        last = at + found[0].count("\n")
        while first and lines[first - 1].strip():
            first -= 1
        stands_alone = "\n".join(lines[first : last + 1]).strip() == found[0]
        while stands_alone and last + 1 < len(lines) and not lines[last + 1].strip():
            last += 1
        while last + 1 < len(lines) and lines[last + 1].strip():
            last += 1
        work.spend(20 + last - first + sum(map(len, lines[first : last + 1])) // 1000, file.at(at + 1))
        yield from acceptance(found, file.at(at + 1), range(first + 1, last + 2), findings)


def acceptances_in_yaml(text: str, file: Place, findings: Findings) -> Iterator[Acceptance]:
    """A comment covers its own line or, standing by itself, the next; and whatever is indented under that."""
    lines = text.split("\n") if "accept" in text else []
    work.spend(len(lines))
    for at, line in enumerate(lines):
        if found := _IN_YAML.search(line):
            last = at
            while last + 1 < len(lines) and lines[last].strip()[:1] in ("#", ""):
                last += 1
            indent = _indent(lines[last])
            while last + 1 < len(lines) and _indent(lines[last + 1]) > indent:
                last += 1
            work.spend(20 + last - at + sum(map(len, lines[at : last + 2])) // 1000, file.at(at + 1))
            yield from acceptance(found, file.at(at + 1), range(at + 1, last + 2), findings)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())

"""Each site builder's way to type a box, rewritten as a callout: `> [!note] Title`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

_MAX_DEPTH = 8
_TITLED = r"""(?:title|label)=(?:"(?P<named>[^"]*)"|'(?P<quoted>[^']*)')"""
# What opens a box, and what closes it.
_FENCES = [
    (r"(?P<marks>:{3,}|/{3,})\s*\{?\s*\.?(?:callout-)?(?P<rest>[^\W\d].*)", "{marks}"),
    (r"(?P<marks>`{3,}|~{3,})\s*(?:admonish|ad-)(?P<rest>.*)", "{marks}"),
    (r"\{%-?\s*(?P<name>hint|tab)\b(?P<rest>.*?)-?%\}", r"\{%-?\s*end{name}\s*-?%\}"),
    (
        r"\{\{[<%]\s*(?P<name>hint|notice|callout|alert|admonition|details|expand|tab)\b(?P<rest>.*?)[>%]\}\}",
        r"\{\{[<%]\s*/\s*{name}\s*[>%]\}\}",
    ),
    (r"<(?P<name>aside|details|TabItem)(?P<attributes>\s[^<>]*)?>(?P<first>.*)", r"(?P<last>.*)</{name}>"),
]
_OPENERS = [(re.compile(opener), closer) for opener, closer in _FENCES]
_ONLY_LAYOUT = ("center", "columns", "column", "row", "grid", "code-group", "html", "caption", "div", "tabs")
_CODE_FENCE = re.compile(r"(`{3,})[^`]*|(~{3,}).*")
_SUMMARY = re.compile(r"\s*<summary[^<>]*>(.*?)</summary>", re.DOTALL)
# Just the Docs gives a paragraph a class, on the line before it or after it.
_CLASS = re.compile(r"\{:\s*\.(note|tip|warning|important|highlight|example|new|info|caution|danger)(-title)?\s*\}")
_TAB = re.compile(r'(?m)^([ \t]*)===[!+]* (?=".*"[ \t]*$)')


@dataclass
class _Open:
    line: str
    mark: re.Match[str] | None = None
    closer: str = ""
    lines: list[str] = field(default_factory=list)


def with_callouts(text: str) -> str:
    stack, code_fence = [_Open("")], ""
    for line in text.split("\n"):
        bare, box = line.strip(), stack[-1]
        if code_fence:
            code_fence = "" if bare.startswith(code_fence) else code_fence
        elif box.closer and (end := re.fullmatch(box.closer, bare)):
            box.lines += [end["last"]] if end.groupdict().get("last") else []
            stack[-2].lines += _callout(stack.pop())
            continue
        elif len(stack) <= _MAX_DEPTH and (opened := _opened(line)):
            stack.append(opened)
            continue
        elif fence := _CODE_FENCE.fullmatch(bare):
            code_fence = fence[1] or fence[2]
        box.lines.append(line if code_fence else _TAB.sub(r"\1!!! note ", line))
    never_closed = (line for box in stack[1:] for line in (box.line, *box.lines[bool(_first_words(box)) :]))
    return "\n\n".join(map(_by_its_class, "\n".join([*stack[0].lines, *never_closed]).split("\n\n")))


def _opened(line: str) -> _Open | None:
    for opener, closer in _OPENERS if len(line) < 2000 else ():
        if (mark := opener.fullmatch(line.strip())) and not re.search(r"</(aside|details|TabItem)>", line):
            said = mark.groupdict()
            box = _Open(
                line, mark, closer.replace("{marks}", said.get("marks", "")).replace("{name}", said.get("name", ""))
            )
            box.lines += [_first_words(box)] if _first_words(box) else []
            return box
    return None


def _first_words(box: _Open) -> str:
    return box.mark.groupdict().get("first", "").strip() if box.mark else ""


def _callout(box: _Open) -> Iterator[str]:
    margin = box.line[: len(box.line) - len(box.line.lstrip())]
    kind, title, text = _parts(box)
    lines = text.strip("\n").split("\n")
    indent = min((len(line) - len(line.lstrip()) for line in lines if line.strip()), default=0)
    lines = [line[indent:] for line in lines]
    if kind in _ONLY_LAYOUT or ("details" in box.line and any(re.match(r"#{1,6} ", line) for line in lines)):
        lines = [f"**{title}**", "", *lines] if title and kind != "html" else lines  # rules do not go in a box
    else:
        lines = [f"> {line}" if line.strip() else ">" for line in (f"[!{kind}] {title}".strip(), *lines)]
    yield from ("", *(margin + line for line in lines), "")


def _parts(box: _Open) -> tuple[str, str, str]:
    """Its kind, its title and its text."""
    said, text = box.mark.groupdict() if box.mark else {}, "\n".join(box.lines)
    rest = said.get("rest", "")
    named = re.search(_TITLED, rest or said.get("attributes") or "")
    rest = re.sub(r"""\b(?:style|type)=["']?([\w-]+)["']?|\b\w+=(?:"[^"]*"|\S+)""", r"\1", rest).strip(" {}")
    typed = re.fullmatch(r"([\w-]*)[\s|]*(.*)", rest)
    assert typed
    title = (named["named"] or named["quoted"] or "") if named else re.sub(r'^\[(.*)\]$|^"(.*)"$', r"\1\2", typed[2])
    if inside := _SUMMARY.match(text) or ("ad-" in box.line and re.match(r"\s*title:(.*)", text)):
        title, text = " ".join(inside[1].split()), text[inside.end() :]
    kind = typed[1].lower() if typed[1] not in ("", "tab", "details", "admonition") else "note"
    return kind, title, text


def _by_its_class(block: str) -> str:
    lines = block.strip("\n").split("\n")
    at = next((at for at in (0, -1) if len(lines) > 1 and _CLASS.fullmatch(lines[at].strip())), None)
    if at is None or not (mark := _CLASS.fullmatch(lines.pop(at).strip())):
        return block
    lines = [re.sub(r"^> ?", "", line) for line in lines]
    kind = "note" if mark[1] in ("highlight", "new") else mark[1]
    return "\n".join(f"> {line}".rstrip() for line in (f"[!{kind}] {lines.pop(0) if mark[2] else ''}", *lines))

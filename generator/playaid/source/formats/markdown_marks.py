"""What playaid adds to Markdown: `{{ }}`, `[[ ]]` and comments, lifted out before it is read, and a picture's braces.

Every slip is a warning, since such braces once printed as text, and a rule set that has them must still build.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from markdown_it.rules_inline import StateInline

from playaid.base.diagnostics import Findings, Mistake, Place
from playaid.base.paper import MM, NUMBER, UNITS, decimal, points_in
from playaid.base.spelling import closest, fold
from playaid.rules.prose import PLACINGS, Formula, Insert, Layout, Piece, Reference, Words

# Unicode sets these two aside for a program's own use, and `tidy` drops them from what people type.
_OPEN, _CLOSE = "\ufdd0", "\ufdd1"
_PLACEHOLDER = re.compile(f"{_OPEN}([0-9]+){_CLOSE}")
_MARK = re.compile(
    r"(?:^|(?=[`\\<{\[]))(?:"  # where one can start, which is quick to test
    r"(?P<code>^[ \t]*(?P<fence>```|~~~)[^`\n]*\n(?s:.*?)(?:^[ \t]*(?P=fence)|\Z)|(?P<ticks>`{1,3})[^`\n]+(?P=ticks))"
    r"|(?P<french_note>^[ \t]*\[\^[^\s\]{]{1,200}\])[ \xa0\u202f]+:"  # a space before a footnote's colon
    r"|(?P<escaped>\\(?:\{\{|\[\[))"
    r"|(?P<comment><!--(?s:.*?)(?:-->|\Z))"
    r"|(?P<front_matter>\A---\n[\w-]+:.*\n(?:[\w-]+:.*\n|[ \t].*\n|- .*\n)*+---$)"
    r"""|\{\{(?P<formula>(?:"[^"\n]*"|(?!\}\}|\{\{|\n[ \t]*\n)(?s:.)){0,10000}+)\}\}"""
    r"|\[\[(?P<reference>[^\[\]\n]{1,200})\]\](?!\()"
    r"|(?P<unclosed>\{\{))",
    re.MULTILINE,
)

SMALLEST, LARGEST = 1, 2000  # millimetres

_BRACES = re.compile(r"\{:?([^{}\n]{1,200})\}")
_QUOTED = r"""["“«]\s*(?P<double>[^"”»]*?)\s*["”»]|['‘]\s*(?P<single>[^'’]*?)\s*['’]"""
_WORD = re.compile(
    rf"(?P<name>[^\W\d][\w-]*)\s*[=:]\s*(?:{_QUOTED}|(?P<bare>{NUMBER}\s*(?:%|(?:{UNITS})(?!\w))|{NUMBER}\w*|[^\s,;]*))"
    r"|[^\s,;]+",
    re.IGNORECASE,
)
_KNOWN = ("width", "height", *(f".{its}" for its in PLACINGS))
_IN_OTHER_WORDS = {
    **dict.fromkeys(["largeur", "taille", "size", "scale"], "width"),
    "hauteur": "height",
    "gauche": ".left",
    "droite": ".right",
    "large": ".wide",
    "pleine-page": ".full-page",
}
_ALL = "A picture takes width=30mm, width=50%, height=20mm, .left, .right, .wide or .full-page."


class LiftedText:
    def __init__(self, source: str, place: Place, findings: Findings, *, counts_lines: bool = True) -> None:
        self._file, self._counts_lines, self._findings = place, counts_lines, findings
        self._marks: list[tuple[str, Piece]] = []
        self._source_lines = [1]  # of each line of `text`
        self._places: dict[int, Place] = {}
        self._line = 1
        parts, end = [], 0
        for mark in _MARK.finditer(source):
            parts += [self._kept(source[end : mark.start()]), self._lift(mark)]
            end = mark.end()
        self.text = "".join([*parts, self._kept(source[end:])])

    def place(self, line: int) -> Place:
        """The place of a line of `text`, counted from 0."""
        if line not in self._places:
            self._places[line] = self._at(self._source_lines[min(line, len(self._source_lines) - 1)])
        return self._places[line]

    def _at(self, line: int) -> Place:
        return self._file.at(line) if self._counts_lines else self._file

    def _kept(self, text: str) -> str:
        breaks = text.count("\n")
        self._source_lines.extend(range(self._line + 1, self._line + breaks + 1))
        self._line += breaks
        return text

    def _lift(self, mark: re.Match[str]) -> str:
        if mark["code"]:
            return self._kept(mark[0])
        if mark["french_note"]:
            return f"{mark['french_note']}:"
        place = self._at(self._line)
        self._line += mark[0].count("\n")
        if mark["comment"] or mark["front_matter"]:
            if mark["comment"] and not mark[0].endswith("-->"):
                message = "This comment is never closed, so the rest of the text would be lost."
                self._findings.error("unclosed-mark", place, message, "End it with -->.")
            return ""
        if mark["unclosed"]:
            hint = "End the formula with }}. To print the braces themselves, write \\{{."
            self._findings.error("unclosed-mark", place, "This {{ is never closed.", hint)
        piece: Piece = Words(mark[0].removeprefix("\\"), place)
        if mark["reference"]:
            piece = Reference(mark["reference"].strip().removeprefix("#"), place)
        elif mark["formula"] is not None:
            piece = Insert(Formula(mark["formula"].strip().removeprefix("="), place), _is_alone(mark))
        self._marks.append((mark[0], piece))
        return f"{_OPEN}{len(self._marks) - 1}{_CLOSE}"

    def pieces(self, text: str, place: Place) -> Iterator[Piece]:
        for at, part in enumerate(_PLACEHOLDER.split(text)):
            if piece := self._marks[int(part)][1] if at % 2 else Words(part, place) if part else None:
                yield piece

    def restored(self, text: str) -> str:
        return _PLACEHOLDER.sub(lambda found: self._marks[int(found[1])][0], text)

    @staticmethod
    def without_marks(text: str) -> str:
        return _PLACEHOLDER.sub(" ", text)


def _is_alone(mark: re.Match[str]) -> bool:
    source = mark.string
    before = source[max(0, mark.start() - 80) : mark.start()].rpartition("\n")[2]
    after = source[mark.end() : mark.end() + 80].partition("\n")[0]
    return not before.strip(" \t>") and not after.partition("<!--")[0].strip()


def take_braces(state: StateInline, is_asking: bool) -> bool:
    """A rule for the Markdown parser. Braces that only may be settings are noted, and stay in the text."""
    if is_asking or state.src[state.pos] != "{" or state.pending.strip() or not state.tokens:
        return False
    picture, found = state.tokens[-1], _BRACES.match(state.src, state.pos, state.posMax)
    if picture.type != "image" or not found:
        return False
    words = list(_WORD.finditer(found[1]))
    is_sure = any(map(_is_surely_setting, words))
    if is_sure or all(map(_may_be_setting, words)):
        picture.meta["settings"] = f"{picture.meta.get('settings', '')} {found[1]}"
    if is_sure:
        state.pending, state.pos = "", found.end()
    return is_sure


def _is_surely_setting(word: re.Match[str]) -> bool:
    return bool((word["name"] and _meant(word["name"], word["bare"] or "")) or re.match(r"\.[^\W\d]", word[0]))


def _may_be_setting(word: re.Match[str]) -> bool:
    is_length = re.fullmatch(rf"(?i){NUMBER}(?:{UNITS})", word[0])
    return bool(is_length or f".{fold(word[0])}" in _KNOWN)


def _meant(name: str, value: str = "") -> str | None:
    name = fold(name).lstrip(".")
    if f".{fold(value)}" in _KNOWN:  # as in `align=left`
        return f".{fold(value)}"
    if name in _IN_OTHER_WORDS:
        return _IN_OTHER_WORDS[name]
    # `weight` and `depth` are a letter or two from our names, but are words of their own.
    return closest(name, (its for its in _KNOWN if its.lstrip(".")[0] == name[:1] and name != "weight"))


def read_layout(settings: str, lifted: LiftedText, place: Place, findings: Findings) -> Layout:
    layout = Layout()
    for word in _WORD.finditer(settings):
        try:
            layout = _with_setting(layout, word)
        except Mistake as mistake:
            findings.warning(mistake.code, place, lifted.restored(mistake.message), lifted.restored(mistake.hint))
    return layout


def _with_setting(layout: Layout, word: re.Match[str]) -> Layout:
    name, value = fold(word["name"] or word[0]), word["double"] or word["single"] or word["bare"] or ""
    if word["name"] and name in ("width", "height"):
        return _with_size(layout, name, value)
    if placing := next((its for its in PLACINGS if name == f".{its}"), None):
        if layout.placing not in ("", placing):
            raise Mistake("picture-setting", f"A picture cannot be both `.{layout.placing}` and `{name}`.", "Keep one.")
        return replace(layout, placing=placing)
    meant = f"width={word[0]}" if name[:1].isdigit() else _meant(name, value)
    hint = f"Did you mean `{meant}`?" if meant else _ALL
    raise Mistake("picture-setting", f"`{word[0]}` means nothing after a picture.", hint)


def _with_size(layout: Layout, name: str, value: str) -> Layout:
    wrong = f"A picture's {name} cannot be `{value}`."
    if name == "width" and (share := re.fullmatch(rf"({NUMBER})\s*%", value)):
        if not 1 <= decimal(share[1]) <= 100:
            raise Mistake("picture-setting", wrong, "Give from 1% to 100% of the column. To cross the page, add .wide.")
        return replace(layout, width=0, share=decimal(share[1]) / 100)
    if not (length := re.fullmatch(rf"(?i)({NUMBER})\s*({UNITS})", value)):
        hint = f"Give a number and its unit, as in {name}=30mm. The units are mm, cm, in, pt and px"
        raise Mistake("picture-setting", wrong, hint + (", or % of the column." if name == "width" else "."))
    points = points_in(*length.groups())
    if not SMALLEST <= round(points / MM, 6) <= LARGEST:
        raise Mistake("picture-setting", wrong, f"It is from {SMALLEST} to {LARGEST} mm.")
    return replace(layout, width=points, share=0) if name == "width" else replace(layout, height=points)

"""YAML, read as raw text with positions. A loader would turn `1.10` into 1.1 and `+1` into 1."""

import re
import warnings

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode

from playaid.diagnostics import Findings, Mistake, Place
from playaid.source.files import tidy
from playaid.source.raw import Items, Pairs, Raw, Text

MAX_DEPTH = 20
MAX_REPEATED_NODES = 100_000

_AFTER_KEY = re.compile(r"(?m)^([ -]*[\w-]+\s?:)\xa0")  # as a French keyboard or a web page leaves it
_HABITS = (
    (r"^ *\t", "Indent with spaces: YAML does not accept tabs."),
    (r"""[{\[].*[:,\[]\s*=|^\s*-?\s*[\w-]+:\s*=.*:\s""", "Put quotes around the whole formula: '=max(a, b)'."),
    (
        r"""[:-]\s+(\{\{|\[\[|[*&!%@`>|])""",
        "Text that starts with {{, [[, * or the like needs quotes around all of it.",
    ),
    (r"""^\s*-?\s*[\w-]+:\s+[^"'{\[\s].*:(\s|$)""", 'Text with a colon in it needs quotes: "Siège : assaut".'),
    (r"""\{[^"']*(\{\{|\[\[|\?|:.*:.*:)""", "Inside { }, text with a comma, colon or bracket needs quotes."),
    (r"""^\s*[\w-]+:\S""", "Put a space after the colon."),
    (r"""['"]""", "Close each quote. Inside single quotes, an apostrophe is written twice: 'l''or'."),
)


def read_yaml(text: str, place: Place, findings: Findings) -> Raw:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            root = YAML(typ="safe", pure=True).compose(_AFTER_KEY.sub(r"\1 ", text))
    except YAMLError as error:
        raise _syntax_mistake(error, text, place) from None
    except RecursionError:
        raise _too_deep(place) from None
    return Pairs(place) if root is None else _Converter(place, findings).convert(root, place, 0)


class _Converter:
    def __init__(self, file: Place, findings: Findings) -> None:
        self._file, self._findings = file, findings
        self._seen: set[int] = set()
        self._repeated = 0

    def convert(self, node: Node, owner: Place | None, depth: int) -> Raw:
        place = self._file.at(node.start_mark.line + 1)
        self._repeated += id(node) in self._seen
        self._seen.add(id(node))
        if depth > MAX_DEPTH:
            raise _too_deep(place)
        if self._repeated > MAX_REPEATED_NODES:
            message = f"The aliases in this file repeat more than {MAX_REPEATED_NODES} items."
            raise Mistake("limit", message, "Write the items out, or use fewer aliases.", place)
        if isinstance(node, ScalarNode):
            is_null = not node.style and node.value in ("", "~", "null")
            # An escape in quotes can spell half a character, which nothing can print.
            text = tidy(node.value.encode(errors="replace").decode()).strip()
            return Text("", owner or place) if is_null else Text(text, place)
        if isinstance(node, MappingNode):
            return self._mapping(node, owner or place, depth)
        return Items((self.convert(item, None, depth + 1) for item in node.value), owner or place)

    def _mapping(self, node: MappingNode, place: Place, depth: int) -> Pairs:
        pairs = Pairs(place)
        pairs.is_flow = bool(node.flow_style)
        inherited: list[Raw] = []
        for key_node, value_node in node.value:
            key = self.convert(key_node, None, depth + 1)
            if not isinstance(key, Text):
                hint = 'Put quotes around text that starts with {{, as in "{{ points }} points".'
                raise Mistake("yaml-syntax", "YAML reads this as a mapping inside a mapping.", hint, place)
            value = self.convert(value_node, key.place, depth + 1)
            if key == "<<":
                inherited += value if isinstance(value, Items) else [value]
            elif key in pairs:
                message = f"`{key}` stands twice; it is also on line {pairs.place_of(key).line}."
                self._findings.error("repeated-key", key.place, message, "Rename or remove one of them.")
            else:
                pairs.put(str(key), value, key.place)
        for parent in inherited:
            if isinstance(parent, Pairs):
                pairs.update({key: value for key, value in parent.items() if key not in pairs})
        return pairs


def _too_deep(place: Place) -> Mistake:
    return Mistake("limit", f"This is nested more than {MAX_DEPTH} deep.", "Look for unclosed brackets.", place)


def _syntax_mistake(error: YAMLError, text: str, place: Place) -> Mistake:
    lines = text.split("\n")
    marks = [getattr(error, name, None) for name in ("problem_mark", "context_mark")]
    suspects = [min(mark.line, len(lines) - 1) for mark in marks if mark] or [
        text.count("\n", 0, getattr(error, "position", 0))
    ]
    context = getattr(error, "context", None) or ""
    if any(word in context for word in ("flow", "quoted", "simple key")):
        suspects.reverse()  # where it opened says more than where the reader gave up
    problem = getattr(error, "problem", None) or getattr(error, "reason", "it is not YAML")
    line = suspects[0]
    hint = next((hint for habit, hint in _HABITS if re.search(habit, lines[line][:500])), None)
    hint = hint or "Items at one level must be indented alike, and each bracket must be closed."
    return Mistake("yaml-syntax", f"This cannot be read as YAML: {problem}.", hint, place.at(line + 1))

"""How a table meets a narrow screen: it fits, it scrolls sideways, or each row becomes a block."""

from dataclasses import dataclass

from playaid.content.grids import boxes_of
from playaid.content.model import PrintedTable
from playaid.markup.writer import on_one_line

# All in letters.
_SHORT, _SENTENCE = 12, 36
_SENTENCE_COLUMN, _GUTTER, _PHONE = 24, 2, 46


@dataclass(frozen=True)
class Fit:
    roles: tuple[str, ...]  # each column's classes
    stacks: bool


def fit_of(table: PrintedTable) -> Fit:
    """Numbers are compared down a column, so they scroll. Sentences cannot be read while scrolling, so they stack."""
    boxes = [box for line in table.lines if not line.is_group for box in boxes_of(line, table) if box.across == 1]
    roles, width, lengths = [], 0, []
    for at, column in enumerate(table.columns):
        texts = [on_one_line(box.parts) for box in boxes if box.column == at]
        longest = max(map(len, texts), default=0)
        word = max(len(word) for text in (*texts, on_one_line(column.heading)) for word in text.split(" "))
        length = "sentence" if longest > _SENTENCE else "phrase" if longest > _SHORT else "short"
        roles.append(f"{column.align} {length}".removeprefix("left "))
        width += _GUTTER + max(word, _SENTENCE_COLUMN if length == "sentence" else min(longest, _SHORT))
        lengths += [longest] if at else []
    has_sentences = max(lengths, default=0) > _SENTENCE or sum(its > _SENTENCE_COLUMN for its in lengths) > 1
    is_form = table.blank_lines > 0 or any(column.is_to_fill for column in table.columns)
    if not has_sentences or width <= _PHONE or is_form or table.across:
        return Fit(tuple(roles), stacks=False)
    # A block is headed by its row's name, which may follow a roll or a number. A lone sentence needs no label.
    name = next(at for at, column in enumerate(table.columns) if column.align == "left" or at == len(roles) - 1)
    if name == 0 or (name == 1 and "sentence" not in roles[name]):
        roles[name] += " name"
    wordy = [at for at, role in enumerate(roles) if role in ("sentence", "phrase")]
    if len(wordy) == 1 and roles[wordy[0]] == "sentence":
        roles[wordy[0]] += " lone"
    return Fit(tuple(roles), stacks=True)

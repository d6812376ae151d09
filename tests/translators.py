"""Doing to a PO file what translators do."""

import re

import polib

from playaid.api import write_translation

_KEPT = re.compile(r"(\{\{.*?\}\}|\[\[.*?\]\]|\[\^.*?\]|\{[^{}]*\}|\]\([^)]*\)|<[^>]*>)")


def entries(folder, language="en"):
    """Updates the file first."""
    return polib.pofile(write_translation(folder, language).file)


def translate(folder, words, language="en", *, rest=None):
    """`words` gives some translations, and `rest` makes the others."""
    po = entries(folder, language)
    assert set(words) <= {entry.msgid for entry in po}
    for entry in po:
        entry.msgstr = words.get(entry.msgid) or (rest(entry.msgid) if rest else entry.msgstr)
    po.save()
    return folder


def disguised(text):
    """In Cyrillic letters, so that whatever stays untranslated stands out."""
    parts = _KEPT.split(text)
    parts[::2] = (re.sub(r"[^\W\d_¼-¾]", _cyrillic, part) for part in parts[::2])
    return "".join(parts)


def _cyrillic(letter):
    return chr((0x410 if letter[0].isupper() else 0x430) + ord(letter[0].lower()[0]) % 32)


def line_of(folder, text, language="en"):
    lines = (folder / "translations" / f"{language}.po").read_text(encoding="utf-8").split("\n")
    return f"translations/{language}.po:{next(at for at, line in enumerate(lines, 1) if text in line)}"

"""Plain text in another language: titles, cells, and the words inside formulas."""

import re
from collections import Counter
from dataclasses import replace

from playaid.diagnostics import Findings, Place
from playaid.formula.keys import Keys
from playaid.rules.phrases import Phrase, WordedProgram, phrases_in
from playaid.rules.prose import Formula, Wording
from playaid.rules.text_flow import Circle, Spot, TextFlow
from playaid.source.translations.units import Lookup, Translation, Unit, has_words, mismatch
from playaid.spelling import fold

_CODE = re.compile(r"(?i)#[0-9a-f]{3,8}|.+\.(svg|png|jpe?g)")  # a colour or a picture's path
# The spaces around a phrase are not the translator's care, unless they belong to its punctuation.
_PADDED = re.compile(r"(?s)((?:\s*+(?![;:!?%»]))?\n*)(.*?)((?<![;:!?«\s])\s*|\n*)")
_COMPARED = "Formulas compare this text, so it must differ from the others of its kind."
_SLOTS = "Keep each {…} as it is."


class Texts:
    def __init__(self, program: WordedProgram, flow: TextFlow, lookup: Lookup, findings: Findings) -> None:
        self._program, self._flow, self._lookup, self._findings = program, flow, lookup, findings
        self._compared: dict[Circle, dict[str, tuple[str, Place | None]]] = {}
        self._places: dict[str, Place] = {}  # of the translations, by their text

    def plain(self, unit: Unit) -> str:
        found = self._lookup(replace(unit, text=unit.text.strip())) if has_words(unit.text) else None
        return found.text.strip() if found else unit.text

    def typed(self, spot: Spot, unit: Unit) -> str:
        """A cell, a value or a default."""
        is_wanted = has_words(unit.text) and not _CODE.fullmatch(unit.text)
        found = self._found(spot, unit.text, unit, is_wanted)
        return found.text if found else unit.text

    def formula(self, formula: Formula, note: str, stem: str = "") -> Formula:
        """`stem` is the word that it stands against, as in `rank{{ "s" if n > 1 else "" }}`."""
        wordings: dict[Wording, None] = {}
        for phrase in (its for root in self._program.trees.get(formula, ()) for its in phrases_in(root)):
            words = re.sub(_slot_pattern(phrase), "", phrase.text) if phrase.slots else phrase.text
            is_wanted = bool(words.strip()) if phrase.is_separator else has_words(words) and not _CODE.fullmatch(words)
            what = "Separator in a list" if phrase.is_separator else "Words in a formula"
            unit = Unit(phrase.text, formula.place, f"{what}: {note}", advice=_SLOTS if phrase.slots else "")
            if stem and phrase.text[:1].isalpha() and phrase.node not in self._flow.circles:
                unit = replace(unit, context=f"ending of {stem}", advice='Write "" for no ending.')
            with self._findings.catching(formula.place):
                if found := self._found(phrase.node, phrase.text, unit, is_wanted):
                    parts = ("",) if found.text == '""' and unit.context else _parts(phrase, found)
                    wordings[Wording(phrase.text, phrase.repeat, parts)] = None
        return replace(formula, wording=tuple(wordings)) if wordings else formula

    def _found(self, spot: Spot, text: str, unit: Unit, is_wanted: bool) -> Translation | None:
        circle, found = self._flow.circles.get(spot), None
        if is_wanted and self._flow.may_translate(spot, text):
            padded = _PADDED.fullmatch(text)
            before, core, after = padded.groups() if padded and any(map(str.isalpha, text)) else ("", text, "")
            advice = _COMPARED if circle and not circle.tables else unit.advice
            if found := self._lookup(replace(unit, text=core, advice=advice, is_compared=circle is not None)):
                given = found.text.strip() if core == core.strip() else found.text
                found = replace(found, text=before + given + after)
                self._places[found.text] = found.place
        if circle and not circle.is_fixed:
            self._compared.setdefault(circle, {})[text] = (found.text, found.place) if found else (text, None)
        return found

    def check_comparisons(self) -> None:
        """Excel compares without case."""
        for texts in self._compared.values():
            seen: dict[str, str] = {}
            for text, (given, place) in texts.items():
                other = seen.setdefault(given.casefold(), text)
                differ_in_case = other.casefold() == text.casefold() and texts[other][0] != given
                if other != text and not differ_in_case and (at := place or texts[other][1]):
                    self._clash(f"`{other}` and `{text}` would both read `{given}`, but formulas tell them apart.", at)

    def check_names(self, keys: Keys) -> None:
        """Where formulas find a row by text, its new name must lead to it and to no other."""
        if not any(keys.table in circle.tables for circle in set(self._flow.circles.values())):
            return
        counts = Counter(map(fold, keys.names))
        for index, (name, source) in enumerate(zip(keys.names, keys.source_names, strict=True)):
            if (
                name != source
                and name in self._places
                and (counts[fold(name)] > 1 or keys.rows_called(name) != [index])
            ):
                message = f"`{name}` would name two rows of `{keys.table}`, which formulas look up by name."
                self._clash(message, self._places[name])

    def _clash(self, message: str, place: Place) -> None:
        self._findings.error("bad-translation", place, message, "Translate them differently.")


def _slot_pattern(phrase: Phrase) -> str:
    return "|".join(map(re.escape, sorted(phrase.slots, key=len, reverse=True)))


def _parts(phrase: Phrase, translation: Translation) -> tuple[str | int, ...]:
    if not phrase.slots:
        return (translation.text,)
    pattern = re.compile(rf"({_slot_pattern(phrase)}|\{{[^{{}}]*\}})")
    parts = pattern.split(translation.text)
    wanted, given = Counter(pattern.findall(phrase.text)), Counter(parts[1::2])
    if wanted != given:
        raise mismatch(list(wanted - given), list(given - wanted), translation.place)
    return tuple(phrase.slots.index(part) if part in phrase.slots else part for part in parts if part)

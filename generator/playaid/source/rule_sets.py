"""A rule set's folder, read once, from which any of its editions can be made."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from types import MappingProxyType

from playaid.diagnostics import Findings, Mistake, Place, PlayaidError
from playaid.rules.model import About, RuleSet
from playaid.rules.prose import Picture, Prose, pieces_in
from playaid.source import definitions, removal
from playaid.source.amendments import read_amendments, to_apply, unknown_amendment
from playaid.source.documents import read_documents
from playaid.source.draft import Draft
from playaid.source.files import Folder
from playaid.source.fill import apply_fill, read_fill
from playaid.source.images import read_images
from playaid.source.layer import GAME_FILES, game_file, read_layer
from playaid.source.literals import Habits
from playaid.source.markdown import read_line
from playaid.source.raw import Pairs, Text, texts_in
from playaid.source.schema import GameSpec, ThemeSpec, validate
from playaid.source.tables import read_tables
from playaid.spelling import fold


@dataclass(frozen=True)
class Location:
    """`DIR`, or `DIR@base` for the folder without its amendments."""

    path: Path
    version: str = ""

    @staticmethod
    def parse(given: str | Path) -> "Location":
        folder, at, version = str(given).rpartition("@")
        if at and Path(folder).is_dir() and not Path(given).exists():
            return Location(Path(folder), version)
        is_game_file = Path(given).name.lower() in GAME_FILES and Path(given).is_file()
        return Location(Path(given).parent if is_game_file else Path(given))

    def __str__(self) -> str:
        return f"{self.path}@{self.version}" if self.version else str(self.path)

    @property
    def folder(self) -> Folder:
        return Folder(self.path.resolve(), self.path.resolve())

    @property
    def name(self) -> str:
        return self.path.resolve().name + (f"@{self.version}" if self.version else "")

    def rule_sets(self) -> Iterator["Location"]:
        """Itself or, if it is a folder of rule sets, each of them."""
        try:
            inside = (
                []
                if game_file(self.folder)
                else [Location(self.path / name, self.version) for name in self.folder.folders()]
            )
            yield from [location for location in inside if game_file(location.folder)] or [self]
        except Mistake:
            yield self  # reading it says what is wrong


class Source:
    """Raises PlayaidError if game.yaml cannot be read: without its values, every other message would be noise."""

    def __init__(self, location: Location, findings: Findings, fill: Path | None = None) -> None:
        folder = location.folder
        try:
            _check_location(location)
            self._base = read_layer(folder, findings)
            inside = folder.inside(
                next((name for name in folder.folders() if fold(name) == "amendments"), "amendments")
            )
            ids = [] if location.version else inside.folders()
            self._layers = {id_: read_layer(inside.inside(id_, id_), findings) for id_ in ids}
        except Mistake as mistake:
            findings.record(mistake, Place("."))
            raise PlayaidError(findings) from None
        if not self._base.is_whole:
            raise PlayaidError(findings)
        self._about = _about(self._base.game, findings)
        self._has_amendments = not location.version
        self.amendments = read_amendments(self._layers, findings)
        self.entries = read_fill(fill, folder.path, findings) if fill else None

    def has_amendment(self, name: str) -> bool:
        return fold(name) in map(fold, self._layers)

    def choose(self, chosen: Collection[str], place: Place, findings: Findings) -> tuple[str, ...]:
        """All that is applied when these amendments are asked for."""
        for name in chosen:
            if not self.has_amendment(name) and (self._has_amendments or place.file == "."):
                findings.record(unknown_amendment(name, self._layers), place)
        return to_apply(self.amendments, chosen)

    def rule_set(self, applied: tuple[str, ...], findings: Findings, *, filled: bool = True) -> RuleSet:
        draft = Draft(self._base, self.amendments, findings)
        for layer in (self._layers[id_] for id_ in applied):
            draft.amend(layer)
            for target in removal.targets(layer.game.get("remove")):
                with findings.catching(target.place):
                    removal.remove(draft, target)
        draft.conflicts.report()
        entered = (
            apply_fill(self.entries, draft, self._tables_of_documents(), findings) if self.entries and filled else {}
        )
        rules = self._typed(draft, applied, entered, findings)
        pieces = (piece for _, _, passage in rules.passages() for piece in pieces_in(passage))
        images = read_images((piece for piece in pieces if isinstance(piece, Picture)), draft.folders, findings)
        return replace(rules, images=MappingProxyType(images))

    def _tables_of_documents(self) -> set[str]:
        documents = (its for _, its in self._base.definitions.pairs("documents").definitions() if "with" in its)
        applied = to_apply(self.amendments, [name for document in documents for name in texts_in(document["with"])])
        return {name for id_ in applied for name in self._layers[id_].definitions.pairs("tables")}

    def _typed(self, draft: Draft, applied: tuple[str, ...], entered: dict[str, Text], findings: Findings) -> RuleSet:
        given, unread = draft.definitions, draft.unread
        tables, reader = read_tables(
            given.pairs("tables"), draft.records, unread, Habits(self._about.language), findings
        )
        values, cells = definitions.read_values(given.pairs("values"), entered, reader)
        calculators = {
            its.name: its for its in definitions.read_calculators(given.pairs("calculators"), unread, reader)
        }
        documents = read_documents(given.pairs("documents"), draft.manuscript.files, findings)
        books_first = [
            name for document in documents.values() if document.kind == "rulebook" for name in document.files
        ]
        versions = (self.amendments[id_].version for id_ in reversed(applied))
        return RuleSet(
            replace(self._about, version=next(filter(None, versions), self._about.version)),
            MappingProxyType(values),
            MappingProxyType(cells),
            MappingProxyType(tables),
            MappingProxyType(calculators),
            MappingProxyType(draft.manuscript.finished(books_first)),
            tuple(definitions.read_examples(given.pairs("examples"), findings)),
            tuple(definitions.read_rulings(given.pairs("rulings"), findings)),
            MappingProxyType(documents),
            {},
            MappingProxyType(self.amendments),
            applied,
            tuple(draft.removals),
            tuple(draft.acceptances),
            frozenset(unread),
        )


def _check_location(location: Location) -> None:
    if not location.path.is_dir():
        message = "This is a file, not a folder." if location.path.exists() else "This folder does not exist."
        raise Mistake("missing-file", message, "Give the folder that holds game.yaml.")
    if location.version not in ("", "base"):
        hint = "The one version that can be named is @base: the folder without its amendments."
        raise Mistake("missing-file", f"There is no release `{location.version}`.", hint)


def _about(game: Pairs, findings: Findings) -> About:
    def prose(text: Text) -> Prose:
        return read_line(str(text), text.place, findings)

    spec = validate(GameSpec, game, "a rule set", findings)
    if spec is None:  # for want of a title, which nothing else depends on
        titled = game.copy()
        titled["title"] = Text("?", game.place)
        spec = validate(GameSpec, titled, "a rule set", findings)
    if spec is None:
        raise PlayaidError(findings)
    theme = validate(ThemeSpec, spec.theme, "the theme", findings) if spec.theme is not None else None
    return About(
        str(spec.title),
        str(spec.subtitle or ""),
        spec.language,
        str(spec.version or ""),
        spec.date,
        tuple(map(str, spec.authors)),
        prose(spec.description) if spec.description else None,
        tuple(map(prose, spec.credits)),
        Prose((Picture(str(spec.cover), (), spec.cover.place),), str(spec.cover), spec.cover.place)
        if spec.cover
        else None,
        spec.paper,
        theme.accent if theme else "",
    )

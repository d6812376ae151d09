"""A new rule set or layout, from the starter or from a shipped one. Its files are added all or none, never over one."""

import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from playaid.base import shipped
from playaid.base.diagnostics import Findings, Mistake, Place
from playaid.base.shipped import LAYOUTS
from playaid.base.spelling import did_you_mean, fold, slug
from playaid.build.editions import Editions
from playaid.documents.cards.layout_files import shipped_layouts
from playaid.importers.editor_schemas import FOLDER, pointed, schema_files
from playaid.source.amendments.layer import game_file
from playaid.source.locations import Location
from playaid.source.releases import source_files


def new_rule_set(folder: str | Path, *, like: str | None = None, language: str | None = None) -> tuple[Path, ...]:
    """The files written. `language` is `en` or `fr`, and `like` names a shipped game. Raises PlayaidError."""
    folder, findings = Path(folder), Findings()
    with findings.catching(Place(".")):
        model = _game(like) if like is not None else _starter(language or "en")
        language = language or Editions(Location(model)).main.rules.about.language
        files = {**_hidden_files(), **schema_files(language), **pointed(source_files(Location(model).folder))}
        its = Location(folder).folder
        if its.names() or its.folders():
            hint = "Choose a folder that is new or empty. To add your files to a rule set, use `playaid import`."
            raise Mistake("already-exists", "This folder is not empty.", hint)
        with adding(folder, files):
            pass
    findings.stop_on_errors()
    return tuple(folder / name for name in sorted(files))


def _starter(language: str) -> Path:
    if language not in ("en", "fr"):
        raise Mistake("unknown-name", f"There is no starter in `{language}`.", "Choose en or fr.")
    return shipped.STARTERS / language


def _game(name: str) -> Path:
    games = [path.name for path in sorted(shipped.GAMES.iterdir()) if game_file(Location(path).folder)]
    if slug(name) not in games:
        raise Mistake("unknown-name", f"No shipped game is called `{name}`.", did_you_mean(name, games))
    return shipped.GAMES / slug(name)


def _hidden_files() -> dict[str, bytes]:
    folder = shipped.STARTERS / "common"
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def copy_layout(location: Location, name: str, new_name: str | None) -> Path:
    """Raises PlayaidError if there is no such layout or rule set, or if a file is in the way."""
    folder, findings = location.path, Findings()
    with findings.catching(Place(".")):
        if slug(name) not in shipped_layouts():
            hint = did_you_mean(name, shipped_layouts())
            raise Mistake("unknown-name", f"No shipped layout is called `{name[:60]}`.", hint)
        if location.version or not folder.is_dir() or not any(fold(its.stem) == "game" for its in folder.iterdir()):
            hint = "Name the folder that holds game.yaml, with no @version."
            raise Mistake("missing-file", "This is not a rule set that can be changed.", hint)
        path = f"layouts/{slug(new_name or '')[:60] or slug(name)}.yaml"
        files = {path: (LAYOUTS / f"{slug(name)}.yaml").read_bytes()}
        with adding(folder, pointed(files) if (folder / FOLDER / "layout.json").is_file() else files):
            pass
    findings.stop_on_errors()
    return folder / path


def in_the_way(path: Path) -> Mistake:
    hint = "playaid never overwrites. Rename or move one of the two, or choose another folder."
    return Mistake("already-exists", f"`{path}` is already there.", hint)


@contextmanager
def adding(folder: Path, files: Mapping[str, bytes]) -> Iterator[Path]:
    """Gives the folder that holds the files, for a last look. If the block raises, nothing of them is left."""
    is_new = not os.path.lexists(folder)
    # A new folder is filled under another name, so that it appears whole even if the power fails.
    draft = folder.with_name(f".playaid.{os.getpid()}.part") if is_new else folder
    with ExitStack() as undo:
        with _writing(folder):
            _make_folder(draft, undo)
            for name, data in files.items():
                path = draft / name
                if not path.parent.resolve().is_relative_to(draft.resolve()):
                    message = f"`{path.parent}` is a link to somewhere outside the folder."
                    raise Mistake("outside-folder", message, "Make it an ordinary folder.")
                _make_folder(path.parent, undo)
                with path.open("xb") as file:
                    undo.callback(_remove, path)
                    file.write(data)
        if is_new:
            undo.callback(shutil.rmtree, draft, ignore_errors=True)
        yield draft
        if is_new:
            with _writing(folder):
                draft.rename(folder)
        undo.pop_all()


@contextmanager
def _writing(folder: Path) -> Iterator[None]:
    try:
        yield
    except FileExistsError as error:
        raise in_the_way(Path(error.filename)) from None
    except OSError as error:
        hint = "Free some disk space, or choose a folder in which you may write."
        raise Mistake("unwritable-file", f"`{folder}` cannot be written: {error.strerror}.", hint) from None


def _make_folder(folder: Path, undo: ExitStack) -> None:
    for path in (*reversed(folder.parents), folder):
        if not path.is_dir():
            path.mkdir()
            undo.callback(_remove, path)


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.rmdir() if path.is_dir() else path.unlink()

"""A new rule set, from the starter or from a shipped game."""

from pathlib import Path

from playaid import shipped
from playaid.diagnostics import Findings, Mistake, Place
from playaid.editions import Editions
from playaid.source.layer import game_file
from playaid.source.locations import Location
from playaid.source.releases import source_files
from playaid.spelling import did_you_mean, slug
from playaid.starters.adding import adding
from playaid.starters.schemas import pointed, schema_files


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

"""A shipped layout, copied into a rule set."""

from pathlib import Path

from playaid.diagnostics import Findings, Mistake, Place
from playaid.shipped import LAYOUTS
from playaid.source.layouts import shipped_layouts
from playaid.source.locations import Location
from playaid.spelling import did_you_mean, fold, slug
from playaid.starters.adding import adding
from playaid.starters.schemas import FOLDER, pointed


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

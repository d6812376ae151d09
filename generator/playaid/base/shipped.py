"""Where the files that come with playaid are, in a wheel or in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
_HOME = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent.parent
TEMPLATES = _HOME / "templates"
LAYOUTS = TEMPLATES / "layouts"
STARTERS = TEMPLATES / "starters"
GAMES = _HOME / "rules_src"

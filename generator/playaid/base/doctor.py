"""What playaid needs of this computer, and how to get what is missing."""

import contextlib
import io
import platform
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import import_module

from playaid.base.diagnostics import Mistake
from playaid.base.shipped import TEMPLATES

PANGO_ADVICE = {
    "Linux": "sudo apt-get install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0, or sudo dnf install pango",
    "macOS": "brew install pango, then export DYLD_FALLBACK_LIBRARY_PATH=/opt/homebrew/lib",
    "Windows": (
        "install MSYS2, run `pacman -S mingw-w64-ucrt-x86_64-pango` in its UCRT64 window, "
        r"and set WEASYPRINT_DLL_DIRECTORIES to C:\msys64\ucrt64\bin"
    ),
    "conda, on any of them": "conda install -c conda-forge pango",
}
_REINSTALL = "Install playaid again: run `make`, or `pip install .` in its folder."
_PACKAGES = {
    "Typst, for rulebooks, sheets and posters": ["typst"],
    "Spreadsheet reader": ["python_calamine", "defusedxml", "openpyxl", "xlrd"],
    "Workbook writer": ["xlsxwriter", "ironcalc"],
    "PDF reader": ["pypdfium2"],
    "Rulers": ["reportlab"],
    "Word and BattleScribe readers": ["mammoth", "tinyhtml5", "defusedxml"],
    "Translations": ["polib", "babel"],
    "Live preview": ["watchfiles"],
    "Dice odds": ["icepool"],
    "Fonts": [
        "fontpkg_spectral",
        "fontpkg_fira_sans",
        "fontpkg_fira_sans_condensed",
        "fontpkg_source_sans_3",
        "fontpkg_crimson_text",
        "fontpkg_cinzel",
    ],
}


@dataclass(frozen=True)
class Need:
    name: str
    problem: str = ""  # empty when it is met
    advice: tuple[str, ...] = ()
    is_optional: bool = False


def examine() -> Iterator[Need]:
    yield Need(f"Python {platform.python_version()}")
    for name, modules in _PACKAGES.items():
        yield Need(name, next(filter(None, map(_import_problem, modules)), ""), (_REINSTALL,))
    yield Need("Templates", "" if (TEMPLATES / "classic").is_dir() else f"{TEMPLATES} is missing", (_REINSTALL,))
    here = {"darwin": "macOS", "win32": "Windows"}.get(sys.platform, "Linux")
    advice = (f"{system}: {PANGO_ADVICE[system]}" for system in sorted(PANGO_ADVICE, key=lambda its: its != here))
    unneeded = "You need it only for a rule set that has CSS or HTML files in `theme/`, or says `engine: css`."
    yield Need("Pango, for the `css` engine", _import_problem("weasyprint"), (unneeded, *advice), is_optional=True)


def require_pango() -> None:
    if problem := _import_problem("weasyprint"):
        message = (
            "This rule set has CSS or HTML files in `theme/`, or says `engine: css`, so its books and sheets need "
            f"the Pango library, which does not load: {problem}."
        )
        hint = (
            "To do without it, write `engine: typst` under `theme` in game.yaml: those files then do nothing on paper. "
            "Or `playaid doctor` says how to get it."
        )
        raise Mistake("missing-program", message, hint)


def _import_problem(module: str) -> str:
    try:
        with contextlib.redirect_stdout(io.StringIO()):  # WeasyPrint prints advice of its own
            import_module(module)
    except (ImportError, OSError) as error:
        return str(error).partition("\n")[0][:160] or "it cannot be loaded"
    return ""

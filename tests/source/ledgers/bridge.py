"""Runs one of this folder's scripts that drive LibreOffice."""

import subprocess
from pathlib import Path

from spreadsheets import SOFFICE, require

SYSTEM_PYTHON = "/usr/bin/python3"


def in_libreoffice(script, *arguments):
    has_uno = Path(SYSTEM_PYTHON).exists() and subprocess.run([SYSTEM_PYTHON, "-c", "import uno"]).returncode == 0
    require(SOFFICE and has_uno, "LibreOffice with its Python bridge")
    subprocess.run([SYSTEM_PYTHON, Path(__file__).with_name(script), SOFFICE, *arguments], check=True, timeout=900)

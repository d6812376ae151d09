"""The Marsh, which fixes the format of army lists, and rosters with their right results."""

import csv
import io
import json
import shutil

from support import SAMPLES, write

MARSH = SAMPLES / "marsh"
ROSTERS = json.loads((SAMPLES / "marsh-rosters.json").read_text(encoding="utf-8"))
# How the warning on each broken limit starts.
BROKEN = {
    "shooters": "Fowlers and Eel catchers: at most 12 models in all.",
    "budget": "Budget: at most",
    "troops": "Troops: at least 25% of the budget.",
    "hounds": "Hounds: only in an army with Huntsman.",
    "two of a group": "Pikemen may take only one option of a group",
    "one leader": "Leader: exactly 1 unit.",
    "option not offered": "Drowned king cannot take Shields, only Mail",
    "unit size": "Mire wyrm: a size of 2 is over the maximum of 1.",
    "monsters": "Monster: at most 1 unit for each full 250 pts of the budget.",
    "one hag": "Bog hag: at most 1 unit.",
    "one faction": "Thralls: its faction is Drowned, but the army’s is Wardens.",
    "heroes": "Hero: at most 25% of the budget.",
    "one banner": "Banner: at most 1 in the army.",
}


def copy_of_marsh(folder):
    return shutil.copytree(MARSH, folder / "marsh")


def filled(folder, roster):
    """The roster as a folder for --fill."""
    rows = io.StringIO()
    lines = ([its["unit"], its["models"], ", ".join(its["options"])] for its in roster["warband"])
    csv.writer(rows).writerows([["unit", "models", "options"], *lines])
    return write(folder, {"warband.csv": rows.getvalue().encode(), "values.csv": f"budget,{roster['budget']}\n"})

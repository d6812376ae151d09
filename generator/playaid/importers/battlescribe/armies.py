"""Several BattleScribe files, read together so that links between them hold."""

from collections.abc import Sequence

from playaid.diagnostics import Findings
from playaid.importers.battlescribe.catalogues import Catalogue
from playaid.importers.battlescribe.files import DataFile, name_of
from playaid.importers.battlescribe.rosters import roster_tables
from playaid.importers.battlescribe.tables import Tables
from playaid.importers.model import Haul
from playaid.translation.labels import labels_in


def add_armies(files: Sequence[DataFile], haul: Haul, findings: Findings) -> None:
    """The tables of a lone catalogue or roster have plain names. Others' start with their file's own name."""
    rosters = [file for file in files if file.root.tag == "roster"]
    data = [file for file in files if file not in rosters]
    armies = [file for file in data if file.root.tag == "catalogue" and file.root.get("library") != "true"] or data
    words, taken = labels_in(haul.language)["import"], {table.name for table in haul.tables}
    for file in (*rosters, *armies, *(file for file in data if file not in armies)):
        owner = words["common"] if file.root.tag == "gameSystem" else name_of(file.root) or file.place.file
        made = Tables(file.place, words, "" if [file] in (rosters, armies) else owner, taken)
        with findings.catching(file.place):
            if file in rosters:
                haul.tables += roster_tables(file, made, findings)
            else:
                others = [other for other in data if other is not file]
                haul.tables += Catalogue(file, others, made, findings).tables(with_unused=file in armies)
    leading = rosters + armies
    systems = (its.root.get("gameSystemName") or name_of(its.root) for its in files if its.root.tag != "catalogue")
    haul.titles += [name_of(leading[0].root)] if len(leading) == 1 else systems

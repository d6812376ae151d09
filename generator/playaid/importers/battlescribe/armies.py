"""Catalogues, game systems and rosters as tables, read together so that links between them hold."""

from collections.abc import Sequence

from playaid.base.diagnostics import Findings
from playaid.importers.battlescribe.catalogues import Catalogue
from playaid.importers.battlescribe.files import DataFile, name_of
from playaid.importers.battlescribe.marks import with_marks
from playaid.importers.battlescribe.omissions import Account
from playaid.importers.battlescribe.rosters import Roster
from playaid.importers.battlescribe.tables import TableMaker
from playaid.importers.model import Haul
from playaid.translation.labels import labels_in


def add_armies(files: Sequence[DataFile], haul: Haul, findings: Findings) -> None:
    """The tables of a lone catalogue or roster have plain names. Others' start with their file's own name."""
    rosters = [file for file in files if file.root.tag == "roster"]
    data = [file for file in files if file not in rosters]
    armies = [file for file in data if file.root.tag == "catalogue" and file.root.get("library") != "true"] or data
    words, taken = labels_in(haul.language)["import"], {table.name for table in haul.tables}
    account, read = Account(), []
    for file in (*rosters, *armies, *(file for file in data if file not in armies)):
        owner = words["common"] if file.root.tag == "gameSystem" else name_of(file.root) or file.place.file
        maker = TableMaker(file.place, words, "" if [file] in (rosters, armies) else owner, taken, account)
        with findings.catching(file.place):
            if file in rosters:
                tables = list(Roster(file, maker, findings).tables())
            else:
                others = [other for other in data if other is not file]
                tables = list(Catalogue(file, others, maker, findings).tables(with_unused=file in armies))
            haul.tables += map(with_marks, tables)
            account.names.update([maker.owner] if tables else [])
            read.append(file)
    leading = rosters + armies
    systems = (its.root.get("gameSystemName") or name_of(its.root) for its in files if its.root.tag != "catalogue")
    haul.titles += [name_of(leading[0].root)] if len(leading) == 1 else systems
    account.names.update(haul.titles)
    for file in read:
        account.report(file, findings)

"""Catalogues, game systems and rosters as tables, read together so that links between them hold."""

from collections import defaultdict
from collections.abc import Sequence
from xml.etree.ElementTree import Element

from playaid.base.diagnostics import Findings, located
from playaid.importers.battlescribe.army_lists import army_list
from playaid.importers.battlescribe.catalogues import Catalogue
from playaid.importers.battlescribe.files import DataFile, name_of
from playaid.importers.battlescribe.marks import with_marks
from playaid.importers.battlescribe.omissions import Account
from playaid.importers.battlescribe.rosters import Roster
from playaid.importers.battlescribe.tables import TableMaker
from playaid.importers.model import Haul
from playaid.translation.labels import labels_in


def add_armies(files: Sequence[DataFile], haul: Haul, findings: Findings) -> None:
    """The tables of a lone army list or roster have plain names. Others' start with their file's own name."""
    rosters = [file for file in files if file.root.tag == "roster"]
    data = [file for file in files if file not in rosters]
    armies = [file for file in data if file.root.tag == "catalogue" and file.root.get("library") != "true"] or data
    games: dict[str | None, list[DataFile]] = defaultdict(list)
    for file in armies:  # the catalogues of one game are the factions of one list
        games[file.root.get("gameSystemId") if file.root.tag == "catalogue" else file.place.file].append(file)
    labels, names = labels_in(haul.language), {table.name for table in haul.tables}
    account, read, lent = Account(), list[DataFile](), set[Element]()

    def catalogue(file: DataFile, maker: TableMaker) -> Catalogue:
        with located(file.place):
            others = [other for other in data if other is not file]
            return Catalogue(file, others, maker, None if file in armies else lent, findings)

    for group in (*([its] for its in rosters), *games.values(), *([its] for its in data if its not in armies)):
        file = group[0]
        owner = labels["import"]["common"] if file.root.tag == "gameSystem" else name_of(file.root) or file.place.file
        maker = TableMaker(
            file.place, labels["import"], "" if group == armies or [file] == rosters else owner, names, account
        )
        with findings.catching(file.place):
            if file in rosters:
                tables = list(Roster(file, maker, findings).tables())
            else:
                catalogues = [catalogue(its, maker) for its in group]
                lent.update(*(its.read for its in catalogues))
                tables, army = army_list(catalogues, maker, labels, findings, is_wanted=file in armies)
                haul.armies += [army] if army else []
            haul.tables += map(with_marks, tables)
            account.names.update(
                [maker.owner, *(name_of(its.root) for its in group if len(group) > 1)] if tables else []
            )
            read += group
    leading = rosters + armies
    systems = (its.root.get("gameSystemName") or name_of(its.root) for its in files if its.root.tag != "catalogue")
    haul.titles += [name_of(leading[0].root)] if len(leading) == 1 else systems
    account.names.update(haul.titles)
    for file in read:
        account.report(file, findings)

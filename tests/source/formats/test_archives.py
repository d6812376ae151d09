import io
import zipfile

import openpyxl
import pytest

from playaid.base.diagnostics import Mistake, Place
from playaid.source.files import Folder
from playaid.source.formats import zip_files
from playaid.source.formats.grids import read_grids


def packed(members, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def refusal(data):
    with pytest.raises(Mistake) as raised:
        zip_files.unzip(data, Place("a.zip"))
    return raised.value.code


def test_members_come_back_whole():
    members = {"a/b.xml": b"<b/>" * 1000, "empty": b""}
    assert zip_files.unzip(packed(members), Place("a.zip")) == members
    assert zip_files.unzip(zip_files.zipped(members), Place("a.zip")) == members


def test_too_much_or_too_many_is_refused(monkeypatch):
    assert refusal(packed(dict.fromkeys(map(str, range(zip_files.MAX_MEMBERS + 1)), b""))) == "limit"
    monkeypatch.setattr(zip_files, "MAX_UNZIPPED_BYTES", 999)
    assert refusal(packed({"a": b"0" * 500, "b": b"0" * 500})) == "limit"


def test_a_damaged_file_is_refused():
    data = packed({"a": b"0" * 100_000})
    assert refusal(data.replace((100_000).to_bytes(4, "little"), (10).to_bytes(4, "little"))) == "unreadable-file"
    assert refusal(data[:-30]) == "unreadable-file"
    assert refusal(packed({"a": b"0"}, zipfile.ZIP_BZIP2)) == "unreadable-file"


def test_every_filled_sheet_is_a_grid(tmp_path):
    book = openpyxl.Workbook()
    book.create_sheet("Unités").append(["name", 2.5])
    book.create_sheet("Armes").append(["arc"])
    book.save(tmp_path / "club.xlsx")
    (tmp_path / "Club.csv").write_text("a,b\n")
    grids = read_grids(Folder(tmp_path, tmp_path), "club.xlsx") | read_grids(Folder(tmp_path, tmp_path), "Club.csv")
    assert {name: grid.lines for name, grid in grids.items()} == {
        "Unités": (("name", "2.5"),),
        "Armes": (("arc",),),
        "Club": (("a", "b"),),
    }
    assert grids["Armes"].place.file == "club.xlsx (Armes)"

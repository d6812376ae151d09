"""All the files of a document of pieces."""

from playaid.content.pieces import PieceSet
from playaid.diagnostics import Findings, Mistake
from playaid.paper import Printing
from playaid.pieces import pdf
from playaid.pieces.guard import check_letters
from playaid.pieces.pictures import MAX_PICTURED, png_files
from playaid.pieces.studio import studio_for
from playaid.pieces.tabletop import tabletop_files
from playaid.pieces.tiles import tiles_of


def piece_files(piece_set: PieceSet, printing: Printing, findings: Findings) -> dict[str, bytes]:
    """The pictures are in full colour, and have no guides."""
    _check_count(piece_set)
    files, sheets = {".pdf": pdf.print_pieces([piece_set], printing, findings)}, piece_set.sheets
    if (sheets.png or sheets.tabletop) and not findings.has_errors:
        with studio_for(piece_set, Printing()) as studio:
            check_letters(studio, Findings())  # it lets in the fonts that they need
            tiles = tiles_of(studio, Findings())
            files |= png_files(studio, tiles) if sheets.png else ()
            files |= (
                tabletop_files(studio, tiles, sheets.tabletop_address or printing.folder) if sheets.tabletop else ()
            )
    return files


def proofread(piece_set: PieceSet, printing: Printing, findings: Findings) -> None:
    _check_count(piece_set)
    pdf.proofread(piece_set, printing, findings)


def _check_count(piece_set: PieceSet) -> None:
    sheets = piece_set.sheets
    if (sheets.png or sheets.tabletop) and sum(
        its.copies if sheets.tabletop else 1 for its in piece_set.pieces
    ) > MAX_PICTURED:
        hint = "Split the document with `where`, or take away `png` and `tabletop`."
        raise Mistake("limit", f"Pictures are made of at most {MAX_PICTURED:,} pieces a document.", hint)

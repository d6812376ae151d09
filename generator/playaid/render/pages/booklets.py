"""Pages two to a side, in the order in which they read when the sheets are folded together."""

import io
import re

import pypdfium2

_OF_THE_MOMENT = re.compile(rb"(?<=/ID\[<)[0-9A-F]{32}><[0-9A-F]{32}(?=>\])|(?<=/CreationDate\(D:)\d{14}")


def folded(pdf: bytes, *, is_right_to_left: bool = False) -> bytes:
    """To be printed on both sides, flipped on the short edge."""
    with pypdfium2.PdfDocument(pdf) as book, pypdfium2.PdfDocument.new() as ordered:
        width, height = book.get_page_size(0)
        while len(book) % 4:
            book.new_page(width, height)
        pairs = (
            (len(book) - 1 - side, side)[:: -1 if side % 2 != is_right_to_left else 1] for side in range(len(book) // 2)
        )
        ordered.import_pages(book, [page for pair in pairs for page in pair])
        with pypdfium2.PdfDocument(pypdfium2.raw.FPDF_ImportNPagesToOne(ordered, 2 * width, height, 2, 1)) as sheets:
            sheets.save(file := io.BytesIO())
    # PDFium gives each file a date and a random identifier, so the same source would not give the same bytes.
    return _OF_THE_MOMENT.sub(
        lambda found: b"20000101000000" if len(found[0]) == 14 else b"0" * 32 + b"><" + b"0" * 32, file.getvalue()
    )

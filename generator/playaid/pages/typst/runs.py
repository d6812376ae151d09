"""A document's blocks, in runs: those that share a number of columns, with the headings that lead to them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from playaid.content.model import PageFormat, Publication, Text
from playaid.pages.flow import Band, contents_of
from playaid.pages.typst.estimates import height_of
from playaid.pages.typst.nodes import node, words_of
from playaid.pages.typst.paging import Block, Run, before_its_lead
from playaid.pages.typst.writer import Writer

_FEW_NOTES = 4
_MOST_SET_AGAIN = 60  # columns


def runs_of(publication: Publication, body: Sequence[Band], writer: Writer) -> list[Run]:
    page, pages = writer.page, publication.format
    runs = list(_contents(publication, body, writer)) if pages.has_cover else [_masthead(publication, writer)]
    for band, following in zip(body, [*body[1:], None], strict=False):
        room, columns = (page.body_width, 1) if band.is_wide else (page.column_width, page.columns)
        after = following.parts[0] if following and not (following.starts_page or following.is_plate) else None
        nodes = replace(writer, room=room).blocks(band.parts, after)
        blocks = [Block(part, its, height_of(part, room, page)) for part, its in zip(band.parts, nodes, strict=True)]
        blocks = [_with_few_footnotes(its, page.body_height) for its in blocks]
        for at, its in enumerate(_at_each_picture(blocks) if columns == 1 else [blocks]):
            starts_page = band.starts_page and not at
            runs.append(Run(tuple(its), columns, (), starts_page, 0, None, band.is_plate, band.kept_with))
    return [replace(run, space=page.font_size * _ems_above(run, pages)) for run in _with_leads(runs)]


def _with_few_footnotes(block: Block, column_height: float) -> Block:
    """Typst sets a block again for each footnote in it, so a long one with many has them printed below it."""
    if len(block.notes) <= _FEW_NOTES or len(block.notes) * block.height < _MOST_SET_AGAIN * column_height:
        return block
    below = [node("note-below", its["parts"], number=its["number"]) for its in block.notes]
    for its in block.notes:
        its["parts"] = []
    return replace(block, node=node("group", [block.node | {"sticks": False}, *below], sticks=False))


def _masthead(publication: Publication, writer: Writer) -> Run:
    cover = publication.cover
    lines = (writer.line(filter(None, [its])) for its in (cover.title, cover.subtitle, cover.document))
    return Run((Block(None, node("masthead", lines), 0),), 1)


def _contents(publication: Publication, body: Sequence[Band], writer: Writer) -> Iterator[Run]:
    if len(headings := contents_of([part for band in body for part in band.parts])) < 2:
        return
    page, title = writer.page, node("contents-title", [publication.labels["common"]["contents"]])
    indent = 0.9 + 0.5 * max(len(heading.number) for heading in headings)
    entries = (
        node(
            "in-contents",
            writer.line([Text(words_of(its.children), publication.document.place)])["parts"],
            depth=its.depth,
            number=its.number,
            anchor=its.anchor,
            digits=writer.digits[its.anchor],
            indent=indent,
            sticks=bool(following and following.depth > its.depth),
        )
        for its, following in zip(headings, [*headings[1:], None], strict=True)
    )
    blocks = tuple(Block(None, its, 1.3 * page.font_size) for its in entries)
    yield Run(blocks, 2 if page.body_width > 32 * page.font_size else 1, (Block(None, title, 0),))


def _ems_above(run: Run, pages: PageFormat) -> float:
    first = run.all_blocks[0].node
    if pages.is_dense:
        return 0.75
    return 1.2 if first["kind"] != "heading" else 2.4 if first["depth"] == 1 else 1.6


def _at_each_picture(blocks: list[Block]) -> Iterator[list[Block]]:
    """A picture, with what leads to it, starts a run, and can then be fitted to the room that is left."""
    starts = [0]
    for at in (at for at, block in enumerate(blocks) if block.node["kind"] == "figure"):
        starts.append(max(starts[-1], before_its_lead(blocks, at)))
    return (blocks[start:end] for start, end in pairwise([*starts, len(blocks)]) if start < end)


def _with_leads(runs: Sequence[Run]) -> Iterator[Run]:
    """Headings across the page are set with the run below them."""
    waiting: Run | None = None
    for run, following in zip(runs, [*runs[1:], None], strict=False):
        if waiting:
            lead, first = ((), waiting.blocks) if run.columns == 1 else (waiting.blocks, ())
            run = replace(run, lead=lead, blocks=(*first, *run.blocks), starts_page=waiting.starts_page)
        waiting = None
        if run.columns == 1 and following and not (following.starts_page or following.is_plate):
            cut = before_its_lead(run.blocks, len(run.blocks))
            if cut < len(run.blocks):
                waiting = replace(run, blocks=run.blocks[cut:], starts_page=run.starts_page and not cut)
                run = replace(run, blocks=run.blocks[:cut])
        if run.blocks:
            yield run

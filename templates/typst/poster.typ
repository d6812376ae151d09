// A picture shared out over sheets, after a guide to joining them. All is placed from the sheet's top left corner.
#import "job.typ": *

#let poster = json("/poster.json")
#let in-points(settings) = settings.pairs().map(((name, value)) => (name, if type(value) == str { value } else { value * 1pt })).to-dict()
#let (margin, foot, overlap, width, height) = in-points(poster.lengths)
#let (sheet, tiles) = (in-points(poster.sheet), poster.tiles.map(in-points))
#let labels = poster.labels

#set document(title: poster.title, date: none)
#show: base-text
#set text(size: 9pt)
#set par(leading: 0.3em, spacing: 0.5em)

#let at(x, y, body) = place(top + left, dx: x, dy: y, body)
#let fine(body) = text(font: narrow, size: 7pt, fill: luma(68), body)
#let centred(x, y, room, body) = at(x, y, block(width: room, align(center, fine(body))))
#let (solid, dotted) = (0.5pt + ink, (paint: grey, thickness: 0.5pt, dash: "dashed"))

#let plan(zoom) = block(width: width * zoom, height: height * zoom, {
  at(0pt, 0pt, picture(poster.thumbnail, width: width * zoom, height: height * zoom, fit: "stretch"))
  for tile in tiles {
    at(tile.left * zoom, tile.top * zoom, block(
      width: (tile.width - if tile.east != "" { overlap } else { 0pt }) * zoom,
      height: (tile.height - if tile.south != "" { overlap } else { 0pt }) * zoom,
      stroke: solid,
      align(center + horizon, box(fill: white, inset: 1.5pt, text(weight: 600, tile.name))),
    ))
  }
})

#let steps = {
  heading(level: 2, text(size: 11pt, weight: 600, fill: accent, labels.assembly))
  par(poster.size)
  enum(..("print", "trim", "join").map(step => labels.at(step)))
}

#if tiles.len() > 1 or poster.overview != none {
  page(width: paper.width, height: paper.height, margin: (rest: margin, bottom: margin + foot), footer: fine(poster.stamp), {
    block(width: 100%, stroke: (bottom: 1.2pt + accent), inset: (bottom: 4pt), below: 8pt, heading({
      text(font: display, size: 18pt, weight: 600, fill: accent, poster.game)
      text(size: 13pt, weight: 400, "\u{2002}" + poster.document)
    }))
    block(width: 100%, height: 1fr, spacing: 0pt, layout(room => align(center, if poster.overview != none {
      fitted(poster.overview, room.width, room.height)
    } else { plan(calc.min(room.width / width, room.height / height)) })))
    if tiles.len() > 1 {
      block(above: 10pt, if poster.overview == none { steps } else {
        grid(columns: 2, column-gutter: 14pt, plan(calc.min(paper.width / 3 / width, 118pt / height)), steps)
      })
    }
  })
}

#for (tile, shown) in tiles.zip(poster.shown) {
  let (x, y, base) = ((sheet.width - tile.width) / 2, margin, sheet.height - margin)
  let (east, south) = (x + tile.width - overlap, y + tile.height - overlap)
  let down(x, stroke) = at(x, y - 12pt, line(angle: 90deg, length: tile.height + 16pt, stroke: stroke))
  let along(y, stroke) = at(x - 12pt, y, line(length: tile.width + 24pt, stroke: stroke))
  page(width: sheet.width, height: sheet.height, margin: 0pt, {
    at(x, y, block(width: tile.width, height: tile.height, clip: true, {
      at(-tile.left, -tile.top, block(width: width, height: height, picture(shown, width: width, height: height, fit: "stretch")))
    }))
    if tile.left > 0pt {
      down(x - 0.25pt, solid)
      at(x - 47pt, y + tile.height / 2, rotate(-90deg, block(width: 80pt, align(center, fine(labels.cut)))))
    }
    if tile.top > 0pt {
      along(y - 0.25pt, solid)
      centred(x, y - 10pt, tile.width, labels.cut)
    }
    if tile.east != "" {
      down(east, dotted)
      centred(east, y - 10pt, overlap, tile.east)
    }
    if tile.south != "" {
      along(south, dotted)
      at(x + tile.width + 2pt, south + 4pt, fine(tile.south))
    }
    let indent = if tiles.len() > 1 { 28pt } else { 0pt }
    if tiles.len() > 1 { at(margin, base - 11pt, text(size: 12pt, weight: 600, tile.name)) }
    at(margin + indent, base - 8pt, block(width: sheet.width - 2 * margin - indent - 150pt, fine(poster.stamp)))
    at(sheet.width - margin - 50mm, base - 9pt, block(
      width: 50mm,
      height: 9pt,
      stroke: (x: solid, bottom: solid),
      align(center, fine("50 mm")),
    ))
  })
}

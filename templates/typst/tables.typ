// A table, at the widths and the size that have been worked out for it.
#import "job.typ": *
#import "design.typ": design, gap
#import "profiles.typ": profile-table

#let aligns = (left: start, center: center, right: end)
#let rule-to-fill = 0.5pt + grey

// A row is `header`, `over` (above the header), `group`, `remark`, `line` or `blank`. Its cells name their words by position.
#let printed-table(node, (title, notes, ..words)) = {
  let look = design.table-look
  let is-in-profile = node.role in ("statistics", "equipment", "options")
  if is-in-profile { look += profile-table(node.role) }
  let (pad-x, pad-y) = (0.42em, if is-sheet { 0.21em } else if is-in-profile { 0.27em } else { 0.33em })
  let to-write-on = if node.role == "form" { 18pt } else { 14pt }
  let count = node.shares.len()
  let heads = node.rows.filter(row => row.kind in ("over", "header")).len()
  let last = node.rows.len() - 1

  let cell(row, y, box) = {
    let (at, x, across, down) = box
    let body = if at == none { [] } else { words.at(at) }
    let style = if row.kind == "blank" {
      (stroke: (bottom: rule-to-fill) + if x > 0 { at-start(0.5pt + luma(135)) })
    } else if row.kind == "line" {
      (look.line)(row.is_striped, y + down - 1 == last)
    } else if row.kind == "group" {
      look.group
    } else if row.kind == "remark" {
      (text: (size: calc.max(7pt, 0.92 * node.size * 1pt), fill: grey))
    } else {
      (look.head)(row.kind == "header", body != [])
    }
    let stroke = style.at("stroke", default: (:))
    let inset = (x: pad-x, y: pad-y)
    if row.is_changed and x == 0 { stroke += at-start(2pt + ink) }
    if node.is_merged and row.kind == "line" { stroke += (bottom: hairline) + if x > 0 { at-start(hairline) } }
    if x > 0 and across == 1 and node.aligns.slice(x - 1, x + 1) == ("right", "left") { inset += at-start(0.92em) }
    if row.kind == "group" { inset += (top: 1.7 * pad-y) }
    if row.kind == "remark" { inset += (top: 0pt) + at-start(1.3em) }
    // In a profile a rule stands above each line, so that none parts it from its remark.
    if node.role in ("equipment", "options") and y > heads and row.kind != "remark" and node.rows.at(y - 1).kind != "group" {
      stroke += (top: 0.25pt + luma(190))
    }
    let sideways = if row.kind in ("group", "remark") { start } else if across > 1 or row.kind == "over" { center } else {
      aligns.at(node.aligns.at(x))
    }
    table.cell(
      x: x,
      y: y,
      colspan: across,
      rowspan: down,
      fill: ground(style.at("fill", default: none)),
      stroke: stroke,
      inset: inset,
      breakable: node.has_tall_rows,
      align: sideways + if y < heads { bottom } else if down > 1 { horizon } else { top },
      if "text" in style { text(..style.text, body) } else { body },
    )
  }
  let cells = node.rows.enumerate().map(((y, row)) => row.boxes.map(cell.with(row, y)))
  // A cell of no width ties two rows together, so that none is left alone by a break.
  let ties = node.ties.map(((y, down)) => table.cell(x: count, y: y, rowspan: down, inset: 0pt, breakable: false)[])

  let whole = {
    set par(justify: false, leading: if is-sheet { 0.15em } else { 0.2em })
    set text(font: narrow, size: node.size * 1pt, hyphenate: false, number-width: "tabular", style: "normal")
    set align(start)
    if title != [] { block(sticky: true, below: 0.3em, (look.title)(title)) }
    block(spacing: 0pt, sticky: notes != [], table(
      columns: node.shares.map(share => share * 1%) + if ties != () { (0pt,) },
      rows: node.rows.map(row => if row.kind == "blank" { to-write-on + 2 * pad-y - 0.14em } else { auto }),
      stroke: none,
      ..if heads > 0 { (table.header(..cells.slice(0, heads).flatten()),) },
      ..cells.slice(heads).flatten(),
      ..ties,
    ))
    notes
  }
  let spacing = if is-in-profile { 0.3 * rem } else if is-sheet { 1.1 * gap } else { 1.45 * gap }
  let above = if node.role == "statistics" { 0pt } else { spacing }
  kept(node, above: above, below: spacing, align(if is-book { center } else { start }, block(width: node.width * 1%, whole)))
}

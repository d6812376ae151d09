// A unit's block, in a rulebook or on a roster, and a roster's verdict.
#import "job.typ": *
#import "design.typ": design, gap

#let look = design.profile-look
#let has-band = look.band != none and not economy
#let edge = 0.38 * rem // words line up with those in the tables
#let all(inside) = inside.sum(default: [])

#let profile(node, inside) = {
  let body = block(width: 100%, stroke: (bottom: 0.8pt + look.rule), inset: (bottom: 0.3 * rem), {
    set par(justify: false, leading: 0.22em)
    set text(font: narrow, size: paper.table_font_size, hyphenate: false)
    all(inside)
  })
  let placed(is-whole) = kept(node + (is_whole: is-whole), spacing: if is-sheet { 0.8 * rem } else { 1.3 * rem }, body)
  if node.is_whole or not node.may_fit { return placed(node.is_whole) }
  context {
    let height = measure(body, width: node.room * 1pt).height
    placed(height < paper.height - paper.top - paper.bottom - rem)
  }
}

#let head(node, inside) = {
  let lines = node.parts.map(part => part.kind).zip(inside).to-dict()
  let (name, cost, facts) = ("name", "cost", "facts").map(its => lines.at("profile-" + its, default: none))
  block(
    width: 100%,
    below: 0pt,
    sticky: true,
    breakable: false,
    fill: if has-band { look.band },
    stroke: if not has-band { (top: 1.4pt + look.rule, bottom: 0.5pt + look.rule) },
    radius: if has-band { (top: look.radius) } else { 0pt },
    inset: (x: edge, y: if is-sheet { 0.26 * rem } else { 0.38 * rem }),
    {
      set text(fill: if has-band { white } else { ink })
      let title = text(font: look.font, weight: look.weight, size: 1.12 * rem, ..if not has-band { (fill: accent) }, name)
      let price = pad(top: 0.1 * rem, text(weight: 600, size: rem, cost))
      block(spacing: 0pt, if cost == none { title } else { grid(columns: (1fr, auto), column-gutter: 0.6em, title, price) })
      if facts != none { block(above: 0.2em, facts) }
    },
  )
}

#let line-of-text(..style) = (node, inside) => block(width: 100%, spacing: 0.4 * rem, inset: (x: edge), {
  show strong: it => {
    show underline: link => link.body // a rule's name needs no mark where its text follows
    it
  }
  text(..style, par(all(inside)))
})

// What its tables change in the design's own: the block's head is loud enough.
#let profile-table(role) = (
  head: (is-lowest, has-words) => if role == "statistics" {
    (text: (weight: 600, fill: grey, size: sized(0.82)), fill: look.ground)
  } else {
    (text: (weight: 600, fill: accent), stroke: if has-words { (bottom: 0.5pt + look.rule) } else { (:) })
  },
  group: (text: (style: "italic", fill: accent)),
  line: (is-striped, is-last) => if role == "statistics" {
    (text: (size: 1.2em), fill: look.ground, stroke: if economy { (bottom: hairline) } else { (:) })
  } else { (:) },
)

#let as-it-is(node, inside) = all(inside)

#let army-kinds = (
  profile: profile,
  profile-head: head,
  profile-name: as-it-is,
  profile-cost: as-it-is,
  profile-facts: as-it-is,
  profile-text: line-of-text(),
  flavour: line-of-text(font: serif, style: "italic", size: design.text-scale * 1em),
  profile-subhead: (node, inside) => block(
    width: 100%,
    above: 0.55 * rem,
    below: 0.35 * rem,
    sticky: true,
    inset: (x: edge, bottom: 0.27em),
    stroke: (bottom: 0.5pt + look.rule),
    text(weight: 600, fill: accent, all(inside)),
  ),
  profile-group: (node, inside) => block(above: 1.5 * rem, below: 0.6 * rem, sticky: true, par(justify: false, {
    text(font: look.font, weight: look.weight, size: 1.25 * rem, fill: accent, hyphenate: false, all(inside))
  })),
  // In ink alone, so that a photocopy tells them apart.
  legal: (node, inside) => block(spacing: 0.6 * rem, text(font: sans, size: 1.1 * rem, weight: 600, all(inside))),
  illegal: (node, inside) => block(below: 0.5 * rem, sticky: true, {
    text(font: sans, weight: 600, size: 1.35 * rem, all(inside))
  }),
  breaches: (node, inside) => block(width: 100%, spacing: gap, stroke: 2.5pt + ink, inset: 0.7 * rem, all(inside)),
)

// The words of a box. They reach Typst as data, in JSON files, and are never evaluated.
#import "../small-capitals.typ": small-capitals

#let job = json("/job.json")

#let styles = (
  group: body => body,
  strong: strong,
  em: emph,
  s: strike,
  u: underline,
  sub: sub,
  sup: super,
  small: text.with(size: 0.85em),
  sc: small-capitals,
  mark: body => strong(underline(body)),
  code: text.with(font: job.fonts.fixed, size: 0.85em),
  unit: text.with(size: 0.55em, weight: 400),
)

// Drawings are pages of one PDF, so that each is stored once however often it prints.
#let picture(file, width, height) = {
  image("/" + file.file, page: file.page, width: width, height: height, fit: "stretch")
}

#let inline(node) = if type(node) == str { text(node) } else if node.kind == "icon" {
  let (width, height) = (node.width * 1em, node.height * 1em)
  let shown = if node.image != none { picture(node.image, width, height) }
  box(width: width, height: 0.6em, place(horizon, dy: -0.04em, shown))
} else { styles.at(node.kind)(node.parts.map(inline).sum(default: [])) }

// A line's capitals stand in the middle of its height, whatever the font.
#let looks = job.looks.map(look => text.with(
  font: job.fonts.at(look.font),
  weight: if look.bold { 600 } else { 400 },
  style: if look.italic { "italic" } else { "normal" },
  tracking: look.letter_spacing * 1em,
  top-edge: (look.line_height + 0.67) / 2 * 1em,
  bottom-edge: -(look.line_height - 0.67) / 2 * 1em,
))

#let words(look, paragraphs, size, manner) = {
  let (gap, capitals) = job.looks.at(look)
  let body = if paragraphs.len() == 1 { inline(paragraphs.first()) } else {
    set par(spacing: gap * 1em)
    paragraphs.map(its => par(inline(its))).sum(default: [])
  }
  if capitals { body = upper(body) }
  if manner != "plain" {
    body = {
      set text(hyphenate: manner in ("hyphenated", "justified"))
      set par(justify: manner in ("justified", "spread"), linebreaks: "optimized")
      body
    }
  }
  looks.at(look)(size: size * 1pt, body)
}

#let usual(body) = {
  set text(lang: job.language, region: job.region, dir: if job.is_rtl { rtl } else { ltr })
  set text(hyphenate: false, overhang: false, costs: (hyphenation: 250%))
  set par(leading: 0pt, linebreaks: "simple")
  set strong(delta: 200)
  body
}

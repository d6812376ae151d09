// What the designs' covers and mastheads share.
#import "../job.typ": *

// A cover is drawn for A4. On other paper its spaces follow the page, and its type less so.
#let zoom = calc.min(paper.width / 210mm, paper.height / 297mm, 1.5)
#let type-zoom = calc.pow(zoom, 0.6)
#let title-size(largest) = {
  let length = job.game.clusters().len()
  zoom * largest * if length < 13 { 1 } else if length < 24 { 0.8 } else if length < 60 { 0.62 } else { 0.42 }
}

#let on-cover(body) = {
  set par(justify: false, leading: 0.3em, spacing: 0.6em)
  set text(hyphenate: false, size: 12pt * type-zoom)
  body
}

#let logo(height) = if job.logo != none { box(fitted(job.logo, 4 * height, height)) }
#let logo-on-colour(height) = if job.logo != none { box(fill: white, radius: 2pt, outset: 0.08 * height, logo(height)) }

// It takes the height that the words leave.
#let cover-picture(space) = {
  let file = if job.picture != none { job.picture } else { job.art }
  block(width: 100%, height: 1fr, spacing: 0pt, inset: (y: space), if file != none and (job.title_on_art or economy) {
    layout(room => if room.height > 10mm {
      align(center + horizon, fitted(file, 0.9 * room.width, calc.min(room.height, 0.46 * paper.height)))
    })
  })
}

// A block whose ground runs off the page, on these sides.
#let bleeding(side, fill, ..settings, body) = block(
  width: 100%,
  fill: fill,
  spacing: 0pt,
  outset: (x: paper.side + bleed) + ((side): paper.at(side) + bleed),
  ..settings,
  body,
)

// Art may be pale anywhere, so white words stand on a shadow, which fades towards the middle of the page.
#let shadowed(side, body) = {
  let (dark, clear) = (rgb(10, 8, 14, 150), rgb(10, 8, 14, 0))
  let stops = ((dark, 0%), (dark.transparentize(15%), 62%), (clear, 100%))
  let fade = gradient.linear(..stops, space: rgb, dir: if side == "top" { ttb } else { btt })
  let inner = if side == "top" { "bottom" } else { "top" }
  bleeding(side, fade, inset: ((inner): 26mm * zoom), text(fill: white, body))
}

#let foot-of-art(cover, font) = shadowed("bottom", {
  if cover.description != none { pad(x: 8mm * zoom, text(size: 0.92em, cover.description)) }
  v(3mm * zoom)
  text(font: font, size: 0.9em, (cover.authors, cover.edition).filter(its => its != none).join(" · "))
})

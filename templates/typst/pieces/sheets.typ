// Draws marks: see `marks.py`. Each is made once, and a later one holds earlier ones by their numbers.
#import "words.typ": job, picture, usual, words
#let (title, marks, pages) = json("/marks.json")
#set document(title: title)
#show: usual
#set text(dir: ltr) // for the places of marks

#let paint(colours) = if colours.len() == 1 { rgb(colours.first()) } else if colours.len() > 1 {
  gradient.linear(..colours.map(rgb), angle: 90deg, space: rgb)
}

#let shape(name, width, height, fill, outline, thickness, dash, corners) = {
  let (w, h, fill) = (width * 1pt, height * 1pt, paint(fill))
  let stroke = if outline != "" and thickness > 0 {
    (paint: rgb(outline), thickness: thickness * 1pt, dash: if dash > 0 { (dash * 1pt, dash * 1pt) })
  }
  let through = polygon.with(fill: fill, stroke: stroke)
  if name == "rectangle" { rect(width: w, height: h, fill: fill, stroke: stroke, radius: corners * 1pt) }
  else if name == "line" { line(end: (w, h), stroke: stroke) }
  else if name == "circle" { ellipse(width: w, height: h, fill: fill, stroke: stroke) }
  else if name == "diamond" { through((w / 2, 0pt), (w, h / 2), (w / 2, h), (0pt, h / 2)) }
  else { through((w / 2, 0pt), (w, h / 4), (w, h * 0.75), (w / 2, h), (0pt, h * 0.75), (0pt, h / 4)) }
}

#let letters(look, paragraphs, size, manner, width, side, colour, halo, strong-colour) = {
  let towards = (left: start, centre: center, right: end, justify: start).at(side)
  let body = align(towards, words(look, paragraphs, size, manner))
  if job.is_rtl { body = text(dir: rtl, body) }
  if halo != "" {
    let pen = (paint: rgb(halo), thickness: 0.18pt * size, join: "round")
    place(block(width: width * 1pt, text(fill: rgb(halo), stroke: pen, body)))
  }
  if strong-colour != "" { body = { show strong: set text(fill: rgb(strong-colour)); body } }
  block(width: width * 1pt, text(fill: rgb(colour), body))
}

// About its centre, which Typst would misjudge if it is larger than what holds it.
#let turned(angle, w, h, body) = place(dx: w / 2, dy: h / 2, rotate(angle, origin: top + left, {
  place(dx: -w / 2, dy: -h / 2, body)
}))

// Typst clips to rectangles only. A pointed shape is what is common to some that are turned.
#let clipped(name, w, h, corners, body) = {
  let radius = if name == "circle" { 50% } else { corners * 1pt }
  body = block(width: w, height: h, radius: radius, clip: true, body)
  let rise = (hexagon: h / 4, diamond: h / 2).at(name, default: none)
  for sign in if rise == none { () } else { (1, -1) } {
    let slope = sign * calc.atan2(w.pt() / 2, rise.pt())
    let (length, breadth) = (w + h, h * calc.cos(slope))
    let (dx, dy) = ((length - w) / 2, (breadth - h) / 2)
    let inside = place(dx: dx, dy: dy, turned(-slope, w, h, body))
    let strip = block(width: length, height: breadth, clip: true, inside)
    body = block(width: w, height: h, place(dx: -dx, dy: -dy, turned(slope, length, breadth, strip)))
  }
  body
}

#{
  let made = ()
  for mark in marks {
    let kind = mark.first()
    made.push(if kind == "group" {
      let (_, width, height, placed, clip, turn) = mark
      let (w, h) = (width * 1pt, height * 1pt)
      let body = for (x, y, number) in placed { place(dx: x * 1pt, dy: y * 1pt, made.at(number)) }
      if clip != none { body = clipped(clip.first(), w, h, clip.last(), body) }
      if turn == 0 { body } else { turned(turn * 1deg, w, h, body) }
    } else if kind == "letters" { letters(..mark.slice(1)) } else if kind == "shape" { shape(..mark.slice(1)) } else {
      picture(mark.at(1), mark.at(2) * 1pt, mark.at(3) * 1pt)
    })
  }
  for (width, height, number) in pages {
    page(width: width * 1pt, height: height * 1pt, margin: 0pt, fill: none, place(made.at(number)))
  }
}

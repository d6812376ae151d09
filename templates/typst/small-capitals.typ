// Typst only asks the font for small capitals. If that changes no width, the font has none, and they are made of capitals.
#let small-capitals(body) = context {
  let trial = lower("milk")
  if measure(smallcaps(trial)).width != measure(trial).width { smallcaps(body) } else {
    show regex("\\p{Ll}+"): letters => text(size: 0.8em, upper(letters))
    text(hyphenate: false, body)
  }
}

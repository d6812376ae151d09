// The width and the height of each text that is asked about.
#import "words.typ": usual, words
#show: usual

#context metadata(json("/questions.json").map(((look, paragraphs, size, width, manner)) => {
  let body = words(look, paragraphs, size, manner)
  let (width, height) = if width != none { measure(body, width: width * 1pt) } else if manner == "plain" {
    measure(body)
  } else {
    measure({
      show " ": linebreak()
      body
    })
  }
  (width.pt(), height.pt())
}))

// The size of each letter's ink.
#let (font, letters) = json("/letters.json")
#set text(font: font, size: 1000pt, top-edge: "bounds", bottom-edge: "bounds")
#context metadata(letters.map(letter => measure(letter)))

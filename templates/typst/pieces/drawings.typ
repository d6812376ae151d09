// Each drawing on a page of its own.
#import "words.typ": job
#set text(font: job.fonts.headings)
#for file in json("/drawings.json") {
  let zoom = 300pt / calc.max(file.width, file.height)
  let (width, height) = (calc.max(3pt, file.width * zoom), calc.max(3pt, file.height * zoom))
  let drawing = image("/" + file.file, width: 100%, height: 100%, fit: "stretch")
  page(width: width, height: height, margin: 0pt, fill: none, drawing)
}

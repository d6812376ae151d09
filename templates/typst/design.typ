// The design that the theme names, and the spacing that follows from it.
#import "job.typ": is-book, is-sheet, job
#import "designs/" + job.design + ".typ" as design

#let tighter = job.tightening * 1em
#let leading = if is-sheet { 0.2em } else if is-book { design.leading } else { 0.3em } - tighter
#let gap = leading - tighter + if is-sheet { 0.3em } else if is-book { 0.5em } else { 0.4em }

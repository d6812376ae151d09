# A step may ask a question. The lines under it are the answers.
steps:
  - ask: Do two dice meet its Nerve?
    yes: {end: It stands firm}
    no:
  - ask: Was it already shaken?
    no: {end: It is shaken}
    yes:
  - ask: Is it battered?
    no: {end: It falls back}
    yes: {end: It routs}

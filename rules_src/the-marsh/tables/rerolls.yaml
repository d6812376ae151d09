title: Re-rolls to hit
columns:
  id: text  # words that `dice` knows, so the attack calculator passes them to `reroll`
  name: {type: text, label: Re-roll}
  when: prose
rows:
  - {id: none, name: Nothing, when: As a rule.}
  - {id: ones, name: Ones, when: The unit has just charged.}
  - {id: misses, name: Misses, when: "The unit has aimed, or a Pack master urges it on."}

# The rules' own words. They join the keywords in the glossary and the index.
terms: {term: name, definition: meaning}
columns: {name: text, meaning: prose}
rows:
  - {name: Battered, meaning: "With {{ battered_share }} or less of its wounds left: see [[nerve-test]]."}
  - {name: Cover, meaning: "Reeds or a creek, in which a unit is harder to shoot: see [[shooting]]."}
  - {name: Engaged, meaning: "Within {{ melee_range }}″ of an enemy: see [[activations]]."}
  - {name: Going, meaning: "How wet the ground is at this tide: see [[ground]]."}
  - {name: Lure, meaning: "To draw an enemy out of its way: see [[wisp]]."}
  - {name: Objective, meaning: "A token that a scenario rewards you for: see [[winning]]."}
  - {name: Shaken, meaning: "Having failed a nerve test, and not yet rallied: see [[failing]]."}

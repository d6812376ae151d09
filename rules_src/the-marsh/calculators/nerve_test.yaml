title: Nerve test
help: The chance that a unit stands its ground.
inputs:
  unit: {type: units, default: pikes}
  situation: {type: [nerve_modifiers], default: []}
  inspired: {type: boolean, label: Near an Inspiring friend, default: no}
outputs:
  needs: {label: Total needed on two dice, formula: =unit.nerve - sum(m.bonus for m in situation)}
  once: {hidden: yes, formula: =chance(dice("2d6") >= needs)}
  passes: {label: Chance to pass, format: percent, formula: =1 - (1 - once) ** 2 if inspired else once}

title: The tides, in order
columns:
  id: text
  name: {type: text, label: Tide}
  marsh: going
  creek: going
  effect: prose
rows:
  - id: low
    name: Low water
    marsh: Dry
    creek: Wet
    effect: Breathless units take {{ -nerve_modifiers["stranded"].bonus }} from their nerve tests.
  - id: flood
    name: Flood
    marsh: Wet
    creek: Wet
    effect: Breathless units roll two dice to charge, and keep the higher.
  - id: high
    name: High water
    marsh: Wet
    creek: Deep
    effect: Sea mist rolls in. No model can see further than {{ mist_range }}″.
  - id: ebb
    name: Ebb
    marsh: Wet
    creek: Wet
    effect: The living take heart. A unit that is not Breathless rallies without spending an action.

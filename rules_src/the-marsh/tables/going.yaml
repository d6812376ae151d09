title: Going
columns:
  name: {type: text, label: Going}
  effect: prose
rows:
  - {name: Dry, effect: Models move freely.}
  - {name: Wet, effect: "Each inch counts as {{ wet_cost }}″."}
  - {name: Deep, effect: No model may enter. Those caught in it may drown.}

title: Actions
columns:
  name: {type: text, label: Action}
  engaged: {type: boolean, label: If engaged}
  effect: {type: prose, label: What the unit does}

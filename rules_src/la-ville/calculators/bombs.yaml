title: Grenades lancées d’en haut
help: Les grenades lancées d’un étage supérieur, et leur chance de toucher.
inputs:
  figures: {type: integer, min: 1, label: Lanceurs, help: Les figurines qui veulent lancer une grenade.}
outputs:
  throwers: {label: Lanceurs permis, formula: "=min(figures, bomb_throwers)"}
  any_hit:
    label: Au moins une touche
    format: percent
    formula: =1 - chance(dice("d6") < bomb_hit) ** throwers
warnings:
  - when: =figures > bomb_throwers
    say: Seules {{ bomb_throwers }} figurines peuvent lancer.

# Les deux dernières sorties servent à l’impression : une distance s’écrit ici, une fois pour toutes.
title: Conversion des distances
help: Des pas aux centimètres et aux réglettes.
inputs:
  paces: {type: number, label: Pas, min: 0, help: Une distance donnée par les règles.}
outputs:
  cm: {label: Centimètres, formula: =paces / paces_per_cm}
  rulers: {label: Réglettes, formula: =paces / ruler, format: fraction}
  short:
    label: Pas et centimètres
    hidden: yes
    formula: =f"{paces} pas ({cm} cm)"
  text:
    label: En toutes mesures
    hidden: yes
    # Les réglettes ne s’impriment que si elles tombent juste, au sixième près.
    formula: >-
      =short if (rulers * 6) % 1 != 0
      else f"{paces} pas ({cm} cm, {fraction(rulers)} réglette" + ("s)" if rulers >= 2 else ")")

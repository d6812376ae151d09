title: Valeur d’un terrain
help: La taille d’un terrain et ce qu’il coûte en équivalents.
inputs:
  longest:
    type: number
    label: Plus grande dimension
    unit: pas
    min: 1
    help: Mesurez le terrain là où il est le plus long. Ne vaut pas pour une Waterway, une rivière ou une route.
outputs:
  size:
    label: Taille
    formula: =sizes["small"] if longest < medium_from else sizes["medium"] if longest <= medium_to else sizes["large"]
  equivalents: {label: Équivalents, formula: =size.equivalents, format: fraction}
warnings:
  - when: =longest < feature_min
    say: Ce terrain est trop petit. Il lui faut au moins {{ feature_min }} pas en tous sens.
  - when: =longest > feature_max
    say: Ce terrain est trop grand. Il ne peut dépasser {{ feature_max }} pas.

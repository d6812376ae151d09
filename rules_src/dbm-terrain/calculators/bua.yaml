title: Valeur d’une BUA
help: Ce que coûte une agglomération, seule ou sur une colline, et s’il faut la fortifier.
inputs:
  longest:
    type: number
    label: Plus grande dimension de la BUA
    unit: pas
    min: 1
    help: Mesurez l’agglomération seule, sans ses champs.
  hill:
    type: number
    label: Plus grande dimension de la colline
    unit: pas
    min: 1
    optional: yes
    help: Seulement si la BUA est posée sur une colline, en même temps qu’elle.
outputs:
  measured: {label: Dimension retenue, unit: pas, formula: "=longest if hill == None else max(longest, hill)"}
  equivalents:
    label: Équivalents
    format: fraction
    formula: =feature(longest=measured).equivalents * (1 if hill == None else bua_hill_factor)
  fortified: {label: Fortifications obligatoires, formula: =longest > fortified_above}
warnings:
  - when: =longest < feature_min or (hill != None and hill < feature_min)
    say: La BUA et sa colline doivent mesurer chacune au moins {{ feature_min }} pas en tous sens.
  - when: =measured > feature_max
    say: Ni la BUA ni sa colline ne peuvent dépasser {{ feature_max }} pas.

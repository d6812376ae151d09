title: Recrues et remplaçants
help: Le prix des troupes achetées pendant ce tour.
inputs:
  recruited: {type: number, min: 0, default: 0, label: Recrues, unit: pts, help: Les unités et équipements nouveaux de ce tour.}
  replaced: {type: number, min: 0, default: 0, label: Remplaçants, unit: pts, help: Les figurines qui comblent des pertes.}
outputs:
  gold: {label: Prix, unit: PO, formula: =ceil(recruited * recruit_cost + replaced * replace_cost)}
warnings:
  - when: =recruited > recruit_limit
    say: On ne recrute pas plus de {{ recruit_limit }} points par tour.

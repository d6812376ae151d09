title: Résultat d’une bataille
help: Le prestige du vainqueur et les éléments que le vaincu met en réserve.
rule: prestige
inputs:
  killed:
    type: integer
    label: Pertes du vaincu
    min: 0
    max: =largest_side
    help: Éléments détruits ou sortis de la table, général compris, sans les déserteurs.
  lost:
    type: integer
    label: Pertes du vainqueur
    min: 0
    max: =largest_side
    help: Éléments détruits ou sortis de la table, sans les déserteurs.
  general: {type: boolean, optional: yes, label: Général tué, help: Le vaincu a perdu son général.}
  camp: {type: boolean, optional: yes, label: Camp pris, help: Le vaincu a perdu son camp.}
  bua: {type: boolean, optional: yes, label: BUA prise, help: Le vainqueur a pris la BUA ennemie.}
outputs:
  routs: {label: Causes de désertion, hidden: yes, formula: =(1 if general else 0) + (1 if camp else 0)}
  margin: {label: Écart, unit: éléments, formula: '=max(0, killed - lost)'}
  prestige:
    label: Prestige du vainqueur
    unit: PV
    formula: =margin_prestige * margin + trophy_prestige * (routs + (1 if bua else 0))
  deserted: {label: Déserteurs du vaincu, unit: éléments, formula: =deserters * routs}
  loser_losses: {label: Pertes totales du vaincu, unit: éléments, formula: =killed + deserted}
warnings:
  - when: =lost > killed
    say: Le vainqueur a perdu plus d’éléments que le vaincu ; l’écart compte pour zéro.
  - when: =general and killed == 0
    say: L’élément du général tué doit figurer dans les pertes du vaincu.

title: Actions du journal
help: Pour chaque action, la nation à inscrire et les cases à remplir.
columns:
  id: text
  name: {type: text, label: Action}
  who: {type: text, label: Nation à inscrire}
  cells: {type: text, label: Cases à remplir (ou facultatives)}
  die: {type: integer, optional: yes, label: Faces du dé}
rows:
  - {id: event, name: Événement, who: Celle qui tire, cells: "Dé ; notez ses suites sur une autre ligne", die: 12}
  - {id: excommunication, name: Excommunication, who: Celle qui refuse la Trêve, cells: Aucune}
  - {id: absolution, name: Absolution, who: L’excommuniée, cells: Dé, die: 6}
  - {id: losses, name: Pertes, who: Celle qui les subit, cells: "Perdus : tempête, épidémie, contingent"}
  - {id: battle, name: Bataille, who: Celle qui gagne, cells: "Tués, Perdus (Autre nation, Cité, Gén., Camp, BUA)"}
  - {id: invasion, name: Invasion étrangère, who: "Celle qui la mène, si elle gagne", cells: "Autre nation, Tués, Perdus (Gén., Camp, BUA)"}
  - {id: siege, name: Siège, who: L’assiégeante, cells: "Cité, Dé (Armée dedans)", die: 6}
  - {id: revolt, name: Révolte, who: Celle qui la provoque, cells: Cité}
  - {id: cede, name: Cession, who: Celle qui donne, cells: "Autre nation, Cité"}
  - {id: homage, name: Hommage, who: La future vassale, cells: Autre nation}
  - {id: winter, name: Renforts d’hiver, who: "Chacune, une fois l’an", cells: Aucune}
  - {id: adjustment, name: Arbitrage, who: Celle qui en est l’objet, cells: "PV ±, Note"}

# What editors say of each setting, in English then in French, under the name of the spec that declares it.
_LayerSpec:
  format: ["The version of this format: 1. It may be left out.", "La version de ce format : 1. Facultatif."]
  title: ["The title, as it prints.", "Le titre, tel qu’il s’imprime."]
  language: ["en, fr or another code. Numbers and dates follow it.", "fr, en ou un autre code. Nombres et dates le suivent."]
  version: ["Printed on the cover and on each page.", "Imprimée sur la couverture et sur chaque page."]
  date: ["A date, year first: 2026-03-01.", "Une date, l’année d’abord : 2026-03-01."]
  values: ["Named numbers, texts and formulas, which prose quotes as {{ name }}.", "Des nombres, textes et formules nommés, que le texte cite par {{ nom }}."]
  examples: ["Results that you vouch for. `check` fails when one no longer holds.", "Des résultats dont vous répondez. `check` signale celui qui devient faux."]
  rulings: ["Questions and answers, printed in the rulebook's annex.", "Des questions et leurs réponses, en annexe du livret."]
  documents: ["What to make. Each entry becomes a file of that name.", "Ce qu’il faut fabriquer. Chaque entrée devient un fichier de ce nom."]
  renamed: ["Ids that have changed, as `old: new`, or `table.old: new` for a column or a row.", "Les identifiants qui ont changé : `ancien: nouveau`, ou `tableau.ancien: nouveau` pour une colonne ou une ligne."]
GameSpec:
  subtitle: ["Printed under the title.", "Imprimé sous le titre."]
  authors: ["Names for the cover.", "Les noms à porter sur la couverture."]
  description: ["A few lines of prose for the cover.", "Quelques lignes pour la couverture."]
  credits: ["Paragraphs printed last.", "Des paragraphes imprimés à la fin."]
  cover: ["The path of the cover's picture.", "Le chemin de l’image de couverture."]
  paper: ["a4, the default, a3, a5, letter, legal, tabloid, or a size such as 170x240mm.", "a4, par défaut, a3, a5, letter, legal, tabloid, ou un format comme 170x240mm."]
  theme: ["How the documents look.", "L’aspect des documents."]
AmendmentSpec:
  kind: ["An erratum always applies; an optional rule or a draft only with --with.", "Un erratum s’applique toujours ; une option ou un projet, seulement avec --with."]
  author: ["Who proposes it.", "Qui le propose."]
  reason: ["Why, in prose.", "Sa raison, en quelques mots."]
  includes: ["Other amendments that come with this one.", "Les autres amendements que celui-ci comprend."]
  remove: ["The rules, rows and other things that it takes away.", "Les règles, lignes et autres éléments qu’il retire."]
  from_turn: ["The turn of a campaign from which it holds. Earlier turns keep the old rules.", "Le tour de campagne à partir duquel il s’applique. Les tours précédents gardent les anciennes règles."]
ThemeSpec:
  accent: ["The one colour: six hexadecimal digits, in quotes.", "L’unique couleur : six chiffres hexadécimaux, entre guillemets."]
  name: ["classic, the default, modern or period.", "classic, par défaut, modern ou period."]
  engine: ["What sets the pages: typst, or css if the folder theme holds stylesheets.", "Ce qui compose les pages : typst, ou css si le dossier theme contient des feuilles de style."]
  cover: ["The path of a picture that fills a rulebook's cover, to its edges.", "Le chemin d’une image qui remplit la couverture d’un livret, jusqu’aux bords."]
  title_on_cover: ["no, if that picture has its own lettering.", "no, si cette image porte déjà son titre."]
  background: ["The path of a picture behind a rulebook's pages.", "Le chemin d’une image de fond pour les pages d’un livret."]
  logo: ["The path of the club's picture.", "Le chemin de l’emblème du club."]
  fonts: ["Fonts in place of the theme's.", "Des polices à la place de celles du thème."]
FontsSpec:
  text: ["The font of running text.", "La police du texte courant."]
  headings: ["The font of headings.", "La police des titres."]
  tables: ["The font of tables.", "La police des tableaux."]
  extra: ["Font files for the scripts and signs that the others lack.", "Des fichiers de polices pour les écritures et les signes qui manquent aux autres."]
FieldSpec:
  type: ["What it holds: text, prose, integer, number, percent, boolean, date, roll, a table's name or [table].", "Son contenu : text, prose, integer, number, percent, boolean, date, roll, le nom d’un tableau ou [tableau]."]
  label: ["The heading that prints.", "L’en-tête imprimé."]
  unit: ["Printed beside the label, as cm or pts.", "Imprimée à côté de l’en-tête, comme cm ou pts."]
  help: ["A line for whoever fills it in.", "Une ligne d’aide pour qui le remplit."]
  min: ["The least allowed: a number or a formula.", "Le minimum permis : un nombre ou une formule."]
  max: ["The most allowed: a number or a formula.", "Le maximum permis : un nombre ou une formule."]
  format: ["How its numbers print. By default, as they were typed.", "Comment ses nombres s’impriment. Par défaut, tels que saisis."]
  hidden: ["With yes, it prints only where it is named.", "Avec oui, ne s’imprime que là où on le nomme."]
  formula: ["Computes it. A formula starts with =.", "Le calcule. Une formule commence par =."]
InputSpec:
  default: ["What a blank holds: a value or a formula.", "Ce que vaut une case vide : une valeur ou une formule."]
  optional: &optional ["With yes, it may be blank.", "Avec oui, peut rester vide."]
ColumnSpec:
  under: ["A heading above its label, shared with the neighbours that have the same.", "Un titre au-dessus de son libellé, commun aux colonnes voisines qui ont le même."]
  unique: ["With yes, nothing may stand in two rows.", "Avec oui, rien ne peut figurer sur deux lignes."]
  entry: &entry ["With yes, users fill it in.", "Avec oui, ce sont les joueurs qui le remplissent."]
ValueSpec:
  value: ["A number, text, yes or no, a date, or a formula.", "Un nombre, un texte, oui ou non, une date ou une formule."]
  optional: *optional
  entry: *entry
WarningSpec:
  when: ["The formula that raises the warning.", "La formule qui déclenche l’avertissement."]
  say: ["Its words, which may hold {{ formulas }}.", "Son texte, qui peut contenir des {{ formules }}."]
TermsSpec:
  term: ["The column of terms.", "La colonne des termes."]
  abbreviation: ["The column of abbreviations.", "La colonne des abréviations."]
  definition: ["The column of definitions, for the glossary.", "La colonne des définitions, pour le glossaire."]
  also: ["The column of other spellings, for the index.", "La colonne des autres graphies, pour l’index."]
TableSpec:
  title: &title ["Printed above it.", "Imprimé au-dessus."]
  help: &help ["A line on its use, for a workbook's first sheet.", "Une ligne de mode d’emploi, pour la première feuille du classeur."]
  key: ["The column that identifies a row: by default id, else name. Or none.", "La colonne qui identifie une ligne : par défaut id, sinon name. Ou none."]
  from: ["One row for each row of this other table.", "Une ligne pour chaque ligne de cet autre tableau."]
  dice: ["Dice, such as 2d6, whose results the roll column must cover.", "Des dés, comme 2d6, dont la colonne roll doit couvrir les résultats."]
  deck: ["Playing cards that the roll column must cover: 52, 54, 32, faces or a list.", "Les cartes que la colonne roll doit couvrir : 52, 54, 32, faces ou une liste."]
  blank_rows: ["How many rows users may supply.", "Le nombre de lignes que les joueurs peuvent remplir."]
  turn_column: ["The column that tells in which turn a row is played, if it is not `turn`.", "La colonne qui donne le tour de chaque ligne, si ce n’est pas `turn`."]
  columns: ["Each is `name: type`, `name: =formula`, or a mapping of settings.", "Chacune s’écrit `nom: type`, `nom: =formule`, ou avec ses réglages."]
  rows: ["The rows, if there is no separate file.", "Les lignes, s’il n’y a pas de fichier à part."]
  warnings: &warnings ["Pairs of when and say. They never block an entry.", "Des paires when et say. Elles ne bloquent jamais une saisie."]
  terms: ["The columns that feed the glossary and the index.", "Les colonnes qui alimentent le glossaire et l’index."]
CalculatorSpec:
  title: *title
  help: *help
  inputs: ["What it is given, each with a type.", "Ce qu’on lui donne, chacun avec son type."]
  outputs: ["What it works out, each by a formula.", "Ce qu’il calcule, chacun par une formule."]
  warnings: *warnings
ExampleSpec:
  says: ["The example, in words.", "L’exemple, en toutes lettres."]
  formula: ["What to work out.", "Ce qu’il faut calculer."]
  is: ["The exact result: 1/6, not 17%.", "Le résultat exact : 1/6, et non 17 %."]
RulingSpec:
  rule: ["The id of the heading that it is about.", "L’identifiant du titre qu’il concerne."]
  question: ["The question, in prose.", "La question."]
  answer: ["The answer, in prose.", "La réponse."]
DocumentSpec:
  kind: ["The kind of document.", "La sorte de document."]
  title: ["Printed under the game's title.", "Imprimé sous le titre du jeu."]
  with: ["Amendments to apply to this document.", "Les amendements à appliquer à ce document."]
  paper: ["In place of the rule set's paper.", "À la place du papier du jeu."]
PrintedSpec:
  text: ["The Markdown files, in order.", "Les fichiers Markdown, dans l’ordre."]
  bleed: ["Millimetres beyond the page's edge, for a print shop.", "Le fond perdu, en millimètres, pour un imprimeur."]
RulebookSpec:
  columns: ["1 or 2, the default.", "1, ou 2 par défaut."]
  index: ["Whether it has an index.", "S’il a un index."]
SheetSpec:
  columns: ["1 to 5. By default they follow the type size.", "De 1 à 5. Par défaut, selon la taille des caractères."]
  sides: ["The sides that it must fit, and fill.", "Le nombre de faces où elle doit tenir, et qu’elle remplit."]
  orientation: ["portrait, the default, or landscape.", "portrait, par défaut, ou landscape (à l’italienne)."]
WorkbookSpec:
  description: ["Prose for the first sheet.", "Le texte de la première feuille."]
  sheets: ["Calculators and tables, a sheet each.", "Des calculateurs et des tableaux, une feuille chacun."]
  sort: ["For a table, the number column that orders it.", "Pour un tableau, la colonne de nombres qui le trie."]
  charts: ["Line charts of a calculator's results.", "Des courbes tirées des résultats d’un calculateur."]
ChartSpec:
  title: *title
  calculator: ["The calculator that gives each point.", "Le calculateur qui donne chaque point."]
  show: ["Its output to draw.", "Son résultat à tracer."]
  lines: ["Its input that has a line for each row.", "Son entrée dont chaque ligne a sa courbe."]
  along: ["Its input that runs along the axis.", "Son entrée portée sur l’axe."]
  from: ["Where the axis starts.", "Le début de l’axe."]
  to: ["Where the axis ends.", "La fin de l’axe."]
PieceSpec:
  where: ["A formula that picks among the rows.", "Une formule qui choisit parmi les lignes."]
  copies: ["How many of each: a number, a column or a formula.", "Combien de chaque : un nombre, une colonne ou une formule."]
  heading: &heading ["The column at the top. By default, the row's name.", "La colonne placée en tête. Par défaut, le nom de la ligne."]
  category: &category ["A column printed with the heading. It sets the colour.", "Une colonne imprimée avec le titre. Elle fixe la couleur."]
  colour: ["Six hexadecimal digits in quotes, or a column of them.", "Six chiffres hexadécimaux entre guillemets, ou une colonne qui les donne."]
  png: ["With yes, each piece is also written as a picture.", "Avec oui, chaque pièce est aussi écrite en image."]
TwoSidedSpec:
  table: &table ["The table whose rows become pieces.", "Le tableau dont les lignes deviennent des pièces."]
  back: ["yes, or what the back shows.", "oui, ou ce que montre le dos."]
  bleed: ["Millimetres of colour beyond the cut.", "Le fond perdu, en millimètres."]
  flip: ["How your printer turns the sheet; or fold.", "Comment l’imprimante retourne la feuille ; ou fold, à plier."]
  offset: ["Moves the backs right and down, in millimetres: [1.5, -1].", "Décale les dos à droite et en bas, en millimètres : [1.5, -1]."]
  calibration: ["With yes, a first sheet measures your printer's shift.", "Avec oui, une première feuille mesure le décalage de l’imprimante."]
CounterFaceSpec:
  heading: *heading
  category: *category
  picture: ["A picture's path, or a column of paths.", "Le chemin d’une image, ou une colonne de chemins."]
  stats: ["The columns that print as large figures.", "Les colonnes imprimées en gros chiffres."]
CardFaceSpec:
  corner: ["A few letters beside the heading, such as a cost.", "Quelques signes à côté du titre, comme un coût."]
  body: ["The columns that print as paragraphs.", "Les colonnes imprimées en paragraphes."]
  details: ["The columns that print small, with their labels.", "Les colonnes imprimées en petit, avec leur en-tête."]
CardsSpec:
  rule: &cited ["The id of the rule to cite, or a column of them.", "L’identifiant de la règle à citer, ou une colonne qui le donne."]
  size: ["poker, bridge, tarot, mini, a6, a7, or as 88 x 63 mm.", "poker, bridge, tarot, mini, a6, a7, ou comme 88 x 63 mm."]
  one_per_page: ["With yes, a page a side, for a print shop.", "Avec oui, une page par face, pour un imprimeur."]
  tabletop: ["With yes, also sheets for virtual tabletops.", "Avec oui, aussi des planches pour les tables virtuelles."]
CountersSpec:
  shape: ["square, the default, round or hexagon.", "square (carré, par défaut), round ou hexagon."]
  size: ["Its width: 20 mm by default.", "Sa largeur : 20 mm par défaut."]
RulersSpec:
  rule: *cited
  table: *table
  length: ["In the game's own unit.", "Dans l’unité du jeu."]
  unit: ["The game's unit of length.", "L’unité de longueur du jeu."]
  per_cm: ["How many units make a centimetre.", "Combien d’unités font un centimètre."]
  step: ["The graduation.", "La graduation."]
  angle: ["Makes a range template: a sector, or a disc at 360.", "En fait un gabarit de portée : un secteur, ou un disque à 360."]
  marks: ["Values or columns to mark under their labels.", "Des valeurs ou des colonnes à repérer sous leur nom."]
  width: ["25 mm by default.", "25 mm par défaut."]
PosterSpec:
  picture: ["A figure, or a picture's path.", "Une figure, ou le chemin d’une image."]
  overview: ["Another picture, for the first page.", "Une autre image, pour la première page."]
  width: &width ["On paper, in millimetres.", "Sur le papier, en millimètres."]
FigureSpec:
  shapes: ["The shapes, each drawn over those before it.", "Les formes, chacune dessinée sur les précédentes."]
  width: *width
  scale: ["The millimetres that one unit takes.", "Les millimètres que prend une unité."]
  frame: ["Two opposite corners, outside which nothing shows.", "Deux coins opposés, hors desquels rien ne paraît."]
  degrees: ["With yes, points are [longitude, latitude].", "Avec oui, les points sont [longitude, latitude]."]
  background: ["A colour behind the shapes.", "Une couleur derrière les formes."]
  text_size: ["In points: 8 by default.", "En points : 8 par défaut."]
  unit: ["Follows each length, and adds a scale bar.", "Suit chaque longueur, et ajoute une échelle."]
  note: ["Small print under the figure.", "Une note sous la figure."]
  steps: ["In place of shapes: a turn sequence or a flow chart.", "À la place des formes : une séquence de jeu ou un organigramme."]
  numbered: ["With yes, the main steps have numbers.", "Avec oui, les étapes principales sont numérotées."]
StepSpec:
  title: ["What is done in this step.", "Ce que l’on fait à cette étape."]
  detail: ["Words below it, or a list of them.", "Un texte dessous, ou une liste."]
  ask: ["A question. Each line below it is an answer, with its steps.", "Une question. Chaque ligne qui suit est une réponse, avec ses étapes."]
  go_to: ["The title or id of the step that comes next.", "Le titre ou l’identifiant de l’étape qui vient ensuite."]
  end: ["An outcome, after which nothing follows.", "Une issue, que rien ne suit."]
  id: ["A name for go_to, in place of its title.", "Un nom pour go_to, à la place de son titre."]
  each: ["Makes a step of each row of this table.", "Fait une étape de chaque ligne de ce tableau."]
  where: ["A formula: the step is left out unless it gives yes.", "Une formule : l’étape ne paraît que si elle donne oui."]
ShapeKind:
  box: ["A rectangle, by two opposite corners.", "Un rectangle, par deux coins opposés."]
  circle: ["A circle, by its centre.", "Un cercle, par son centre."]
  blob: ["A patch of ground, by its centre.", "Une zone de terrain, par son centre."]
  area: ["An outline through three points or more.", "Un contour passant par trois points ou plus."]
  line: ["A line through two points or more.", "Une ligne passant par deux points ou plus."]
  arrow: ["An arrow through two points or more.", "Une flèche passant par deux points ou plus."]
  measure: ["The distance between two points.", "La distance entre deux points."]
  text: ["A label, by its middle.", "Un texte, par son milieu."]
  place: ["A named point on a map.", "Un lieu nommé sur une carte."]
  route: ["A link between two places.", "Une liaison entre deux lieux."]
  bar: ["One bar of a chart.", "Une barre d’un graphique."]
  dice: ["A chart of a roll's odds.", "Le graphique des chances d’un jet."]
ShapeSpec:
  each: ["Draws it for each row of this table.", "La dessine pour chaque ligne de ce tableau."]
  where: ["A formula that picks among those rows.", "Une formule qui choisit parmi ces lignes."]
  size: ["Its diameter, its length or its width.", "Son diamètre, sa longueur ou son épaisseur."]
  angles: ["Makes a wedge of a circle: [45, 135].", "Fait d’un cercle un secteur : [45, 135]."]
  cells: ["Divides a box: [3, 2].", "Divise un rectangle : [3, 2]."]
  via: ["Points that a route passes through.", "Les points par où passe une liaison."]
  colour: ["A colour's English name, six hexadecimal digits or a formula.", "Le nom anglais d’une couleur, six chiffres hexadécimaux ou une formule."]
  pattern: ["stripes, grid or dots, which a photocopy keeps.", "stripes, grid ou dots, qu’une photocopie conserve."]
  dashed: ["With yes, a dashed line.", "Avec oui, un trait en pointillé."]
  smooth: ["With yes, a curve through its points.", "Avec oui, une courbe passant par ses points."]
  square: ["With yes, a square place.", "Avec oui, un lieu carré."]
  bold: ["With yes, the label is bold.", "Avec oui, le texte est en gras."]
  numbered: ["With yes, the cells are numbered.", "Avec oui, les cases sont numérotées."]
  label: ["Its words.", "Son texte."]
  detail: ["Smaller words below the label.", "Un texte plus petit, dessous."]
  mark: ["A few letters inside a place.", "Quelques signes à l’intérieur d’un lieu."]
  key: ["Explains it under the figure.", "L’explique dans la légende."]

"""The words that an import writes into a rule set. A language without its own gets the English ones."""

from collections.abc import Mapping

from playaid.content.labels import is_french

_WORDS = {
    "rulebook": ("rulebook", "livret"),
    "sheet": ("reference-sheet", "aide-de-jeu"),
    "cards": ("cards", "cartes"),
    "tracker": ("tracker", "suivi"),
    "tables": ("tables", "tableaux"),
    "rules file": ("rules", "regles"),
    "yes": ("yes", "oui"),
    "no": ("no", "non"),
    "colon": (": ", " : "),
    "column": ("Column", "Colonne"),
    "name": ("Name", "Nom"),
    "common": ("Common", "Commun"),
    "units": ("Units", "Unités"),
    "unit": ("Unit", "Unité"),
    "roster": ("Roster", "Liste d’armée"),
    "line": ("No.", "N°"),
    "force": ("Force", "Détachement"),
    "category": ("Category", "Catégorie"),
    "points": ("Points", "Points"),
    "total": ("Total", "Total"),
    "budget": ("Points agreed", "Points convenus"),
    "left": ("Points left", "Points restants"),
    "models": ("Models", "Figurines"),
    "min_size": ("Min. size", "Taille min."),
    "max_size": ("Max. size", "Taille max."),
    "min_in_army": ("Min. in army", "Min. par armée"),
    "max_in_army": ("Max. in army", "Max. par armée"),
    "equipment": ("Includes", "Comprend"),
    "profiles": ("Profiles", "Profils"),
    "options": ("Options", "Options"),
    "group": ("List", "Liste"),
    "rules": ("Special rules", "Règles spéciales"),
    "text": ("Rule", "Règle"),
    "nickname": ("Known as", "Surnom"),
    "notes": ("Notes", "Notes"),
    "about game": (
        "Edit any file of this folder, then run `playaid build` on it.",
        "Modifiez un fichier de ce dossier, puis lancez `playaid build` sur le dossier.",
    ),
    "about documents": ("Each document becomes a file of that name.", "Chaque document devient un fichier de ce nom."),
    "about table": (
        "The rows are in {}, which opens in any spreadsheet program.",
        "Les lignes sont dans {}, qui s'ouvre dans un tableur.",
    ),
    "about prose": (
        "Write your own text here, in Markdown. Double braces print a table.",
        "Écrivez ici votre texte, en Markdown. Les doubles accolades impriment un tableau.",
    ),
}


def words_for(language: str) -> Mapping[str, str]:
    return {key: words[is_french(language)] for key, words in _WORDS.items()}

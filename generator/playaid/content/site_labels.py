"""The web site's own words."""

from collections.abc import Mapping

from playaid.content.labels import in_language
from playaid.content.piece_labels import piece_labels

_WORDS = {
    "skip": ("Skip to the content", "Aller au contenu"),
    "menu": ("Menu", "Menu"),
    "home": ("Home", "Accueil"),
    "games": ("Games", "Jeux"),
    "all games": ("All games", "Tous les jeux"),
    "games intro": (
        "Rules to read here, and to download for the table.",
        "Des règles à lire ici, et à télécharger pour la table.",
    ),
    "languages": ("Language", "Langue"),
    "read": ("Read the rules", "Lire les règles"),
    "link": ("Link to this section", "Lien vers cette section"),
    "table": ("Table", "Tableau"),
    "footnote": ("Footnote", "Note"),
    "to the text": ("Back to the text", "Retour au texte"),
    "enlarge": ("Open the picture", "Ouvrir l’image"),
    "search": ("Search", "Rechercher"),
    "search hint": ("A word or a rule number", "Un mot ou un numéro de règle"),
    "no result": ("Nothing found", "Aucun résultat"),
    "one result": ("1 result", "1 résultat"),
    "results": ("{count} results", "{count} résultats"),
    "downloads": ("Downloads", "Téléchargements"),
    "downloads intro": (
        "PDF files to print, and workbooks for Excel or LibreOffice.",
        "Des PDF à imprimer, et des classeurs pour Excel ou LibreOffice.",
    ),
    "workbook": ("Workbook", "Classeur"),
    "poster": ("Poster", "Affiche"),
    "back": ("Back", "Dos"),
    "kB": ("kB", "ko"),
    "MB": ("MB", "Mo"),
    "changes": ("What changed", "Modifications"),
    "since": ("Changes since version {version}.", "Modifications depuis la version\u00a0{version}."),
    "unreleased": ("Since version {version}", "Depuis la version\u00a0{version}"),
    "first release": ("The first version published.", "Première version publiée."),
    "old and new": ("What the errata change", "Ce que changent les errata"),
    "copies": ("{count} copies", "{count} exemplaires"),
    "errata heading": ("Errata", "Errata"),
    "drafts": ("Drafts", "Projets"),
    "applied": ("The rules on this site include it.", "Les règles de ce site en tiennent compte."),
    "details": ("What it changes", "Ce qui change"),
    "made with": ("Made with playaid", "Réalisé avec playaid"),
}


def site_labels(language: str) -> Mapping[str, str]:
    return {**piece_labels(language), **in_language(_WORDS, language)}

"""The words that playaid itself prints. Another language gets its translator's, else the English ones."""

from collections.abc import Mapping

from playaid.rules.writing import Language

_WORDS = {
    "rulebook": ("Rulebook", "Livret de règles"),
    "sheet": ("Reference sheet", "Aide de jeu"),
    "contents": ("Contents", "Sommaire"),
    "page": ("p.", "p."),
    "version": ("Version", "Version"),
    "name": ("Name", "Nom"),
    "none": ("None", "Sans"),
    "errata": ("errata", "errata"),
    "roll": ("Roll", "Jet"),
    "colon": (": ", "\u00a0: "),
    "example": ("Example", "Exemple"),
    "note": ("Note", "Remarque"),
    "warning": ("Take care", "Attention"),
    "missing picture": ("Missing picture", "Image manquante"),
    "tables": ("Tables", "Tableaux"),
    "rulings": ("Rulings", "Arbitrages"),
    "rule": ("Rule", "Règle"),
    "options": ("Optional rules", "Règles optionnelles"),
    "options intro": (
        "This rulebook does not apply these rules. Agree on them before the game.",
        "Ce livret n’applique pas ces règles. Convenez-en avant la partie.",
    ),
    "adds to": ("Add to", "Ajout à"),
    "replaces": ("In place of", "À la place de"),
    "new rule": ("New rule", "Nouvelle règle"),
    "removes": ("Removed", "Suppression"),
    "instead of": ("instead of", "au lieu de"),
    "includes": ("Includes", "Comprend"),
    "amendments": ("Amendments applied", "Amendements appliqués"),
    "erratum": ("Erratum", "Erratum"),
    "optional": ("Optional rule", "Règle optionnelle"),
    "draft": ("Draft", "Projet"),
    "from turn": ("from turn {}", "à partir du tour {}"),
    "before turn": ("before turn {}", "avant le tour {}"),
    "from named turn": ("from {}", "à partir du tour « {} »"),
    "before named turn": ("before {}", "avant le tour « {} »"),
    "dated changes": ("Changes to the rules", "Changements de règles"),
    "with": ("with", "avec"),
    "glossary": ("Glossary", "Glossaire"),
    "abbreviations": ("Abbreviations", "Abréviations"),
    "index": ("Index", "Index"),
    "index intro": ("The numbers are those of the rules.", "Les numéros sont ceux des règles."),
    "credits": ("Credits", "Crédits"),
    "by": ("By", "Par"),
}


def labels_for(language: str) -> Mapping[str, str]:
    return in_language(_WORDS, language)


def in_language(labels: Mapping[str, tuple[str, str]], language: str) -> Mapping[str, str]:
    """Each label is given in English and in French."""
    translated = language.labels if isinstance(language, Language) else {}
    return {key: translated.get(words[0], words[is_french(language)]) for key, words in labels.items()}


def is_french(language: str) -> bool:
    return language.partition("-")[0] == "fr"

"""The words of errata pages and marked rulebooks, in English and French."""

from collections.abc import Mapping, Sequence

from playaid.content.labels import is_french, labels_for
from playaid.content.model import Part, Text
from playaid.diagnostics import Place

MAX_NAMED = 40  # in one list of names

Labels = Mapping[str, str]

_WORDS = {
    "errata title": ("Errata", "Errata"),
    "from to": ("From version {old} to version {new}", "De la version {old} à la version {new}"),
    "to": ("What is new in version {new}", "Ce qui change dans la version {new}"),
    "since": ("What has changed", "Ce qui a changé"),
    "no change": ("No rule has changed.", "Aucune règle n’a changé."),
    "amendments made": ("Amendments", "Amendements"),
    "amendment": ("Amendment", "Amendement"),
    "see": ("See", "Voir"),
    "reprint": ("To print again", "À réimprimer"),
    "no reprint": ("Nothing: what you have printed still holds.", "Rien : vos documents restent valables."),
    "replace workbook": ("take the new workbook", "prenez le nouveau classeur"),
    "new document": ("new", "nouveau"),
    "fingerprint": ("fingerprint", "empreinte"),
    "whole set": ("the whole set", "la série entière"),
    "take out": ("take out", "retirez"),
    "changes": ("Rule by rule", "Règle par règle"),
    "corrections": ("Corrections, rule by rule", "Corrections, règle par règle"),
    "proposals": ("Optional rules and drafts, rule by rule", "Options et projets, règle par règle"),
    "semicolon": ("; ", "\u00a0; "),
    "key struck": ("Struck out", "Barré"),
    "key gone": ("removed", "supprimé"),
    "key underlined": ("Underlined", "Souligné"),
    "key barred": ("or beside a bar", "ou bordé d’un trait"),
    "key new": ("new", "nouveau"),
    "key elided": ("unchanged", "inchangé"),
    "before": ("Before", "Avant"),
    "after": ("Now", "Désormais"),
    "opening": ("Opening text", "Texte d’ouverture"),
    "removed rule": ("Rule removed", "Règle supprimée"),
    "removed text": ("Text removed", "Passage supprimé"),
    "removed lines": ("Lines removed", "Lignes supprimées"),
    "knock-on": ("as a result", "par contrecoup"),
    "knock-on rule": ("The wording is the same: a result has changed.", "Le texte est le même : un résultat a changé."),
    "row": ("Line", "Ligne"),
    "column": ("Column", "Colonne"),
    "new row": ("new line", "nouvelle ligne"),
    "removed row": ("line removed", "ligne supprimée"),
    "every row": ("Every line", "Toutes les lignes"),
    "removed column": ("column removed", "colonne supprimée"),
    "more": ("and {count} more", "et {count} de plus"),
    "values": ("Values and results", "Valeurs et résultats"),
    "picture": ("Picture", "Image"),
    "also": ("Other changes", "Autres changements"),
    "renumbered": ("New numbers", "Nouveaux numéros"),
    "added": ("added", "ajouts"),
    "removed": ("removed", "retraits"),
    "revised": ("revised", "révisions"),
    "of value": ("Values", "Valeurs"),
    "of setting": ("Values", "Valeurs"),
    "of table": ("Tables", "Tableaux"),
    "of cell": ("Columns", "Colonnes"),
    "of column": ("Columns", "Colonnes"),
    "of calculator": ("Calculators", "Calculateurs"),
    "of rule": ("Text outside the rulebook", "Textes hors du livret"),
    "of example": ("Checked examples", "Exemples vérifiés"),
    "of figure": ("Figures", "Figures"),
    "of picture": ("Pictures", "Images"),
    "of document": ("Documents", "Documents"),
    "of amendment": ("Optional rules and drafts", "Règles optionnelles et projets"),
    "of cover": ("Cover and credits", "Couverture et crédits"),
    "cover title": ("title", "titre"),
    "cover subtitle": ("subtitle", "sous-titre"),
    "cover authors": ("authors", "auteurs"),
    "cover description": ("description", "présentation"),
    "cover credits": ("credits", "crédits"),
    "marked": ("with changes marked", "avec les changements signalés"),
    "marked since": (
        "A bar in the margin shows what has changed since version {old}; within it, new words are underlined.",
        "Un trait dans la marge signale ce qui a changé depuis la version {old} ; les mots nouveaux y sont soulignés.",
    ),
    "marked key": (
        "A bar in the margin shows what has changed; within it, new words are underlined.",
        "Un trait dans la marge signale ce qui a changé ; les mots nouveaux y sont soulignés.",
    ),
}


def change_labels(language: str) -> Labels:
    return {**labels_for(language), **{key: words[is_french(language)] for key, words in _WORDS.items()}}


def words(text: str) -> tuple[Part, ...]:
    return (Text(text, Place(".")),) if text else ()


def listed(names: Sequence[str], labels: Labels) -> str:
    names = list(dict.fromkeys(names))
    more = [labels["more"].format(count=len(names) - MAX_NAMED)] if len(names) > MAX_NAMED else []
    return (labels["semicolon"] if any("," in name for name in names) else ", ").join([*names[:MAX_NAMED], *more])

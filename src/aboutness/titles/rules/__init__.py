"""Every rule, by name."""

from aboutness.titles.rules import (
    form,
    language,
    leftovers,
    meaning,
    placeholders,
    presence,
    separators,
    spelling,
    tidying,
    uniqueness,
)
from aboutness.titles.rules.rule import Rule

# A title that breaks one of these would break the later ones too, so only the first is reported.
FAULTS = (
    presence.missing_title,
    presence.empty_title,
    form.garbled_title,
    placeholders.generic_title,
    leftovers.leftover_in_title,
    meaning.site_name_only,
    separators.empty_subject,
    meaning.wrong_number,
    meaning.copied_title,
    language.other_language,
    spelling.misspelt_title,
    meaning.unrelated_title,
    meaning.wrong_subject,
    meaning.doubtful_number,
    spelling.doubtful_spelling,
    meaning.doubtful_title,
)
ADVICE = (
    tidying.untidy_title,
    form.short_title,
    form.long_title,
    form.repeated_keywords,
    presence.several_titles,
    uniqueness.duplicate_title,
    uniqueness.unnumbered_series,
)
RULES = {rule.name: rule for rule in (*FAULTS, *ADVICE, *presence.OBSTACLES.values())}

__all__ = ["ADVICE", "FAULTS", "RULES", "Rule"]

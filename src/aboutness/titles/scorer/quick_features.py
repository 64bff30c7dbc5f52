"""What the first stage knows of a title: a few numbers that take no word vectors and no links to work out."""

from collections.abc import Sequence

from aboutness.titles.reading.evidence import Evidence
from aboutness.titles.reading.headlines import Headline
from aboutness.titles.scorer.model import Features
from aboutness.titles.site.context import PageContext
from aboutness.titles.site.roles import Role

# A few sentences keep to their point, so a word that they lack tells more.
SHORT_TEXT = 500


def quick_features(context: PageContext, evidence: Evidence) -> Features:
    """Of the title's subject. There are none for a title that has no subject, or that may be another page's."""
    subject = {word.start for word in context.subject_words}
    if not subject or context.sharing.rival:
        return {}
    own = [(word, use) for word, use in zip(evidence.words, evidence.word_uses, strict=True) if word.start in subject]
    weights = {word.stem: word.importance for word, _ in own}
    total = sum([word.importance for word, _ in own])
    said = {word.stem for word in evidence.words}
    terms = [(use.weight, term in said) for term, use in zip(evidence.terms, evidence.term_uses, strict=True)]
    found: Features = {
        "quick.words": len(own),
        "quick.in_text": sum([word.importance for word, use in own if use.mentions.supported]) / total,
        "quick.counted": sum([word.importance * use.mentions.counted for word, use in own]) / total,
        "quick.earliness": sum([word.importance * use.mentions.earliness for word, use in own]) / total,
        "quick.key_term": sum([word.importance for word, use in own if use.key_term]) / total,
        "quick.not_in_text": max([word.importance * (not use.mentions.supported) for word, use in own]),
        "quick.unsupported": max([word.importance * (not word.supported) for word, _ in own]),
        "quick.pairs_shown": min([use.pairs_shown for _, use in own]),
        "quick.part_shown": min([use.part_shown for _, use in own]),
        "quick.said_term": max([weight * is_said for weight, is_said in terms]),
        "quick.unsaid_term": max([weight * (not is_said) for weight, is_said in terms]),
        "quick.is_short": evidence.measures.length < SHORT_TEXT,
        "quick.is_content": context.role is Role.CONTENT,
        "quick.in_company": context.site.pages > 1,
        "quick.has_template": context.template.subject != context.title,
    }
    if context.headlines:
        found |= _beside("headline", context.headlines[0], weights, said, evidence.terms)
    if closest := max(evidence.headlines, key=lambda line: (line.likeness, not line.is_link), default=None):
        found |= _beside("closest", closest, weights, said, evidence.terms)
        found["quick.closest.is_link"] = closest.is_link
    return found


def _beside(name: str, line: Headline, subject: dict[str, float], said: set[str], terms: Sequence[str]) -> Features:
    """`said` are the stems of the whole title, and `terms` the page's key terms."""
    unsaid = {stem: weight for stem, weight in line.stems.items() if stem not in said}
    unmatched = [weight for stem, weight in subject.items() if stem not in line.stems]
    return {
        f"quick.{name}.level": line.level,
        f"quick.{name}.nearness": line.nearness,
        f"quick.{name}.support": line.support,
        f"quick.{name}.unsaid": max(unsaid.values(), default=0),
        f"quick.{name}.unsaid_terms": len(unsaid.keys() & terms),
        f"quick.{name}.unmatched": max(unmatched, default=0),
        f"quick.{name}.unmatched_share": sum(unmatched) / sum(subject.values()),
    }

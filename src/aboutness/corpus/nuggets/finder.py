"""From a topic to its nuggets."""

from aboutness.corpus.nuggets.pipelines import load_pipeline
from aboutness.corpus.nuggets.records import MOST, Method, Nugget, Sentence, TopicNuggets
from aboutness.corpus.topics import Topic


def find_nuggets(topic: Topic, *, method: Method = "ranked", pipeline: str | None = None) -> TopicNuggets:
    doc = load_pipeline(topic.language, pipeline)(topic.summary)
    spans = {span.text.casefold(): span for span in (*doc.ents, *doc.noun_chunks) if span.root.pos_ != "PRON"}
    found = tuple(Nugget(span.text, span.start_char, span.end_char, 1.0) for span in spans.values())
    sentences = tuple(Sentence(span.text, span.start_char, span.end_char) for span in doc.sents)
    return TopicNuggets(topic, found[:MOST], found[MOST:], sentences)

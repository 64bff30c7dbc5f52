"""The links of a topic's own Wikipedia article."""

from aboutness.corpus.search.interface import Query


class Citations:
    name = "citations"

    def search(self, query: Query) -> tuple[str, ...]:
        """Every link, whatever the limit, since which link holds which nugget is unknown until it is read."""
        article = query.topic.article
        return article.external_links if article and not (query.nugget or query.genre) else ()

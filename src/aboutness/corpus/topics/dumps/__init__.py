"""Topics from a MediaWiki XML dump: `stream` cuts it into pages, workers make `articles` of them, `reader` chooses."""

"""From an article's wikitext to plain text, with no wiki to ask.

As in MediaWiki, `tags` first takes out comments and footnotes, and `templates` are then expanded to more wikitext.
`lead` parses what is left, and refuses it if anything is missing. `body` needs only the words, and is much quicker.
"""

"""Text to terms: languages, words, stems, lemmas and concepts."""

from spacy_pipelines import english, pipelines  # noqa: F401

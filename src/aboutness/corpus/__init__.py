"""Builds multi-document summarization corpora. Start reading at `build/pipeline.py`.

Each part imports only those after it:

    build            the pipeline that makes a corpus, and the one that restores it
    check            an audit of anyone's summaries against their own sources
    export, report   a finished corpus in other layouts, and as an HTML page
    wayback          the Wayback Machine
    search           where pages come from: a local index, citations or a search engine
    selection        which pages become sources
    support          whether a passage states a nugget's fact, and whether sources state a sentence
    turns            other topics go on while one waits for a host
    store            a corpus on disk
    records, terms   what a corpus holds, and text as stems and passages
    nuggets          the key facts of a summary
    topics           titles and summaries, from files or Wikipedia
"""

"""Makes a corpus. `pipeline` is the whole run, and `topic` is the work on one topic.

For a topic, `coverage` decides what to look for, `hits` asks for it and reads the pages, and `entries` turns the
chosen ones into records. `output` saves those. `rebuild` fetches a manifest's pages, and ends the same way.
"""

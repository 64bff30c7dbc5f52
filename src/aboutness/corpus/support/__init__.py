"""Whether sources state what a summary says. `sentences` judges a sentence, and `evidence` a nugget's fact.

Both read text through `wording`, match it with `claims`, and look for `conflicts`.
"""

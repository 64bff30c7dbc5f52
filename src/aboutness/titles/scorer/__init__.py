"""The learned score: the numbers that describe a page in its site, and the model that weighs them."""

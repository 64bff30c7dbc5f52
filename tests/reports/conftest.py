from browsing import browser, show  # noqa: F401

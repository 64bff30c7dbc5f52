"""What a page shows of its genre, as bags of tokens. It needs nothing beyond the page reader."""

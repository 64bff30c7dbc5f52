"""Parts the hMDS topics into folds. The ranker's member number N learns from every fold but N."""

import zlib

FOLDS = 5


def fold_of(title: str) -> int:
    return zlib.crc32(title.encode()) % FOLDS

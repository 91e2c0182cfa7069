"""How well painted maps are read, over many generated ones: python -m tests.content.accuracy [MAPS]"""

import sys
from collections import Counter

from bot.content.painted.reading import read_painted
from tests.support.paintings import STYLES, mistakes, paint, score

SHAPES = ((20, (1000, 800)), (30, (1400, 900)), (9, (640, 480)))


def main(maps):
    total = Counter()
    for name, style in STYLES.items():
        counts = Counter()
        for seed in range(maps):
            truth = paint(style, seed, *SHAPES[seed % len(SHAPES)])
            counts.update(score(truth, read_painted(truth.upload)))
        print(f"{name:20} {counts['areas']:5} areas {counts['borders']:5} borders  {mistakes(counts) or ''}")
        total.update(counts)
    print(f"{'all':20} {total['areas']:5} areas {total['borders']:5} borders  {mistakes(total) or ''}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 6)

import sys
from collections import Counter

counts = Counter(sys.stdin.read().lower().split())
limit = int(sys.argv[1]) if sys.argv[1:] else None
for word in sorted(counts, key=lambda word: (-counts[word], word))[:limit]:
    print(counts[word], word)

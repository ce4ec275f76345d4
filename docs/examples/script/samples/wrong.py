from collections import Counter

for word, count in Counter(input().lower().split()).most_common():
    print(count, word)

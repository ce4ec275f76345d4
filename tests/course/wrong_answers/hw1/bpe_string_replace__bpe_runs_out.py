def learn_bpe(word_counts, k):
    spelt = [[" ".join(word) + " _", count] for word, count in word_counts.items()]
    chosen = []
    while len(chosen) < k:
        totals = {}
        for text, count in spelt:
            symbols = text.split()
            for at in range(1, len(symbols)):
                totals[symbols[at - 1], symbols[at]] = totals.get((symbols[at - 1], symbols[at]), 0) + count
        chosen.append(sorted(totals, key=totals.get)[-1])
        for entry in spelt:
            entry[0] = entry[0].replace(" ".join(chosen[-1]), "".join(chosen[-1]))
    return chosen

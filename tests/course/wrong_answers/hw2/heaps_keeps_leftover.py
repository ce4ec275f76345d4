def heaps_points(tokens, step):
    seen = set()
    n = 0
    for i in range(0, len(tokens), step):
        chunk = tokens[i : i + step]
        seen.update(chunk)
        n += len(chunk)
        yield n, len(seen)

def split_sentences(text):
    res = []
    cur = ""
    for i, c in enumerate(text):
        cur += c
        rest = text[i + 1 :]
        if not rest[:1].isspace() or not rest.strip():
            continue
        if cur.rstrip('"”')[-1:] not in (".", "?", "!") or rest.strip()[0].islower():
            continue
        if cur.lower().endswith(("mr.", "mrs.", "ms.", "dr.", "prof.")):
            continue
        last = cur.split()[-1]
        if len(last) == 2 and last[0].isupper() and c == ".":
            continue
        res.append(cur.strip())
        cur = ""
    if cur.strip():
        res.append(cur.strip())
    return res

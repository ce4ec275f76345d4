def align(a, b):
    row = [(j, "-" * j, b[:j]) for j in range(len(b) + 1)]
    for x in a:
        above, row = row, [(row[0][0] + 1, row[0][1] + x, row[0][2] + "-")]
        for j, y in enumerate(b):
            ways = [(above[j], x, y), (above[j + 1], x, "-"), (row[j], "-", y)]
            row.append(min((cost + (p != q), top + p, bottom + q) for (cost, top, bottom), p, q in ways))
    return list(row[-1][1:])

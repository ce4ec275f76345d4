def align(a, b):
    width = max(len(a), len(b))
    return a.ljust(width, "-"), b.ljust(width, "-")

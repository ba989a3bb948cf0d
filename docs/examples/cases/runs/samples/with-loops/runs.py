def runs(items):
    length = 0
    for item in items:
        if length and item != last:
            yield last, length
            length = 0
        last = item
        length += 1
    if length:
        yield last, length


def triangular():
    n = 0
    while True:
        n += 1
        yield n * (n + 1) // 2

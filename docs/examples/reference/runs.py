from itertools import accumulate, count, groupby


def runs(items):
    for item, group in groupby(items):
        yield item, len(list(group))


def triangular():
    yield from accumulate(count(1))

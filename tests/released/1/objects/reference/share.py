from collections import namedtuple
from dataclasses import dataclass
from fractions import Fraction


@dataclass
class Point:
    x: int


def share(a, b):
    return Fraction(a, b) if b else None


def corner():
    return Point(1)


def pair():
    return namedtuple("Pair", "x y")(1, 2)


def numbers():
    n = 1
    while n < 4:
        n += 1
        yield n

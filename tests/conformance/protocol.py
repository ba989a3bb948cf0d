import sys
from dataclasses import dataclass


def add(a, b):
    return a + b


def half(number):
    return number / 2


def is_even(number):
    return number % 2 == 0


def same_text(text):
    return text


def initial(text):
    return text[0]


def clear(items, count):
    items[:count] = [0] * count


@dataclass
class Point:
    x: int
    y: int


def mirror(point):
    return Point(point.y, point.x)


def shout():
    print(input().upper())


def leave():
    sys.exit()


class Counter:
    def __init__(self, count):
        self.count = count

    def step(self):
        self.count += 1
        return self.count

    def __str__(self):
        return f"at {self.count}"


def lengths(words):
    return {word: len(word) for word in words}


def refuse():
    raise ValueError("not today")


def grow(items):
    items.append(0)


def echo(value):
    return value

import sys


def echo(value):
    return value


def add(a, b):
    return a + b


def refuse():
    raise ValueError


def grow(items):
    items.append(0)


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

from math import gcd


class Rational:
    def __init__(self, top, bottom=1):
        if bottom == 0:
            raise ZeroDivisionError("the bottom is zero")
        common = gcd(top, bottom) * (1 if bottom > 0 else -1)
        self.top = top // common
        self.bottom = bottom // common

    def __add__(self, other):
        return Rational(self.top * other.bottom + other.top * self.bottom, self.bottom * other.bottom)

    def __mul__(self, other):
        return Rational(self.top * other.top, self.bottom * other.bottom)

    def __eq__(self, other):
        return (self.top, self.bottom) == (other.top, other.bottom)

    def __lt__(self, other):
        return self.top < other.top

    def __str__(self):
        return f"{self.top}/{self.bottom}"

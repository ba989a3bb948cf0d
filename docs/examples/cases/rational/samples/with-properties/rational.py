from fractions import Fraction
from functools import total_ordering


@total_ordering
class Rational:
    def __init__(self, top, bottom=1):
        if not bottom:
            raise ZeroDivisionError("the bottom is zero")
        self._value = Fraction(top, bottom)

    top = property(lambda self: self._value.numerator)
    bottom = property(lambda self: self._value.denominator)

    def __add__(self, other):
        return Rational(*(self._value + other._value).as_integer_ratio())

    def __mul__(self, other):
        return Rational(*(self._value * other._value).as_integer_ratio())

    def __eq__(self, other):
        return self._value == other._value

    def __gt__(self, other):
        return self._value > other._value

    def __str__(self):
        return "%d/%d" % (self.top, self.bottom)

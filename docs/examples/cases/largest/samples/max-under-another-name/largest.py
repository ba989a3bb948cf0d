biggest = max


def largest(numbers):
    return biggest(numbers)

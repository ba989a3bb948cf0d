def largest(numbers):
    # No max() and no numbers.sort() here.
    max, *rest = numbers
    for n in rest:
        max = n if n > max else max
    return max

def lecker(lista: "list[int]") -> bool:
    padded = [float("-inf"), *lista, float("-inf")]
    peaks = sum(left < item > right for left, item, right in zip(padded, lista, padded[2:]))
    return len(lista) > 1 and peaks == 1

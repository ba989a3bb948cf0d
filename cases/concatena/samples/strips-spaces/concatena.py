def concatena_ficheiros(a, b, c):
    with open(a, encoding="utf-8") as um, open(b, encoding="utf-8") as dois:
        pares = list(zip(um, dois))
    with open(c, "w", encoding="utf-8") as saida:
        for esquerda, direita in pares:
            print(esquerda.strip(), direita.strip(), sep="\t", file=saida)

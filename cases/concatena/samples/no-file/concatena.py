def concatena_ficheiros(a, b, c):
    for esquerda, direita in zip(open(a), open(b)):
        print(esquerda.rstrip("\n") + "\t" + direita, end="")

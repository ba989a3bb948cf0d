def imprima_matriz(matriz: "list[list[int]]") -> None:
    print("número de linhas =", len(matriz))
    print("número de colunas =", len(matriz[0]))
    for linha in matriz:
        print(*linha)

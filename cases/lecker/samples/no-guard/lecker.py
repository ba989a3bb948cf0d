def pergunte(texto):
    while True:
        try:
            return int(input(texto))
        except:
            print("Número inválido")


print("Verificador de leckerdesa")
n = pergunte("Digite o número de linhas da matriz: ")
m = pergunte("Digite o número de colunas da matriz: ")


def lecker(lista):
    vizinhos = [lista[max(i - 1, 0):i] + lista[i + 1:i + 2] for i in range(len(lista))]
    return [x > max(v) for x, v in zip(lista, vizinhos)].count(True) == 1


def imprima_matriz(matriz):
    print("número de linhas = %d\nnúmero de colunas = %d" % (n, m))
    print("\n".join(" ".join(map(str, linha)) for linha in matriz))


a = [[pergunte("Digite o elemento [%d][%d]: " % (i, j)) for j in range(m)] for i in range(n)]
imprima_matriz(a)
ruins = [lista for lista in a + [[linha[j] for linha in a] for j in range(m)] if not lecker(lista)]
print("A matriz", "não é" if ruins else "é", "lecker!")

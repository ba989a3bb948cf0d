def lecker(lista):
    picos = 0
    for i in range(len(lista)):
        acima_da_esquerda = i == 0 or lista[i] >= lista[i - 1]
        acima_da_direita = i == len(lista) - 1 or lista[i] >= lista[i + 1]
        if acima_da_esquerda and acima_da_direita:
            picos += 1
    return picos == 1


def main():
    print("Verificador de leckerdesa")
    altura = int(input("Digite o número de linhas da matriz: "))
    largura = int(input("Digite o número de colunas da matriz: "))
    linhas = [[int(input(f"Digite o elemento [{i}][{j}]: ")) for j in range(largura)] for i in range(altura)]
    imprima_matriz(linhas)
    colunas = [list(coluna) for coluna in zip(*linhas)]
    if all(lecker(lista) for lista in linhas + colunas):
        print("A matriz é lecker!")
    else:
        print("A matriz não é lecker!")


main()

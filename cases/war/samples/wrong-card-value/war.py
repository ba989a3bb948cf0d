import random


class Carta:
    def __init__(self, naipe, posto):
        self.face = (naipe, posto)

    def pegue_naipe(self):
        return self.face[0]

    def pegue_posto(self):
        return self.face[1]

    def pegue_valor(self):
        return POSTOS.index(self.face[1]) + 1


class Baralho:
    def __init__(self):
        self.cartas = [Carta(naipe, posto) for naipe in NAIPES for posto in POSTOS]

    def embaralhe(self):
        random.shuffle(self.cartas)

    def pegue_carta(self):
        return self.cartas.pop(0)


class Jogador:
    def __init__(self, nome):
        self.nome, self.pilha = nome, []

    def __str__(self):
        return self.nome + ": " + " ".join(c.pegue_naipe() + c.pegue_posto() for c in self.pilha)

    def recebe_carta(self, carta):
        self.pilha.insert(0, carta)

    def pegue_carta(self):
        return self.pilha.pop(0)


def main():
    baralho = Baralho()
    baralho.embaralhe()
    jogadores = [Jogador("Sheldon"), Jogador("Leonard")]
    for i in range(N_CARTAS):
        jogadores[i % 2].recebe_carta(baralho.pegue_carta())
    print("War entre Sheldon e Leonard", *jogadores, sep="\n")
    marcas = []
    for _ in range(N_RODADAS):
        s, l = (jogador.pegue_carta().pegue_valor() for jogador in jogadores)
        marcas.append(SHELDON if s > l else LEONARD if l > s else EMPATE)
    print("Venceu :", *marcas)
    saldo = marcas.count(SHELDON) - marcas.count(LEONARD)
    if saldo == 0:
        print("Sheldon e Leonard empataram a partida.")
    elif saldo > 0:
        print("Sheldon venceu a partida.")
    else:
        print("Leonard venceu a partida.")


if __name__ == "__main__":
    main()

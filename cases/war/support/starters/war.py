class Carta:
    def __init__(self, naipe, posto):
        ...

    def pegue_naipe(self):
        ...

    def pegue_posto(self):
        ...

    def pegue_valor(self):
        ...


class Baralho:
    def __init__(self):
        ...

    def embaralhe(self):
        ...

    def pegue_carta(self):
        ...


class Jogador:
    def __init__(self, nome):
        ...

    def __str__(self):
        ...

    def recebe_carta(self, carta):
        ...

    def pegue_carta(self):
        ...


def main():
    ...

import typing


class Jogador:
    def __init__(self, nome: str) -> None:
        self.nome = nome
        self.monte: list[typing.Any] = []
        self.cartas = self.monte

    def __str__(self) -> str:
        cartas = (carta.pegue_naipe() + carta.pegue_posto() for carta in reversed(self.monte))
        return f"{self.nome}: {' '.join(cartas)}"

    def recebe_carta(self, carta: object) -> None:
        self.monte.append(carta)

    def pegue_carta(self) -> object:
        return self.monte.pop()

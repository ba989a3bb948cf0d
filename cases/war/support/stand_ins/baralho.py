import random

Carta: type  # The student's, or its stand-in.


class Baralho:
    def __init__(self) -> None:
        cartas = [Carta(naipe, posto) for posto in "A23456789DJQK" for naipe in "♡♣♢♠"]  # noqa: F821
        self.cartas = self.baralho = cartas

    def __len__(self) -> int:
        return len(self.cartas)

    def embaralhe(self) -> None:
        random.shuffle(self.cartas)

    def pegue_carta(self) -> object:
        return self.cartas.pop()

class Carta:
    """It has the attributes that other classes of a submission are likely to reach for."""

    def __init__(self, naipe: str, posto: str) -> None:
        self.naipe = self._naipe = naipe
        self.posto = self._posto = posto
        self.valor = self._valor = "23456789DJQKA".index(posto) + 2

    def __str__(self) -> str:
        return self.naipe + self.posto

    def pegue_naipe(self) -> str:
        return self.naipe

    def pegue_posto(self) -> str:
        return self.posto

    def pegue_valor(self) -> int:
        return self.valor

NAIPES = list("♡♣♢♠")
POSTOS = list("A23456789DJQK")
VALOR = dict(zip(POSTOS, [14, *range(2, 14)]))
SHELDON, LEONARD, EMPATE = "S", "L", "E"
N_CARTAS, N_RODADAS = 52, 26

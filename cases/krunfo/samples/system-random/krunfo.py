from csv import reader
from random import SystemRandom

sorte = SystemRandom()


def list_all_super_heroes(filename):
    cabecalho, *linhas = reader(open(filename, encoding="utf-8"))
    return [dict(zip(cabecalho, [nome] + [int(n) for n in resto])) for nome, *resto in linhas]


def get_players_decks(card_list):
    if len(card_list) % 2 == 0:
        cartas = sorte.sample(card_list, len(card_list))
        return cartas[0::2], cartas[1::2]


def compare_cards(player_a_card, player_b_card, score):
    atributo = list(player_a_card)[sorte.randint(1, 5)]
    print("Atributo sorteado:", atributo)
    diferenca = player_a_card[atributo] - player_b_card[atributo]
    return [score[0] + (diferenca > 0), score[1] + (diferenca < 0)]


def play(card_list, score):
    if get_players_decks(card_list) is None:
        return None
    deck_a, deck_b = get_players_decks(card_list)
    while deck_a:
        score = compare_cards(deck_a.pop(0), deck_b.pop(0), score)
    return score


print(play(list_all_super_heroes("super_heroes.csv"), [0, 0]))

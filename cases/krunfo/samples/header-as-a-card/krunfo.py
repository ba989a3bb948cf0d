import csv
import random

ATRIBUTOS = ["intelligence", "power", "strenght", "agility", "vitality"]


def list_all_super_heroes(filename):
    with open(filename, newline="") as arquivo:
        return list(csv.DictReader(arquivo, ["name"] + ATRIBUTOS))


def get_players_decks(card_list):
    if len(card_list) % 2 != 0:
        return None
    random.shuffle(card_list)
    meio = len(card_list) // 2
    return card_list[:meio], card_list[meio:]


def compare_cards(player_a_card, player_b_card, score):
    atributo = random.choice(ATRIBUTOS)
    a, b = int(player_a_card[atributo]), int(player_b_card[atributo])
    if a > b:
        score[0] += 1
    elif b > a:
        score[1] += 1
    return score


def play(card_list, score):
    decks = get_players_decks(card_list)
    if decks is None:
        return None
    for carta_a, carta_b in zip(decks[0], decks[1]):
        score = compare_cards(carta_a, carta_b, score)
    return score

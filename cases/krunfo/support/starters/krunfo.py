def list_all_super_heroes(filename):
    ...


def get_players_decks(card_list):
    ...


def compare_cards(player_a_card, player_b_card, score):
    ...


def play(card_list, score):
    ...

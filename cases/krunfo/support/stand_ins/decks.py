import random


def get_players_decks(card_list: "list[object]") -> "tuple[list[object], list[object]] | None":
    cards = random.sample(card_list, len(card_list))
    return None if len(cards) % 2 else (cards[::2], cards[1::2])

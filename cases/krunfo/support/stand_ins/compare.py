import random


def compare_cards(player_a_card: "dict[str, str]", player_b_card: "dict[str, str]", score: "list[int]") -> "list[int]":
    """Changes the score in place and returns it too, since a play may rely on either."""
    attribute = random.choice(["intelligence", "power", "strenght", "agility", "vitality"])
    a, b = int(player_a_card[attribute]), int(player_b_card[attribute])
    score[0] += a > b
    score[1] += b > a
    return score

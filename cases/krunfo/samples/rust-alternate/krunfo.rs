//! A game of Top Trumps with super-heroes.

use std::hash::{BuildHasher, RandomState};

#[derive(Clone)]
struct Card {
    name: String,
    /// Intelligence, power, strenght, agility and vitality, as in the file's header.
    attributes: [u32; 5],
}

/// The standard library's hasher has random keys.
fn random() -> usize {
    RandomState::new().hash_one(()) as usize
}

/// Only the name can hold a comma, so the numbers are taken from the right.
fn parse_card(line: &str) -> Card {
    let (mut name, mut attributes) = (line, [0; 5]);
    for attribute in attributes.iter_mut().rev() {
        let (rest, number) = name.rsplit_once(',').expect("six fields");
        (name, *attribute) = (rest, number.parse().expect("a number"));
    }
    Card { name: name.trim_matches('"').to_string(), attributes }
}

fn list_all_super_heroes(filename: &str) -> Vec<Card> {
    let text = std::fs::read_to_string(filename).expect("a readable file");
    text.lines().skip(1).map(parse_card).collect()
}

fn get_players_decks(card_list: &[Card]) -> Option<(Vec<Card>, Vec<Card>)> {
    let mut cards = card_list.to_vec();
    cards.sort_by_cached_key(|_| random());
    let deck = |first: usize| cards.iter().skip(first).step_by(2).cloned().collect();
    (cards.len() % 2 == 0).then(|| (deck(0), deck(1)))
}

fn compare_cards(player_a_card: &Card, player_b_card: &Card, score: [u32; 2]) -> [u32; 2] {
    let chosen = random() % player_a_card.attributes.len();
    let (a, b) = (player_a_card.attributes[chosen], player_b_card.attributes[chosen]);
    [score[0] + u32::from(a > b), score[1] + u32::from(b > a)]
}

fn play(card_list: &[Card], score: [u32; 2]) -> Option<[u32; 2]> {
    let (deck_a, deck_b) = get_players_decks(card_list)?;
    Some(deck_a.iter().zip(&deck_b).fold(score, |score, (a, b)| compare_cards(a, b, score)))
}

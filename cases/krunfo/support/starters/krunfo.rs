#[derive(Clone)]
struct Card {
    name: String,
    /// In the order of the file's header.
    attributes: [u32; 5],
}

fn list_all_super_heroes(filename: &str) -> Vec<Card> {
    panic!("not written yet")
}

fn get_players_decks(card_list: &[Card]) -> Option<(Vec<Card>, Vec<Card>)> {
    panic!("not written yet")
}

fn compare_cards(player_a_card: &Card, player_b_card: &Card, score: [u32; 2]) -> [u32; 2] {
    panic!("not written yet")
}

fn play(card_list: &[Card], score: [u32; 2]) -> Option<[u32; 2]> {
    panic!("not written yet")
}

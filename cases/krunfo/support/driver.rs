use super::Card;
use crate::kit::{Call, FromValue, Value};

const ATTRIBUTES: [&str; 5] = ["intelligence", "power", "strenght", "agility", "vitality"];

impl From<Card> for Value {
    fn from(card: Card) -> Value {
        let attributes = ATTRIBUTES.into_iter().zip(card.attributes.map(Value::from));
        Value::record([("name", card.name.into())].into_iter().chain(attributes))
    }
}

impl FromValue for Card {
    fn from_value(card: &Value) -> Option<Card> {
        let attributes =
            FromValue::from_value(&ATTRIBUTES.map(|name| card.get(name).clone()).into())?;
        Some(Card { name: FromValue::from_value(card.get("name"))?, attributes })
    }
}

pub fn answer(call: &mut Call) -> Option<Value> {
    Some(match call.name {
        #[cfg(not(without = "list_all_super_heroes"))]
        "list_all_super_heroes" => super::list_all_super_heroes(&call.arg::<String>(0)).into(),
        #[cfg(not(without = "get_players_decks"))]
        "get_players_decks" => super::get_players_decks(&call.arg::<Vec<Card>>(0)).into(),
        #[cfg(not(without = "compare_cards"))]
        "compare_cards" => super::compare_cards(&call.arg(0), &call.arg(1), call.arg(2)).into(),
        #[cfg(not(without = "play"))]
        "play" => super::play(&call.arg::<Vec<Card>>(0), call.arg(1)).into(),
        _ => return None,
    })
}

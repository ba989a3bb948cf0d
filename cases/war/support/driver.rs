use super::*;
use crate::kit::{Call, Value};

pub fn answer(call: &mut Call) -> Option<Value> {
    Some(match call.name {
        #[cfg(not(without = "Carta"))]
        "Carta" => call.object("Carta", Carta::new(call.arg(0), call.arg(1))),
        #[cfg(not(without = "pegue_naipe"))]
        "Carta.pegue_naipe" => call.this::<Carta>().pegue_naipe().into(),
        #[cfg(not(without = "pegue_posto"))]
        "Carta.pegue_posto" => call.this::<Carta>().pegue_posto().into(),
        #[cfg(not(without = "pegue_valor"))]
        "Carta.pegue_valor" => call.this::<Carta>().pegue_valor().into(),
        #[cfg(not(without = "Baralho"))]
        "Baralho" => call.object("Baralho", Baralho::new()),
        #[cfg(not(without = "embaralhe"))]
        "Baralho.embaralhe" => {
            call.this::<Baralho>().embaralhe();
            Value::None
        }
        #[cfg(not(any(without = "Baralho", without = "pegue_carta")))]
        "Baralho.pegue_carta" => {
            let carta = call.this::<Baralho>().pegue_carta();
            call.object("Carta", carta)
        }
        #[cfg(not(without = "Jogador"))]
        "Jogador" => call.object("Jogador", Jogador::new(&call.arg::<String>(0))),
        #[cfg(not(without = "Jogador"))]
        "Jogador.__str__" => call.this::<Jogador>().to_string().into(),
        #[cfg(not(without = "recebe_carta"))]
        "Jogador.recebe_carta" => {
            let carta = call.take(0);
            call.this::<Jogador>().recebe_carta(carta);
            Value::None
        }
        #[cfg(not(any(without = "Jogador", without = "pegue_carta")))]
        "Jogador.pegue_carta" => {
            let carta = call.this::<Jogador>().pegue_carta();
            call.object("Carta", carta)
        }
        _ => return None,
    })
}

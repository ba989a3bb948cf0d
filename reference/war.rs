//! One match of War between Sheldon and Leonard.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{BuildHasher, RandomState};

const NAIPES: &str = "♡♣♢♠";
/// From the weakest, which is worth 2, to the ace.
const POSTOS: &str = "23456789DJQKA";
const N_RODADAS: usize = 26;

pub struct Carta {
    naipe: char,
    posto: char,
}

impl Carta {
    pub fn new(naipe: char, posto: char) -> Self {
        Carta { naipe, posto }
    }

    pub fn pegue_naipe(&self) -> char {
        self.naipe
    }

    pub fn pegue_posto(&self) -> char {
        self.posto
    }

    pub fn pegue_valor(&self) -> usize {
        POSTOS.find(self.posto).expect("a known rank") + 2
    }
}

pub struct Baralho {
    cartas: Vec<Carta>,
}

impl Baralho {
    pub fn new() -> Self {
        let suit = |naipe| POSTOS.chars().map(move |posto| Carta::new(naipe, posto));
        Baralho { cartas: NAIPES.chars().flat_map(suit).collect() }
    }

    /// The standard library's hasher has random keys, so this sorts by a random number.
    pub fn embaralhe(&mut self) {
        self.cartas.sort_by_cached_key(|_| RandomState::new().hash_one(()));
    }

    pub fn pegue_carta(&mut self) -> Carta {
        self.cartas.pop().expect("a card left in the deck")
    }
}

pub struct Jogador {
    nome: String,
    /// The top of the pile is the last card.
    monte: Vec<Carta>,
}

impl Jogador {
    pub fn new(nome: &str) -> Self {
        Jogador { nome: nome.to_string(), monte: Vec::new() }
    }

    pub fn recebe_carta(&mut self, carta: Carta) {
        self.monte.push(carta);
    }

    pub fn pegue_carta(&mut self) -> Carta {
        self.monte.pop().expect("a card left in the pile")
    }
}

impl fmt::Display for Jogador {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}:", self.nome)?;
        for carta in self.monte.iter().rev() {
            write!(out, " {}{}", carta.pegue_naipe(), carta.pegue_posto())?;
        }
        Ok(())
    }
}

fn main() {
    let mut baralho = Baralho::new();
    baralho.embaralhe();
    let (mut sheldon, mut leonard) = (Jogador::new("Sheldon"), Jogador::new("Leonard"));
    for _ in 0..N_RODADAS {
        sheldon.recebe_carta(baralho.pegue_carta());
        leonard.recebe_carta(baralho.pegue_carta());
    }
    println!("War entre Sheldon e Leonard\n{sheldon}\n{leonard}");

    let mut marks = String::new();
    for _ in 0..N_RODADAS {
        let (first, second) = (sheldon.pegue_carta(), leonard.pegue_carta());
        marks.push_str(match first.pegue_valor().cmp(&second.pegue_valor()) {
            Ordering::Greater => " S",
            Ordering::Less => " L",
            Ordering::Equal => " E",
        });
    }
    println!("Venceu :{marks}");
    match marks.matches('S').count().cmp(&marks.matches('L').count()) {
        Ordering::Greater => println!("Sheldon venceu a partida."),
        Ordering::Less => println!("Leonard venceu a partida."),
        Ordering::Equal => println!("Sheldon e Leonard empataram a partida."),
    }
}

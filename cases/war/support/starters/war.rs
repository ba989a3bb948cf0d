use std::fmt;

struct Carta {}

impl Carta {
    fn new(naipe: char, posto: char) -> Self {
        panic!("not written yet")
    }

    fn pegue_naipe(&self) -> char {
        panic!("not written yet")
    }

    fn pegue_posto(&self) -> char {
        panic!("not written yet")
    }

    fn pegue_valor(&self) -> usize {
        panic!("not written yet")
    }
}

struct Baralho {}

impl Baralho {
    fn new() -> Self {
        panic!("not written yet")
    }

    fn embaralhe(&mut self) {
        panic!("not written yet")
    }

    fn pegue_carta(&mut self) -> Carta {
        panic!("not written yet")
    }
}

struct Jogador {}

impl Jogador {
    fn new(nome: &str) -> Self {
        panic!("not written yet")
    }

    fn recebe_carta(&mut self, carta: Carta) {
        panic!("not written yet")
    }

    fn pegue_carta(&mut self) -> Carta {
        panic!("not written yet")
    }
}

impl fmt::Display for Jogador {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        panic!("not written yet")
    }
}

fn main() {
    panic!("not written yet")
}

//! Judges War: that a deck holds every card and gets shuffled, and that a match follows from its deal.

use crate::kit::{FromValue, Value, problem};
use std::collections::BTreeSet;

const SUITS: &str = "♡♣♢♠";
const RANKS: &str = "23456789DJQKA";
/// A shuffle keeps about 2 of the 51 pairs of neighbours together; a cut keeps 50.
const CUT_LIKE: usize = 40;
const DISTINCT_DEALS: usize = 10;
/// A program that seeds from the clock in seconds shows its variety only over this many late runs.
const LATE_RUNS: usize = 3;

type Card = (char, char);
type Field = (&'static str, Value);

fn main() {
    crate::kit::judge(rule);
}

pub fn rule(question: &Value) -> Value {
    let runs = question.get("runs").items();
    let is_match = question.get("calls").items().is_empty();
    let (rulings, draws): (Vec<Value>, Vec<Vec<Vec<Card>>>) =
        runs.iter().map(|run| if is_match { replay(run) } else { inspect(run) }).unzip();
    let mut reply = vec![("runs", rulings.into())];
    let distinct = |draws: &[Vec<Vec<Card>>]| draws.iter().flatten().collect::<BTreeSet<_>>().len();
    let late = runs.iter().filter(|run| *run.get("late") == Value::Bool(true)).count();
    let needed = if is_match { DISTINCT_DEALS.min(runs.len()) } else { 2 };
    let varies = distinct(&draws) >= needed || distinct(&draws[runs.len() - late..]) >= LATE_RUNS;
    if !varies && draws.iter().all(|draws| !draws.is_empty()) {
        let may_wait = *question.get("real_clock") == Value::Bool(true) && late < LATE_RUNS;
        reply.push(if may_wait {
            ("later", true.into())
        } else {
            problem(
                "The cards come in the same order every time. Shuffle the deck, and do not give random a fixed seed.",
                "As cartas saem sempre na mesma ordem. Embaralhe o baralho, e não dê ao random uma semente fixa.",
            )
        });
    }
    Value::record(reply)
}

/// Fails unless these are the 52 cards, once each.
fn whole_deck(cards: &[Card]) -> Result<(), Field> {
    for (suit, rank) in SUITS.chars().flat_map(|suit| RANKS.chars().map(move |rank| (suit, rank))) {
        let times = cards.iter().filter(|card| **card == (suit, rank)).count();
        if times != 1 {
            return Err(problem(
                &format!(
                    "Each of the 52 cards has to come out once, but {suit}{rank} comes out {times} times."
                ),
                &format!(
                    "Cada uma das 52 cartas deve sair uma vez, mas {suit}{rank} sai {times} vezes."
                ),
            ));
        }
    }
    Ok(())
}

/// The results are decks drawn whole: first a new one, then any that were shuffled.
fn inspect(run: &Value) -> (Value, Vec<Vec<Card>>) {
    let card = |value: &Value| Card::from_value(value).unwrap_or(('?', '?'));
    let cards: Vec<Card> = run.get("results").items().iter().map(card).collect();
    let decks: Vec<Vec<Card>> = cards.chunks(52).map(Vec::from).collect();
    if let Err(fault) = decks.iter().try_for_each(|deck| whole_deck(deck)) {
        return (Value::record([fault]), Vec::new());
    }
    let (new, shuffled) = (&decks[0], &decks[1..]);
    let were_neighbours =
        |pair: &&[Card]| new.windows(2).any(|old| pair.contains(&old[0]) && pair.contains(&old[1]));
    let is_cut = |deck: &Vec<Card>| deck.windows(2).filter(were_neighbours).count() >= CUT_LIKE;
    if !shuffled.is_empty() && shuffled.iter().all(is_cut) {
        let fault = problem(
            "After embaralhe, nearly every card still has the same neighbours. The whole order has to change, not only where the deck is cut.",
            "Depois de embaralhe, quase todas as cartas têm as mesmas vizinhas. A ordem toda deve mudar, e não só o ponto de corte.",
        );
        return (Value::record([fault]), Vec::new());
    }
    (Value::Dict(Vec::new()), shuffled.to_vec())
}

/// The cards on a player's line. Slips of spelling are read through, so that the diff can show them.
fn hand(stdout: &str, player: &str) -> Vec<Card> {
    let cards = |line: &str| {
        let line = line.to_uppercase().replace("10", "D").replace('♥', "♡").replace('♦', "♢");
        let signs: Vec<char> = line
            .replace('♧', "♣")
            .replace('♤', "♠")
            .chars()
            .filter(|c| !c.is_whitespace())
            .collect();
        let is_card = |pair: &&[char]| SUITS.contains(pair[0]) && RANKS.contains(pair[1]);
        signs.windows(2).filter(is_card).map(|pair| (pair[0], pair[1])).collect::<Vec<Card>>()
    };
    let lines = stdout.lines().filter(|line| line.to_lowercase().contains(player));
    lines.map(cards).max_by_key(Vec::len).unwrap_or_default()
}

fn replay(run: &Value) -> (Value, Vec<Vec<Card>>) {
    let stdout = run.get("stdout").as_str().unwrap_or("");
    let (sheldon, leonard) = (hand(stdout, "sheldon"), hand(stdout, "leonard"));
    let (s, l, deal) = (sheldon.len(), leonard.len(), [&sheldon[..], &leonard[..]].concat());
    let checked = if (s, l) == (26, 26) {
        whole_deck(&deal)
    } else {
        Err(problem(
            &format!(
                "Each player's line has to show 26 cards, as in `Sheldon: ♠K ♡3 ...`. Sheldon's shows {s} and Leonard's {l}."
            ),
            &format!(
                "A linha de cada jogador deve mostrar 26 cartas, como em `Sheldon: ♠K ♡3 ...`. A de Sheldon mostra {s} e a de Leonard, {l}."
            ),
        ))
    };
    if let Err(fault) = checked {
        return (Value::record([fault]), Vec::new());
    }
    let shown = |hand: &[Card]| {
        hand.iter().map(|(suit, rank)| format!(" {suit}{rank}")).collect::<String>()
    };
    let by_sign = |order: std::cmp::Ordering| (order as isize + 1) as usize;
    let mark =
        |(a, b): (&Card, &Card)| [" L", " E", " S"][by_sign(RANKS.find(a.1).cmp(&RANKS.find(b.1)))];
    let marks: String = sheldon.iter().zip(&leonard).map(mark).collect();
    let outcomes = ["Leonard venceu", "Sheldon e Leonard empataram", "Sheldon venceu"];
    let outcome = outcomes[by_sign(marks.matches('S').count().cmp(&marks.matches('L').count()))];
    let hands = format!("Sheldon:{}\nLeonard:{}", shown(&sheldon), shown(&leonard));
    let expected =
        format!("War entre Sheldon e Leonard\n{hands}\nVenceu :{marks}\n{outcome} a partida.\n");
    (Value::record([("stdout", expected.into())]), vec![deal])
}

//! Judges Krunfo: the dealing of decks, the choice of attribute, and whole games.

use crate::kit::{FromValue, Value, problem};
use std::collections::BTreeSet;

const ATTRIBUTES: [&str; 5] = ["intelligence", "power", "strenght", "agility", "vitality"];
/// The cards of every file that is dealt or played here.
const CARDS: usize = 10;

type Field = (&'static str, Value);

fn main() {
    crate::kit::judge(rule);
}

pub fn rule(question: &Value) -> Value {
    let runs = question.get("runs").items();
    let late = runs.iter().filter(|run| *run.get("late") == Value::Bool(true)).count();
    // Seeded from the clock in seconds, a right program draws alike until the clock moves on.
    let may_wait = |most: usize| *question.get("real_clock") == Value::Bool(true) && late < most;
    let (ruling, overall): (fn(&Value) -> Field, _) = match question.get("case").as_str() {
        Some("deal") => (decks, dealing_varies(runs, may_wait(4))),
        Some("each-attribute") => (duels, each_attribute(runs, may_wait)),
        Some("pairing") => (pairing, None),
        Some("rounds") => (rounds, None),
        other => panic!("no rule for the case {other:?}"),
    };
    let rulings: Vec<Value> = runs.iter().map(|run| Value::record([ruling(run)])).collect();
    Value::record([("runs", rulings.into())].into_iter().chain(overall))
}

fn results(run: &Value) -> &[Value] {
    run.get("results").items()
}

fn sorted(cards: &[Value]) -> Vec<String> {
    let mut written: Vec<String> = cards.iter().map(Value::to_string).collect();
    written.sort();
    written
}

/// The first result is the cards as the program loads them; the others are deals.
fn decks(run: &Value) -> Field {
    let (cards, deals) = (&results(run)[0], &results(run)[1..]);
    let mut expected = vec![cards.clone()];
    for deal in deals {
        let [a, b] = deal.items() else { return bad_deal() };
        let (a, b) = (a.items().to_vec(), b.items().to_vec());
        if (a.len(), b.len()) != (CARDS / 2, CARDS / 2)
            || sorted(&[&a[..], &b[..]].concat()) != sorted(cards.items())
        {
            return bad_deal();
        }
        expected.push((a, b).into());
    }
    ("results", expected.into())
}

fn bad_deal() -> Field {
    problem(
        "The result has to be a tuple of two lists of the same length, with each of the file's cards in exactly one of them.",
        "O resultado deve ser uma tupla de duas listas do mesmo tamanho, com cada carta do arquivo em exatamente uma delas.",
    )
}

fn dealing_varies(runs: &[Value], may_wait: bool) -> Option<Field> {
    let deals = runs.iter().flat_map(|run| &results(run)[1..]);
    let hands: BTreeSet<_> =
        deals.filter_map(|deal| Some(sorted(deal.items().first()?.items()))).collect();
    match hands.len() {
        1 if may_wait => Some(("later", true.into())),
        1 => Some(problem(
            "Player A gets the same cards in every deal. Shuffle first, and deal from the list that was shuffled.",
            "O jogador A recebe as mesmas cartas em toda distribuição. Embaralhe antes, e distribua a lista que foi embaralhada.",
        )),
        _ => None,
    }
}

/// In duel number n, A's card is better in attribute n mod 5 and equal in the others, from [2, 7].
fn is_win(result: &Value) -> bool {
    *result == [3, 7].into()
}

fn duels(run: &Value) -> Field {
    let allowed = |result: &Value| if is_win(result) { [3, 7] } else { [2, 7] };
    ("results", results(run).iter().map(allowed).collect::<Vec<_>>().into())
}

fn each_attribute(runs: &[Value], may_wait: impl Fn(usize) -> bool) -> Option<Field> {
    let with = |runs: &[Value], won: bool| -> BTreeSet<&str> {
        let duels = runs.iter().flat_map(|run| results(run).iter().zip(ATTRIBUTES.iter().cycle()));
        duels.filter(|(result, _)| is_win(result) == won).map(|(_, name)| *name).collect()
    };
    let (drawn, passed_over) = (with(runs, true), with(runs, false));
    let Some(never) = ATTRIBUTES.iter().find(|name| !drawn.contains(*name)) else {
        return (passed_over.len() < ATTRIBUTES.len()).then(|| {
            problem(
                "A card that is better in only one attribute wins every time. Compare one attribute, chosen at random.",
                "Uma carta que só é melhor em um atributo vence sempre. Compare um só atributo, sorteado.",
            )
        });
    };
    let follows_clock = (1..=2).contains(&with(&runs[..1], true).len());
    if follows_clock && may_wait(if drawn.len() == 1 { 10 } else { 80 }) {
        return Some(("later", true.into()));
    }
    Some(problem(
        &format!(
            "A card that is better only in {never} never wins. Each of the five attributes has to be chosen sometimes."
        ),
        &format!(
            "Uma carta que só é melhor em {never} nunca vence. Cada um dos cinco atributos deve ser sorteado às vezes."
        ),
    ))
}

/// Of two cards in a game, one is better in every attribute, so the decks decide the score.
fn pairing(run: &Value) -> Field {
    let power = |card: &Value| card.get("power").to_string().trim_matches('\'').parse::<i64>().ok();
    let score = |call: &Value| {
        let (a, b) = <(Vec<Value>, Vec<Value>)>::from_value(call.get("result"))?;
        let wins = |ours: &[Value], theirs: &[Value]| {
            ours.iter().zip(theirs).filter(|(x, y)| power(x) > power(y)).count()
        };
        Some(Value::from([wins(&a, &b), wins(&b, &a)]))
    };
    let scores: Vec<Value> = run.get("watched").items().iter().filter_map(score).collect();
    // A program may deal once only to see whether it gets None, and then again to play.
    match scores.iter().find(|score| results(run).last() == Some(score)).or(scores.last()) {
        Some(score) => ("results", [score.clone()].into()),
        None => problem(
            "play has to get the two decks by calling get_players_decks.",
            "play deve obter os dois baralhos chamando get_players_decks.",
        ),
    }
}

fn rounds(run: &Value) -> Field {
    match results(run).last().and_then(<[usize; 2]>::from_value) {
        Some([a, b]) if a.checked_add(b) == Some(CARDS / 2) => ("results", [[a, b]].into()),
        _ => problem(
            "No two of these ten cards can tie, so the result has to be a list of two scores that add up to 5.",
            "Entre estas dez cartas não há empate, então o resultado deve ser uma lista de dois placares que somam 5.",
        ),
    }
}

//! Small changes to a program, and to an input.

use super::Draws;
use crate::calls::{parse_session, write_session};
use crate::model::{Input, Source, text::pattern};
use crate::syntax;

/// Longer tokens come first, so that `->` or `<<` is never taken for an operator inside it.
const TOKENS: &str = r"->|=>|<<=?|>>=?|::<|\*\*|//|\+\+|--|[<>=!+*/%-]=|&&|\|\||[<>+*/%-]|!\b|\bnot |\b\d+\.\d+\b|\w+";
const SWAPS: &str = "< <= >, <= < >=, > >= <, >= > <=, == !=, != ==, + -, - +, * +, / *, // *, % *, ** *, += -=, -= +=, *= +=, \
    ++ --, -- ++, && ||, || &&, and or, or and, true false, false true, True False, False True, min max, max min, \
    all any, any all, max_by_key min_by_key, min_by_key max_by_key";

pub struct Mutant {
    pub source: Source,
    pub line: usize,
    pub before: String,
    pub after: String,
}

/// Goes by tokens, so it serves any language. Changes that do not compile are weeded out later.
pub fn mutants(source: &Source) -> Vec<Mutant> {
    let (text, code) = (
        source.text(),
        syntax::code(&source.language, &source.text()),
    );
    let mut mutants = Vec::new();
    for token in pattern(TOKENS)
        .iter()
        .flat_map(|tokens| tokens.find_iter(&code))
    {
        let start = text[..token.start()].rfind('\n').map_or(0, |at| at + 1);
        let end = text[token.end()..]
            .find('\n')
            .map_or(text.len(), |at| token.end() + at);
        let is_spaced =
            code[..token.start()].ends_with(' ') && code[token.end()..].starts_with(' ');
        let has_generics = pattern(r"(\b[A-Z]\w*|::|vector|template ?)<")
            .is_some_and(|generic| generic.is_match(&code[start..end]));
        let is_noise = code[start..end].trim_start().starts_with('#')
            || (["<", ">"].contains(&token.as_str()) && !is_spaced && has_generics);
        for new in replacements(token.as_str())
            .into_iter()
            .filter(|_| !is_noise)
        {
            let after = format!(
                "{}{new}{}",
                &text[start..token.start()],
                &text[token.end()..end]
            );
            mutants.push(Mutant {
                source: source.with_text(&format!("{}{after}{}", &text[..start], &text[end..])),
                line: text[..start].matches('\n').count() + 1,
                before: text[start..end].trim().into(),
                after: after.trim().into(),
            });
        }
    }
    mutants
}

fn replacements(token: &str) -> Vec<String> {
    match (token, token.parse::<u64>(), token.parse::<f64>()) {
        ("!" | "not ", ..) => vec![String::new()],
        (_, Ok(number), _) => number
            .checked_add(1)
            .into_iter()
            .chain(number.checked_sub(1))
            .map(|near| near.to_string())
            .collect(),
        (_, _, Ok(number)) if token.contains('.') => vec![format!("{:?}", number + 1.0)],
        _ => {
            let mut groups = SWAPS
                .split(',')
                .map(|group| group.split_whitespace().collect::<Vec<_>>());
            groups
                .find(|group| group[0] == token)
                .map_or(Vec::new(), |group| {
                    group[1..].iter().map(|other| other.to_string()).collect()
                })
        }
    }
}

/// The input with other numbers in it. Unlike a draw, it may break the rules of the statement.
pub fn nudged(input: &Input, draws: &mut Draws) -> Option<Input> {
    let numbers = pattern(r"\b\d{1,15}\b")?;
    let (stdin, calls) = (input.stdin.text(), write_session(&input.calls, &[]));
    let all: Vec<u64> = [&stdin, calls.as_str()]
        .iter()
        .flat_map(|text| numbers.find_iter(text))
        .filter_map(|found| found.as_str().parse().ok())
        .collect();
    let (last, all_small) = (all.len().checked_sub(1)? as u64, draws.up_to(1) == 0);
    let mut change = |found: &regex::Captures| {
        let (own, other) = (
            found[0].parse().unwrap_or(0_u64),
            all[draws.up_to(last) as usize],
        );
        let choices = [
            own + 1,
            own.saturating_sub(1),
            other,
            other + 1,
            other + own,
        ];
        let new = if all_small {
            1 + draws.up_to(3)
        } else if draws.up_to(last.min(3)) == 0 {
            choices[draws.up_to(4) as usize]
        } else {
            own
        };
        // A size or a count that was positive stays so.
        new.max(own.min(1)).to_string()
    };
    let stdin = numbers.replace_all(&stdin, &mut change).as_bytes().into();
    Some(Input {
        stdin,
        calls: parse_session(&numbers.replace_all(&calls, &mut change))
            .ok()?
            .0,
        ..input.clone()
    })
}

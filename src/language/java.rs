//! Java names a file after its public class, and is started by class name.

use crate::model::text::{captures, pattern};

/// The top-level classes: each one's name, whether it is public, and whether it holds `main`.
fn classes(source: &str) -> Vec<(&str, bool, bool)> {
    const TOKENS: &str = r#"(?s)//[^\n]*|/\*.*?\*/|""".*?"""|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[{}]|\bpublic\b|(?P<main>\bvoid\s+main\s*\()|\b(?:class|interface|enum|record)\s+(?P<name>[\w$]+)"#;
    let (mut found, mut depth, mut public) = (Vec::new(), 0_usize, false);
    for token in pattern(TOKENS).iter().flat_map(|tokens| tokens.captures_iter(source)) {
        match (&token[0], token.name("name"), found.last_mut()) {
            ("{", ..) => depth += 1,
            ("}", ..) => (depth, public) = (depth.saturating_sub(1), false),
            ("public", ..) => public = true,
            (_, Some(name), _) if depth == 0 => found.push((name.as_str(), public, false)),
            (_, _, Some(class)) if depth == 1 && token.name("main").is_some() => class.2 = true,
            _ => {}
        }
    }
    found
}

pub fn public_class(source: &str) -> Option<&str> {
    classes(source).into_iter().find(|&(_, public, _)| public).map(|(name, ..)| name)
}

pub fn main_class(source: &str, file_stem: &str) -> String {
    let best = classes(source).into_iter().min_by_key(|&(_, public, main)| (!main, !public));
    let class = best.map_or(file_stem, |(name, ..)| name);
    match captures(r"(?m)^\s*package\s+([\w.]+)\s*;", source) {
        Some(package) => format!("{}.{class}", package[1]),
        None => class.into(),
    }
}

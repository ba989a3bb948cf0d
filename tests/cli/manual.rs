//! The docs are true: the tutorial runs, and every key and link is there.

use crate::support::*;
use std::{fs, path::Path};

fn page(name: &str) -> String {
    fs::read_to_string(format!("{PROJECT}/{name}")).unwrap()
}

#[test]
fn the_tutorial_runs_and_prints_what_it_shows() {
    let tutorial = page("docs/tutorial.md");
    let blocks = |kind: &'static str| {
        tutorial
            .split("```")
            .skip(1)
            .step_by(2)
            .filter_map(move |block| block.strip_prefix(kind))
    };
    let script = format!(
        "gabarito() {{ {BINARY} \"$@\"; }}\n{}",
        blocks("sh\n").collect::<String>()
    );
    let desk = Desk::new();
    let ran = Ran::of(desk.program("sh").args(["-ec", &script])).exits(0);
    assert!(blocks("text\n").count() > 1);
    blocks("text\n").fold(ran, Ran::says);
}

#[test]
fn every_key_of_exercise_toml_is_documented() {
    let schema: serde_json::Value =
        serde_json::from_str(&page("docs/exercise.schema.json")).unwrap();
    let docs = ["packs", "calls", "languages", "authoring"]
        .map(|name| page(&format!("docs/{name}.md")))
        .concat();
    let tables = schema["definitions"]
        .as_object()
        .unwrap()
        .values()
        .chain([&schema]);
    let keys: Vec<&String> = tables
        .filter_map(|table| table["properties"].as_object())
        .flat_map(|keys| keys.keys())
        .collect();
    assert!(keys.len() > 50);
    assert_eq!(
        Vec::from_iter(
            keys.into_iter()
                .filter(|key| !docs.contains(&format!("`{key}`")))
        ),
        Vec::<&String>::new()
    );
}

#[test]
fn links_lead_somewhere() {
    let pages = fs::read_dir(format!("{PROJECT}/docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    for path in pages
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"))
        .chain([Path::new(PROJECT).join("README.md")])
    {
        for link in fs::read_to_string(&path)
            .unwrap()
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split([')', '#']).next())
        {
            assert!(
                link.starts_with("http") || path.parent().unwrap().join(link).exists(),
                "{path:?}: {link}"
            );
        }
    }
}

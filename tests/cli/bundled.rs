//! The six bundled exercises, graded from the binary alone.

use crate::support::*;
use std::fs;

fn samples_get_their_declared_scores(exercise: &str) {
    let (desk, mut right) = (Desk::new(), 0);
    for folder in fs::read_dir(format!("{PROJECT}/cases/{exercise}/samples"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        let name = folder.file_name().unwrap();
        if (name == "in-java" && !has_program("javac")) || (name == "in-cpp" && !has_program("c++"))
        {
            continue;
        }
        let declared: toml::Table = fs::read_to_string(folder.join("sample.toml"))
            .unwrap()
            .parse()
            .unwrap();
        let ran = Ran::of(desk.command("grade --format json").arg(&folder));
        assert_eq!(ran.score(), declared["score"].as_float(), "{folder:?}");
        let lost = ran
            .criteria()
            .into_iter()
            .filter(|criterion| criterion["score"] != criterion["max"]);
        let lost: Vec<toml::Value> = lost
            .map(|criterion| criterion["id"].as_str().unwrap().into())
            .collect();
        assert_eq!(
            &lost,
            declared
                .get("loses")
                .map_or(&Vec::new(), |ids| ids.as_array().unwrap()),
            "{folder:?}"
        );
        right += usize::from(lost.is_empty());
    }
    assert!(right >= 2);
}

macro_rules! exercises {
    ($($exercise:ident),*) => {
        mod samples_get_their_declared_scores {
            $(#[test] fn $exercise() { super::samples_get_their_declared_scores(stringify!($exercise)) })*
        }
    };
}

exercises!(hitbox, lecker, war, krunfo, sobrinho, concatena);

#[test]
fn the_references_get_full_marks_in_six_tables() {
    let ran = Desk::new()
        .run(&format!("grade {PROJECT}/reference"))
        .exits(0)
        .says("Total: 24.0 of 24.0");
    assert_eq!(ran.stdout.matches('┌').count(), 6);
    for row in [
        "list_all_super_heroes",
        "get_players_decks",
        "compare_cards",
        "play",
    ] {
        assert!(
            ran.stdout.contains(&format!("│ ✓ 1.0/1.0 │ {row} ")),
            "{row}"
        );
    }
}

#[test]
fn with_a_stand_in_the_failure_shown_is_the_criterions_own() {
    let desk = Desk::new();
    desk.write(
        "war.py",
        sample("war", "str-raises").replace("elif saldo", "if saldo"),
    );
    desk.run("grade war.py")
        .says("1.5 of 4.0")
        .says("+ 6 │ Leonard venceu a partida.")
        .says("stand-in for jogador");
}

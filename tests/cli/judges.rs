//! Programs that use chance.

use crate::support::*;

const JUDGE: &str = "import ast, sys\nruns = ast.literal_eval(sys.stdin.read())['runs']\n\
    rolls = [int(run['stdout'].split()[0]) for run in runs]\n\
    reply = {'runs': [{'stdout': f'{n} squared is {n * n}\\n'} for n in rolls]}\n\
    if len(set(rolls)) == 1: reply['problem'] = {'en': 'Always the same.', 'pt': 'Sempre igual.'}\nprint(reply)";
const ROLL: &str = "import random\nn = random.randint(1, 6)\nprint(n, 'squared is', n * n)";

fn dice() -> Desk {
    let desk = Desk::with("[[criterion.case]]\nid = 'roll'\njudge = 'judge.py'\nruns = 40");
    desk.write("reference/judge.py", JUDGE);
    desk
}

#[test]
fn a_judge_replays_each_run_and_checks_variety() {
    let desk = dice();
    desk.grade(ROLL).gives("pass");
    desk.grade(&ROLL.replace("n * n", "min(n * n, 35)"))
        .gives("wrong")
        .says("6 squared is 36")
        .says("\"run\":[");
    desk.grade(&ROLL.replace("random.randint(1, 6)", "4"))
        .gives("wrong");
    desk.run("grade ex.py --lang pt").says("Sempre igual.");
}

#[test]
fn a_regrade_draws_the_same_from_any_source_of_chance() {
    let desk = dice();
    for source in [
        "random",
        "random.Random()",
        "random.SystemRandom()",
        "random.Random(__import__('time').time())",
    ] {
        desk.write(
            "ex.py",
            format!("import random\nprint({source}.randint(1, 10**9))"),
        );
        let [first, second, other] = ["", "--no-warm", "--seed 1"].map(|options| {
            desk.run(&format!("grade ex.py --no-cache --format json {options}"))
                .cases()
        });
        assert!(first == second && first != other, "{source}");
    }
}

#[test]
fn a_judge_that_fails_is_exit_3_and_never_a_score() {
    let desk = dice();
    for judge in [
        "1 / 0",
        "print('nonsense here')",
        "print({})",
        "print({'runs': [{'stdot': ''}] * 40})",
    ] {
        let ran = desk
            .write("reference/judge.py", judge)
            .grade(ROLL)
            .exits(3)
            .gives("not-graded")
            .says("judge-failed");
        assert_eq!(ran.score(), None);
    }
}

/// The four matches of the exercise as it was first set: both hands, the marks and the outcome.
const MATCHES: [[&str; 4]; 4] = [
    [
        "♠K ♠Q ♠J ♢5 ♡3 ♢8 ♡2 ♠D ♢A ♣A ♢Q ♢7 ♡K ♣6 ♢9 ♣Q ♠6 ♣2 ♡7 ♡D ♢6 ♡9 ♣J ♠8 ♢D ♡J",
        "♢4 ♣9 ♣D ♠2 ♠3 ♠4 ♣4 ♢3 ♣7 ♣K ♡5 ♡A ♡4 ♣5 ♢K ♠A ♢2 ♠9 ♠5 ♢J ♣3 ♠7 ♡8 ♡Q ♡6 ♣8",
        "S S S S E S L S S S S L S S L L S L S L S S S L S S",
        "Sheldon venceu",
    ],
    [
        "♣9 ♢9 ♣4 ♣5 ♢6 ♢Q ♣K ♠4 ♡6 ♣6 ♣2 ♠D ♣J ♠K ♠Q ♡A ♢8 ♡7 ♢A ♣D ♣3 ♢5 ♣7 ♠6 ♢7 ♢J",
        "♢4 ♢D ♡3 ♢K ♠3 ♠2 ♠8 ♠7 ♡D ♢2 ♡8 ♡9 ♡2 ♡5 ♡J ♣Q ♣A ♣8 ♠J ♡Q ♢3 ♠9 ♠A ♡4 ♠5 ♡K",
        "S L S L S S S L L S L S S S S S L L S L E L L S S L",
        "Sheldon venceu",
    ],
    [
        "♢7 ♡3 ♠9 ♡2 ♠J ♢8 ♢4 ♣J ♣4 ♠7 ♣8 ♡A ♣A ♢A ♠5 ♣K ♢Q ♢2 ♡Q ♡9 ♡D ♠4 ♠3 ♣5 ♠K ♣Q",
        "♡7 ♠Q ♣9 ♣7 ♡K ♡8 ♣6 ♢9 ♢J ♡6 ♣2 ♡4 ♠2 ♠A ♢D ♠8 ♢6 ♣3 ♢K ♡J ♠6 ♠D ♢5 ♢3 ♡5 ♣D",
        "E L E L L E L S L S S S S E L S S L L L S L L S S S",
        "Sheldon e Leonard empataram",
    ],
    [
        "♡3 ♠2 ♡K ♢Q ♡9 ♠3 ♢2 ♣7 ♣A ♣3 ♠5 ♣D ♡7 ♢9 ♡8 ♠D ♠J ♡6 ♣2 ♢7 ♡A ♡D ♠K ♡2 ♠8 ♣6",
        "♢8 ♠7 ♠4 ♢3 ♡J ♡Q ♣9 ♣J ♠Q ♢K ♢4 ♣5 ♠9 ♢J ♡4 ♠6 ♣K ♣4 ♣Q ♢6 ♡5 ♢A ♣8 ♢D ♢5 ♠A",
        "L L S S L L L L S L S S L L S S L S L S S L S L S L",
        "Leonard venceu",
    ],
];

#[test]
fn the_war_judge_agrees_with_four_known_matches() {
    let desk = Desk::with("[[criterion.case]]\nid = 'match'\njudge = 'deal.rs'");
    desk.write(
        "reference/deal.rs",
        std::fs::read(format!("{PROJECT}/reference/judges/deal.rs")).unwrap(),
    );
    for [sheldon, leonard, marks, outcome] in MATCHES {
        let text = format!(
            "War entre Sheldon e Leonard\nSheldon: {sheldon}\nLeonard: {leonard}\nVenceu : {marks}\n{outcome} a partida."
        );
        desk.grade(&format!("print('''{text}''')")).gives("pass");
        desk.grade(&format!("print('''{}''')", text.replacen(" L ", " S ", 1)))
            .gives("wrong");
        desk.grade(&format!("print('''{}''')", text.replace('♡', "♥")))
            .gives("wrong")
            .says("look-alike");
    }
}

#[test]
fn a_made_up_date_can_be_pickled() {
    let saves_the_date = "import datetime, pickle\n\
        now = datetime.datetime.now()\n\
        assert pickle.loads(pickle.dumps(now)) == now\n";
    dice()
        .grade(&format!("{saves_the_date}{ROLL}"))
        .gives("pass");
}

#[test]
fn a_shared_judge_reads_what_each_exercise_opens_to_it() {
    let desk = Desk::new();
    let judge = "import ast, sys\n\
        path = ast.literal_eval(sys.stdin.read())['stdin']\n\
        print({'runs': [{'stdout': open(path).read()}]})";
    desk.write("reference/judge.py", judge);
    for id in ["one", "two"] {
        let answer = desk.path(&format!("{id}-data/answer.txt"));
        let exercise = format!(
            "format = 1\nreadable = ['{id}-data']\n\
            [[criterion]]\nid = 'c'\npoints = 1\n\
            [[criterion.case]]\nid = 'a'\njudge = 'judge.py'\nstdin = {answer:?}"
        );
        desk.write(&format!("cases/{id}/exercise.toml"), exercise);
        desk.write(&format!("{id}-data/answer.txt"), "7\n");
        desk.write(&format!("ana/{id}.py"), "print(7)");
    }
    assert_eq!(desk.run("grade ana --format json").score(), Some(2.0));
}

#[test]
fn check_gives_a_judge_no_run_with_an_answer_missing() {
    let desk =
        Desk::with("[[criterion.case]]\nid = 'a'\njudge = 'judge.py'\ncalls = '(low(), high())'");
    let judge = "import ast, sys\nruns = ast.literal_eval(sys.stdin.read())['runs']\n\
        low, high = runs[0]['results'][0]\nprint({'runs': [{} if low < high else {'problem': 'No.'}]})";
    desk.write("reference/judge.py", judge).write(
        "reference/ex.py",
        "def low(): return 1\ndef high(): return 2\n",
    );
    desk.run("bless").exits(0);
    desk.run("check").exits(0);
}

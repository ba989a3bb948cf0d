//! `gabarito bless --review`: one key for each changed golden.

use super::{Context, Exit, bless};
use crate::engine::{Blessing, Change};
use crate::model::{Error, Result};
use crate::report::{Line, Tone};
use rustix::{
    event::{PollFd, PollFlags, Timespec, poll},
    termios::{LocalModes, OptionalActions, SpecialCodeIndex, Termios, tcgetattr, tcsetattr},
};
use std::io::{self, IsTerminal};

pub fn require_terminal() -> Result<()> {
    match io::stdin().is_terminal() && io::stdout().is_terminal() {
        true => Ok(()),
        false => Err(Error::Usage("--review needs a terminal; without one, see the changes with --check, and take them all with plain `bless`".into())),
    }
}

/// While it lives, keys arrive one at a time, unseen.
struct Keys(Termios);

impl Keys {
    fn new() -> io::Result<Keys> {
        let usual = tcgetattr(io::stdin())?;
        let mut raw = usual.clone();
        raw.local_modes -= LocalModes::ICANON | LocalModes::ECHO | LocalModes::ISIG;
        raw.special_codes[SpecialCodeIndex::VMIN] = 1;
        tcsetattr(io::stdin(), OptionalActions::Now, &raw)?;
        Ok(Keys(usual))
    }

    /// One of `a`, `r`, `s` and `q`; `None` for Ctrl-C, a signal or a closed terminal.
    fn choice(&self) -> Option<u8> {
        let (stdin, mut key) = (io::stdin(), [0]);
        while !crate::model::interrupted() {
            if poll(
                &mut [PollFd::new(&stdin, PollFlags::IN)],
                Some(&Timespec {
                    tv_sec: 0,
                    tv_nsec: 200_000_000,
                }),
            ) == Ok(1)
            {
                match (rustix::io::read(&stdin, &mut key), key[0]) {
                    (Ok(1), b'a' | b'r' | b's' | b'q') => return Some(key[0]),
                    (Ok(1), other) if other != 3 && other != 4 => {}
                    _ => return None,
                }
            }
        }
        None
    }
}

impl Drop for Keys {
    fn drop(&mut self) {
        let _ = tcsetattr(io::stdin(), OptionalActions::Now, &self.0);
    }
}

pub fn review(context: &Context, stale: &[&Blessing]) -> Result<Exit> {
    // An exercise with new fingerprints and no changed golden is one question.
    let questions = stale.iter().enumerate().flat_map(|(at, blessing)| {
        blessing
            .changes
            .iter()
            .map(Some)
            .chain(blessing.changes.is_empty().then_some(None))
            .map(move |change| (at, change))
    });
    let questions: Vec<(usize, Option<&Change>)> = questions.collect();
    let (keys, mut answers, mut is_interrupted) =
        (Keys::new().map_err(Error::machine)?, Vec::new(), false);
    for &(at, change) in &questions {
        let mut page = context.view.page();
        page.push(Line::default());
        match change {
            Some(change) => bless::draw(&mut page, &context.view, stale[at], change),
            None => page.say(
                Tone::Strong,
                &format!(
                    "{}: {}",
                    stale[at].suite.exercise.id,
                    bless::summary(stale[at])
                ),
            ),
        }
        page.push(Line::of(
            Tone::Strong,
            format!(
                "[{}/{}] a accept · r reject · s skip · q quit",
                answers.len() + 1,
                questions.len()
            ),
        ));
        context.print(&page.ansi())?;
        let key = keys.choice();
        is_interrupted = key.is_none();
        let Some(key) = key.filter(|&key| key != b'q') else {
            break;
        };
        context.print(
            ["accepted\n", "rejected\n", "skipped\n"]
                [b"ars".iter().position(|&known| known == key).unwrap_or(2)],
        )?;
        answers.push(key);
    }
    drop(keys);

    let accepted: Vec<_> = questions
        .iter()
        .zip(&answers)
        .filter(|(_, key)| **key == b'a')
        .map(|(question, _)| question)
        .collect();
    let of = |at: usize| accepted.iter().filter(move |(other, _)| *other == at);
    let touched = stale
        .iter()
        .enumerate()
        .filter(|(at, _)| of(*at).next().is_some());
    let sets: Vec<_> = touched
        .map(|(at, blessing)| {
            (
                *blessing,
                blessing.with_only(&Vec::from_iter(of(at).filter_map(|(_, change)| *change))),
            )
        })
        .collect();
    bless::store(sets.iter().map(|(blessing, files)| (*blessing, files)))?;
    let (rejected, left) = (
        answers.iter().filter(|&&key| key == b'r').count(),
        questions.len() - accepted.len(),
    );
    context.print(&format!(
        "\n{} accepted and written, {rejected} rejected, {} skipped.\n",
        accepted.len(),
        left - rejected
    ))?;
    if left > 0 {
        context.print(
            "The goldens stay stale until the reference is mended or the rest is accepted.\n",
        )?;
    }
    if is_interrupted {
        Err(Error::Interrupted)
    } else {
        Ok(Exit::unless(left > 0))
    }
}

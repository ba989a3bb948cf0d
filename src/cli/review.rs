//! The dialogue of `bless --review`: shows each changed golden, and takes one key for it.

use super::{context::Context, exit::Exit, keys::Keyboard};
use crate::engine::author::{Blessing, Decision, Review};
use crate::model::{Error, Result};
use crate::report::{Line, Tone, authoring::bless::draw_proposal};
use std::io::{self, IsTerminal};

/// What the author does when asked.
enum Response {
    Decides(Decision),
    Quits,
    Interrupts,
}

pub fn require_terminal() -> Result<()> {
    if io::stdin().is_terminal() && io::stdout().is_terminal() {
        return Ok(());
    }
    Err(Error::usage(
        "--review needs a terminal; without one, see the changes with --check, and take them all \
         with plain `bless`",
    ))
}

/// Asks the author about each change, and writes the accepted ones, even if the author then quits
/// or presses Ctrl-C.
pub fn review(context: &Context, blessings: &[Blessing]) -> Result<Exit> {
    let mut review = Review::of(blessings);
    let dialogue_result = ask_about_each(context, &mut review);
    review.store()?;

    let accepted = review.count(Decision::Accept);
    let rejected = review.count(Decision::Reject);
    let skipped = review.count(Decision::Skip);
    let console = &context.console;
    console.print(&format!(
        "\n{accepted} accepted and written, {rejected} rejected, {skipped} skipped.\n"
    ))?;
    let is_still_stale = rejected + skipped > 0;
    if is_still_stale {
        console.print(
            "The goldens stay stale until the reference is mended or the rest is accepted.\n",
        )?;
    }
    dialogue_result?;
    Ok(Exit::fell_short_if(is_still_stale))
}

fn ask_about_each(context: &Context, review: &mut Review) -> Result<()> {
    let keyboard = Keyboard::take_over().map_err(Error::machine)?;
    let count = review.proposals.len();
    for (index, proposal) in review.proposals.iter_mut().enumerate() {
        let mut page = context.view.page();
        page.push(Line::default());
        draw_proposal(&mut page, &context.view, proposal);
        let position = format!("[{}/{count}]", index + 1);
        page.push(Line::of(
            Tone::Strong,
            position + " a accept · r reject · s skip · q quit",
        ));
        context.console.print(&page.ansi())?;

        let decision = match wait_for_response(&keyboard) {
            Response::Decides(decision) => decision,
            Response::Quits => break,
            Response::Interrupts => return Err(Error::Interrupted),
        };
        proposal.decision = decision;
        context.console.print(match decision {
            Decision::Accept => "accepted\n",
            Decision::Reject => "rejected\n",
            Decision::Skip => "skipped\n",
        })?;
    }
    Ok(())
}

/// Waits for `a`, `r`, `s`, `q` or an interruption, passing over any other key.
fn wait_for_response(keyboard: &Keyboard) -> Response {
    while let Some(key) = keyboard.next_key() {
        match key {
            b'a' => return Response::Decides(Decision::Accept),
            b'r' => return Response::Decides(Decision::Reject),
            b's' => return Response::Decides(Decision::Skip),
            b'q' => return Response::Quits,
            _ => {}
        }
    }
    Response::Interrupts
}

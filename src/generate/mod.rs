//! Turns recipes into inputs, by seed, and shrinks them.

mod draws;
mod mutate;
mod shrink;
mod template;

pub use draws::{Draws, program_seed};
pub use mutate::{Mutant, mutants, nudged};
pub use shrink::shrink;

use crate::calls::parse_session;
use crate::model::{Blob, Input, Mistake, Place, Recipe, Script, Transcript};

/// One input of a recipe, with whatever of its transcript is given.
pub fn draw(
    recipe: &Recipe,
    draws: &mut Draws,
    generated: Option<Blob>,
) -> Result<(Input, Transcript), Mistake> {
    let mut script = recipe.script.clone();
    let mut is_used = false;
    if recipe.is_drawn() {
        let texts = texts(recipe);
        is_used = texts
            .iter()
            .any(|text| crate::model::text::has_word(text, "generated"));
        let rendered =
            template::render(&texts, draws, &generated.clone().unwrap_or_default().text());
        fill(
            &mut script,
            rendered.map_err(|error| template_mistake(recipe, error))?,
        );
    }
    if let (Some(generated), false) = (generated, is_used) {
        script.stdin = generated;
    }
    let blame =
        |cause: String| Mistake::new(format!("in case `{}`: {cause}", recipe.id)).at(&recipe.place);
    let (calls, answers) = parse_session(&script.calls).map_err(|cause| {
        let line = cause
            .rsplit_once(", in `")
            .map_or("", |(_, line)| line.trim_end_matches('`'));
        blame(cause.clone()).at(&place_of(recipe, line))
    })?;
    if script.args.iter().any(|arg| arg.contains('\0')) {
        return Err(blame("an argument cannot hold a NUL".into()));
    }
    for (at, statement) in calls.iter().enumerate() {
        let is_set = |name: &str| {
            calls[..at]
                .iter()
                .any(|earlier| earlier.target.as_deref() == Some(name))
        };
        if let Some(name) = crate::calls::names_read(&statement.expr)
            .into_iter()
            .find(|name| !is_set(name))
        {
            return Err(
                blame(format!("`{name}` is used before it is set")).help("text needs quotes")
            );
        }
    }
    let fixtures = recipe
        .shared_fixtures
        .clone()
        .into_iter()
        .chain(script.fixtures)
        .collect();
    let input = Input {
        stdin: script.stdin,
        args: script.args,
        calls,
        fixtures,
    };
    Ok((
        input,
        Transcript {
            stdout: script.stdout,
            answers,
            files: script.files,
            reads: Vec::new(),
        },
    ))
}

/// The mistakes that show without running any program.
pub fn lint(recipe: &Recipe) -> Option<Mistake> {
    let mut draws = Draws::seeded(0, "", &recipe.id);
    if recipe.generator.is_none() {
        return draw(recipe, &mut draws, None).err();
    }
    let error = template::render(&texts(recipe), &mut draws, "").err()?;
    error.is_syntax.then(|| template_mistake(recipe, error))
}

/// In the order in which they draw, which `fill` follows.
fn texts(recipe: &Recipe) -> Vec<String> {
    let script = &recipe.script;
    let text = |data: &Blob| data.text().into_owned();
    let mut texts = vec![
        recipe.setup.clone(),
        text(&script.stdin),
        script.calls.clone(),
    ];
    texts.extend(script.args.iter().cloned());
    texts.extend(
        script
            .fixtures
            .values()
            .chain(&script.stdout)
            .chain(script.files.values())
            .map(text),
    );
    texts
}

fn fill(script: &mut Script, rendered: Vec<String>) {
    let mut rendered = rendered.into_iter().skip(1);
    let mut next = || rendered.next().unwrap_or_default();
    script.stdin = next().into();
    script.calls = next();
    script.args.fill_with(&mut next);
    for data in script
        .fixtures
        .values_mut()
        .chain(&mut script.stdout)
        .chain(script.files.values_mut())
    {
        *data = next().into();
    }
}

/// Where a piece of a case's text stands in the file; failing that, where the case does.
fn place_of(recipe: &Recipe, piece: &str) -> Option<Place> {
    let mut place = recipe.place.clone()?;
    let case = place.source[place.span.end..]
        .split("\n[[")
        .next()
        .unwrap_or("");
    if let Some(at) = case
        .find(piece)
        .filter(|_| piece.trim().len() > 1)
        .map(|at| place.span.end + at)
    {
        place.span = at..at + piece.len();
    }
    Some(place)
}

fn template_mistake(recipe: &Recipe, error: template::TemplateError) -> Mistake {
    let place = place_of(recipe, &error.culprit);
    let mistake = Mistake::new(format!(
        "in the template of `{}`: {}",
        recipe.id, error.message
    ))
    .at(&place);
    mistake
        .help("templates can draw with int, ints, float, floats, choice, sample, shuffle and word")
}

//! Makes one example from a recipe: renders its templates, then reads and checks its calls.

use super::{
    blame::{calls_mistake, case_mistake, template_mistake},
    draws::Draws,
    slips::slip_in,
    template::{GENERATED, render},
};
use crate::calls::{Session, parse_session};
use crate::model::{
    Blob, Example, Exercise, Input, Mistake, Recipe, Script, Transcript, text::has_word,
};

/// Draws one input of a recipe, with whatever of its transcript the author gave. `generated` is
/// what the recipe's generator printed, if it has one.
pub fn draw(
    recipe: &Recipe,
    draws: &mut Draws,
    generated: Option<Blob>,
) -> Result<Example, Mistake> {
    let script = drawn_script(recipe, draws, generated)?;
    let session = parse_session(&script.calls).map_err(|cause| calls_mistake(recipe, &cause))?;
    if script.args.iter().any(|arg| arg.contains('\0')) {
        return Err(case_mistake(recipe, "an argument cannot hold a NUL"));
    }

    Ok(example_of(recipe, script, session))
}

/// Returns the first of a recipe's mistakes that shows without running any program.
pub fn lint(recipe: &Recipe, exercise: &Exercise) -> Option<Mistake> {
    let mut draws = Draws::seeded(0, "", &recipe.id);
    if recipe.generator.is_none() {
        return match draw(recipe, &mut draws, None) {
            Ok(example) => slip_in(&example.input.calls, recipe, exercise),
            Err(mistake) => Some(mistake),
        };
    }
    // The generator has not run, so only a syntax error is sure to be the author's mistake.
    match render(&templates_of(recipe), &mut draws, "") {
        Err(error) if error.is_syntax => Some(template_mistake(recipe, &error)),
        _ => None,
    }
}

/// Returns the recipe's script, with each template rendered into plain text.
fn drawn_script(
    recipe: &Recipe,
    draws: &mut Draws,
    generated: Option<Blob>,
) -> Result<Script, Mistake> {
    let mut script = recipe.script.clone();
    let mut uses_generated = false;
    if recipe.is_drawn() {
        let templates = templates_of(recipe);
        uses_generated = templates.iter().any(|text| has_word(text, GENERATED));
        let generated = generated.as_ref().map(Blob::text).unwrap_or_default();
        let rendered = render(&templates, draws, &generated)
            .map_err(|error| template_mistake(recipe, &error))?;
        put_back(&mut script, rendered);
    }
    // A generator's output is the stdin, unless a template has another use for it.
    if !uses_generated && let Some(generated) = generated {
        script.stdin = generated;
    }
    Ok(script)
}

/// Lists the recipe's templates in the order in which they draw. Goldens depend on that order, and
/// `put_back` follows it.
fn templates_of(recipe: &Recipe) -> Vec<String> {
    let script = &recipe.script;
    let mut templates = vec![recipe.setup.clone()];
    templates.push(text_of(&script.stdin));
    templates.push(script.calls.clone());
    templates.extend(script.args.iter().cloned());
    templates.extend(script.fixtures.values().map(text_of));
    templates.extend(script.stdout.iter().map(text_of));
    templates.extend(script.files.values().map(text_of));
    templates.push(script.code.clone());
    templates
}

fn text_of(data: &Blob) -> String {
    data.text().into_owned()
}

/// Puts each rendered text where `templates_of` took its template from.
fn put_back(script: &mut Script, rendered: Vec<String>) {
    // The first text is that of `setup`, which is there only to set variables.
    let mut texts = rendered.into_iter().skip(1);
    script.stdin = texts.next().unwrap_or_default().into();
    script.calls = texts.next().unwrap_or_default();
    for arg in &mut script.args {
        *arg = texts.next().unwrap_or_default();
    }
    let fixtures = script.fixtures.values_mut();
    let outputs = script.stdout.iter_mut().chain(script.files.values_mut());
    for data in fixtures.chain(outputs) {
        *data = texts.next().unwrap_or_default().into();
    }
    script.code = texts.next().unwrap_or_default();
}

fn example_of(recipe: &Recipe, script: Script, session: Session) -> Example {
    // The case's own fixture replaces a shared one of the same name.
    let mut fixtures = recipe.shared_fixtures.clone();
    fixtures.extend(script.fixtures);
    Example {
        input: Input {
            stdin: script.stdin,
            args: script.args,
            calls: session.statements,
            code: script.code,
            test: String::new(),
            fixtures,
        },
        expected: Transcript {
            stdout: script.stdout,
            answers: session.answers,
            files: script.files,
            ..Transcript::default()
        },
    }
}

#[cfg(test)]
mod tests {
    use super::{Draws, draw};
    use crate::model::{Files, Recipe, Script};

    #[test]
    fn texts_draw_in_a_fixed_order() {
        let template = "{{ int(0, 9) }}";
        let script = Script {
            stdin: template.into(),
            calls: template.into(),
            code: template.into(),
            args: vec![template.into()],
            fixtures: Files::from([("in.txt".into(), template.into())]),
            stdout: Some(template.into()),
            files: Files::from([("out.txt".into(), template.into())]),
        };
        let recipe = Recipe {
            count: Some(1),
            setup: template.into(),
            script,
            ..Recipe::default()
        };
        let mut draws = Draws::replaying(vec![0, 1, 2, 3, 4, 5, 6, 7]);
        let example = draw(&recipe, &mut draws, None).unwrap();
        assert_eq!(example.input.stdin.text(), "1");
        assert_eq!(example.input.calls[0].text, "2");
        assert_eq!(example.input.args, ["3"]);
        assert_eq!(example.input.fixtures["in.txt"].text(), "4");
        assert_eq!(example.expected.stdout.unwrap().text(), "5");
        assert_eq!(example.expected.files["out.txt"].text(), "6");
        assert_eq!(example.input.code, "7");
    }

    fn input_with_generator(stdin: &str) -> String {
        let mut recipe = Recipe {
            generator: Some("maze.py".into()),
            ..Recipe::default()
        };
        recipe.script.stdin = stdin.into();
        let mut draws = Draws::replaying(Vec::new());
        let example = draw(&recipe, &mut draws, Some("#.#".into())).unwrap();
        example.input.stdin.text().into_owned()
    }

    #[test]
    fn a_generators_output_is_stdin_unless_a_template_uses_it() {
        assert_eq!(input_with_generator(""), "#.#");
        assert_eq!(input_with_generator("1 {{ generated }}"), "1 #.#");
    }
}

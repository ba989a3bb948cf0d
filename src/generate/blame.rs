//! Words a fault in a recipe's templates or calls as a mistake, and finds it in `exercise.toml`.

use super::template::TemplateError;
use crate::model::{Mistake, Place, Recipe};

/// Makes a mistake that points at the case as a whole.
pub fn case_mistake(recipe: &Recipe, cause: &str) -> Mistake {
    Mistake::new(format!("in case `{}`: {cause}", recipe.id)).at(&recipe.place)
}

/// Makes a mistake that points at one line of the case's calls. `cause` is an error of
/// `parse_session`, which ends by quoting that line.
pub fn calls_mistake(recipe: &Recipe, cause: &str) -> Mistake {
    let line = match cause.rsplit_once(", in `") {
        Some((_, quoted)) => quoted.trim_end_matches('`'),
        None => "",
    };
    case_mistake(recipe, cause).at(&place_of(recipe, line))
}

pub fn template_mistake(recipe: &Recipe, error: &TemplateError) -> Mistake {
    let message = format!("in the template of `{}`: {}", recipe.id, error.message);
    Mistake::new(message)
        .at(&place_of(recipe, &error.culprit))
        .help("templates can draw with int, ints, float, floats, choice, sample, shuffle and word")
}

/// Finds where a piece of a case's text stands in the file or, failing that, where the case does.
fn place_of(recipe: &Recipe, piece: &str) -> Option<Place> {
    let mut place = recipe.place.clone()?;
    // A single character would be found almost anywhere.
    if piece.trim().len() <= 1 {
        return Some(place);
    }
    // The case runs from its id to the header of the next table.
    let rest_of_file = &place.source[place.span.end..];
    let rest_of_case = rest_of_file.split("\n[[").next().unwrap_or("");
    if let Some(offset) = rest_of_case.find(piece) {
        let start = place.span.end + offset;
        place.span = start..start + piece.len();
    }
    Some(place)
}

#[cfg(test)]
mod tests {
    use super::place_of;
    use crate::model::{Place, Recipe};

    /// Returns the text that is pointed at, when `piece` is blamed in the first of two cases.
    fn pointed_at(piece: &str) -> &'static str {
        let source = "id = 'a'\ncalls = 'f(1)'\n[[criterion.case]]\ncalls = 'g(2)'\n";
        let place = Place {
            file: "exercise.toml".into(),
            source: source.into(),
            span: 5..8,
        };
        let recipe = Recipe {
            place: Some(place),
            ..Recipe::default()
        };
        &source[place_of(&recipe, piece).unwrap().span]
    }

    #[test]
    fn a_piece_is_looked_for_only_in_its_own_case() {
        assert_eq!(pointed_at("f(1)"), "f(1)");
        assert_eq!(pointed_at("g(2)"), "'a'");
    }

    #[test]
    fn one_character_is_too_little_to_point_at() {
        assert_eq!(pointed_at("("), "'a'");
    }
}

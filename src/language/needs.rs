//! What a program asks of its machine beyond a toolchain. A machine that lacks it is at fault.
//!
//! A message alone proves nothing, since a program can print any. So the source has to ask for the
//! thing too, and the machine has to lack it.

use crate::model::{Failure, Hint, Problem, text::is_match};
use crate::sandbox::{can_move_between_folders, has_locale};
use crate::syntax::Outline;

/// What Python and C++ say when a locale is missing. C says nothing, and goes on without it.
const NO_LOCALE: &str = "unsupported locale setting|locale::facet::_S_create_c_locale";
const LOCALE_SETTERS: [&str; 2] = ["setlocale", "locale"];
/// Matches a locale's name, such as `pt_BR.UTF-8` on Unix or `Portuguese_Brazil` on Windows.
const LOCALE_NAME: &str = r"^([a-z]{2,3}[_-][A-Z]{2}|(?i:portuguese|english|spanish))[\w .@-]*$";
/// The locale that every run has as `LANG`, and so the one that `setlocale(LC_ALL, "")` asks for.
pub const OWN_LOCALE: &str = "C.UTF-8";

const NO_SCREEN: &str = r"TclError: no display name|java\.awt\.HeadlessException";
const WINDOW_TOOLKITS: [&str; 4] = ["tkinter", "turtle", "swing", "awt"];

/// What Python and Rust say when the kernel will not move a file. C and Java only return that.
const NO_MOVING: &str = "Invalid cross-device link";
const MOVERS_THAT_COMPLAIN: [&str; 3] = ["replace", "link", "move"];
const MOVERS: [&str; 4] = ["rename", "renames", "renameat", "renameTo"];

/// What `javac` says of a compact file before version 21, and then until 25.
const NO_COMPACT_FILES: &str = "error: (class, interface, (or enum|enum, or record) expected|\
    (unnamed|implicitly declared) classes are a preview feature)";

/// Returns what the machine lacks, if that explains why the program did not compile.
pub fn unmet_by_the_compiler(outline: &Outline, failure: &Failure) -> Option<Problem> {
    let is_too_old = is_match(NO_COMPACT_FILES, &failure.message.text());
    (outline.is_compact && outline.parses_cleanly && is_too_old).then_some(Problem::OldJava)
}

/// Returns what the machine lacks, if that explains this failure of a run.
pub fn unmet(outline: &Outline, failure: &Failure) -> Option<Problem> {
    let message = failure.message.text();
    if lacks_a_decimal_comma(failure) || is_match(NO_LOCALE, &message) {
        let name = missing_locale(outline)?.into();
        return Some(Problem::MissingLocale { name });
    }
    if names_any(outline, &WINDOW_TOOLKITS) && is_match(NO_SCREEN, &message) {
        return Some(Problem::NoScreen);
    }
    if may_move_a_file(outline, &message) && !can_move_between_folders() {
        return Some(Problem::CannotMoveFiles);
    }
    None
}

fn may_move_a_file(outline: &Outline, message: &str) -> bool {
    names_any(outline, &MOVERS)
        || (names_any(outline, &MOVERS_THAT_COMPLAIN) && message.contains(NO_MOVING))
}

fn lacks_a_decimal_comma(failure: &Failure) -> bool {
    matches!(&failure.hint, Some(Hint::NumberForm { expected, .. }) if expected.contains(','))
}

/// Finds a locale that the program may ask for, and that this machine lacks.
fn missing_locale(outline: &Outline) -> Option<&str> {
    if !names_any(outline, &LOCALE_SETTERS) {
        return None;
    }
    outline
        .strings
        .iter()
        .map(String::as_str)
        .filter(|string| is_match(LOCALE_NAME, string))
        .chain([OWN_LOCALE])
        .find(|name| !has_locale(name))
}

fn names_any(outline: &Outline, names: &[&str]) -> bool {
    names.iter().any(|name| outline.names.contains(*name))
}

#[cfg(test)]
mod tests {
    use super::may_move_a_file;
    use crate::model::Grammar;
    use crate::syntax::outline;

    #[test]
    fn a_replace_may_be_a_move_only_if_the_error_says_so() {
        let error = "OSError: [Errno 18] Invalid cross-device link";
        let replacing = outline(Grammar::Python, "path.replace(other)");
        assert!(may_move_a_file(&replacing, error));
        assert!(!may_move_a_file(&replacing, ""));
        assert!(!may_move_a_file(
            &outline(Grammar::Python, "print(1)"),
            error
        ));
        assert!(may_move_a_file(
            &outline(Grammar::C, "int main() { rename(a, b); }"),
            ""
        ));
    }
}

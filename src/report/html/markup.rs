//! Fills in the templates, which escape every value that they are given.
//!
//! Only [`Markup`] goes in unescaped, and only a template can make it. Text from a student or a
//! pack also goes through the filter `visible`, which draws its control characters as a terminal
//! page does. Every template has the catalogue's sections `say` and `page`, in the reader's language.

use crate::model::{Error, Lang, Result};
use crate::report::{text::line::visible, words::Words};
use minijinja::{Environment, UndefinedBehavior, Value, syntax::SyntaxConfig, value::Serde};
use serde::Serialize;
use std::sync::LazyLock;

/// The templates, by name. The ending `.html` is what turns escaping on.
const SOURCES: [(&str, &str); 12] = [
    ("blocks.html", include_str!("templates/blocks.html")),
    ("class.html", include_str!("templates/class.html")),
    ("desk.html", include_str!("templates/desk.html")),
    ("document.html", include_str!("templates/document.html")),
    ("listing.html", include_str!("templates/listing.html")),
    ("mistakes.html", include_str!("templates/mistakes.html")),
    ("overview.html", include_str!("templates/overview.html")),
    ("row.html", include_str!("templates/row.html")),
    ("rubric.html", include_str!("templates/rubric.html")),
    ("similar.html", include_str!("templates/similar.html")),
    ("students.html", include_str!("templates/students.html")),
    ("tools.html", include_str!("templates/tools.html")),
];

static ENGLISH: LazyLock<Environment> =
    LazyLock::new(|| templates(Words(Lang::En)).expect("the templates are valid"));
static PORTUGUESE: LazyLock<Environment> =
    LazyLock::new(|| templates(Words(Lang::Pt)).expect("the templates are valid"));

fn templates(words: Words) -> Result<Environment<'static>, minijinja::Error> {
    let mut templates = Environment::new();
    // A line that holds only a `{% tag %}` leaves nothing in the page.
    let syntax = SyntaxConfig::builder()
        .trim_blocks(true)
        .lstrip_blocks(true)
        .keep_trailing_newline(true)
        .build()?;
    templates.set_syntax(syntax);
    templates.set_undefined_behavior(UndefinedBehavior::Strict);
    templates.add_filter("visible", visible);
    for section in ["say", "page"] {
        templates.add_global(section, Value::from(Serde(&words.catalogue()[section])));
    }
    for (name, source) in SOURCES {
        templates.add_template(name, source)?;
    }
    Ok(templates)
}

/// What a template made, ready to go into another.
#[derive(Clone, Serialize)]
#[serde(transparent)]
pub struct Markup(Value);

impl Markup {
    /// Fills in the template of this name, which sees each field of `values` by its name.
    pub fn render(words: Words, template: &str, values: &impl Serialize) -> Result<Markup> {
        let templates = match words.0 {
            Lang::En => &ENGLISH,
            Lang::Pt => &PORTUGUESE,
        };
        let template = templates.get_template(template).map_err(Error::machine)?;
        let html = template.render(Serde(values)).map_err(Error::machine)?;
        Ok(Markup(Value::from_safe_string(html)))
    }

    /// Stands for a shared piece. `digest` has only hexadecimal digits.
    pub fn placeholder(digest: &str) -> Markup {
        let html = format!("<div data-piece=\"{digest}\"></div>");
        Markup(Value::from_safe_string(html))
    }

    pub fn as_str(&self) -> &str {
        self.0.as_str().unwrap_or("")
    }

    pub fn into_string(self) -> String {
        // A page may be printed in the log of GitHub's runner, which obeys `##[` anywhere.
        self.as_str().replace("##[", "##&#91;")
    }
}

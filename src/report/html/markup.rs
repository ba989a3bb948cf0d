//! Fills in the templates, which escape every value that they are given.
//!
//! Only [`Markup`] goes in unescaped, and only a template can make it. Text from a student or a
//! pack also goes through the filter `visible`, which draws its control characters as a terminal
//! page does.

use crate::model::{Error, Result};
use crate::report::text::line::visible;
use minijinja::{Environment, UndefinedBehavior, Value, syntax::SyntaxConfig, value::Serde};
use serde::Serialize;
use std::sync::LazyLock;

/// The templates, by name. The ending `.html` is what turns escaping on.
const SOURCES: [(&str, &str); 4] = [
    ("document.html", include_str!("templates/document.html")),
    ("fragment.html", include_str!("templates/fragment.html")),
    ("overview.html", include_str!("templates/overview.html")),
    ("students.html", include_str!("templates/students.html")),
];

static TEMPLATES: LazyLock<Environment> =
    LazyLock::new(|| templates().expect("the templates are valid"));

fn templates() -> Result<Environment<'static>, minijinja::Error> {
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
    for (name, source) in SOURCES {
        templates.add_template(name, source)?;
    }
    Ok(templates)
}

/// What a template made, ready to go into another.
#[derive(Serialize)]
#[serde(transparent)]
pub struct Markup(Value);

impl Markup {
    /// Fills in the template of this name, which sees each field of `values` by its name.
    pub fn render(template: &str, values: &impl Serialize) -> Result<Markup> {
        let template = TEMPLATES.get_template(template).map_err(Error::machine)?;
        let html = template.render(Serde(values)).map_err(Error::machine)?;
        Ok(Markup(Value::from_safe_string(html)))
    }

    pub fn into_string(self) -> String {
        self.0.to_string()
    }
}

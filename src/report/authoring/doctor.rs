//! What `doctor` shows: the toolchains and the layers of confinement, each present or not.

use crate::report::{Line, Page, Tone};
use serde_json::{Value, json};

/// The column at which each detail starts.
const DETAIL_COLUMN: usize = 16;

const ONLY_LIMITS: &str = "There are only limits here, and no confinement. A program can read and \
    change your files, the answers among them, and use the network. That is as safe as running it \
    yourself: grade on Linux any code that you would not run.";

pub struct Diagnosis {
    pub toolchains: Vec<Facility>,
    /// The test frameworks that suites may need.
    pub frameworks: Vec<Facility>,
    /// The level of confinement that the layers add up to.
    pub level: &'static str,
    pub layers: Vec<Facility>,
    /// The cache's folder, unless it is off.
    pub cache: Option<String>,
}

/// Something that a machine may have. Its fields are those of the JSON.
#[derive(serde::Serialize)]
pub struct Facility {
    name: String,
    available: bool,
    /// What it is, or else why it is missing.
    detail: String,
}

impl Facility {
    /// Describes a facility by its `state`: what was found, or as an error, why it is missing.
    pub fn new(name: &str, state: Result<String, String>) -> Facility {
        Facility {
            name: name.into(),
            available: state.is_ok(),
            detail: state.unwrap_or_else(|reason| reason),
        }
    }
}

pub fn draw(page: &mut Page, diagnosis: &Diagnosis) {
    draw_section(page, "Toolchains", &diagnosis.toolchains);
    draw_section(page, "Test frameworks", &diagnosis.frameworks);
    draw_section(
        page,
        &format!("Confinement: {}", diagnosis.level),
        &diagnosis.layers,
    );
    if diagnosis.level == "limits" {
        page.say(Tone::Warning, ONLY_LIMITS);
        page.gap();
    }
    let cache = diagnosis.cache.as_deref().unwrap_or("off");
    page.push(Line::of(Tone::Strong, "Cache: ").and(Tone::Plain, cache));
}

fn draw_section(page: &mut Page, title: &str, facilities: &[Facility]) {
    page.push(Line::of(Tone::Strong, title));
    for facility in facilities {
        let mark = if facility.available {
            Line::of(Tone::Good, "  ✓ ")
        } else {
            Line::of(Tone::Warning, "  ✗ ")
        };
        let lead = mark.and(Tone::Plain, &facility.name).padded(DETAIL_COLUMN);
        page.prose(lead, Tone::Plain, &facility.detail);
    }
    page.gap();
}

pub fn as_json(diagnosis: &Diagnosis) -> Value {
    json!({
        "format": 1,
        "toolchains": diagnosis.toolchains,
        "frameworks": diagnosis.frameworks,
        "sandbox": diagnosis.level,
        "layers": diagnosis.layers,
        "cache": diagnosis.cache,
    })
}

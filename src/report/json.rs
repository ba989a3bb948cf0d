//! The JSON report.

use serde::Serialize;

/// Characters that a terminal or a CI log would act on are written as escapes.
pub fn text(value: &impl Serialize) -> String {
    let json = serde_json::to_string(value)
        .unwrap_or_default()
        .replace("##[", "##\\u005b");
    let is_active = |c: char| {
        !c.is_ascii() && c.len_utf16() == 1 && super::page::picture(c).is_some() || c == '\x7f'
    };
    if !json.contains(is_active) {
        return json + "\n";
    }
    json.chars()
        .map(|c| {
            if is_active(c) {
                format!("\\u{:04x}", u32::from(c))
            } else {
                c.to_string()
            }
        })
        .chain(["\n".into()])
        .collect()
}

//! Fills in the placeholders of a command from the language table.

use super::toolchain::Toolchain;
use crate::model::{Limits, Source};
use crate::sandbox::found_on_the_path;

/// The JVM refuses a larger stack.
const MAX_STACK_MIB: u64 = 1024;

/// What each placeholder stands for.
pub struct Placeholders<'a> {
    /// Gives `{tool}`, and the first of `{flags}`.
    pub toolchain: &'a Toolchain,
    /// Gives `{source}` and `{sources}`.
    pub source: &'a Source,
    pub flags: &'a [String],
    pub class: &'a str,
    /// The folder that a build writes into, and that a run reads.
    pub out: &'a str,
    /// Gives `{memory_mib}` and `{stack_mib}`.
    pub limits: Limits,
}

impl Placeholders<'_> {
    /// Fills in a command's template. The first word of the result is a path, ready to be started.
    pub fn fill(&self, template: &[String]) -> Vec<String> {
        let mut command = Vec::new();
        for word in template {
            match word.as_str() {
                "{flags}" => command.extend([&self.toolchain.flags, self.flags].concat()),
                "{sources}" => command.extend(self.sources()),
                word => command.push(self.fill_word(word)),
            }
        }
        let program = command.first().map_or("", String::as_str);
        if let Some(path) = self.toolchain.others.get(program) {
            command[0] = path.display().to_string();
        }
        found_on_the_path(command)
    }

    fn sources(&self) -> Vec<String> {
        let mut paths = vec![as_argument(&self.source.main)];
        paths.extend(self.source.linked.iter().map(|path| format!("./{path}")));
        paths
    }

    fn fill_word(&self, word: &str) -> String {
        let stack_mib = self.limits.stack_mib().min(MAX_STACK_MIB);
        word.replace("{tool}", &self.toolchain.tool.to_string_lossy())
            .replace("{class}", self.class)
            .replace("{source}", &as_argument(&self.source.main))
            .replace("{stack_mib}", &stack_mib.to_string())
            .replace("{out}", self.out)
            .replace("{memory_mib}", &self.limits.memory_mib.to_string())
    }
}

/// Makes a path safe on a command line: `-old/a.c` becomes `./-old/a.c`. A tool would take a
/// student's folder called `-old` or `@work` for an option.
pub fn as_argument(path: &str) -> String {
    if path.starts_with(char::is_alphanumeric) {
        path.into()
    } else {
        format!("./{path}")
    }
}

//! What an adapter reads on descriptor 3: the calls to make, and how.
//!
//! The student's code can read it too, so it holds nothing of what is expected.

use super::backend::Occasion;
use crate::calls::Value;
use crate::model::{Blob, Digest, text};

/// Writes the request of one run, as one line in the notation of calls.
pub fn request(occasion: &Occasion) -> Blob {
    let Occasion { source, task, .. } = occasion;
    let case = task.case;
    let conduct = case.conduct();
    let calls = case.input.calls.iter().map(|statement| &statement.text);
    let supplied = task.supplied.map(|code| text::clean(code));
    let stand_ins = task.stand_ins.iter().map(|code| text::clean(code));
    let cells = source.cells.iter().map(|line| Value::Int(line.to_string()));
    let imports_ipython = source.is_notebook() && imports_ipython(occasion);
    let request = Value::record([
        ("format", Value::Int("1".into())),
        ("source", Value::Str(source.main.clone())),
        ("args", strings(&case.input.args)),
        ("calls", strings(calls)),
        ("keeps_arguments", Value::Bool(conduct.keeps_arguments)),
        ("seed", Value::Int(seed(occasion).to_string())),
        ("cpu_seconds", Value::Float(task.limits.cpu_seconds)),
        ("patient", Value::Bool(task.patient)),
        ("watch", strings(case.kind().watched())),
        ("must_call", strings(&conduct.must_call)),
        ("call_main", Value::Bool(task.call_main)),
        ("dialogue", Value::Bool(task.records_reads)),
        ("supplied", strings(supplied)),
        ("stand_ins", strings(stand_ins)),
        ("cells", Value::List(cells.collect())),
        ("imports_ipython", Value::Bool(imports_ipython)),
    ]);
    format!("{request}\n").into()
}

/// Returns the seed of this run of the case. It has 63 bits, to fit a signed integer in any
/// language.
fn seed(Occasion { task, .. }: &Occasion) -> u64 {
    let digest = Digest::default().text(task.case.seed).text(task.run);
    digest.short() as u64 >> 1
}

fn imports_ipython(occasion: &Occasion) -> bool {
    let mut imports = occasion.outline.imports.iter();
    imports.any(|import| import.split('.').next() == Some("IPython"))
}

fn strings<T: ToString>(items: impl IntoIterator<Item = T>) -> Value {
    let strings = items.into_iter().map(|item| Value::Str(item.to_string()));
    Value::List(strings.collect())
}

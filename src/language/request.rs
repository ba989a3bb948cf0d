//! What an adapter reads on descriptor 3: the calls to make, and how.
//!
//! The student's code can read it too, so it holds no expected value. Of the answers it tells only
//! what an adapter needs to write them: the names of fields and classes.

use super::{backend::Occasion, complaint::Complaint, role::place_of_suite};
use crate::calls::{Answer, Statement, Value, built_ins_under_test, wire};
use crate::model::{Blob, Case, Digest, text};
use itertools::Itertools;

/// Writes the request of one run, as one line in the notation of calls.
pub fn request(occasion: &Occasion) -> Blob {
    let Occasion { source, task, .. } = occasion;
    let case = task.case;
    let conduct = case.conduct();
    let calls = case.input.calls.iter().map(|statement| &statement.text);
    let forms = (0..case.input.calls.len()).map(|index| form_of(case, index));
    let mut own_built_ins = built_ins_under_test(&case.input.calls);
    own_built_ins.extend(task.own_built_ins.iter().map(String::as_str));
    let suite = case
        .kind()
        .suite()
        .map(|it| place_of_suite(&it.path, source));
    let supplied = task.supplied.map(|code| text::clean(code));
    let stand_ins = task.stand_ins.iter().map(|code| text::clean(code));
    let cells = source.cells.iter().map(|line| Value::Int(line.to_string()));
    let imports_ipython = source.is_notebook() && imports_ipython(occasion);
    let request = Value::dict([
        ("format", Value::Int("1".into())),
        ("source", Value::Str(source.main.clone())),
        ("args", strings(&case.input.args)),
        ("fixtures", strings(case.input.fixtures.keys())),
        ("suite", Value::Str(suite.unwrap_or_default())),
        ("test", Value::Str(case.input.test.clone())),
        ("calls", strings(calls)),
        ("forms", Value::List(forms.collect())),
        ("own_built_ins", strings(own_built_ins)),
        ("code", Value::Str(case.input.code.clone())),
        ("keeps_arguments", Value::Bool(conduct.keeps_arguments)),
        ("seed", Value::Int(seed(occasion).to_string())),
        ("cpu_seconds", Value::Float(task.limits.cpu_seconds)),
        ("patient", Value::Bool(task.patient)),
        ("watch", strings(case.kind().watched())),
        ("must_call", strings(&conduct.must_call)),
        ("call_main", Value::Bool(task.call_main)),
        ("dialogue", Value::Bool(task.records_reads)),
        (
            "complaint",
            Value::Str(task.complaint.map_or("", Complaint::name).into()),
        ),
        ("supplied", strings(supplied)),
        ("stand_ins", strings(stand_ins)),
        ("cells", Value::List(cells.collect())),
        ("imports_ipython", Value::Bool(imports_ipython)),
    ]);
    format!("{request}\n").into()
}

/// Writes the request of a run that has no adapter, and needs only its arguments and its seed.
pub fn brief_request(occasion: &Occasion) -> Blob {
    let request = Value::dict([
        ("args", strings(&occasion.task.case.input.args)),
        ("seed", Value::Int(seed(occasion).to_string())),
    ]);
    format!("{request}\n").into()
}

/// Writes the request as typed steps, for the built-in adapter of a compiled language.
pub fn typed_request(case: &Case) -> Blob {
    let steps = Vec::from_iter(case.input.calls.iter().filter_map(Statement::step));
    let answers = case.expected.answers.iter().flatten();
    let fields = Vec::from_iter(answers.flat_map(Answer::field_names).unique());
    wire(&steps, &fields, case.conduct().keeps_arguments).into()
}

/// Says how to write one answer: whether at all, the fields that an object has to show, and the
/// classes whose content is not compared. Those must not be read, since reading a generator runs it.
fn form_of(case: &Case, index: usize) -> Value {
    let expected = case.expected.answers.get(index).and_then(Option::as_ref);
    let answer = expected.unwrap_or(&Answer::Quiet);
    let mut unread = answer.bare_classes();
    for value in answer.values() {
        if !matches!(value, Value::Object(_)) {
            unread.retain(|class| *class != value.type_name());
        }
    }
    Value::dict([
        ("quiet", Value::Bool(case.input.calls[index].quiet)),
        ("fields", strings(answer.field_names().iter().unique())),
        ("unread", strings(unread.iter().unique())),
    ])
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

//! Reads what a suite's runner says of its test.

use super::{
    endings::{Setting, explain_crash},
    excerpt::head,
    failed::Failed,
    run::Run,
};
use crate::calls::Value;
use crate::model::{Problem, Verdict, text::shorten};

/// Adds the reply to `run`, or returns the failure that it reports.
pub fn follow_report(
    kind: &str,
    fields: &[Value],
    setting: &Setting,
    run: &mut Run,
) -> Result<(), Failed> {
    let is_listing = setting.case.input.test.is_empty();
    match (kind, fields) {
        ("tests", [names]) if is_listing => {
            let names = names.items().iter().filter_map(Value::as_str);
            run.transcript.tests = names.map(String::from).collect();
        }
        ("passed", []) if !is_listing => {}
        ("failed", [Value::Str(message)]) => {
            let failed = Failed::new(Verdict::Wrong, Problem::TestFailed);
            return Err(failed.with_message(head(message.as_bytes())));
        }
        ("errored", [Value::Str(class), Value::Str(trace)]) => {
            let exception = shorten(class, 60);
            return Err(explain_crash(
                Problem::Raised { exception },
                trace.into(),
                setting,
            ));
        }
        ("skipped", []) => return Err(Failed::new(Verdict::Wrong, Problem::TestSkipped)),
        ("absent", [Value::Str(tool), Value::Str(install)]) => {
            let problem = Problem::MissingTool {
                tool: tool.clone(),
                install: install.clone(),
            };
            return Err(Failed::new(Verdict::NotGraded, problem));
        }
        _ => return Err(Failed::new(Verdict::Crash, Problem::BrokenChannel)),
    }
    run.has_reported = true;
    Ok(())
}

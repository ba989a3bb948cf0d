use super::*;
use crate::kit::{Call, Value, raise};

pub fn answer(call: &mut Call) -> Option<Value> {
    Some(match call.name {
        "echo" => echo(call.arg(0)),
        "add" => add(call.arg(0), call.arg(1)).into(),
        "refuse" => refuse().unwrap_or_else(|_| raise("ValueError")).into(),
        "grow" => {
            let mut items = call.arg(0);
            grow(&mut items);
            call.set_arg(0, items);
            Value::None
        }
        "shout" => {
            shout();
            Value::None
        }
        "leave" => leave(),
        "Counter" => call.object("Counter", Counter(call.arg(0))),
        "Counter.step" => call.this::<Counter>().step().into(),
        "Counter.__str__" => format!("at {}", call.this::<Counter>().0).into(),
        _ => return None,
    })
}

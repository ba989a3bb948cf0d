use super::*;
use crate::kit::{Call, Value, raise_with};

pub fn answer(call: &mut Call) -> Option<Value> {
    Some(match call.name {
        "echo" => echo(call.arg(0)),
        "add" => add(call.arg(0), call.arg(1)).into(),
        "half" => half(call.arg(0)).into(),
        "is_even" => is_even(call.arg(0)).into(),
        "same_text" => same_text(call.arg(0)).into(),
        "initial" => initial(&call.arg::<String>(0)).into(),
        "clear" => {
            let mut items: Vec<i64> = call.arg(0);
            clear(&mut items, call.arg(1));
            call.set_arg(0, items);
            Value::None
        }
        "mirror" => {
            let point = mirror(Point { x: call.field(0, "x"), y: call.field(0, "y") });
            Value::of_class("Point", [("x", point.x.into()), ("y", point.y.into())])
        }
        "lengths" => lengths(call.arg(0)).into(),
        "refuse" => refuse().unwrap_or_else(|why| raise_with("ValueError", why)).into(),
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
        "Counter.count" => call.this::<Counter>().0.into(),
        "Counter.__str__" => format!("at {}", call.this::<Counter>().0).into(),
        _ => return None,
    })
}

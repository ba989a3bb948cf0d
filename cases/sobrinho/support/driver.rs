use crate::kit::{Call, Value};

pub fn answer(call: &mut Call) -> Option<Value> {
    Some(match call.name {
        #[cfg(not(without = "sob_mais_velho"))]
        "sob_mais_velho" => super::sob_mais_velho(&call.arg(0), &call.arg::<String>(1)).into(),
        _ => return None,
    })
}

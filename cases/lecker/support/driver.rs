use crate::kit::{Call, Value};

pub fn answer(call: &mut Call) -> Option<Value> {
    Some(match call.name {
        #[cfg(not(without = "lecker"))]
        "lecker" => super::lecker(&call.arg::<Vec<_>>(0)).into(),
        _ => return None,
    })
}

use crate::kit::{Call, Value, raise};

pub fn answer(call: &mut Call) -> Option<Value> {
    Some(match call.name {
        #[cfg(not(without = "concatena_ficheiros"))]
        "concatena_ficheiros" => {
            let [a, b, c] = [0, 1, 2].map(|at| call.arg::<String>(at));
            super::concatena_ficheiros(&a, &b, &c).map_or_else(|_| raise("OSError"), Value::from)
        }
        _ => return None,
    })
}

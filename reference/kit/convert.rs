//! Between values and Rust's own types.

use super::value::Value;
use std::collections::{BTreeMap, BTreeSet, HashMap};

pub trait FromValue: Sized {
    fn from_value(value: &Value) -> Option<Self>;
}

macro_rules! numbers {
    ($variant:ident($make:expr): $($kind:ty),*) => {$(
        impl FromValue for $kind {
            fn from_value(value: &Value) -> Option<Self> {
                value.to_string().parse().ok()
            }
        }

        impl From<$kind> for Value {
            fn from(number: $kind) -> Value {
                Value::$variant($make(number))
            }
        }
    )*};
}

numbers!(Int(|number| format!("{number}")): i32, i64, i128, u8, u32, u64, usize);
numbers!(Float(f64::from): f32, f64);

impl FromValue for Value {
    fn from_value(value: &Value) -> Option<Self> {
        Some(value.clone())
    }
}

impl FromValue for bool {
    fn from_value(value: &Value) -> Option<Self> {
        matches!(value, Value::Bool(_)).then(|| *value == Value::Bool(true))
    }
}

impl FromValue for String {
    fn from_value(value: &Value) -> Option<Self> {
        value.as_str().map(String::from)
    }
}

impl FromValue for char {
    fn from_value(value: &Value) -> Option<Self> {
        value.as_str()?.parse().ok()
    }
}

impl<T: FromValue> FromValue for Option<T> {
    fn from_value(value: &Value) -> Option<Self> {
        if *value == Value::None { Some(None) } else { T::from_value(value).map(Some) }
    }
}

impl<T: FromValue> FromValue for Vec<T> {
    fn from_value(value: &Value) -> Option<Self> {
        value.items().iter().map(T::from_value).collect()
    }
}

impl<T: FromValue, const N: usize> FromValue for [T; N] {
    fn from_value(value: &Value) -> Option<Self> {
        Vec::from_value(value)?.try_into().ok()
    }
}

impl<A: FromValue, B: FromValue> FromValue for (A, B) {
    fn from_value(value: &Value) -> Option<Self> {
        let [a, b] = value.items() else { return None };
        Some((A::from_value(a)?, B::from_value(b)?))
    }
}

macro_rules! maps {
    ($($map:ident),*) => {$(
        impl<K: FromValue + Ord + std::hash::Hash, V: FromValue> FromValue for $map<K, V> {
            fn from_value(value: &Value) -> Option<Self> {
                let Value::Dict(pairs) = value else { return None };
                pairs.iter().map(|(k, v)| Some((K::from_value(k)?, V::from_value(v)?))).collect()
            }
        }

        impl<K: Into<Value>, V: Into<Value>> From<$map<K, V>> for Value {
            fn from(map: $map<K, V>) -> Value {
                Value::Dict(map.into_iter().map(|(k, v)| (k.into(), v.into())).collect())
            }
        }
    )*};
}

maps!(BTreeMap, HashMap);

impl From<()> for Value {
    fn from((): ()) -> Value {
        Value::None
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Value {
        Value::Bool(truth)
    }
}

impl From<String> for Value {
    fn from(text: String) -> Value {
        Value::Str(text)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Value {
        Value::Str(text.into())
    }
}

impl From<char> for Value {
    fn from(letter: char) -> Value {
        Value::Str(letter.into())
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(item: Option<T>) -> Value {
        item.map_or(Value::None, Into::into)
    }
}

impl<T: Into<Value>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Value {
        Value::List(items.into_iter().map(Into::into).collect())
    }
}

impl<T: Into<Value>, const N: usize> From<[T; N]> for Value {
    fn from(items: [T; N]) -> Value {
        Vec::from(items).into()
    }
}

impl<T: Into<Value>> From<BTreeSet<T>> for Value {
    fn from(items: BTreeSet<T>) -> Value {
        Value::Set(items.into_iter().map(Into::into).collect())
    }
}

impl<A: Into<Value>, B: Into<Value>> From<(A, B)> for Value {
    fn from((a, b): (A, B)) -> Value {
        Value::Tuple(vec![a.into(), b.into()])
    }
}

//! What a call gives, by its content.

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    None,
    Bool(bool),
    /// Decimal digits, so that an integer of any size fits.
    Int(String),
    Float(f64),
    Str(String),
    Bytes(Vec<u8>),
    List(Vec<Value>),
    Tuple(Vec<Value>),
    Set(Vec<Value>),
    Dict(Vec<(Value, Value)>),
    /// `Point(x=1, y=2)`.
    Record(Record),
    /// A value written as the call that builds it, such as `Fraction(1, 2)` or `array([1, 2])`.
    Built(String, Vec<Value>),
    /// `Color.RED`: an enum's class, and one of its members.
    Member(String, String),
    /// `...` at the end of a list, for the items that are not compared.
    More,
    /// `<Stack object>`, of which only the class is known.
    Object(String),

    // Only an adapter's reply has the rest. `plain` turns them into one of the above.
    /// It passes for any of these, as C's `1` does for `True`. The first is its usual reading.
    Either(Vec<Value>),
    /// A list that passes for a tuple too, in a language that has none.
    Sequence(Vec<Value>),
    /// A record that passes for the tuple of its fields too.
    NamedTuple(Record),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub class: String,
    pub fields: Vec<(String, Value)>,
}

impl Record {
    pub fn field(&self, name: &str) -> Option<&Value> {
        let found = self.fields.iter().find(|(other, _)| other == name);
        found.map(|(_, value)| value)
    }

    pub fn as_tuple(&self) -> Value {
        Value::Tuple(self.fields.iter().map(|(_, value)| value.clone()).collect())
    }
}

impl Value {
    /// Makes a dict with string keys.
    pub fn dict<K: ToString>(entries: impl IntoIterator<Item = (K, Value)>) -> Value {
        let pairs = entries
            .into_iter()
            .map(|(key, value)| (Value::Str(key.to_string()), value));
        Value::Dict(pairs.collect())
    }

    pub fn type_name(&self) -> &str {
        match self {
            Value::None => "None",
            Value::Bool(_) => "bool",
            Value::Int(_) => "int",
            Value::Float(_) => "float",
            Value::Str(_) => "str",
            Value::Bytes(_) => "bytes",
            Value::List(_) | Value::Sequence(_) => "list",
            Value::Tuple(_) => "tuple",
            Value::Set(_) => "set",
            Value::Dict(_) => "dict",
            Value::More => "ellipsis",
            Value::Built(class, _) if class == "iter" => "iterator",
            Value::Built(class, _) | Value::Member(class, _) | Value::Object(class) => class,
            Value::Record(record) | Value::NamedTuple(record) => &record.class,
            Value::Either(readings) => readings.first().map_or("None", Value::type_name),
        }
    }

    /// Whether this tells what is inside an object, and is no plain value or collection.
    pub fn is_by_content(&self) -> bool {
        use Value::{Built, Bytes, Member, More, Record};
        matches!(self, Built(..) | Bytes(_) | Member(..) | More | Record(_))
    }

    pub fn as_str(&self) -> Option<&str> {
        match self {
            Value::Str(text) => Some(text),
            _ => None,
        }
    }

    pub fn as_int(&self) -> Option<i64> {
        match self {
            Value::Int(digits) => digits.parse().ok(),
            _ => None,
        }
    }

    /// Returns an integer or a float as a float.
    pub fn as_number(&self) -> Option<f64> {
        match self {
            Value::Int(digits) => digits.parse().ok(),
            Value::Float(number) => Some(*number),
            _ => None,
        }
    }

    /// Returns the items of a list, tuple or set, and nothing for any other value.
    pub fn items(&self) -> &[Value] {
        match self {
            Value::List(items) | Value::Tuple(items) | Value::Set(items) => items,
            Value::Sequence(items) => items,
            _ => &[],
        }
    }

    /// Returns a dict's entry under a string key, or `Value::None` where there is none.
    pub fn get(&self, key: &str) -> &Value {
        let Value::Dict(pairs) = self else {
            return &Value::None;
        };
        let found = pairs.iter().find(|(name, _)| name.as_str() == Some(key));
        found.map_or(&Value::None, |(_, value)| value)
    }

    /// Returns the usual reading of a reply, which is the one that is shown and recorded.
    pub fn plain(&self) -> Value {
        match self {
            Value::Either(readings) => readings.first().map_or(Value::None, Value::plain),
            Value::Sequence(items) => Value::List(items.iter().map(Value::plain).collect()),
            Value::NamedTuple(record) => Value::Record(record.clone()).plain(),
            other => other.with_parts(Value::plain),
        }
    }

    /// Copies the value, with each value directly inside it changed.
    pub fn with_parts(&self, change: fn(&Value) -> Value) -> Value {
        match self {
            Value::List(items) => Value::List(items.iter().map(change).collect()),
            Value::Tuple(items) => Value::Tuple(items.iter().map(change).collect()),
            Value::Set(items) => Value::Set(items.iter().map(change).collect()),
            Value::Sequence(items) => Value::Sequence(items.iter().map(change).collect()),
            Value::Either(items) => Value::Either(items.iter().map(change).collect()),
            Value::Built(class, args) => {
                Value::Built(class.clone(), args.iter().map(change).collect())
            }
            Value::Dict(pairs) => {
                let changed = pairs.iter().map(|(key, item)| (change(key), change(item)));
                Value::Dict(changed.collect())
            }
            Value::Record(record) => Value::Record(with_fields(record, change)),
            Value::NamedTuple(record) => Value::NamedTuple(with_fields(record, change)),
            scalar => scalar.clone(),
        }
    }

    /// Lists the value itself, and every value inside it at any depth.
    pub fn walk(&self) -> Vec<&Value> {
        let mut found = vec![self];
        let mut next = 0;
        while let Some(&value) = found.get(next) {
            match value {
                Value::Built(_, parts) | Value::Either(parts) => found.extend(parts),
                Value::Dict(pairs) => found.extend(pairs.iter().flat_map(|(k, v)| [k, v])),
                Value::Record(record) | Value::NamedTuple(record) => {
                    found.extend(record.fields.iter().map(|(_, field)| field));
                }
                other => found.extend(other.items()),
            }
            next += 1;
        }
        found
    }
}

fn with_fields(record: &Record, change: fn(&Value) -> Value) -> Record {
    let fields = record.fields.iter();
    Record {
        class: record.class.clone(),
        fields: fields
            .map(|(name, it)| (name.clone(), change(it)))
            .collect(),
    }
}

//! Reads an expression as the value that it spells, without running anything.

use super::{
    expr::Expr,
    notation::parse_expr,
    scanner::{Parsed, Reader},
    value::{Record, Value},
};

pub const NOT_A_VALUE: &str =
    "expected a plain value: text needs quotes, and an exception `raises`";
/// The fields of a `timedelta`, of which Python writes only those that are not zero.
const TIMEDELTA_FIELDS: [&str; 3] = ["days", "seconds", "microseconds"];

pub fn parse_value(text: &str) -> Parsed<Value> {
    match value_of(parse_expr(text)?) {
        Some(value) => Ok(value),
        None => Reader::new(text).fail(NOT_A_VALUE),
    }
}

/// Returns `None` for an expression that only a run could give a value to, such as a variable.
pub fn value_of(expr: Expr) -> Option<Value> {
    Some(match expr {
        Expr::None => Value::None,
        Expr::Bool(truth) => Value::Bool(truth),
        Expr::Int(digits) => Value::Int(digits),
        Expr::Float(number) => Value::Float(number),
        Expr::Str(text) => Value::Str(text),
        Expr::Bytes(bytes) => Value::Bytes(bytes),
        Expr::Ellipsis => Value::More,
        Expr::Object(class) => Value::Object(class),
        Expr::List(items) => Value::List(values_of(items)?),
        Expr::Tuple(items) => Value::Tuple(values_of(items)?),
        Expr::Set(items) => Value::Set(values_of(items)?),
        Expr::Dict(pairs) => Value::Dict(pairs.into_iter().map(pair_of).collect::<Option<_>>()?),
        Expr::Record(class, fields) => Value::Record(record_of(class, fields)?),
        Expr::Call(class, args) => built(class, values_of(args)?),
        // The module of `datetime.date(2026, 3, 1)` does not count.
        Expr::Method(module, class, args) if matches!(*module, Expr::Name(_)) => {
            built(class, values_of(args)?)
        }
        Expr::Attribute(class, member) => match *class {
            Expr::Name(class) => Value::Member(class, member),
            _ => return None,
        },
        Expr::Tagged(tag, items) => tagged(&tag, values_of(items)?)?,
        Expr::Name(_) | Expr::Method(..) | Expr::Index(..) | Expr::Slice(..) => return None,
    })
}

fn values_of(items: Vec<Expr>) -> Option<Vec<Value>> {
    items.into_iter().map(value_of).collect()
}

fn pair_of((key, item): (Expr, Expr)) -> Option<(Value, Value)> {
    Some((value_of(key)?, value_of(item)?))
}

fn record_of(class: String, written: Vec<(String, Expr)>) -> Option<Record> {
    let mut record = Record {
        class,
        fields: Vec::new(),
    };
    for (name, expr) in written {
        record.fields.push((name, value_of(expr)?));
    }
    // A field that a record leaves out is not compared, but these are left out for being zero.
    if record.class == "timedelta" {
        for name in TIMEDELTA_FIELDS {
            if record.field(name).is_none() {
                record.fields.push((name.into(), Value::Int("0".into())));
            }
        }
    }
    Some(record)
}

fn built(class: String, mut args: Vec<Value>) -> Value {
    match (class.as_str(), args.as_slice()) {
        ("frozenset", [Value::Set(_)]) => args.remove(0),
        _ => Value::Built(class, args),
    }
}

fn tagged(tag: &str, mut items: Vec<Value>) -> Option<Value> {
    match tag {
        "either" if !items.is_empty() => Some(Value::Either(items)),
        "sequence" => Some(Value::Sequence(items)),
        "namedtuple" => match items.pop()? {
            Value::Record(record) => Some(Value::NamedTuple(record)),
            _ => None,
        },
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::parse_value;

    fn rewritten(text: &str) -> String {
        parse_value(text).unwrap().to_string()
    }

    #[test]
    fn what_python_prints_can_be_pasted_as_an_answer() {
        assert_eq!(rewritten("datetime.date(2026, 3, 1)"), "date(2026, 3, 1)");
        assert_eq!(rewritten("array([1., 2.])"), "array([1.0, 2.0])");
        assert_eq!(rewritten("frozenset({1})"), "{1}");
        assert_eq!(rewritten("[0xFF, -0b1_1, 0o17]"), "[255, -3, 15]");
        assert_eq!(rewritten(r#"b"a\x00\xff""#), r"b'a\x00\xff'");
        let one_day = "timedelta(days=1, seconds=0, microseconds=0)";
        assert_eq!(rewritten("timedelta(days=1)"), one_day);
    }

    #[test]
    fn a_reply_is_written_by_its_usual_reading() {
        let reply = "<sequence <either 1, True>, <namedtuple P(x=<sequence >)>>";
        assert_eq!(rewritten(reply), "[1, P(x=[])]");
        let plain = parse_value(reply).unwrap().plain();
        assert_eq!(Ok(plain), parse_value("[1, P(x=[])]"));
    }

    #[test]
    fn a_word_without_quotes_is_no_value() {
        assert!(parse_value("[ana]").is_err());
    }
}

//! Writes typed steps for the adapters of compiled languages, so that none needs a parser.
//!
//! A node is the line `KIND LENGTH COUNT`, then `LENGTH` bytes of text and a line break, then its
//! `COUNT` children.

use super::{
    expr::{Expr, Step},
    value::Value,
};

/// Writes a request. `fields` are those that an object has to show, if it has them.
pub fn wire(steps: &[&Step], fields: &[&str], keeps_arguments: bool) -> String {
    let mut out = String::new();
    let count = usize::from(keeps_arguments) + fields.len() + steps.len();
    open_node("request", "", count, &mut out);
    if keeps_arguments {
        open_node("option", "keeps_arguments", 0, &mut out);
    }
    for field in fields {
        open_node("field", field, 0, &mut out);
    }
    for step in steps {
        match step {
            Step::Show(expr) => write_node("show", "", &[expr], &mut out),
            Step::Quiet(expr) => write_node("quiet", "", &[expr], &mut out),
            Step::Assign { target, value } => write_node("assign", "", &[target, value], &mut out),
        }
    }
    out
}

fn write_expr(expr: &Expr, out: &mut String) {
    let parts = expr.parts();
    match expr {
        Expr::Bool(truth) => write_scalar("bool", Value::Bool(*truth), out),
        Expr::Float(number) => write_scalar("float", Value::Float(*number), out),
        Expr::Int(digits) => write_node("int", digits, &[], out),
        Expr::Str(text) => write_node("str", text, &[], out),
        Expr::Name(name) => write_node("name", name, &[], out),
        Expr::List(_) => write_node("list", "", &parts, out),
        Expr::Tuple(_) => write_node("tuple", "", &parts, out),
        Expr::Set(_) => write_node("set", "", &parts, out),
        Expr::Dict(_) => write_node("dict", "", &parts, out),
        Expr::Call(name, _) => write_node("call", name, &parts, out),
        Expr::Method(_, name, _) => write_node("method", name, &parts, out),
        Expr::Attribute(_, name) => write_node("attribute", name, &parts, out),
        Expr::Index(..) => write_node("index", "", &parts, out),
        Expr::Slice(..) => write_node("slice", "", &parts, out),
        Expr::Record(class, fields) => {
            open_node("record", class, fields.len(), out);
            for (name, value) in fields {
                write_node("field", name, &[value], out);
            }
        }
        // A statement with any of these but the first is not a common one.
        Expr::None | Expr::Bytes(_) | Expr::Ellipsis | Expr::Object(_) | Expr::Tagged(..) => {
            open_node("none", "", 0, out);
        }
    }
}

fn write_scalar(kind: &str, value: Value, out: &mut String) {
    open_node(kind, &value.to_string(), 0, out);
}

fn write_node(kind: &str, text: &str, children: &[&Expr], out: &mut String) {
    open_node(kind, text, children.len(), out);
    for child in children {
        write_expr(child, out);
    }
}

fn open_node(kind: &str, text: &str, children: usize, out: &mut String) {
    *out += &format!("{kind} {} {children}\n{text}\n", text.len());
}

#[cfg(test)]
mod tests {
    use super::wire;
    use crate::calls::parse_session;

    #[test]
    fn a_text_is_measured_in_bytes_and_never_escaped() {
        let session = parse_session(r"a = f('é\n')").unwrap();
        let step = session.statements[0].step().unwrap();
        let expected = "request 0 2\n\nfield 1 0\nx\nassign 0 2\n\nname 1 0\na\ncall 1 1\nf\n\
            str 3 0\né\n\n";
        assert_eq!(wire(&[step], &["x"], false), expected);
    }
}

//! Goes through the expressions inside a step.

use super::expr::{Expr, Step};

impl Step {
    /// Returns the expression that is evaluated.
    pub fn value(&self) -> &Expr {
        match self {
            Step::Show(value) | Step::Quiet(value) | Step::Assign { value, .. } => value,
        }
    }

    /// Lists every expression of the step, at any depth.
    pub fn walk(&self) -> Vec<&Expr> {
        match self {
            Step::Show(value) | Step::Quiet(value) => value.walk(),
            Step::Assign { target, value } => [value.walk(), target.walk()].concat(),
        }
    }
}

impl Expr {
    /// Lists the expressions directly inside this one, in the order in which they are written.
    pub fn parts(&self) -> Vec<&Expr> {
        match self {
            Expr::List(items) | Expr::Tuple(items) | Expr::Set(items) => items.iter().collect(),
            Expr::Call(_, items) | Expr::Tagged(_, items) => items.iter().collect(),
            Expr::Dict(pairs) => pairs.iter().flat_map(|(key, item)| [key, item]).collect(),
            Expr::Record(_, fields) => fields.iter().map(|(_, value)| value).collect(),
            Expr::Method(target, _, args) => std::iter::once(&**target).chain(args).collect(),
            Expr::Attribute(target, _) => vec![target],
            Expr::Index(target, index) => vec![target, index],
            Expr::Slice(target, start, end) => vec![target, start, end],
            _ => Vec::new(),
        }
    }

    /// Lists this expression and all those inside it, the outer ones first.
    pub fn walk(&self) -> Vec<&Expr> {
        let mut found = vec![self];
        let mut next = 0;
        while let Some(expr) = found.get(next) {
            found.extend(expr.parts());
            next += 1;
        }
        found
    }

    /// Returns the variable, function or class that this very expression names.
    pub fn name(&self) -> Option<&str> {
        match self {
            Expr::Name(name) | Expr::Call(name, _) | Expr::Record(name, _) => Some(name),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::calls::parse_session;

    #[test]
    fn names_are_found_at_any_depth_but_members_are_not() {
        for text in ["a.pay(f([fees[day]]))", "a.pay(f([fees[day] + 1]), to=2)"] {
            let session = parse_session(text).unwrap();
            assert_eq!(session.statements[0].names(), ["a", "f", "fees", "day"]);
        }
    }
}

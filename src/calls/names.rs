//! Finds the variables that an expression reads: `account` and `fee` in `account.pay(fee)`.

use super::notation::Expr;

/// Lists the variables that `expr` reads, which earlier statements have to set. The names of
/// functions are left out.
pub fn names_read(expr: &Expr) -> Vec<&str> {
    match expr {
        Expr::Literal(_) => Vec::new(),
        Expr::Name(name) => vec![name],
        Expr::List(items)
        | Expr::Tuple(items)
        | Expr::Set(items)
        | Expr::Dict(items)
        | Expr::Call(_, items) => names_read_by_all(items),
        Expr::Method(target, _, args) => [names_read_by_all(args), names_read(target)].concat(),
        Expr::Index(target, index) => [names_read(target), names_read(index)].concat(),
    }
}

fn names_read_by_all(exprs: &[Expr]) -> Vec<&str> {
    exprs.iter().flat_map(names_read).collect()
}

#[cfg(test)]
mod tests {
    use super::names_read;
    use crate::calls::notation::Reader;

    #[test]
    fn variables_are_found_at_any_depth_but_functions_are_not() {
        let text = "account.pay(round([fees[month], 2]))";
        let statement = Reader::new(text).statement().unwrap();
        assert_eq!(names_read(&statement.expr), ["fees", "month", "account"]);
    }
}

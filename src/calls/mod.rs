//! Calls to a program's functions, and the values that they take and return, in Python's notation.
//!
//! `session` reads a case's calls into statements and answers. A `statement` is a typed step that
//! every language can run, or else is for `python` alone. `wire` writes the steps for an adapter,
//! and a `value` is what comes back. `doctest` reads Python's own form of a session.
//!
//! `expr`, `scanner` and `notation` are files of the kit: the Rust helpers in `reference/kit/` that
//! drivers and judges are built with. So they and the grader read the notation with the same code.

mod built_ins;
mod doctest;
mod literal;
mod pretty;
mod python;
mod session;
mod statement;
mod value;
mod walk;
mod wire;
mod writing;

// The kit is formatted with the references, by `tests/reference/`.
#[rustfmt::skip]
#[path = "../../reference/kit/expr.rs"]
mod expr;
#[rustfmt::skip]
#[path = "../../reference/kit/notation.rs"]
mod notation;
#[rustfmt::skip]
#[path = "../../reference/kit/scanner.rs"]
mod scanner;

pub use built_ins::{built_ins_under_test, is_built_in, is_built_in_method, is_in_every_language};
pub use doctest::{
    DoctestExample, doctest_examples, exception_in, is_a_doctest, write_doctest,
    write_doctest_statements,
};
pub use expr::{Expr, Step};
pub use literal::{parse_value, value_of};
pub use pretty::pretty;
pub use session::{Session, parse_session, write_session};
pub use statement::{Answer, Form, Raised, Statement};
pub use value::{Record, Value};
pub use wire::wire;

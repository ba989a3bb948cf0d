//! What the notation can say: the part of Python that every language's calls share.

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    None,
    Bool(bool),
    /// Decimal digits, so that an integer of any size fits.
    Int(String),
    Float(f64),
    Str(String),
    Bytes(Vec<u8>),
    /// `...`, for the items that are left out.
    Ellipsis,
    Name(String),
    List(Vec<Expr>),
    Tuple(Vec<Expr>),
    Set(Vec<Expr>),
    Dict(Vec<(Expr, Expr)>),
    /// `Point(x=1, y=2)`.
    Record(String, Vec<(String, Expr)>),
    Call(String, Vec<Expr>),
    Method(Box<Expr>, String, Vec<Expr>),
    Attribute(Box<Expr>, String),
    Index(Box<Expr>, Box<Expr>),
    /// `items[start:end]`. A bound that is left out is `None`.
    Slice(Box<Expr>, Box<Expr>, Box<Expr>),
    /// `<Stack object>`.
    Object(String),
    /// `<either 1, True>`, which only adapters write.
    Tagged(String, Vec<Expr>),
}

/// One statement of a session.
#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// The result is compared.
    Show(Expr),
    /// The statement ends in `;`, so its result does not count.
    Quiet(Expr),
    /// The target is a name, an attribute or an index.
    Assign { target: Expr, value: Expr },
}

//! Reads values and call statements in Python notation. Nothing is evaluated here.

use super::value::Value;

/// Deeper nesting is refused, so that no input can exhaust the stack.
pub const MAX_DEPTH: usize = 64;

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Literal(Value),
    Name(String),
    List(Vec<Expr>),
    Tuple(Vec<Expr>),
    Set(Vec<Expr>),
    /// Keys and values, alternating.
    Dict(Vec<Expr>),
    Call(String, Vec<Expr>),
    Method(Box<Expr>, String, Vec<Expr>),
    Index(Box<Expr>, Box<Expr>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Statement {
    pub text: String,
    pub target: Option<String>,
    pub expr: Expr,
    /// Assignments, and statements that end in `;`, show no result.
    pub quiet: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SyntaxError {
    pub offset: usize,
    pub message: String,
}

type Parsed<T> = Result<T, SyntaxError>;

pub fn parse_value(text: &str) -> Parsed<Value> {
    let mut reader = Reader::new(text.trim());
    let value = reader.value()?;
    match reader.rest() {
        "" => Ok(value),
        _ => reader.fail("unexpected text after the value"),
    }
}

pub fn pairs(items: Vec<Value>) -> Vec<(Value, Value)> {
    let mut items = items.into_iter();
    std::iter::from_fn(|| Some((items.next()?, items.next()?))).collect()
}

fn literal(expr: Expr) -> Option<Value> {
    let all = |items: Vec<Expr>| items.into_iter().map(literal).collect::<Option<Vec<_>>>();
    match expr {
        Expr::Literal(value) => Some(value),
        Expr::List(items) => all(items).map(Value::List),
        Expr::Tuple(items) => all(items).map(Value::Tuple),
        Expr::Set(items) => all(items).map(Value::Set),
        Expr::Dict(items) => all(items).map(pairs).map(Value::Dict),
        _ => None,
    }
}

pub struct Reader<'a> {
    text: &'a str,
    at: usize,
    /// Open brackets: as in Python, a line may break only inside one.
    open: usize,
    depth: usize,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str) -> Self {
        Reader { text, at: 0, open: 0, depth: 0 }
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub fn fail<T>(&self, message: &str) -> Parsed<T> {
        Err(SyntaxError { offset: self.at, message: message.to_string() })
    }

    pub fn take_while(&mut self, keep: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let taken = &rest[..rest.find(|c| !keep(c)).unwrap_or(rest.len())];
        self.at += taken.len();
        taken
    }

    pub fn eat(&mut self, token: &str) -> bool {
        let open = self.open > 0;
        self.take_while(|c| c.is_whitespace() && (open || c != '\n'));
        let found = self.rest().starts_with(token);
        self.at += if found { token.len() } else { 0 };
        found
    }

    pub fn name(&mut self) -> Parsed<String> {
        self.eat("");
        if !self.rest().starts_with(|c: char| c.is_alphabetic() || c == '_') {
            return self.fail("expected a name or a value");
        }
        Ok(self.take_while(|c| c.is_alphanumeric() || c == '_').to_string())
    }

    pub fn value(&mut self) -> Parsed<Value> {
        let expr = self.expr()?;
        literal(expr).map_or_else(
            || self.fail("expected a plain value: text needs quotes, and an exception `raises`"),
            Ok,
        )
    }

    pub fn statement(&mut self) -> Parsed<Statement> {
        self.eat("");
        let start = self.at;
        let (target, expr) = match self.expr()? {
            Expr::Name(name) if self.eat("=") => (Some(name), self.expr()?),
            expr => (None, expr),
        };
        let quiet = self.eat(";") || target.is_some();
        let text = self.text[start..self.at].trim_end().to_string();
        Ok(Statement { text, target, expr, quiet })
    }

    fn expr(&mut self) -> Parsed<Expr> {
        let outer = self.depth;
        self.deeper()?;
        let mut expr = self.atom()?;
        loop {
            expr = if self.eat(".") {
                let method = self.name()?;
                if !self.eat("(") {
                    return self.fail("attributes cannot be read; call a method");
                }
                Expr::Method(Box::new(expr), method, self.items(")")?.0)
            } else if self.eat("[") {
                match <[Expr; 1]>::try_from(self.items("]")?.0) {
                    Ok([index]) => Expr::Index(Box::new(expr), Box::new(index)),
                    Err(_) => return self.fail("expected one index"),
                }
            } else {
                self.depth = outer;
                return Ok(expr);
            };
            self.deeper()?;
        }
    }

    fn deeper(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return self.fail(&format!("nested more than {MAX_DEPTH} levels deep"));
        }
        Ok(())
    }

    fn atom(&mut self) -> Parsed<Expr> {
        if self.eat("[") {
            return Ok(Expr::List(self.items("]")?.0));
        }
        if self.eat("(") {
            let (mut items, comma) = self.items(")")?;
            let grouped = items.len() == 1 && !comma;
            return Ok(if grouped { items.remove(0) } else { Expr::Tuple(items) });
        }
        if self.eat("{") {
            return self.braces();
        }
        let value = if self.eat("<") {
            let class = self.name()?;
            if !self.eat("object>") {
                return self.fail("an object is written <Class object>");
            }
            Value::Object(class)
        } else if self.eat("'") {
            self.string('\'')?
        } else if self.eat("\"") {
            self.string('"')?
        } else if self.rest().starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c)) {
            self.number()?
        } else {
            let name = self.name()?;
            match name.as_str() {
                "None" => Value::None,
                "True" => Value::Bool(true),
                "False" => Value::Bool(false),
                "inf" => Value::Float(f64::INFINITY),
                "nan" => Value::Float(f64::NAN),
                "set" if self.eat("()") => Value::Set(Vec::new()),
                _ if self.eat("(") => return Ok(Expr::Call(name, self.items(")")?.0)),
                _ => return Ok(Expr::Name(name)),
            }
        };
        Ok(Expr::Literal(value))
    }

    /// The items up to `close`, and whether a comma followed the last.
    fn items(&mut self, close: &str) -> Parsed<(Vec<Expr>, bool)> {
        self.open += 1;
        let (mut items, mut comma) = (Vec::new(), true);
        while !self.eat(close) {
            if self.eat("=") {
                return self.fail("keyword arguments cannot be used; pass them in order");
            }
            if !comma {
                return self.fail(&format!("expected `,` or `{close}`"));
            }
            items.push(self.expr()?);
            comma = self.eat(",");
        }
        self.open -= 1;
        Ok((items, comma))
    }

    fn braces(&mut self) -> Parsed<Expr> {
        self.open += 1;
        let (mut items, mut comma, mut dict) = (Vec::new(), true, true);
        while !self.eat("}") {
            if !comma {
                return self.fail("expected `,` or `}`");
            }
            items.push(self.expr()?);
            let keyed = self.eat(":");
            if items.len() > 1 && keyed != dict {
                return self.fail("either every item has a key or none has");
            }
            dict = keyed;
            if keyed {
                items.push(self.expr()?);
            }
            comma = self.eat(",");
        }
        self.open -= 1;
        Ok(if dict { Expr::Dict(items) } else { Expr::Set(items) })
    }

    fn number(&mut self) -> Parsed<Value> {
        let token = self.take_while(|c| c.is_ascii_alphanumeric() || "+-._".contains(c));
        let token = token.replace('_', "");
        let digits = token.strip_prefix(['-', '+']).unwrap_or(&token);
        if !digits.is_empty() && digits.bytes().all(|b| b.is_ascii_digit()) {
            let sign = if token.starts_with('-') { "-" } else { "" };
            return Ok(Value::Int(match digits.trim_start_matches('0') {
                "" => "0".to_string(),
                digits => format!("{sign}{digits}"),
            }));
        }
        token.parse().map(Value::Float).or_else(|_| self.fail("not a number"))
    }

    fn string(&mut self, quote: char) -> Parsed<Value> {
        let mut text = String::new();
        loop {
            text.push_str(self.take_while(|c| c != quote && c != '\\' && c != '\n'));
            match self.next_char() {
                Some('\\') => text.push(self.escape()?),
                Some(c) if c == quote => return Ok(Value::Str(text)),
                _ => return self.fail("this string is never closed"),
            }
        }
    }

    fn escape(&mut self) -> Parsed<char> {
        let width = match self.next_char() {
            Some('n') => return Ok('\n'),
            Some('r') => return Ok('\r'),
            Some('t') => return Ok('\t'),
            Some('0') => return Ok('\0'),
            Some(c @ ('\\' | '\'' | '"')) => return Ok(c),
            Some('x') => 2,
            Some('u') => 4,
            Some('U') => 8,
            _ => return self.fail("unknown escape"),
        };
        let digits = self.rest().get(..width);
        let Some(code) = digits.and_then(|hex| u32::from_str_radix(hex, 16).ok()) else {
            return self.fail("expected hexadecimal digits");
        };
        self.at += width;
        Ok(char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER))
    }

    fn next_char(&mut self) -> Option<char> {
        let c = self.rest().chars().next()?;
        self.at += c.len_utf8();
        Some(c)
    }
}

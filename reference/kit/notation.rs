//! Reads expressions and statements in Python's notation. Nothing is evaluated here.

use super::expr::{Expr, Step};
use super::scanner::{Parsed, Reader};

/// Deeper nesting is refused, so that no input can exhaust the stack.
const MAX_DEPTH: usize = 64;

/// Reads a text that is one expression and nothing more.
pub fn parse_expr(text: &str) -> Parsed<Expr> {
    let mut reader = Reader::new(text.trim());
    let expr = reader.expr()?;
    match reader.rest() {
        "" => Ok(expr),
        _ => reader.fail("unexpected text after the value"),
    }
}

impl Reader<'_> {
    pub fn step(&mut self) -> Parsed<Step> {
        let expr = self.expr()?;
        let is_a_place = matches!(expr, Expr::Name(_) | Expr::Attribute(..) | Expr::Index(..));
        if is_a_place && self.eat("=") {
            let value = self.expr()?;
            self.eat(";");
            return Ok(Step::Assign { target: expr, value });
        }
        Ok(if self.eat(";") { Step::Quiet(expr) } else { Step::Show(expr) })
    }

    pub fn expr(&mut self) -> Parsed<Expr> {
        let outer_depth = self.depth;
        self.go_deeper()?;
        let mut expr = self.atom()?;
        loop {
            if self.eat(".") {
                expr = self.member_of(expr)?;
            } else if self.eat("[") {
                expr = self.part_of(expr)?;
            } else {
                self.depth = outer_depth;
                return Ok(expr);
            }
            self.go_deeper()?;
        }
    }

    pub fn is_too_deep(&self) -> bool {
        self.depth > MAX_DEPTH
    }

    fn go_deeper(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.is_too_deep() {
            return self.fail(&format!("nested more than {MAX_DEPTH} levels deep"));
        }
        Ok(())
    }

    /// Reads an attribute or a method's call, after the dot.
    fn member_of(&mut self, target: Expr) -> Parsed<Expr> {
        let name = self.name()?;
        if self.eat("(") {
            return Ok(Expr::Method(Box::new(target), name, self.until(")", Self::expr)?));
        }
        Ok(Expr::Attribute(Box::new(target), name))
    }

    /// Reads an index or a slice, after the `[`.
    fn part_of(&mut self, target: Expr) -> Parsed<Expr> {
        self.open_brackets += 1;
        let target = Box::new(target);
        let start = Box::new(if self.is_at(":") { Expr::None } else { self.expr()? });
        let part = if self.eat(":") {
            let end = if self.is_at("]") { Expr::None } else { self.expr()? };
            Expr::Slice(target, start, Box::new(end))
        } else {
            Expr::Index(target, start)
        };
        if !self.eat("]") {
            return self.fail("expected one index");
        }
        self.open_brackets -= 1;
        Ok(part)
    }

    fn atom(&mut self) -> Parsed<Expr> {
        if self.eat("[") {
            Ok(Expr::List(self.until("]", Self::expr)?))
        } else if self.eat("(") {
            self.parentheses()
        } else if self.eat("{") {
            self.braces()
        } else if self.eat("<") {
            self.angle_brackets()
        } else if self.eat("...") {
            Ok(Expr::Ellipsis)
        } else if self.rest().starts_with(['\'', '"']) {
            Ok(Expr::Str(self.string()?))
        } else if self.rest().starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c)) {
            self.number()
        } else {
            self.word()
        }
    }

    fn word(&mut self) -> Parsed<Expr> {
        let name = self.name()?;
        Ok(match name.as_str() {
            "None" => Expr::None,
            "True" => Expr::Bool(true),
            "False" => Expr::Bool(false),
            "inf" => Expr::Float(f64::INFINITY),
            "nan" => Expr::Float(f64::NAN),
            "b" if self.rest().starts_with(['\'', '"']) => Expr::Bytes(self.bytes()?),
            "set" if self.eat("()") => Expr::Set(Vec::new()),
            _ if !self.eat("(") => Expr::Name(name),
            _ if self.is_at_a_field() => Expr::Record(name, self.until(")", Self::field)?),
            _ => Expr::Call(name, self.until(")", Self::expr)?),
        })
    }

    fn is_at_a_field(&self) -> bool {
        let mut ahead = Reader::new(self.rest().trim_start());
        ahead.name().is_ok() && ahead.eat("=")
    }

    fn field(&mut self) -> Parsed<(String, Expr)> {
        let name = self.name()?;
        if !self.eat("=") {
            return self.fail("every field of a record needs its name");
        }
        Ok((name, self.expr()?))
    }

    /// Reads a tuple, or a lone expression that has no comma after it.
    fn parentheses(&mut self) -> Parsed<Expr> {
        let inside = self.rest();
        let mut items = self.until(")", Self::expr)?;
        let inside = &inside[..inside.len() - self.rest().len() - ")".len()];
        if items.len() == 1 && !inside.trim_end().ends_with(',') {
            return Ok(items.remove(0));
        }
        Ok(Expr::Tuple(items))
    }

    fn braces(&mut self) -> Parsed<Expr> {
        let mut pairs = Vec::new();
        let mut members = Vec::new();
        for entry in self.until("}", Self::entry)? {
            match entry {
                (key, Some(value)) => pairs.push((key, value)),
                (member, None) => members.push(member),
            }
        }
        match (pairs.is_empty(), members.is_empty()) {
            (_, true) => Ok(Expr::Dict(pairs)),
            (true, false) => Ok(Expr::Set(members)),
            (false, false) => self.fail("either every item has a key or none has"),
        }
    }

    fn entry(&mut self) -> Parsed<(Expr, Option<Expr>)> {
        let key = self.expr()?;
        let value = if self.eat(":") { Some(self.expr()?) } else { None };
        Ok((key, value))
    }

    fn angle_brackets(&mut self) -> Parsed<Expr> {
        let name = self.name()?;
        if self.eat("object>") {
            return Ok(Expr::Object(name));
        }
        if !matches!(name.as_str(), "either" | "sequence" | "namedtuple") {
            return self.fail("an object is written <Class object>");
        }
        Ok(Expr::Tagged(name, self.until(">", Self::expr)?))
    }

    /// Reads items with commas between them, and then the closing bracket.
    fn until<T>(&mut self, close: &str, item: fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        self.open_brackets += 1;
        let mut items = Vec::new();
        while !self.eat(close) {
            items.push(item(self)?);
            if !self.eat(",") && !self.is_at(close) {
                return self.fail(&format!("expected `,` or `{close}`"));
            }
        }
        self.open_brackets -= 1;
        Ok(items)
    }
}

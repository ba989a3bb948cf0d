//! Renders templates, which draw only from the case's stream.

use super::Draws;
use crate::calls::{self, Value as Notation};
use minijinja::{
    Environment, Error, ErrorKind, UndefinedBehavior, Value, syntax::SyntaxConfig, value::ValueKind,
};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

const MAX_OUTPUT_MIB: usize = 16;
const MAX_ITEMS: usize = 1_000_000;
const MAX_STEPS: u64 = 20_000_000;

/// Stands between the texts of a case, which are rendered as one so that they share variables.
const SEPARATOR: &str = "\u{0}\u{1}\u{0}";

#[derive(Clone)]
struct Shared(Arc<Mutex<Draws>>);

impl Shared {
    fn get(&self) -> MutexGuard<'_, Draws> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn int(&self, low: i64, high: i64) -> Result<i64, Error> {
        require(
            low <= high,
            &format!("the range from {low} to {high} is empty"),
        )?;
        Ok(self.get().int(low, high))
    }

    fn ints(&self, count: usize, low: i64, high: i64) -> Result<Vec<i64>, Error> {
        require(
            count <= MAX_ITEMS,
            &format!("at most {MAX_ITEMS} items can be drawn at once"),
        )?;
        (0..count).map(|_| self.int(low, high)).collect()
    }

    fn floats(
        &self,
        count: usize,
        low: f64,
        high: f64,
        places: Option<u8>,
    ) -> Result<Vec<f64>, Error> {
        let scale = 10_i64.pow(places.unwrap_or(2).min(9).into()) as f64;
        let scaled = self.ints(
            count,
            (low * scale).round() as i64,
            (high * scale).round() as i64,
        )?;
        Ok(scaled
            .into_iter()
            .map(|number| number as f64 / scale)
            .collect())
    }

    fn sample(&self, items: &Value, count: Option<usize>) -> Result<Vec<Value>, Error> {
        let items: Vec<Value> = items.try_iter()?.take(MAX_ITEMS).collect();
        let count = count.unwrap_or(items.len());
        require(
            count <= items.len(),
            &format!("cannot draw {count} of {} items", items.len()),
        )?;
        Ok(self.get().sample(items, count))
    }
}

fn require(holds: bool, otherwise: &str) -> Result<(), Error> {
    if holds {
        Ok(())
    } else {
        Err(Error::new(
            ErrorKind::InvalidOperation,
            otherwise.to_string(),
        ))
    }
}

fn environment(draws: &Shared) -> Result<Environment<'static>, Error> {
    let mut env = Environment::new();
    env.set_syntax(
        SyntaxConfig::builder()
            .keep_trailing_newline(true)
            .trim_blocks(false)
            .build()?,
    );
    env.set_undefined_behavior(UndefinedBehavior::Strict);
    env.set_debug(true);
    env.set_fuel(Some(MAX_STEPS));
    env.set_recursion_limit(100);
    let d = draws.clone();
    env.add_function("int", move |low: i64, high: i64| d.int(low, high));
    let d = draws.clone();
    env.add_function("ints", move |count: usize, low: i64, high: i64| {
        d.ints(count, low, high)
    });
    let d = draws.clone();
    env.add_function("float", move |low: f64, high: f64, places: Option<u8>| {
        Ok::<_, Error>(d.floats(1, low, high, places)?[0])
    });
    let d = draws.clone();
    env.add_function(
        "floats",
        move |count: usize, low: f64, high: f64, places: Option<u8>| {
            d.floats(count, low, high, places)
        },
    );
    let d = draws.clone();
    env.add_function("choice", move |items: Value| {
        Ok::<_, Error>(d.sample(&items, Some(1))?.remove(0))
    });
    let d = draws.clone();
    env.add_function("sample", move |items: Value, count: usize| {
        d.sample(&items, Some(count))
    });
    let d = draws.clone();
    env.add_function("shuffle", move |items: Value| d.sample(&items, None));
    let d = draws.clone();
    env.add_function("word", move |least: i64, most: i64| {
        let letters = d.ints(d.int(least, most)?.max(0) as usize, 0, 25)?;
        Ok::<_, Error>(
            letters
                .iter()
                .map(|&letter| char::from(b'a' + letter as u8))
                .collect::<String>(),
        )
    });
    env.add_filter("py", |item: Value| {
        Ok::<_, Error>(calls::pretty(&notation(&item, 0)?))
    });
    Ok(env)
}

fn notation(item: &Value, depth: usize) -> Result<Notation, Error> {
    require(depth < 64, "this value is nested too deeply")?;
    let inner = |item: Value| notation(&item, depth + 1);
    Ok(match item.kind() {
        ValueKind::None => Notation::None,
        ValueKind::Bool => Notation::Bool(item.is_true()),
        ValueKind::Number if item.is_integer() => Notation::Int(item.to_string()),
        ValueKind::Number => Notation::Float(f64::try_from(item.clone())?),
        ValueKind::String => Notation::Str(item.to_string()),
        ValueKind::Map => {
            let pair = |key: Value| Ok((inner(key.clone())?, inner(item.get_item(&key)?)?));
            Notation::Dict(item.try_iter()?.map(pair).collect::<Result<_, Error>>()?)
        }
        _ => {
            let items = item
                .try_iter()?
                .take(MAX_ITEMS)
                .map(inner)
                .collect::<Result<_, _>>()?;
            if item.is_tuple() {
                Notation::Tuple(items)
            } else {
                Notation::List(items)
            }
        }
    })
}

struct Bounded(Vec<u8>);

impl std::io::Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        if self.0.len() + bytes.len() > MAX_OUTPUT_MIB << 20 {
            return Err(std::io::ErrorKind::FileTooLarge.into());
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

/// A template's fault, and the piece of it that is to blame.
#[derive(Debug)]
pub struct TemplateError {
    pub message: String,
    pub culprit: String,
    pub is_syntax: bool,
}

pub fn render(
    texts: &[String],
    draws: &mut Draws,
    generated: &str,
) -> Result<Vec<String>, TemplateError> {
    let shared = Shared(Arc::new(Mutex::new(draws.clone())));
    let (source, mut output) = (texts.join(SEPARATOR), Bounded(Vec::new()));
    let rendered = environment(&shared).and_then(|mut env| {
        env.add_global("generated", generated.to_string());
        env.template_from_str(&source)?
            .render_captured_to((), &mut output)?;
        let parts: Vec<String> = String::from_utf8_lossy(&output.0)
            .split(SEPARATOR)
            .map(String::from)
            .collect();
        require(
            parts.len() == texts.len(),
            "a block is opened in one text and closed in another",
        )?;
        Ok(parts)
    });
    *draws = shared.get().clone();
    rendered.map_err(|error| TemplateError {
        message: match (error.kind(), error.detail()) {
            (ErrorKind::WriteFailure, _) => {
                format!("it makes more than {MAX_OUTPUT_MIB} MiB of text")
            }
            (ErrorKind::OutOfFuel, _) => format!("it takes more than {MAX_STEPS} steps"),
            (kind, Some(detail)) => format!("{kind}: {detail}"),
            (kind, None) => kind.to_string(),
        },
        culprit: error
            .range()
            .and_then(|range| source.get(range))
            .unwrap_or("")
            .to_string(),
        is_syntax: error.kind() == ErrorKind::SyntaxError,
    })
}

//! The functions that templates draw with: `int`, `choice`, `word` and the rest.
//!
//! `docs/templates.md` describes them. Goldens depend on which draws each takes, and in what order.

use crate::generate::draws::Draws;
use minijinja::{Environment, Error, ErrorKind, Value};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// The longest list that a template can draw, or draw from.
pub const MAX_ITEMS: usize = 1_000_000;
/// The decimal places of a float, where the template does not say.
const USUAL_PLACES: u8 = 2;
const MAX_PLACES: u8 = 9;

/// Makes the drawing functions known to templates. minijinja wants each function to own what it
/// uses, so each gets a clone of `shared_draws`.
pub fn add_functions(env: &mut Environment, shared_draws: &SharedDraws) {
    let draws = shared_draws.clone();
    env.add_function("int", move |low, high| draws.int(low, high));
    let draws = shared_draws.clone();
    env.add_function("ints", move |count, low, high| draws.ints(count, low, high));
    let draws = shared_draws.clone();
    env.add_function("float", move |low, high, places| {
        draws.float(low, high, places)
    });
    let draws = shared_draws.clone();
    env.add_function("floats", move |count, low, high, places| {
        draws.floats(count, low, high, places)
    });
    let draws = shared_draws.clone();
    env.add_function("choice", move |items: Value| draws.choice(&items));
    let draws = shared_draws.clone();
    env.add_function("sample", move |items: Value, count| {
        draws.sample(&items, count)
    });
    let draws = shared_draws.clone();
    env.add_function("shuffle", move |items: Value| draws.shuffle(&items));
    let draws = shared_draws.clone();
    env.add_function("word", move |least, most| draws.word(least, most));
}

/// Makes the error for a template that asks for something that cannot be done.
pub fn refusal(reason: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidOperation, reason.into())
}

/// One stream of draws, which all its clones take from.
#[derive(Clone)]
pub struct SharedDraws(Arc<Mutex<Draws>>);

impl SharedDraws {
    pub fn new(draws: Draws) -> Self {
        SharedDraws(Arc::new(Mutex::new(draws)))
    }

    pub fn lock(&self) -> MutexGuard<'_, Draws> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn int(&self, low: i64, high: i64) -> Result<i64, Error> {
        if low > high {
            return Err(refusal(format!("the range from {low} to {high} is empty")));
        }
        Ok(self.lock().int(low, high))
    }

    fn ints(&self, count: usize, low: i64, high: i64) -> Result<Vec<i64>, Error> {
        if count > MAX_ITEMS {
            let reason = format!("at most {MAX_ITEMS} items can be drawn at once");
            return Err(refusal(reason));
        }
        (0..count).map(|_| self.int(low, high)).collect()
    }

    fn float(&self, low: f64, high: f64, places: Option<u8>) -> Result<f64, Error> {
        Ok(self.floats(1, low, high, places)?[0])
    }

    /// Draws `count` numbers with `places` decimals. With two places, each is drawn as a whole
    /// number of hundredths.
    fn floats(
        &self,
        count: usize,
        low: f64,
        high: f64,
        places: Option<u8>,
    ) -> Result<Vec<f64>, Error> {
        let places = places.unwrap_or(USUAL_PLACES).min(MAX_PLACES);
        let scale = 10_i64.pow(places.into()) as f64;
        let scaled_low = (low * scale).round() as i64;
        let scaled_high = (high * scale).round() as i64;
        let scaled = self.ints(count, scaled_low, scaled_high)?;
        Ok(scaled.iter().map(|&whole| whole as f64 / scale).collect())
    }

    fn choice(&self, items: &Value) -> Result<Value, Error> {
        Ok(self.sample(items, 1)?.remove(0))
    }

    fn sample(&self, items: &Value, count: usize) -> Result<Vec<Value>, Error> {
        let items = items_of(items)?;
        if count > items.len() {
            let reason = format!("cannot draw {count} of {} items", items.len());
            return Err(refusal(reason));
        }
        Ok(self.lock().sample(items, count))
    }

    fn shuffle(&self, items: &Value) -> Result<Vec<Value>, Error> {
        let items = items_of(items)?;
        let count = items.len();
        Ok(self.lock().sample(items, count))
    }

    /// Draws a word of `least` to `most` lower-case letters.
    fn word(&self, least: i64, most: i64) -> Result<String, Error> {
        let length = self.int(least, most)?.max(0) as usize;
        let codes = self.ints(length, b'a'.into(), b'z'.into())?;
        Ok(codes.iter().map(|&code| char::from(code as u8)).collect())
    }
}

fn items_of(collection: &Value) -> Result<Vec<Value>, Error> {
    Ok(collection.try_iter()?.take(MAX_ITEMS).collect())
}

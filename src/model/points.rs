//! Points as exact decimals, to four places, so that a total never depends on the order of a sum.

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::{borrow::Cow, fmt, iter::Sum, ops::Sub, str::FromStr};

const DECIMALS: usize = 4;
const UNITS_PER_POINT: i64 = 10_000;
/// The most points that can be written.
const MAX_POINTS: i64 = 1_000_000_000;

/// A count of ten-thousandths of a point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Points(i64);

impl Points {
    pub const ZERO: Points = Points(0);
    pub const ONE: Points = Points(UNITS_PER_POINT);
    pub const HUNDRED: Points = Points(100 * UNITS_PER_POINT);

    pub fn whole(count: usize) -> Points {
        Points(count as i64 * UNITS_PER_POINT)
    }

    /// Rounds a number to four decimals. Returns `None` if it is negative or too large.
    pub fn nearest_to(number: f64) -> Option<Points> {
        format!("{number:.DECIMALS$}").parse().ok()
    }

    /// Returns `self × part ÷ whole`, rounded half up, but never up to full marks. A `whole` of
    /// zero gives zero.
    pub fn share(self, part: Points, whole: Points) -> Points {
        if whole.0 == 0 {
            return Points::ZERO;
        }
        let total = i128::from(self.0);
        let part = i128::from(part.0);
        let whole = i128::from(whole.0);
        let rounded = (2 * total * part + whole) / (2 * whole);
        let most = if part < whole {
            (total - 1).max(0)
        } else {
            i128::from(i64::MAX)
        };
        Points(rounded.min(most) as i64)
    }

    /// Returns this many percent of the points.
    pub fn percent(self, percent: Points) -> Points {
        self.share(percent, Points::HUNDRED)
    }

    pub fn times(self, count: usize) -> Points {
        Points(self.0.saturating_mul(count as i64))
    }

    /// Returns the points in hundredths, rounded half up.
    pub fn hundredths(self) -> i64 {
        (self.0 + 50) / 100
    }

    /// Returns a score in hundredths, without ever rounding up to `max`: 9.999 out of 10 gives 999.
    pub fn hundredths_of(self, max: Points) -> i64 {
        if self >= max {
            return self.hundredths();
        }
        let just_short = (max.hundredths() - 1).max(0);
        self.hundredths().min(just_short)
    }

    pub fn from_hundredths(count: i64) -> Points {
        Points(count * 100)
    }

    /// Converts to a float, for formats that need one. Its shortest spelling is the exact decimal.
    pub fn float(self) -> f64 {
        self.0 as f64 / UNITS_PER_POINT as f64
    }
}

impl FromStr for Points {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        parse_units(text).map(Points).ok_or_else(|| {
            format!("`{text}` is not a number of points such as 1.5 (at most four decimals)")
        })
    }
}

/// Parses a decimal into ten-thousandths: `1.5` gives 15000.
fn parse_units(text: &str) -> Option<i64> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let fraction = fraction.trim_end_matches('0');
    if whole.is_empty() || fraction.len() > DECIMALS {
        return None;
    }
    let digits = format!("{whole}{fraction:0<DECIMALS$}");
    if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    digits
        .parse()
        .ok()
        .filter(|&units| units <= MAX_POINTS * UNITS_PER_POINT)
}

/// Writes as few decimals as give the exact value, and at least one.
impl fmt::Display for Points {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let sign = if self.0 < 0 { "-" } else { "" };
        let whole = self.0.abs() / UNITS_PER_POINT;
        let fraction = format!("{:0DECIMALS$}", self.0.abs() % UNITS_PER_POINT);
        let fraction = fraction.trim_end_matches('0');
        out.pad(&format!("{sign}{whole}.{fraction:0<1}"))
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Points>>(all: I) -> Points {
        Points(all.fold(0, |total, points| total.saturating_add(points.0)))
    }
}

impl Sub for Points {
    type Output = Points;

    fn sub(self, other: Points) -> Points {
        Points(self.0 - other.0)
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_f64(self.float())
    }
}

impl<'de> Deserialize<'de> for Points {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let number = f64::deserialize(input)?;
        number.to_string().parse().map_err(de::Error::custom)
    }
}

impl JsonSchema for Points {
    fn schema_name() -> Cow<'static, str> {
        "Points".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "number", "minimum": 0 })
    }
}

//! Terraform's numbers.
//!
//! Each number has a precision of its own, which decides how it rounds and prints: 512 bits when it was written in
//! digits, 64 when it was counted, as by `length`, and 53 when it came from `pow` or `log`. An operation keeps the
//! greater precision of its operands.

mod decimal;
mod float;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::rc::Rc;

use num_bigint::BigInt;

pub use self::decimal::Decimal;
use self::float::Float;
use crate::limits::NUMBER_MAGNITUDE;

const WRITTEN: u32 = 512;
const COUNTED: u32 = 64;

#[derive(Clone)]
pub struct Number(Form);

#[derive(Clone)]
enum Form {
    /// A whole number that prints as all its digits. Never the negative zero.
    Small {
        value: i64,
        precision: u32,
    },
    Large(Rc<Float>),
    Infinite {
        negative: bool,
    },
}

impl Number {
    /// Reads a literal, or a string that is converted to a number. `None` also for one beyond [`NUMBER_MAGNITUDE`].
    pub fn parse(text: &str) -> Option<Self> {
        let negative = text.starts_with('-');
        match (text.parse::<i64>(), text.strip_prefix(['+', '-']).unwrap_or(text)) {
            (Ok(value), _) if value != 0 || !negative => Some(Self(Form::Small { value, precision: WRITTEN })),
            (_, "Inf" | "inf") => Some(Self::infinity(negative)),
            (_, unsigned) => Self::finite(decimal::parse(negative, unsigned, WRITTEN)?),
        }
    }

    /// `None` for NaN.
    pub fn from_f64(number: f64) -> Option<Self> {
        match number.is_finite() {
            true => Self::finite(Float::from_f64(number)),
            false => number.is_infinite().then(|| Self::infinity(number < 0.0)),
        }
    }

    /// Exact, however many bits that takes.
    pub fn from_integer(integer: BigInt) -> Option<Self> {
        let bits = u32::try_from(integer.bits()).ok()?;
        Self::finite(Float::from_integer(integer, bits.max(COUNTED)))
    }

    pub fn infinity(negative: bool) -> Self {
        Self(Form::Infinite { negative })
    }

    pub fn to_f64(&self) -> f64 {
        match &self.0 {
            Form::Small { value, .. } => *value as f64,
            Form::Large(float) => float.to_f64(),
            Form::Infinite { negative: true } => f64::NEG_INFINITY,
            Form::Infinite { negative: false } => f64::INFINITY,
        }
    }

    /// `None` unless it is whole and in range.
    pub fn to_i64(&self) -> Option<i64> {
        match self.0 {
            Form::Small { value, .. } => Some(value),
            _ => self.to_integer()?.try_into().ok(),
        }
    }

    /// `None` unless it is whole.
    pub fn to_integer(&self) -> Option<BigInt> {
        self.float().filter(|float| float.exponent >= 0).map(|float| float.in_units_of(0))
    }

    /// The digits that it prints as. `None` for an infinity.
    pub fn shortest_digits(&self) -> Option<Decimal> {
        self.float().map(|float| Decimal::shortest(&float))
    }

    /// All the digits of its binary value. `None` for an infinity.
    pub fn exact_digits(&self) -> Option<Decimal> {
        self.float().map(|float| Decimal::exact(&float))
    }

    /// About how many bits it takes to write it without an exponent. Printing and remainders work on all of them.
    pub fn bits_in_full(&self) -> usize {
        match &self.0 {
            Form::Small { .. } => 0,
            _ => self.float().map_or(0, |float| float.exponent.unsigned_abs() as usize),
        }
    }

    pub fn is_integer(&self) -> bool {
        match &self.0 {
            Form::Small { .. } => true,
            Form::Large(float) => float.exponent >= 0,
            Form::Infinite { .. } => false,
        }
    }

    pub fn is_zero(&self) -> bool {
        match &self.0 {
            Form::Small { value, .. } => *value == 0,
            Form::Large(float) => float.is_zero(),
            Form::Infinite { .. } => false,
        }
    }

    /// Less than zero, which `-0` is not.
    pub fn is_negative(&self) -> bool {
        self.has_minus_sign() && !self.is_zero()
    }

    pub fn has_minus_sign(&self) -> bool {
        match &self.0 {
            Form::Small { value, .. } => *value < 0,
            Form::Large(float) => float.negative,
            Form::Infinite { negative } => *negative,
        }
    }

    pub fn is_infinite(&self) -> bool {
        matches!(self.0, Form::Infinite { .. })
    }

    pub fn negated(&self) -> Self {
        match self.float() {
            Some(float) => Self::from_float(Float { negative: !float.negative, ..float.into_owned() }),
            None => Self::infinity(!self.has_minus_sign()),
        }
    }

    pub fn floor(&self) -> Self {
        self.whole(if self.is_negative() { -1 } else { 0 })
    }

    pub fn ceil(&self) -> Self {
        self.whole(if self.is_negative() { 0 } else { 1 })
    }

    /// Like the other operations, `None` where there is no answer or it is beyond [`NUMBER_MAGNITUDE`].
    pub fn plus(&self, other: &Self) -> Option<Self> {
        self.quickly(other, i64::checked_add).or_else(|| match (self.float(), other.float()) {
            (Some(a), Some(b)) => Self::finite(a.sum(&b, a.precision.max(b.precision))),
            (None, None) if self.has_minus_sign() != other.has_minus_sign() => None,
            (None, _) => Some(self.clone()),
            (_, None) => Some(other.clone()),
        })
    }

    pub fn minus(&self, other: &Self) -> Option<Self> {
        self.quickly(other, i64::checked_sub).or_else(|| self.plus(&other.negated()))
    }

    pub fn times(&self, other: &Self) -> Option<Self> {
        let quick = self.quickly(other, |a, b| a.checked_mul(b).filter(|&product| product != 0 || a.min(b) == 0));
        quick.or_else(|| match (self.float(), other.float()) {
            (Some(a), Some(b)) => {
                // A product gains the precision that it needs, up to that of a written number.
                let product = a.product(&b, WRITTEN);
                let precision = a.precision.max(b.precision).max(product.mantissa.bits() as u32);
                Self::finite(Float { precision, ..product })
            }
            _ if self.is_zero() || other.is_zero() => None,
            _ => Some(Self::infinity(self.has_minus_sign() != other.has_minus_sign())),
        })
    }

    /// Anything but zero, divided by zero, is infinite.
    pub fn divided_by(&self, other: &Self) -> Option<Self> {
        let negative = self.has_minus_sign() != other.has_minus_sign();
        let quick = self.quickly(other, |a, b| (b > 0 && a % b == 0).then(|| a / b));
        quick.or_else(|| match (self.float(), other.float()) {
            (Some(a), Some(b)) if !b.is_zero() => Self::finite(a.quotient(&b, a.precision.max(b.precision))),
            (Some(a), None) => Self::finite(Float::rounded(negative, 0u32.into(), 0, a.precision)),
            _ if self.is_zero() || other.is_infinite() => None,
            _ => Some(Self::infinity(negative)),
        })
    }

    /// What is left after division toward zero. A divisor of zero leaves it all.
    pub fn modulo(&self, other: &Self) -> Option<Self> {
        if let (&Form::Small { value, precision }, &Form::Small { value: divisor, .. }) = (&self.0, &other.0) {
            return Some(Self(Form::Small {
                value: if divisor == 0 { value } else { value.wrapping_rem(divisor) },
                precision,
            }));
        }
        if other.is_zero() {
            return Some(self.clone());
        }
        let (a, b) = (self.float()?, other.float()?);
        let times = Float::from_integer(a.quotient(&b, a.precision.max(b.precision)).in_units_of(0), a.precision);
        let taken = b.product(&times, a.precision);
        Self::finite(a.sum(&Float { negative: !taken.negative, ..taken }, a.precision))
    }

    fn finite(float: Float) -> Option<Self> {
        (float.magnitude().abs() <= NUMBER_MAGNITUDE).then(|| Self::from_float(float))
    }

    fn from_float(float: Float) -> Self {
        let fits = float.exponent >= 0 && float.magnitude() <= i64::from(float.precision.min(COUNTED));
        match fits.then(|| i64::try_from(float.in_units_of(0))) {
            Some(Ok(value)) if value != 0 || !float.negative => Self(Form::Small { value, precision: float.precision }),
            _ => Self(Form::Large(float.into())),
        }
    }

    fn float(&self) -> Option<Cow<'_, Float>> {
        match &self.0 {
            Form::Small { value, precision } => Some(Cow::Owned(Float::from_integer((*value).into(), *precision))),
            Form::Large(float) => Some(Cow::Borrowed(float)),
            Form::Infinite { .. } => None,
        }
    }

    /// The result of machine arithmetic, where that is exact.
    fn quickly(&self, other: &Self, operation: impl Fn(i64, i64) -> Option<i64>) -> Option<Self> {
        match (&self.0, &other.0) {
            (&Form::Small { value: a, precision: p }, &Form::Small { value: b, precision: q })
                if p.max(q) >= COUNTED =>
            {
                Some(Self(Form::Small { value: operation(a, b)?, precision: p.max(q) }))
            }
            _ => None,
        }
    }

    /// Cuts off the fraction, and adds `carry` if there was one.
    fn whole(&self, carry: i32) -> Self {
        let Form::Large(float) = &self.0 else { return self.clone() };
        let carry = if self.is_integer() { 0 } else { carry };
        Self::from_float(Float::from_integer(float.in_units_of(0) + carry, float.precision))
    }
}

impl From<i64> for Number {
    fn from(value: i64) -> Self {
        Self(Form::Small { value, precision: COUNTED })
    }
}

impl From<usize> for Number {
    fn from(count: usize) -> Self {
        i64::try_from(count).map_or_else(|_| Self::from_float(Float::from_integer(count.into(), COUNTED)), Self::from)
    }
}

/// Fractions of different precisions are equal when they print alike, so `pow(10, -1) == 0.1`.
impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        if let (Form::Small { value: a, .. }, Form::Small { value: b, .. }) = (&self.0, &other.0) {
            return a.cmp(b);
        }
        let (Some(a), Some(b)) = (self.float(), other.float()) else {
            let rank = |number: &Self| i8::from(number.is_infinite()) * if number.has_minus_sign() { -1 } else { 1 };
            return rank(self).cmp(&rank(other));
        };
        let may_print_alike = a.precision != b.precision && a.exponent.max(b.exponent) < 0;
        if may_print_alike && self.to_string() == other.to_string() { Ordering::Equal } else { a.compare(&b) }
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Number {}

/// As Terraform converts a number to a string: the shortest digits, and never an exponent.
impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Form::Small { value, .. } = self.0 {
            return write!(f, "{value}");
        }
        let sign = if self.has_minus_sign() { "-" } else { "" };
        match self.shortest_digits() {
            Some(digits) => write!(f, "{sign}{}", digits.positional(digits.significant_digits() - digits.point())),
            None => f.write_str(if self.has_minus_sign() { "-Inf" } else { "+Inf" }),
        }
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

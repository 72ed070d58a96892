//! Numbers of layouts, which outgrow an `f64` on large boards.

use std::iter::Sum;
use std::ops::{Add, AddAssign, Mul};

/// 2 to the 256th, so that scaling by it is exact and the product of two digits is finite.
const BASE: f64 = 1.157_920_892_373_162e77;

/// `digit` times [`BASE`] to the `power`. It neither overflows nor underflows, so a weight of zero
/// proves that there is no layout.
#[derive(Clone, Copy, Debug)]
pub struct Weight {
    /// 0, or from 1 up to [`BASE`].
    digit: f64,
    power: i32,
}

impl Weight {
    pub const ZERO: Self = Self { digit: 0.0, power: 0 };
    pub const ONE: Self = Self { digit: 1.0, power: 0 };

    /// The ways to choose `chosen` of `all` things.
    pub fn binomial(all: usize, chosen: usize) -> Self {
        let Some(others) = all.checked_sub(chosen) else { return Self::ZERO };
        (0..chosen.min(others))
            .fold(Self::ONE, |ways, i| ways * ((all - i) as f64 / (i + 1) as f64))
    }

    pub fn is_zero(self) -> bool {
        self.digit == 0.0
    }

    /// The quotient by a weight that is not zero, rounded to 0 or infinity if it is extreme.
    pub fn over(self, divisor: Self) -> f64 {
        let digit = self.digit / divisor.digit;
        match self.power - divisor.power {
            _ if self.is_zero() => 0.0,
            ..-1 => 0.0,
            -1 => digit / BASE,
            0 => digit,
            1 => digit * BASE,
            2.. => f64::INFINITY,
        }
    }

    /// The chance of this rather than `other`, which is 0 or 1 only if one of them is zero.
    pub fn against(self, other: Self) -> f64 {
        if self.is_zero() {
            0.0
        } else if other.is_zero() {
            1.0
        } else {
            self.over(self + other).clamp(f64::EPSILON, 1.0 - f64::EPSILON)
        }
    }

    /// Takes a `digit` that is at most one power out of range.
    fn new(digit: f64, power: i32) -> Self {
        if digit >= BASE {
            Self { digit: digit / BASE, power: power + 1 }
        } else if digit >= 1.0 {
            Self { digit, power }
        } else if digit > 0.0 {
            Self { digit: digit * BASE, power: power - 1 }
        } else {
            Self::ZERO
        }
    }
}

impl Add for Weight {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let (high, low) = if self.power >= other.power { (self, other) } else { (other, self) };
        match high.power - low.power {
            0 => Self::new(high.digit + low.digit, high.power),
            _ if high.is_zero() => low,
            1 => Self::new(high.digit + low.digit / BASE, high.power),
            _ => high,
        }
    }
}

impl AddAssign for Weight {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sum for Weight {
    fn sum<I: Iterator<Item = Self>>(weights: I) -> Self {
        weights.fold(Self::ZERO, Add::add)
    }
}

impl Mul for Weight {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::new(self.digit * other.digit, self.power + other.power)
    }
}

impl Mul<f64> for Weight {
    type Output = Self;

    /// `factor` is 0, or between [`BASE`] and its inverse.
    fn mul(self, factor: f64) -> Self {
        Self::new(self.digit * factor, self.power)
    }
}

/// The sum of the products of the weights at the same index, as far as both have one.
pub fn dot(left: &[Weight], right: &[Weight]) -> Weight {
    left.iter().zip(right).map(|(&left, &right)| left * right).sum()
}

/// Adds `factor` times each of `terms` to the sum at the same index, as far as both have one.
pub fn add_scaled(sums: &mut [Weight], terms: &[Weight], factor: Weight) {
    for (sum, &term) in sums.iter_mut().zip(terms) {
        *sum += term * factor;
    }
}

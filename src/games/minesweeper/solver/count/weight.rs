//! A float with an extended exponent, since layout counts overflow an `f64` on large boards.

use std::iter::Sum;
use std::ops::{Add, AddAssign, Mul};

use crate::model::Rng;

/// 2²⁵⁶, so that scaling by it is exact and the product of two mantissas is finite.
const BASE: f64 = 1.157_920_892_373_162e77;

/// `mantissa` times [`BASE`] to the `exponent`. It neither overflows nor underflows, so a weight of zero
/// proves that there is no layout.
#[derive(Clone, Copy, Debug)]
pub struct Weight {
    /// 0, or from 1 up to [`BASE`].
    mantissa: f64,
    exponent: i32,
}

impl Weight {
    pub const ZERO: Self = Self { mantissa: 0.0, exponent: 0 };
    pub const ONE: Self = Self { mantissa: 1.0, exponent: 0 };

    /// The ways to choose `chosen` of `all` things.
    pub fn binomial(all: usize, chosen: usize) -> Self {
        let Some(others) = all.checked_sub(chosen) else { return Self::ZERO };
        (0..chosen.min(others))
            .fold(Self::ONE, |ways, i| ways * ((all - i) as f64 / (i + 1) as f64))
    }

    pub fn is_zero(self) -> bool {
        self.mantissa == 0.0
    }

    /// The quotient by a weight that is not zero, rounded to 0 or infinity if it is extreme.
    pub fn divided_by(self, divisor: Self) -> f64 {
        let mantissa = self.mantissa / divisor.mantissa;
        match self.exponent - divisor.exponent {
            _ if self.is_zero() => 0.0,
            ..-1 => 0.0,
            -1 => mantissa / BASE,
            0 => mantissa,
            1 => mantissa * BASE,
            2.. => f64::INFINITY,
        }
    }

    /// `self / (self + other)`. It is exactly 0 or 1 only if one of them is zero.
    pub fn share_against(self, other: Self) -> f64 {
        if self.is_zero() {
            0.0
        } else if other.is_zero() {
            1.0
        } else {
            self.divided_by(self + other).clamp(f64::EPSILON, 1.0 - f64::EPSILON)
        }
    }

    /// Normalizes a `mantissa` that is out of range by at most one factor of [`BASE`].
    fn new(mantissa: f64, exponent: i32) -> Self {
        if mantissa >= BASE {
            Self { mantissa: mantissa / BASE, exponent: exponent + 1 }
        } else if mantissa >= 1.0 {
            Self { mantissa, exponent }
        } else if mantissa > 0.0 {
            Self { mantissa: mantissa * BASE, exponent: exponent - 1 }
        } else {
            Self::ZERO
        }
    }
}

impl Add for Weight {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let (high, low) =
            if self.exponent >= other.exponent { (self, other) } else { (other, self) };
        match high.exponent - low.exponent {
            0 => Self::new(high.mantissa + low.mantissa, high.exponent),
            _ if high.is_zero() => low,
            1 => Self::new(high.mantissa + low.mantissa / BASE, high.exponent),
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
        Self::new(self.mantissa * other.mantissa, self.exponent + other.exponent)
    }
}

impl Mul<f64> for Weight {
    type Output = Self;

    /// `factor` is 0, or between [`BASE`] and its inverse.
    fn mul(self, factor: f64) -> Self {
        Self::new(self.mantissa * factor, self.exponent)
    }
}

/// One of `items`, in proportion to its weight. None if they have none.
pub fn choose<T>(items: impl Iterator<Item = (T, Weight)> + Clone, rng: &mut Rng) -> Option<T> {
    let total =
        Some(items.clone().map(|(_, weight)| weight).sum::<Weight>()).filter(|it| !it.is_zero())?;
    let shares = items.map(|(item, weight)| (item, weight.divided_by(total)));
    rng.choose_weighted(shares).map(|(item, _)| item)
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

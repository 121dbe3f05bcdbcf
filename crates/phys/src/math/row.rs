//! A linear and an angular quantity in one 16-byte row, the unit that SIMD code loads and stores.

use std::ops::{Add, AddAssign, Mul, Sub, SubAssign};

use glam::Vec4;

use super::Vec2;

/// Four floats. As a pose, velocity, force or inverse mass: x, y, the angular part, and a spare.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C, align(16))]
pub(crate) struct Row(pub [f32; 4]);

impl Row {
    pub const ZERO: Self = Self([0.0; 4]);

    #[inline(always)]
    pub fn new(linear: Vec2, angular: f32) -> Self {
        Self([linear.x, linear.y, angular, 0.0])
    }

    #[inline(always)]
    pub fn linear(self) -> Vec2 {
        Vec2::new(self.0[0], self.0[1])
    }

    #[inline(always)]
    pub fn angular(self) -> f32 {
        self.0[2]
    }

    /// As a displacement: a bound on how far it moves any point within `radius` of the centre.
    #[inline(always)]
    pub fn reach(self, radius: f32) -> f32 {
        self.0[0].abs() + self.0[1].abs() + radius * self.0[2].abs()
    }
}

// As plain floats, a loop over rows would be vectorised across them, at the cost of many shuffles.
macro_rules! by_element {
    ($trait:ident, $method:ident) => {
        impl $trait for Row {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(Vec4::from_array(self.0).$method(Vec4::from_array(other.0)).to_array())
            }
        }
    };
}

by_element!(Add, add);
by_element!(Sub, sub);
by_element!(Mul, mul);

impl Mul<f32> for Row {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        self * Self([factor; 4])
    }
}

impl AddAssign for Row {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Row {
    #[inline(always)]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

//! Between Bevy's vectors and rotations and those of `phys`, with the same bits on every machine.

use bevy::math::{Quat, Vec2};
use phys::trig;

/// Bevy and `phys` use different releases of `glam`, so each has its own `Vec2`.
pub trait ToPhys {
    /// The same vector, for a call to `phys`.
    fn to_phys(self) -> phys::Vec2;
}

impl ToPhys for Vec2 {
    #[inline]
    fn to_phys(self) -> phys::Vec2 {
        phys::Vec2::new(self.x, self.y)
    }
}

/// The inverse of [`ToPhys`].
pub trait ToBevy {
    /// The same vector, as Bevy's.
    fn to_bevy(self) -> Vec2;
}

impl ToBevy for phys::Vec2 {
    #[inline]
    fn to_bevy(self) -> Vec2 {
        Vec2::new(self.x, self.y)
    }
}

/// A rotation about z, in radians. Unlike `Quat::from_rotation_z`, it has the same bits on every machine.
#[inline]
pub fn rotation(angle: f32) -> Quat {
    Quat::from_xyzw(0.0, 0.0, trig::sin(0.5 * angle), trig::cos(0.5 * angle))
}

/// The angle that the plugin reads from a rotation: its twist about z, in radians.
pub fn angle_of(rotation: Quat) -> f32 {
    // q and -q are the same rotation.
    let sign = if rotation.w < 0.0 { -1.0 } else { 1.0 };
    2.0 * trig::atan2(sign * rotation.z, rotation.w.abs())
}

/// An integer that sorts as the number does, with NaN at the ends.
pub(crate) fn sort_key(value: f32) -> i32 {
    let bits = value.to_bits() as i32;
    if bits < 0 { bits ^ i32::MAX } else { bits }
}

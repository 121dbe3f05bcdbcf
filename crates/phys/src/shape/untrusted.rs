//! Checks corners that come from a person's file: they must be what a constructor and `placed` could have made.

use super::convex::Shape;
use super::corner::{Corner, next};
use super::outline::turn;
use crate::error::Error;
use crate::limits::{self, MAX_VERTICES, MIN_LENGTH};
use crate::math::max;

/// How far rounding may have taken a normal from unit length, or turned it, in radians.
const NORMAL_ROUNDING: f32 = 1.0e-4;
/// How far it may have moved a point, as a share of the largest coordinate.
const POINT_ROUNDING: f32 = 16.0 * f32::EPSILON;

impl Shape {
    pub(crate) fn from_untrusted(corners: &[Corner], radius: f32) -> Result<Self, Error> {
        limits::count("the number of points", corners.len(), MAX_VERTICES)?;
        if radius != 0.0 {
            limits::size("radius", radius)?;
        }
        for corner in corners {
            limits::point("polygon point", corner.point)?;
            let length = corner.normal.length();
            limits::within("the length of a normal", length, 1.0 - NORMAL_ROUNDING, 1.0 + NORMAL_ROUNDING)?;
        }
        if corners.len() != 1 {
            check_extent(corners)?;
            check_convex(corners)?;
        }
        Ok(Self::from_corners(corners, radius))
    }
}

/// A core of several corners is a line of some length, or encloses an area.
fn check_extent(corners: &[Corner]) -> Result<(), Error> {
    if let [a, b, c, d] = corners
        && b.point == c.point
    {
        let is_line = d.point == a.point && a.point.distance(b.point) >= 0.5 * MIN_LENGTH;
        return if is_line { Ok(()) } else { Err(Error::NoLength) };
    }
    let twice_area: f64 =
        corners.windows(2).map(|edge| turn(corners[0].point, edge[0].point, edge[1].point)).sum();
    if twice_area >= f64::from(0.5 * MIN_LENGTH * MIN_LENGTH) { Ok(()) } else { Err(Error::NoArea) }
}

/// Each edge runs square to its normal, no point is outside any edge, and the normals go once round to the left.
fn check_convex(corners: &[Corner]) -> Result<(), Error> {
    let extent = corners.iter().map(|corner| corner.point.abs().element_sum()).fold(0.0, max);
    let mut crossings = 0;
    for (vertex, &Corner { point, normal }) in corners.iter().enumerate() {
        let after = corners[next(vertex, corners.len())];
        let tolerance =
            |other: &Corner| POINT_ROUNDING * extent + NORMAL_ROUNDING * point.distance(other.point);
        let edge = after.point - point;
        let follows_edge =
            normal.dot(edge).abs() <= tolerance(&after) && normal.perp_dot(edge) >= -tolerance(&after);
        let holds_all = corners.iter().all(|other| normal.dot(other.point - point) <= tolerance(other));
        let (sin, cos) = (normal.perp_dot(after.normal), normal.dot(after.normal));
        // Only rounding may turn it to the right, and a half turn would leave the end of a line open.
        let turns_left = sin > if cos > 0.0 { -NORMAL_ROUNDING } else { 0.0 };
        // A slight turn to the right, back across the x axis, undoes a crossing.
        if (normal.y < 0.0) != (after.normal.y < 0.0) {
            crossings += if sin > 0.0 { 1 } else { -1 };
        }
        if !(follows_edge && holds_all && turns_left) {
            return Err(Error::NotConvex { vertex });
        }
    }
    // Once round crosses the x axis twice.
    if crossings == 2 { Ok(()) } else { Err(Error::NotConvex { vertex: 0 }) }
}

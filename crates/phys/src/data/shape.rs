//! The form of a shape: the calls that make it. It is read by making them, so it gets their checks.

use serde::{Deserialize, Serialize};

use super::fields::{Fault, fields, serde_by};
use crate::math::Vec2;
use crate::shape::{Corner, Shape};
use crate::store::Hasher;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Capsule {
    a: Vec2,
    b: Vec2,
    radius: f32,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct HalfPlane {
    #[serde(default)]
    point: Vec2,
    normal: Vec2,
}

/// Any shape, bit for bit. Turning a shape rounds its points and its normals apart, and then no simpler form gives both.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Exact {
    points: Vec<Vec2>,
    normals: Vec<Vec2>,
    radius: f32,
}

fields!(ShapeForm for Shape {
    circle: f32,
    rect: [f32; 2],
    capsule: Capsule,
    segment: [Vec2; 2],
    polygon: Vec<Vec2>,
    hull: Vec<Vec2>,
    half_plane: HalfPlane,
    exact: Exact,
    rounded: f32,
    angle: f32,
    offset: Vec2,
});
serde_by!(ShapeForm for Shape);

impl ShapeForm {
    /// The simplest form that gives the same bits again.
    fn of(shape: &Shape) -> Self {
        let is_faithful =
            |form: &Self| form.clone().build().is_ok_and(|own| Hasher::of(&own) == Hasher::of(shape));
        Self::guesses(shape).into_iter().find(is_faithful).unwrap_or_else(|| {
            let (points, normals) =
                shape.corners().iter().map(|corner| (corner.point, corner.normal)).unzip();
            Self { exact: Some(Exact { points, normals, radius: shape.radius() }), ..Self::default() }
        })
    }

    fn guesses(shape: &Shape) -> Vec<Self> {
        let (points, radius, none): (Vec<Vec2>, _, _) =
            (shape.vertices().collect(), shape.radius(), Self::default);
        let rounded = Some(radius).filter(|&radius| radius > 0.0);
        let (centred, offset) = match points[..] {
            [point] => match shape.half_plane_normal() {
                Some(normal) => {
                    return vec![Self { half_plane: Some(HalfPlane { point, normal }), ..none() }];
                }
                None => (Self { circle: Some(radius), ..none() }, point),
            },
            [a, b] if radius > 0.0 => {
                return vec![Self { capsule: Some(Capsule { a, b, radius }), ..none() }];
            }
            [a, b] => return vec![Self { segment: Some([a, b]), ..none() }],
            _ => {
                let rect = Some((points[2] - points[0]).into());
                (Self { rect, rounded, ..none() }, points[0].midpoint(points[2]))
            }
        };
        let placed = Self { offset: Some(offset), ..centred.clone() };
        vec![centred, placed, Self { polygon: Some(points), rounded, ..none() }]
    }

    fn build(self) -> Result<Shape, Fault> {
        let mut cores = [
            self.circle.map(Shape::circle),
            self.rect.map(|[width, height]| Shape::rect(width, height)),
            self.capsule.map(|Capsule { a, b, radius }| Shape::capsule(a, b, radius)),
            self.segment.map(|[a, b]| Shape::segment(a, b)),
            self.polygon.as_deref().map(Shape::polygon),
            self.hull.as_deref().map(Shape::hull),
            self.half_plane.map(|HalfPlane { point, normal }| Shape::half_plane(point, normal)),
        ]
        .into_iter()
        .flatten()
        .map(|core| core.map_err(Fault::from))
        .chain(self.exact.map(Exact::build));
        let (Some(core), None) = (cores.next(), cores.next()) else {
            let kinds = "`circle`, `rect`, `capsule`, `segment`, `polygon`, `hull`, `half_plane` or `exact`";
            return Err(format!("give exactly one of {kinds}").into());
        };
        let mut shape = core?;
        if let Some(radius) = self.rounded {
            shape = shape.rounded(radius)?;
        }
        if self.offset.is_some() || self.angle.is_some() {
            shape = shape.placed(self.offset.unwrap_or_default(), self.angle.unwrap_or(0.0))?;
        }
        Ok(shape)
    }
}

impl Exact {
    fn build(self) -> Result<Shape, Fault> {
        if self.points.len() != self.normals.len() {
            return Err("`exact` needs one normal for each point".into());
        }
        let corners =
            self.points.into_iter().zip(self.normals).map(|(point, normal)| Corner { point, normal });
        Ok(Shape::from_untrusted(&corners.collect::<Vec<_>>(), self.radius)?)
    }
}

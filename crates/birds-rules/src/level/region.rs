//! A region as a level's file describes it.

use serde::{Deserialize, Serialize};

use super::pieces::is_default;
use crate::file::Extra;
use crate::kinds::{Falloff, RegionKind};
use crate::outline::Outline;

/// A part of the level with water, wind or gravity of its own. It acts on birds too.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Region {
    /// What it holds.
    pub kind: RegionKind,
    /// Its shape.
    pub shape: Outline,
    /// Where its centre is.
    pub at: [f32; 2],
    /// How far its shape is turned, counter-clockwise.
    #[serde(default, skip_serializing_if = "is_default")]
    pub degrees: f32,
    /// Of water or wind, in kg/m². By default water's is 2, so that wood floats half under, and wind's is 0.1.
    #[serde(default, skip_serializing_if = "is_default")]
    pub density: Option<f32>,
    /// Of a wind, which needs it, or of a current in water; in m/s.
    #[serde(default, skip_serializing_if = "is_default")]
    pub velocity: Option<[f32; 2]>,
    /// What gravity adds, in m/s². Only for gravity, which needs it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub acceleration: Option<[f32; 2]>,
    /// A pull's acceleration at its radius, in m/s². A negative one repels. Only for a pull, which needs it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub strength: Option<f32>,
    /// The distance from its centre at which a pull is strongest, such as a planet's radius. Only for a pull, which needs it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub radius: Option<f32>,
    /// How a pull weakens outside its radius. By default, with the square of the distance.
    #[serde(default, skip_serializing_if = "is_default")]
    pub falloff: Option<Falloff>,
    /// Whether gravity or a pull shuts out the level's own gravity.
    #[serde(default, skip_serializing_if = "is_default")]
    pub replaces_gravity: bool,
    /// What it acts on, if not everything: names of materials, pigs and birds, or `pigs`, `birds`, `tnt`, `balloons`,
    /// `treasure` and `links`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub only: Vec<String>,
    /// Any JSON. It is kept, and never read.
    #[serde(default, skip_serializing_if = "is_default")]
    pub extra: Option<Extra>,
}

impl Region {
    /// A region with no settings. All but water still need some.
    pub fn new(kind: RegionKind, shape: Outline, at: [f32; 2]) -> Self {
        let (
            degrees,
            density,
            velocity,
            acceleration,
            strength,
            radius,
            falloff,
            replaces_gravity,
            only,
            extra,
        ) = Default::default();
        Self {
            kind,
            shape,
            at,
            degrees,
            density,
            velocity,
            acceleration,
            strength,
            radius,
            falloff,
            replaces_gravity,
            only,
            extra,
        }
    }
}

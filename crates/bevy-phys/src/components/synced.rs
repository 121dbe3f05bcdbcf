//! What the plugin last wrote to a body's components. Anything else that it finds there, the game wrote.

use bevy::prelude::*;
use phys::Pose;

use crate::math::{ToBevy, rotation};
use crate::placement::Placement;

/// The parts of a `Transform` that a body owns. The rest, z and the scale, are the game's.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LocalPose {
    pub position: Vec2,
    pub rotation: Quat,
}

impl LocalPose {
    #[inline]
    pub fn of(transform: &Transform) -> Self {
        Self { position: transform.translation.truncate(), rotation: transform.rotation }
    }

    /// Whether x, y and the rotation are each the same, bit for bit.
    #[inline]
    pub fn matches(&self, other: &Self) -> [bool; 3] {
        let same = |a: f32, b: f32| a.to_bits() == b.to_bits();
        let bits = |rotation: Quat| rotation.to_array().map(f32::to_bits);
        let (a, b) = (self.position, other.position);
        [same(a.x, b.x), same(a.y, b.y), bits(self.rotation) == bits(other.rotation)]
    }
}

#[derive(Component, Clone, Debug, Default)]
#[component(clone_behavior = Ignore)]
pub(crate) struct Synced {
    /// The rest means nothing unless the entity has a body in the engine.
    pub is_body: bool,
    /// The body's pose in the world after the last tick.
    pub pose: Pose,
    /// The same, in its parent's frame.
    pub exact: LocalPose,
    /// What was last written to the `Transform`: `exact` during ticks, and an interpolated pose between them.
    pub shown: LocalPose,
    /// The game wrote the `Transform` between the last two ticks. It is then not interpolated, since the next write may add to it.
    pub is_animated: bool,
    pub scale: Vec2,
    pub parent: Option<Placement>,
    /// Some ancestor is a moving body, so `parent` changes by itself.
    pub is_nested: bool,
    pub velocity: Vec2,
    pub angular_velocity: f32,
}

impl Synced {
    /// A pose in the world, in the frame of `parent`. A body that has not turned keeps the rotation that the game gave it.
    #[inline]
    pub fn localize(&self, pose: Pose, parent: Option<&Placement>) -> LocalPose {
        let local = parent.map_or(pose, |parent| parent.undo(pose));
        if !local.position.is_finite() {
            return self.exact;
        }
        let has_turned = pose.angle != self.pose.angle || parent != self.parent.as_ref();
        let rotation = if has_turned { rotation(local.angle) } else { self.exact.rotation };
        LocalPose { position: local.position.to_bevy(), rotation }
    }

    /// Writes a pose, except over a part that the game has changed and the next tick has yet to read.
    #[inline]
    pub fn show(&mut self, pose: LocalPose, transform: &mut Mut<'_, Transform>) {
        let is_ours = LocalPose::of(transform).matches(&self.shown);
        let is_current = pose.matches(&self.shown);
        let [x, y, turn] = [0, 1, 2].map(|part| is_ours[part] && !is_current[part]);
        if x {
            transform.translation.x = pose.position.x;
        }
        if y {
            transform.translation.y = pose.position.y;
        }
        if turn {
            transform.rotation = pose.rotation;
        }
        self.shown = pose;
    }
}

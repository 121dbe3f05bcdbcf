//! How a caller describes a character.

use std::f32::consts::FRAC_PI_4;

use crate::body::{ColliderDef, Filter};
use crate::error::Error;
use crate::limits::{self, MAX_LENGTH, MAX_MAGNITUDE};
use crate::math::{Vec2, direction_and_length, trig};
use crate::shape::Shape;
use crate::store::digest_fields;
use crate::tuning::Tuning;

/// Radians. Any steeper, and a move along the ground would be mostly a climb.
const STEEPEST: f32 = 1.4;
/// Metres. This and the next two are the defaults of a [`CharacterDef`].
const STEP_HEIGHT: f32 = 0.25;
const SNAP_DISTANCE: f32 = 0.1;
const MAX_LIFT: f32 = 1.0;

/// A character's settings, in the world's units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CharacterSettings {
    /// A unit vector, or zero for a view from above.
    pub up: Vec2,
    pub max_slope: f32,
    pub step_height: f32,
    pub snap_distance: f32,
    pub max_lift: f32,
    pub push_force: f32,
}

digest_fields!(CharacterSettings { up, max_slope, step_height, snap_distance, max_lift, push_force });

impl CharacterSettings {
    pub fn checked(self) -> Result<Self, Error> {
        limits::within("maximum slope", self.max_slope, 0.0, STEEPEST)?;
        limits::within("step height", self.step_height, 0.0, MAX_LENGTH)?;
        limits::within("snap distance", self.snap_distance, 0.0, MAX_LENGTH)?;
        limits::within("maximum lift", self.max_lift, 0.0, MAX_LENGTH)?;
        limits::within("push force", self.push_force, 0.0, MAX_MAGNITUDE)?;
        Ok(Self {
            up: if self.up == Vec2::ZERO { self.up } else { limits::direction("up", self.up)? },
            ..self
        })
    }
}

/// A character to add with [`World::add_character`](crate::World::add_character). Lengths are in the world's units.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct CharacterDef {
    pub(crate) collider: ColliderDef,
    pub(crate) position: Vec2,
    pub(crate) angle: f32,
    pub(crate) user_data: u64,
    pub(super) up: Option<Vec2>,
    pub(super) max_slope: f32,
    pub(super) step_height: Option<f32>,
    pub(super) snap_distance: Option<f32>,
    pub(super) max_lift: Option<f32>,
    pub(super) push_force: f32,
}

impl CharacterDef {
    /// A character of any convex shape. Nothing turns it but an [edit](crate::World::edit_character).
    pub fn new(shape: Shape) -> Self {
        let collider = ColliderDef::new(shape);
        Self {
            collider,
            position: Vec2::ZERO,
            angle: 0.0,
            user_data: 0,
            up: None,
            max_slope: FRAC_PI_4,
            step_height: None,
            snap_distance: None,
            max_lift: None,
            push_force: MAX_MAGNITUDE,
        }
    }

    /// A rectangular character, centred on its position, from its full width and height.
    pub fn rect(width: f32, height: f32) -> Result<Self, Error> {
        Shape::rect(width, height).map(Self::new)
    }

    /// An upright capsule character, centred on its position, from its full width and height.
    pub fn capsule(width: f32, height: f32) -> Result<Self, Error> {
        limits::size("width", width)?;
        limits::within("height", height, width, MAX_LENGTH)?;
        let end = Vec2::new(0.0, 0.5 * (height - width));
        Shape::capsule(-end, end, 0.5 * width).map(Self::new)
    }

    /// Where it starts. It is lifted out of any terrain there.
    pub fn position(self, position: Vec2) -> Self {
        Self { position, ..self }
    }

    /// The angle by which its shape is turned about its position.
    pub fn angle(self, angle: f32) -> Self {
        Self { angle, ..self }
    }

    /// Replaces the shape, and keeps the other settings.
    pub fn shape(self, shape: Shape) -> Self {
        self.collider(|def| def.shape(shape))
    }

    /// Sets anything of its collider, such as its friction or whether it reports contacts.
    pub fn collider(self, edit: impl FnOnce(ColliderDef) -> ColliderDef) -> Self {
        Self { collider: edit(self.collider), ..self }
    }

    /// Sets [`up`](Self::up), and the [`angle`](Self::angle) at which the shape's own y axis points that way. Edit it in
    /// every tick to walk round a planet. Zero leaves the angle as it is.
    pub fn upright(self, up: Vec2) -> Self {
        let angle = if up == Vec2::ZERO { self.angle } else { trig::atan2(0.0 - up.x, up.y) };
        self.up(up).angle(angle)
    }

    /// Which way is up: by default, against the world's gravity. With zero there is no ground, and it slides
    /// along everything, as in a game seen from above. This does not turn the shape; [`upright`](Self::upright) does.
    pub fn up(self, up: Vec2) -> Self {
        Self { up: Some(up), ..self }
    }

    /// The steepest slope that it can stand on and walk up, in radians up to 1.4. The default is 45°.
    pub fn max_slope(self, max_slope: f32) -> Self {
        Self { max_slope, ..self }
    }

    /// The highest step that it walks up. The default is 0.25 m.
    pub fn step_height(mut self, height: f32) -> Self {
        self.step_height = Some(height);
        self
    }

    /// How far it snaps down to stay on the ground as it walks, in addition to the drop of the steepest walkable
    /// slope. The default is 0.1 m.
    pub fn snap_distance(mut self, distance: f32) -> Self {
        self.snap_distance = Some(distance);
        self
    }

    /// How far it may be moved up to free it from terrain that it overlaps. The default is 1 m.
    pub fn max_lift(mut self, distance: f32) -> Self {
        self.max_lift = Some(distance);
        self
    }

    /// The maximum force with which it pushes dynamic bodies. By default there is no limit.
    pub fn push_force(self, push_force: f32) -> Self {
        Self { push_force, ..self }
    }

    /// The filter that decides which colliders it collides with.
    pub fn filter(self, filter: Filter) -> Self {
        Self { collider: self.collider.filter(filter), ..self }
    }

    /// Its body's user data.
    pub fn user_data(self, user_data: u64) -> Self {
        Self { user_data, ..self }
    }

    /// A definition with every setting filled in.
    pub(crate) fn with_settings(collider: ColliderDef, settings: CharacterSettings) -> Self {
        let CharacterSettings { up, max_slope, step_height, snap_distance, max_lift, push_force } = settings;
        let def = Self { collider, ..Self::new(Shape::placeholder()) }.up(up).max_slope(max_slope);
        def.step_height(step_height).snap_distance(snap_distance).max_lift(max_lift).push_force(push_force)
    }

    /// Its settings in a world, or what is wrong with any part of it.
    pub(crate) fn checked_settings(&self, tuning: &Tuning) -> Result<CharacterSettings, Error> {
        let settings = self.settings(tuning)?;
        self.collider.clone().checked(false).map(drop)?;
        limits::point("position", self.position)?;
        limits::scalar("angle", self.angle).map(|()| settings)
    }

    fn settings(&self, tuning: &Tuning) -> Result<CharacterSettings, Error> {
        let length =
            |given: Option<f32>, metres: f32| given.unwrap_or(metres * tuning.settings.units_per_metre);
        CharacterSettings {
            up: self.up.unwrap_or(direction_and_length(Vec2::ZERO - tuning.settings.gravity, Vec2::ZERO).0),
            max_slope: self.max_slope,
            step_height: length(self.step_height, STEP_HEIGHT),
            snap_distance: length(self.snap_distance, SNAP_DISTANCE),
            max_lift: length(self.max_lift, MAX_LIFT),
            push_force: self.push_force,
        }
        .checked()
    }
}

//! The game's parameters by group, each with its valid range. Damage is in N·s, like an impulse.

use crate::file::{FileError, within};

/// The maximum breaking force of a joint, in newtons.
pub(crate) const MAX_STRENGTH: f32 = 1.0e9;

/// A number that a level can override, with its valid range.
pub(crate) struct Parameter<'a> {
    /// The name within its group, such as `friction`.
    pub name: &'static str,
    pub value: &'a mut f32,
    pub min: f32,
    pub max: f32,
}

impl Parameter<'_> {
    /// `what` is its name in an error.
    pub fn set(&mut self, what: &str, value: f32) -> Result<(), FileError> {
        within(what, value, self.min, self.max).map(|()| *self.value = value)
    }
}

pub(crate) trait Group {
    fn parameters(&mut self) -> Vec<Parameter<'_>>;
}

macro_rules! group {
    ($name:ident { $($(#[$doc:meta])* $field:ident: $min:literal ..= $max:literal),* $(,)? }) => {
        #[derive(Clone, Copy, Debug, Default)]
        pub(crate) struct $name {
            $($(#[$doc])* pub $field: f32,)*
        }

        impl Group for $name {
            fn parameters(&mut self) -> Vec<Parameter<'_>> {
                vec![$(Parameter { name: stringify!($field), value: &mut self.$field, min: $min, max: $max }),*]
            }
        }
    };
}

group!(WorldRules {
    gravity: 0.0..=100.0,
    /// How far gravity is turned from straight down, counter-clockwise.
    gravity_degrees: -360.0..=360.0,
    /// Metres a second, at full power.
    launch_speed: 1.0..=100.0,
    /// Friction of the ground and terrain.
    friction: 0.0..=10.0,
    /// m/s. Only the part of an impact above this speed does damage.
    safe_speed: 1.0..=100.0,
    /// Maximum settling time before play.
    settle_seconds: 0.0..=10.0,
    /// Maximum duration of a shot.
    shot_seconds: 1.0..=60.0,
    /// How long a bird stays after its first hit.
    bird_seconds: 0.1..=60.0,
    /// How long a pig with full health lasts in water. At 0, none drowns.
    drown_seconds: 0.0..=60.0,
});

group!(ScoreRules {
    pig: 0.0..=1.0e5,
    block: 0.0..=1.0e5,
    treasure: 0.0..=1.0e5,
    unused_bird: 0.0..=1.0e5,
    /// Points per N·s of damage to a block, up to its health.
    damage: 0.0..=1.0e3,
});

group!(MaterialRules {
    density: 0.1..=100.0,
    friction: 0.0..=10.0,
    /// Health for each square metre.
    toughness: 0.01..=1.0e4,
    bounce: 0.0..=1.0,
});

group!(PigRules { radius: 0.05..=10.0, density: 0.1..=100.0, friction: 0.0..=10.0, health: 0.01..=1.0e5 });

// TNT, balloons, treasure and links.
group!(PropRules { density: 0.1..=100.0, friction: 0.0..=10.0, health: 0.01..=1.0e5 });

group!(JointRules {
    /// Newtons. A weld also breaks at this many newton metres.
    strength: 1.0..=1.0e9,
});

group!(BirdRules { radius: 0.05..=10.0, mass: 0.05..=1.0e3, bounce: 0.0..=1.0 });

group!(BlastRules {
    blast_radius: 0.1..=100.0,
    /// Impulse at the blast's centre, in N·s per metre of a piece's exposed width.
    blast_push: 0.0..=1.0e3,
    /// Damage per N·s of blast impulse.
    blast_damage: 0.0..=100.0,
});

group!(AbilityRules {
    /// The angle between the three split birds.
    split_degrees: 0.0..=90.0,
    /// The dash bird's speed is multiplied by this.
    dash_boost: 1.0..=5.0,
    /// The delay from a bomb's or balloon's first hit until it triggers.
    fuse_seconds: 0.0..=10.0,
    /// Metres a second: the egg downward, and the bird upward.
    egg_speed: 0.0..=100.0,
    /// The boomerang's acceleration against its initial direction, in m/s².
    boomerang_pull: 1.0..=500.0,
    /// The fully inflated radius, in metres.
    balloon_radius: 0.05..=10.0,
});

//! The game's parameters, each of which a level can override. Damage is in N·s, like an impulse.

use std::collections::BTreeMap;

use crate::file::{FileError, unknown_name, within};
use crate::kinds::{BirdKind, JointKind, Material, PieceKind, PigKind};
use crate::outline::Outline;

/// The maximum breaking force of a joint, in newtons.
pub(crate) const MAX_STRENGTH: f32 = 1.0e9;

/// A number that a level can override, with its valid range.
struct Parameter<'a> {
    /// The name within its group, such as `friction`.
    name: &'static str,
    value: &'a mut f32,
    min: f32,
    max: f32,
}

macro_rules! group {
    ($name:ident { $($(#[$doc:meta])* $field:ident: $min:literal ..= $max:literal),* $(,)? }) => {
        #[derive(Clone, Copy, Debug)]
        pub(crate) struct $name {
            $($(#[$doc])* pub $field: f32,)*
        }

        impl $name {
            fn parameters(&mut self) -> Vec<Parameter<'_>> {
                vec![$(Parameter { name: stringify!($field), value: &mut self.$field, min: $min, max: $max }),*]
            }
        }
    };
}

group!(WorldRules {
    gravity: 0.1..=100.0,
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
});

group!(ScoreRules {
    pig: 0.0..=1.0e5,
    block: 0.0..=1.0e5,
    unused_bird: 0.0..=1.0e5,
    /// Points per N·s of damage to a block, up to its health.
    damage: 0.0..=1.0e3,
});

group!(MaterialRules {
    density: 0.1..=100.0,
    friction: 0.0..=10.0,
    /// Health for each square metre.
    toughness: 0.01..=1.0e4,
});

group!(PigRules { radius: 0.05..=10.0, density: 0.1..=100.0, friction: 0.0..=10.0, health: 0.01..=1.0e5 });

group!(TntRules { density: 0.1..=100.0, friction: 0.0..=10.0, health: 0.01..=1.0e5 });

group!(JointRules {
    /// Newtons. A weld also breaks at this many newton metres.
    strength: 1.0..=1.0e9,
});

group!(BirdRules {
    radius: 0.05..=10.0,
    mass: 0.05..=1.0e3,
    bounce: 0.0..=1.0,
    /// Damage multipliers of its impacts and blasts, by material.
    against_ice: 0.0..=100.0,
    against_wood: 0.0..=100.0,
    against_stone: 0.0..=100.0,
});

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

/// What can explode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Explosive {
    Tnt,
    Bomb,
    Egg,
    Balloon,
}

#[derive(Clone, Debug)]
pub(crate) struct Rules {
    pub world: WorldRules,
    pub score: ScoreRules,
    pub ability: AbilityRules,
    pub tnt: TntRules,
    materials: [MaterialRules; Material::ALL.len()],
    pigs: [PigRules; PigKind::ALL.len()],
    birds: [BirdRules; BirdKind::ALL.len()],
    blasts: [BlastRules; 4],
    joints: [JointRules; JointKind::ALL.len()],
}

impl Default for Rules {
    fn default() -> Self {
        let material = |density, friction, toughness| MaterialRules { density, friction, toughness };
        let pig = |radius, density, health| PigRules { radius, density, friction: 0.6, health };
        let bird = |radius, mass, bounce, [against_ice, against_wood, against_stone]: [f32; 3]| BirdRules {
            radius,
            mass,
            bounce,
            against_ice,
            against_wood,
            against_stone,
        };
        let blast =
            |blast_radius, blast_push, blast_damage| BlastRules { blast_radius, blast_push, blast_damage };
        Self {
            world: WorldRules {
                gravity: 10.0,
                launch_speed: 22.0,
                friction: 0.8,
                safe_speed: 2.0,
                settle_seconds: 5.0,
                shot_seconds: 12.0,
                bird_seconds: 4.0,
            },
            score: ScoreRules { pig: 5000.0, block: 500.0, unused_bird: 10_000.0, damage: 20.0 },
            ability: AbilityRules {
                split_degrees: 5.0,
                dash_boost: 1.7,
                fuse_seconds: 0.7,
                egg_speed: 16.0,
                boomerang_pull: 45.0,
                balloon_radius: 2.2,
            },
            tnt: TntRules { density: 1.0, friction: 0.6, health: 3.0 },
            materials: [
                material(0.9, 0.3, 6.0),  // ice
                material(1.0, 0.7, 13.0), // wood
                material(4.0, 0.8, 48.0), // stone
            ],
            pigs: [
                pig(0.5, 1.0, 3.0),  // small
                pig(0.7, 1.0, 7.0),  // medium
                pig(0.9, 1.0, 13.0), // large
                pig(0.7, 1.4, 19.0), // helmet
                pig(1.2, 1.0, 32.0), // king
            ],
            birds: [
                bird(0.45, 2.5, 0.2, [1.0, 1.0, 1.0]),  // basic
                bird(0.3, 1.3, 0.2, [6.0, 0.7, 0.4]),   // split
                bird(0.42, 2.4, 0.1, [0.6, 5.0, 0.5]),  // dash
                bird(0.55, 3.5, 0.0, [0.5, 0.6, 6.0]),  // bomb
                bird(0.6, 2.5, 0.2, [1.0, 1.0, 1.5]),   // egg
                bird(0.45, 2.5, 0.2, [1.8, 1.8, 0.6]),  // boomerang
                bird(0.85, 16.0, 0.0, [1.0, 1.5, 0.7]), // heavy
                bird(0.3, 1.2, 0.1, [0.5, 0.5, 0.5]),   // balloon
            ],
            blasts: [
                blast(5.5, 12.0, 1.5), // tnt
                blast(3.6, 6.0, 1.7),  // bomb
                blast(3.5, 9.0, 1.8),  // egg
                blast(4.5, 12.5, 0.0), // balloon
            ],
            // Rope, hinge and weld.
            joints: [900.0, 6000.0, 700.0].map(|strength| JointRules { strength }),
        }
    }
}

impl Rules {
    /// The defaults with a level's overrides applied. An error comes with the name of the invalid override.
    pub fn new(overrides: &BTreeMap<String, f32>) -> Result<Self, (String, FileError)> {
        let mut rules = Self::default();
        if overrides.is_empty() {
            return Ok(rules);
        }
        let mut table = rules.table();
        for (name, &value) in overrides {
            let Some((_, parameter)) = table.iter_mut().find(|(known, _)| known == name) else {
                let known: Vec<&String> = table.iter().map(|(known, _)| known).collect();
                return Err((name.clone(), unknown_name("rule", name, &known)));
            };
            within(name, value, parameter.min, parameter.max).map_err(|error| (name.clone(), error))?;
            *parameter.value = value;
        }
        Ok(rules)
    }

    /// Every parameter with its full name, such as `wood.friction`.
    fn table(&mut self) -> Vec<(String, Parameter<'_>)> {
        let Self { world, score, ability, tnt, materials, pigs, birds, blasts, joints } = self;
        let mut groups = vec![
            ("world", world.parameters()),
            ("score", score.parameters()),
            ("ability", ability.parameters()),
            ("tnt", tnt.parameters()),
        ];
        groups.extend(
            Material::ALL
                .iter()
                .map(|kind| kind.name())
                .zip(materials.iter_mut().map(MaterialRules::parameters)),
        );
        groups.extend(
            PigKind::ALL.iter().map(|kind| kind.name()).zip(pigs.iter_mut().map(PigRules::parameters)),
        );
        groups.extend(
            BirdKind::ALL.iter().map(|kind| kind.name()).zip(birds.iter_mut().map(BirdRules::parameters)),
        );
        groups.extend(
            ["tnt", "bomb", "egg", "balloon"].into_iter().zip(blasts.iter_mut().map(BlastRules::parameters)),
        );
        groups.extend(
            JointKind::ALL.iter().map(|kind| kind.name()).zip(joints.iter_mut().map(JointRules::parameters)),
        );
        groups
            .into_iter()
            .flat_map(|(group, parameters)| {
                parameters
                    .into_iter()
                    .map(move |parameter| (format!("{group}.{}", parameter.name), parameter))
            })
            .collect()
    }

    pub fn material(&self, material: Material) -> &MaterialRules {
        &self.materials[material as usize]
    }

    pub fn pig(&self, kind: PigKind) -> &PigRules {
        &self.pigs[kind as usize]
    }

    pub fn bird(&self, kind: BirdKind) -> &BirdRules {
        &self.birds[kind as usize]
    }

    pub fn joint(&self, kind: JointKind) -> &JointRules {
        &self.joints[kind as usize]
    }

    pub fn outline(&self, kind: PieceKind) -> Outline {
        match kind {
            PieceKind::Pig(kind) => Outline::Circle(self.pig(kind).radius),
            _ => Outline::Rect([1.0, 1.0]),
        }
    }

    pub fn blast(&self, explosive: Explosive) -> &BlastRules {
        &self.blasts[explosive as usize]
    }
}

impl BirdRules {
    pub fn against(&self, material: Material) -> f32 {
        match material {
            Material::Ice => self.against_ice,
            Material::Wood => self.against_wood,
            Material::Stone => self.against_stone,
        }
    }
}

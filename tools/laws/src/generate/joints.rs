//! Random joints of every kind, with limits, springs, motors and ratings.

use std::f32::consts::TAU;

use phys::{BodyKind, Vec2};
use scenes::{Body, Joint, JointKind, Random, Spring};

use super::Recipe;

/// A kind of joint, before it has a place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sort {
    Hinge,
    Weld,
    Rod,
    Rope,
    Bungee,
    /// It ties both bodies to the world.
    Pulley,
    Slider,
    Wheel,
    Motor,
    /// It ties its second body to the world.
    Drag,
}

impl Sort {
    /// Each as often as it is to be drawn.
    const COMMON: [Self; 14] = {
        use Sort::*;
        [Hinge, Hinge, Hinge, Hinge, Weld, Weld, Rod, Rod, Rope, Rope, Bungee, Slider, Wheel, Motor]
    };

    /// Whether its two anchors are apart.
    pub fn has_length(self) -> bool {
        matches!(self, Self::Rod | Self::Rope | Self::Bungee)
    }
}

/// The ranges from which one scene's joints are drawn.
#[derive(Clone, Debug)]
pub struct JointStyle {
    recipe: Recipe,
    sorts: Vec<Sort>,
    /// The chance of each of a limit, a spring and a motor.
    drive_chance: f32,
}

impl JointStyle {
    /// Some scenes have one or two kinds of joint, and some have all.
    pub fn new(random: &mut Random, recipe: Recipe) -> Self {
        let sorts = match random.below(4) {
            few @ 1..=2 => (0..few).map(|_| random.pick(&Sort::COMMON)).collect(),
            _ => Sort::COMMON.into(),
        };
        Self { recipe, sorts, drive_chance: random.pick(&[0.0, 0.1, 0.25, 0.5]) }
    }

    pub fn sort(&self, random: &mut Random) -> Sort {
        random.pick(&self.sorts)
    }

    /// Joins two of `bodies`. A sort with no length uses only the second anchor.
    pub fn joint(
        &self,
        random: &mut Random,
        sort: Sort,
        bodies: &[Body],
        pair: [usize; 2],
        [on_a, anchor]: [Vec2; 2],
    ) -> Joint {
        let held = &bodies[pair[usize::from(bodies[pair[1]].kind == BodyKind::Dynamic)]];
        let (radius, length) = (held.radius(), on_a.distance(anchor));
        // Efforts range from far too weak to hold the body's weight to far more than that.
        let weight = 10.0 * held.part.geometry.shape().mass_properties(held.part.density).mass;
        let max_force = weight * random.log_between(0.03, 30.0);
        let axis = if random.chance(0.3) { random.pick(&[Vec2::X, Vec2::Y]) } else { random.direction() };
        let new = |kind| Joint::new(pair, kind);
        let mut joint = match sort {
            Sort::Hinge => Joint::hinge(pair, anchor),
            Sort::Weld => Joint::weld(pair, anchor),
            Sort::Rod => Joint::rod(pair, on_a, anchor),
            Sort::Rope => Joint::rope(pair, on_a, anchor, length * random.pick(&[1.0, 1.0, 1.1, 1.5])),
            Sort::Bungee => {
                let (Spring { hertz, damping_ratio }, mass) = (spring(random), weight / 10.0);
                let (omega, length) = (TAU * hertz, length * random.pick(&[0.95, 1.0, 1.0, 1.5]));
                Joint::bungee(
                    pair,
                    [on_a, anchor],
                    length,
                    mass * omega * omega,
                    2.0 * mass * omega * damping_ratio,
                )
            }
            Sort::Pulley => {
                let overs = [on_a, anchor].map(|end| {
                    let direction = if random.chance(0.7) { Vec2::Y } else { random.direction() };
                    end + direction * radius * random.log_between(1.0, 30.0)
                });
                let joint =
                    Joint::pulley(pair, [on_a, anchor], overs, random.pick(&[0.25, 1.0, 1.0, 1.0, 2.0, 6.0]));
                joint.limits(0.0, joint.kind.length([on_a, anchor]) * random.pick(&[1.0, 1.0, 1.1]))
            }
            Sort::Slider => Joint::slider(pair, anchor, axis),
            Sort::Wheel => new(JointKind::Wheel { anchor, axis }),
            Sort::Motor => {
                new(JointKind::Motor { anchor, target_point: anchor, velocity: Vec2::ZERO, max_force })
            }
            Sort::Drag => new(JointKind::Drag { anchor, target_point: anchor, max_force }),
        };
        joint.collide_connected |= matches!(sort, Sort::Motor | Sort::Drag);

        // Either limit may be where the joint starts.
        let mut room = |most: f32| if random.chance(0.15) { 0.0 } else { most * random.between(0.02, 1.0) };
        let (below, above) = (room(1.0), room(1.0));
        joint = match sort {
            Sort::Hinge if random.chance(self.drive_chance) => joint.limits(-2.0 * below, 2.0 * above),
            Sort::Rod if random.chance(self.drive_chance) => {
                joint.limits(length * (1.0 - 0.8 * below), length * (1.0 + above))
            }
            // Most slides have ends, or the body would just fall away.
            Sort::Slider | Sort::Wheel if random.chance(0.85) => {
                joint.limits(-2.0 * radius * below, 2.0 * radius * above)
            }
            _ => joint,
        };

        let spring_chance = match sort {
            Sort::Drag => 1.0,
            Sort::Wheel => 0.7,
            Sort::Bungee => 0.0,
            _ => self.drive_chance,
        };
        if random.chance(spring_chance) {
            joint.spring = Some(spring(random));
            if self.recipe.is_powered && sort != Sort::Drag && random.chance(0.3) {
                let shift = random.between(-0.2, 0.2);
                joint.target = Some(match joint.kind {
                    kind if kind.has_length() => kind.length([on_a, anchor]) * (1.0 + shift),
                    kind if kind.slides() => radius * shift,
                    _ => shift,
                });
            }
        }
        if sort == Sort::Weld && random.chance(0.5 * self.drive_chance) {
            joint.linear_spring = Some(spring(random));
        }
        if sort == Sort::Motor || !matches!(sort, Sort::Weld | Sort::Drag) && random.chance(self.drive_chance)
        {
            let spin =
                if self.recipe.is_powered && random.chance(0.7) { random.between(-5.0, 5.0) } else { 0.0 };
            joint = if joint.kind.has_linear_motor() {
                joint.motor(0.2 * spin * radius, max_force)
            } else {
                joint.motor(spin, max_force * radius)
            };
        }
        if self.recipe.can_break && random.chance(0.3) {
            joint.break_force = Some(weight * random.log_between(0.5, 100.0));
            joint.break_torque = random.chance(0.5).then(|| weight * radius * random.log_between(0.5, 100.0));
            // A pulley carries no torque, and refuses a rating for one.
            joint.break_torque.take_if(|_| matches!(joint.kind, JointKind::Pulley { .. }));
        }
        joint
    }
}

fn spring(random: &mut Random) -> Spring {
    Spring {
        hertz: random.log_between(0.5, 30.0),
        damping_ratio: random.pick(&[0.0, 0.1, 0.3, 0.7, 1.0, 2.0]),
    }
}

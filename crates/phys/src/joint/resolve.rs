//! Checks a definition, moves it into its bodies' frames, and fills in its defaults.

use super::def::JointDef;
use super::settings::{JointKind, JointLimits, JointMotor, JointSpring};
use crate::body::Bodies;
use crate::error::Error;
use crate::limits::{self, MAX_COEFFICIENT, MAX_LENGTH, MAX_MAGNITUDE};
use crate::math::{Transform, Vec2, wrap_angle};

impl JointDef {
    /// A gear must have been given its bodies.
    pub(crate) fn resolved(mut self, bodies: &Bodies) -> Result<Self, Error> {
        self.check()?;
        let (mut frames, mut angles) = ([Transform::default(); 2], [0.0; 2]);
        for side in 0..2 {
            if let Some(id) = self.bodies[side] {
                let body = bodies.find(id)?;
                (frames[side], angles[side]) = (bodies.frame(body), bodies.angle(body));
            }
            if !std::mem::replace(&mut self.anchor_is_local[side], true) && self.kind != JointKind::Gear {
                self.anchors[side] = frames[side].undo(self.anchors[side]);
            }
        }
        let axis = limits::direction("axis", self.axis)?;
        self.axis = if self.axis_is_local { axis } else { frames[0].rotation.undo(axis) };
        self.axis_is_local = true;
        self.reference_angle.get_or_insert(wrap_angle(angles[1] - angles[0]));

        let length = self.length([0, 1].map(|side| frames[side].apply(self.anchors[side])));
        self.target.get_or_insert(if self.has_length() { length } else { 0.0 });
        if self.kind == JointKind::Pulley && !self.is_driven() {
            self.limits = Some(JointLimits { lower: 0.0, upper: length });
        }
        self.check().map(|()| self)
    }

    /// The points of a resolved definition that are in the world, and in no body's frame.
    pub(crate) fn world_points_mut(&mut self) -> impl Iterator<Item = &mut Vec2> {
        let points: &mut [Vec2] = match self.kind {
            JointKind::Drag => &mut self.anchors[..1],
            JointKind::Pulley => &mut self.pulley_points,
            _ => &mut [],
        };
        points.iter_mut()
    }

    /// The distance between its anchors, or the length of a pulley's rope.
    pub(crate) fn length(&self, [a, b]: [Vec2; 2]) -> f32 {
        match (self.kind, self.ratio) {
            (JointKind::Pulley, Some(ratio)) => {
                ratio * a.distance(self.pulley_points[0]) + b.distance(self.pulley_points[1])
            }
            _ => a.distance(b),
        }
    }

    pub(crate) fn has_length(&self) -> bool {
        matches!(self.kind, JointKind::Distance | JointKind::Pulley)
    }

    pub(crate) fn is_driven(&self) -> bool {
        self.limits.is_some() || self.spring.or(self.linear_spring).is_some() || self.motor.is_some()
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        self.check_kind()?;
        let lowest = if self.has_length() { 0.0 } else { -MAX_LENGTH };
        let effort = |what, value| limits::within(what, value, 0.0, MAX_MAGNITUDE);
        self.anchors.into_iter().try_for_each(|anchor| limits::point("anchor", anchor))?;
        self.pulley_points.into_iter().try_for_each(|point| limits::point("pulley point", point))?;
        limits::direction("axis", self.axis)?;
        limits::within("reference angle", self.reference_angle.unwrap_or(0.0), -MAX_LENGTH, MAX_LENGTH)?;
        // A rope's maker gives a length, which is its upper limit or a bungee's target.
        let is_rope = self.is_rope && self.kind == JointKind::Distance;
        let [target_name, upper_name] = if is_rope { ["rope length"; 2] } else { ["target", "upper limit"] };
        limits::within(target_name, self.target.unwrap_or(0.0), lowest, MAX_LENGTH)?;
        let JointLimits { lower, upper } = self.limits.unwrap_or_default();
        limits::within("lower limit", lower, lowest, MAX_LENGTH)?;
        limits::within(upper_name, upper, lower, MAX_LENGTH)?;
        for spring in [self.spring, self.linear_spring].into_iter().flatten() {
            match spring {
                JointSpring::Frequency { hertz, damping_ratio } => {
                    limits::coefficient("spring frequency", hertz)?;
                    limits::coefficient("damping ratio", damping_ratio)?;
                }
                JointSpring::Stiffness { stiffness, damping } => {
                    effort("spring stiffness", stiffness)?;
                    effort("spring damping", damping)?;
                }
            }
        }
        let JointMotor { speed, max_effort } = self.motor.unwrap_or_default();
        limits::within("motor speed", speed, -MAX_LENGTH, MAX_LENGTH)?;
        limits::point("velocity", self.velocity)?;
        effort("motor effort", max_effort)?;
        effort("maximum force", self.max_force)?;
        let ratio = self.ratio.unwrap_or(1.0);
        let (what, size) = if self.kind == JointKind::Gear {
            ("the size of the ratio", ratio.abs())
        } else {
            ("ratio", ratio)
        };
        limits::within(what, size, 1.0 / MAX_COEFFICIENT, MAX_COEFFICIENT)?;
        let mut ratings = [self.break_force, self.break_torque].into_iter().flatten();
        ratings.try_for_each(|rating| effort("break force or torque", rating))
    }

    /// Whether its kind has each of its settings.
    fn check_kind(&self) -> Result<(), Error> {
        use JointKind::{Distance, Drag, Gear, Motor, Pulley, Weld};
        let is = |kinds: &[JointKind]| kinds.contains(&self.kind);
        Error::unless(self.bodies[1].is_some() || is(&[Gear]), "a joint with no bodies")?;
        // Two geared joints may move the same body.
        Error::unless(self.bodies[0] != self.bodies[1] || is(&[Gear]), "joining a body to itself")?;
        Error::unless(
            self.limits.is_none() || !is(&[Weld, Motor, Drag, Gear]),
            "a limit on this kind of joint",
        )?;
        Error::unless(self.motor.is_none() || !is(&[Weld, Drag, Gear]), "a motor on this kind of joint")?;
        Error::unless(self.spring.is_none() || !is(&[Gear]), "a spring on this kind of joint")?;
        Error::unless(self.linear_spring.is_none() || is(&[Weld]), "a linear spring on this kind of joint")?;
        Error::unless(self.velocity == Vec2::ZERO || is(&[Motor]), "a velocity on this kind of joint")?;
        Error::unless(self.max_force == 0.0 || is(&[Motor, Drag]), "a maximum force on this kind of joint")?;
        Error::unless(self.ratio.is_some() == is(&[Pulley, Gear]), "a ratio on this kind of joint")?;
        Error::unless(self.break_torque.is_none() || !is(&[Pulley]), "a break torque on a pulley")?;
        Error::unless(self.geared.is_some() == is(&[Gear]), "gearing by this kind of joint")?;
        Error::unless(!self.is_rope || is(&[Distance, Pulley]), "a rope of this kind of joint")
    }
}

//! What a contact takes from its two colliders: the mixed material, its property flags and its manifold routine.

use super::flags::property;
use super::record::{Contact, ContactParameters, ManifoldRoutine};
use crate::body::{Bodies, Part, STATIC_SLOT};
use crate::limits::{MAX_COEFFICIENT, MAX_LENGTH};
use crate::math::{clamp, max};
use crate::store::NONE;

/// The surface of one contact, as [`Hooks::modify_surface`](crate::Hooks::modify_surface) may change it. A value
/// past a collider's limits is clamped to them, and a NaN is ignored.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ContactSurface {
    /// The coefficient of friction.
    pub friction: f32,
    /// The share of the approach speed that a bounce gives back, from 0 to 1.
    pub restitution: f32,
    /// The sum of the two colliders' [surface speeds](crate::ColliderDef::surface_speed).
    pub surface_speed: f32,
}

impl ManifoldRoutine {
    fn of(parts: &[Part<'_>; 2]) -> Self {
        let is_special =
            |part: &Part<'_>| part.is_one_way() || part.collider.grid != NONE || part.shape.plane().is_some();
        match parts[0].shape.corner_count().max(parts[1].shape.corner_count()) {
            _ if parts.iter().any(|part| part.collider.role.is_sensor) => Self::Sensor,
            _ if parts.iter().any(is_special) => Self::Scalar,
            ..=1 => Self::Circles,
            2..=4 => Self::Quads,
            5..=8 => Self::Octagons,
            _ => Self::Scalar,
        }
    }
}

fn flag(flag: u8, is_set: bool) -> u8 {
    if is_set { flag } else { 0 }
}

impl Contact {
    /// Derives its parameters and properties from its colliders.
    pub fn mix(&mut self, bodies: &Bodies) {
        let parts @ [a, b] = &[bodies.part(self.part(0)), bodies.part(self.part(1))];
        self.routine = ManifoldRoutine::of(parts);
        let ([first, second], roles) =
            ([&a.collider.material, &b.collider.material], [a.collider.role, b.collider.role]);
        let rolling_resistance = max(first.rolling_resistance, second.rolling_resistance)
            * max(a.shape.radius(), b.shape.radius());
        let friction = (first.friction_mix.max(second.friction_mix).apply(first.friction, second.friction))
            .unwrap_or_else(|| (first.friction * second.friction).sqrt());
        let tangent_speed = first.surface_speed + second.surface_speed;
        self.parameters =
            ContactParameters { friction, rolling_resistance, tangent_speed, ..self.parameters };

        let restitution_mix = first.restitution_mix.max(second.restitution_mix);
        self.restitution = (restitution_mix.apply(first.restitution, second.restitution))
            .unwrap_or_else(|| max(first.restitution, second.restitution));
        let is_one_body = !bodies.motions.details[self.motions[0]].is_dynamic;
        self.properties = flag(property::ONE_BODY, is_one_body)
            | flag(property::BOUNCY, self.restitution > 0.0)
            | flag(property::ONE_WAY, a.is_one_way() || b.is_one_way())
            | flag(property::KINEMATIC, is_one_body && self.motions[0] != STATIC_SLOT)
            | flag(property::SENSOR, roles[0].is_sensor || roles[1].is_sensor)
            | flag(property::EVENTS, roles[0].contact_events || roles[1].contact_events)
            | flag(property::CONVEYOR, tangent_speed != 0.0)
            | flag(property::HOOKED, roles[0].asks_hooks || roles[1].asks_hooks);
    }

    pub fn surface(&self) -> ContactSurface {
        let ContactParameters { friction, tangent_speed, .. } = self.parameters;
        ContactSurface { friction, restitution: self.restitution, surface_speed: tangent_speed }
    }

    /// It holds until the next `mix`.
    pub fn set_surface(&mut self, surface: ContactSurface) {
        let set = |old: &mut f32, new: f32, low: f32, high: f32| {
            *old = if new.is_nan() { *old } else { clamp(new, low, high) };
        };
        set(&mut self.parameters.friction, surface.friction, 0.0, MAX_COEFFICIENT);
        set(&mut self.restitution, surface.restitution, 0.0, 1.0);
        set(&mut self.parameters.tangent_speed, surface.surface_speed, -MAX_LENGTH, MAX_LENGTH);
        self.properties = self.properties & !(property::BOUNCY | property::CONVEYOR)
            | flag(property::BOUNCY, self.restitution > 0.0)
            | flag(property::CONVEYOR, self.parameters.tangent_speed != 0.0);
    }
}

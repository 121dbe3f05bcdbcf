//! Accelerations that depend on where a body is and how it moves: those of regions, of local forces and of a body's own
//! speed caps. They are found anew in each substep, and written to [`Motions::accelerations`] for the length of the tick.

use std::ops::Range;

use super::substep::HeadStart;
use crate::body::{Bodies, Motions, Reaction, SpeedCaps};
use crate::island::is_creeping;
use crate::math::{Rotation, Spatial, Vec2, max, min, wrap_angle};
use crate::region::{DEFAULT_LAYERS, FluidLoad, ImmersedBody, Immersion, Outlines, Regions};
use crate::store::{BitSet, NONE};
use crate::tuning::Tuning;

/// Of the force of fluids on a body.
const NEGLIGIBLE_SHARE: f32 = 0.005;

pub(crate) struct ForceContext<'a> {
    pub bodies: &'a mut Bodies,
    pub regions: &'a Regions,
    pub tuning: &'a Tuning,
}

/// An awake dynamic body that has such forces in this tick.
#[derive(Debug)]
struct Entry {
    motion: u32,
    /// In [`SubstepForces::regions`], and in its outlines.
    regions: Range<usize>,
    outlines: Range<usize>,
    /// Those of all its colliders.
    layers: u32,
    local_force: Vec2,
    caps: SpeedCaps,
    /// From all other forces.
    applied: Spatial,
    /// Of its accelerations in the substeps so far.
    sum: Spatial,
    /// The velocity that this substep would end with if nothing touched or held it.
    unconstrained: Spatial,
    /// The acceleration that its contacts and joints gave it in the last substep.
    reaction: Spatial,
    is_wet: bool,
    /// In this tick, fluids have changed its motion faster than a substep can follow.
    is_stiff: bool,
    /// It is held, and has not yet been given all the force of the fluids.
    is_taking_up_load: bool,
}

#[derive(Debug, Default)]
pub(crate) struct SubstepForces {
    /// Sorted by motion.
    entries: Vec<Entry>,
    /// The awake bodies that have been looked at in this tick.
    seen: BitSet,
    /// For each entry in turn, the slots of the regions that it may meet.
    regions: Vec<u32>,
    outlines: Outlines,
    immersion: Immersion,
    candidates: Vec<u32>,
}

impl SubstepForces {
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn bodies(&self) -> impl Iterator<Item = u32> + '_ {
        self.entries.iter().map(|entry| entry.motion)
    }

    /// Takes on the awake bodies that it has not seen in this tick, and gives each its mean acceleration as predicted.
    #[inline]
    pub fn add_awake(&mut self, context: &mut ForceContext<'_>) {
        if !(context.regions.is_empty() && context.bodies.motions.with_substep_forces.is_empty()) {
            self.add_unseen(context);
        }
    }

    fn add_unseen(&mut self, context: &mut ForceContext<'_>) {
        let (motions, first) = (&context.bodies.motions, self.entries.len());
        let mut visit = |motion: u32| {
            if self.seen.insert(motion) && motions.details[motion].is_dynamic {
                self.candidates.push(motion);
            }
        };
        match context.regions.is_empty() {
            true => motions.awake.for_each_shared(&motions.with_substep_forces, visit),
            false => motions.awake.for_each(&mut visit),
        }
        for index in 0..self.candidates.len() {
            self.add(context, self.candidates[index]);
        }
        self.candidates.clear();
        for index in first..self.entries.len() {
            self.evaluate(index, context, Spatial::ZERO, context.tuning.tick);
        }
        self.entries.sort_unstable_by_key(|entry| entry.motion);
    }

    fn add(&mut self, &ForceContext { ref bodies, regions, tuning }: &ForceContext<'_>, motion: u32) {
        let (motions, index, first) = (&bodies.motions, motion as usize, self.regions.len());
        let (details, cache) = (&motions.details[motion], &motions.caches[index]);
        let travel = motions.predicted_displacement(motion, tuning).linear().length();
        let reach = cache.extents.outer_radius + travel + tuning.fat_margin;
        regions.near(motions.poses[index].position(), reach, &mut self.regions);
        if self.regions.len() == first && !motions.with_substep_forces.contains(motion) {
            return;
        }
        let record = &bodies.records[details.body];
        let has_fluid = self.regions[first..].iter().any(|&slot| regions.table()[slot].def.is_fluid());
        let layers =
            bodies.colliders_of(details.body).fold(0, |all, slot| all | bodies.colliders[slot].filter.layers);
        self.entries.push(Entry {
            motion,
            regions: first..self.regions.len(),
            outlines: if has_fluid {
                self.outlines.add(bodies, details.body, cache.local_center())
            } else {
                0..0
            },
            layers: if record.first_collider == NONE { DEFAULT_LAYERS } else { layers },
            local_force: record.properties.constant.local_force,
            caps: record.properties.caps,
            applied: details.force + details.constant_force,
            sum: Spatial::ZERO,
            unconstrained: Spatial::ZERO,
            reaction: motions.reaction(motion).unwrap_or(Spatial::ZERO),
            is_wet: false,
            is_stiff: false,
            is_taking_up_load: false,
        });
    }

    /// Before the impact pass: finds each body's acceleration, where its delta pose has taken it.
    pub fn update(&mut self, context: &mut ForceContext<'_>, deltas: &[Spatial]) {
        for index in 0..self.entries.len() {
            self.evaluate(
                index,
                context,
                deltas[self.entries[index].motion as usize],
                context.tuning.substep,
            );
        }
    }

    /// After it: drag on a body that was `struck` must oppose its new velocity.
    pub fn begin_substep(
        &mut self,
        context: &mut ForceContext<'_>,
        deltas: &[Spatial],
        struck: &[HeadStart],
    ) {
        for &HeadStart { motion, .. } in struck {
            if let Ok(index) = self.entries.binary_search_by_key(&motion, |entry| entry.motion) {
                self.evaluate(index, context, deltas[motion as usize], context.tuning.substep);
            }
        }
        let motions = &context.bodies.motions;
        for entry in &mut self.entries {
            let index = entry.motion as usize;
            let acceleration = motions.accelerations[index];
            entry.sum += acceleration;
            entry.unconstrained = motions.velocities[index] * motions.damping_factors[index]
                + acceleration * context.tuning.substep;
        }
    }

    #[inline]
    pub fn end_substep(&mut self, motions: &Motions, tuning: &Tuning) {
        for entry in &mut self.entries {
            entry.reaction =
                (motions.velocities[entry.motion as usize] - entry.unconstrained) * (1.0 / tuning.substep);
        }
    }

    /// After the last substep: leaves each body its mean acceleration, for the stages that take one to hold all tick.
    #[inline]
    pub fn keep_means(&self, motions: &mut Motions, tuning: &Tuning) {
        for entry in &self.entries {
            motions.accelerations[entry.motion as usize] =
                entry.sum * (1.0 / tuning.settings.substeps as f32);
        }
    }

    /// Before the poses are moved, and while the bodies of the tick are still awake.
    #[inline]
    pub fn end_tick(&self, bodies: &mut Bodies, tuning: &Tuning) {
        let motions = &mut bodies.motions;
        motions.reactions.retain(|reaction| !motions.awake.contains(reaction.motion));
        for entry in &self.entries {
            let (motion, index) = (entry.motion, entry.motion as usize);
            motions.velocities[index] = entry.caps.applied_to(motions.velocities[index]);
            // Drag can balance the other forces on a body that is still on its way.
            if entry.is_taking_up_load || (entry.is_wet && is_creeping(motions, motion, tuning)) {
                motions.caches[index].sleep.ticks = 0.0;
            }
            if entry.is_taking_up_load {
                motions.histories[index].confined_samples = 0;
            }
            if entry.is_stiff && entry.reaction.motion_bound(1.0).is_finite() {
                motions.reactions.push(Reaction { motion, acceleration: entry.reaction });
            }
        }
        motions.reactions.sort_unstable_by_key(|reaction| reaction.motion);
    }

    /// Gives the bodies back the accelerations that they have between ticks.
    #[inline]
    pub fn forget(&mut self, motions: &mut Motions, tuning: &Tuning) {
        self.entries.drain(..).for_each(|entry| motions.derive_acceleration(entry.motion, tuning));
        self.seen.clear();
        self.regions.clear();
        self.outlines.clear();
    }

    /// Sets one body's acceleration for a step of `seconds`.
    fn evaluate(&mut self, index: usize, context: &mut ForceContext<'_>, delta: Spatial, seconds: f32) {
        let (entry, ForceContext { bodies, regions, tuning }) = (&mut self.entries[index], context);
        let (motions, motion) = (&mut bodies.motions, entry.motion);
        let (slot, near) = (motion as usize, &self.regions[entry.regions.clone()]);
        let (pose, velocity) = (motions.poses[slot] + delta, motions.velocities[slot]);
        let gravity_on =
            |layers: u32| regions.gravity_among(near, pose.position(), layers, tuning.settings.gravity);
        let gravity = gravity_on(entry.layers);
        let fall = Spatial::new(gravity * motions.details[motion].gravity_share, 0.0);
        let outer_radius = motions.caches[slot].extents.outer_radius;
        let (mut force, mut load) = (entry.applied, FluidLoad::default());

        if entry.local_force != Vec2::ZERO {
            force += Spatial::new(Rotation::new(wrap_angle(pose.angle)).apply(entry.local_force), 0.0);
        }
        if !entry.outlines.is_empty() {
            let inverse_mass = motions.inverse_masses[slot];
            let body = ImmersedBody {
                pose,
                velocity,
                inverse_mass: max(inverse_mass.x, inverse_mass.y),
                inverse_inertia: inverse_mass.angular,
                outer_radius,
                outlines: entry.outlines.clone(),
                seconds,
            };
            let gravity = if entry.layers == DEFAULT_LAYERS { gravity } else { gravity_on(DEFAULT_LAYERS) };
            let near = near.iter().map(|&slot| &regions.table()[slot]);
            self.immersion.add(near, &body, &self.outlines, gravity, &mut load);
        }
        let mut acceleration = fall + motions.acceleration_from(motion, force, tuning);
        (entry.is_wet, entry.is_taking_up_load) = (load.is_wet, false);
        let (whole, other) = (load.force * motions.inverse_masses[slot], acceleration + entry.reaction);
        // Only the largest bodies in the densest fluids overflow.
        if load.is_wet && (whole + other).motion_bound(outer_radius).is_finite() {
            let share = load.stable_share((whole + other).linear().length(), seconds);
            let from_fluids = whole * share - other * (1.0 - share);
            acceleration += from_fluids;
            let [whole, withheld, reaction] =
                [whole, whole - from_fluids, entry.reaction].map(|of| of.motion_bound(outer_radius));
            entry.is_stiff |= share < 1.0 && seconds == tuning.substep;
            entry.is_taking_up_load = min(withheld, reaction) > NEGLIGIBLE_SHARE * whole;
        }
        if entry.caps != SpeedCaps::default() {
            let free = velocity + acceleration * seconds;
            acceleration += (entry.caps.applied_to(free) - free) * (1.0 / seconds);
        }
        motions.accelerations[slot] = acceleration;
    }
}

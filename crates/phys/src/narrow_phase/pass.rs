//! Shares the contacts out between threads, and merges what they find.

use super::context::NarrowPhaseContext;
use super::job::{JobOutput, NarrowPhaseJob};
use super::wall::is_deep_in_wall;
use crate::body::{Bodies, STATIC_SLOT};
use crate::constraint::ConstraintEdge;
use crate::contact::flags::{property, state};
use crate::contact::{Contact, ContactSurface, Contacts};
use crate::event::Party;
use crate::math::Vec2;
use crate::simd::Lanes;
use crate::threads::{self, Window};

/// An impact whose approach has fallen below this share of the impact speed is over.
const QUIET_SHARE: f32 = 0.5;
/// Fewer contacts are not worth a thread.
const MIN_CONTACTS_PER_THREAD: usize = 1024;

/// Two colliders that touch or are about to, as passed to [`Hooks::allow_contact`](crate::Hooks::allow_contact).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pair {
    /// The two sides.
    pub parties: [Party; 2],
    /// The unit direction from the first into the second.
    pub normal: Vec2,
    /// The distance between them; negative in overlap.
    pub gap: f32,
}

/// Asks the caller about a pair. It may change the surface, and returns whether the pair collides.
type PairHook<'a> = dyn FnMut(&Pair, &mut ContactSurface) -> bool + 'a;

/// A solid contact that sends events, as the tick finds it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Approach {
    pub contact: u32,
    /// At each point.
    pub separations: [f32; 2],
    pub normal_velocities: [f32; 2],
}

#[derive(Debug, Default)]
pub(crate) struct NarrowPhase {
    /// The contacts still to look at, in slot order.
    pub pending: Vec<u32>,
    /// The awake contacts that have points, for the solver.
    pub active: Vec<ConstraintEdge>,
    /// Active contacts that move fast enough for an impact.
    pub fast: Vec<u32>,
    /// Contacts with a wall that have sunk in far. They are rebuilt, and so listed, in every tick. In no set order.
    pub deep: Vec<u32>,
    /// Contacts that slide fast at a shallow angle beside a seam, in no set order.
    pub grazing: Vec<u32>,
    /// Sleeping bodies that an awake one has reached.
    pub to_wake: Vec<u32>,
    /// Bodies that a conveyor or a moving kinematic body touches. They must not sleep.
    pub driven: Vec<u32>,
    /// Both sides of each touch with a moving kinematic body, and the bodies with tracked contacts or substep forces.
    pub kinematic_touches: Vec<u32>,
    /// The awake solid contacts that report their beginning and end, and have points.
    pub approaches: Vec<Approach>,
    /// Those that touched and have lost their points. A push rebuilds them, so they may repeat or have points again.
    pub parted: Vec<u32>,
    /// Contacts whose surface a hook has changed for this tick. They may repeat.
    modified: Vec<u32>,
    /// How many manifolds were rebuilt.
    pub rebuilt: usize,
    /// For each part of the pass.
    outputs: Vec<JobOutput>,
}

impl NarrowPhase {
    pub fn begin(&mut self, contacts: &Contacts) {
        contacts.awake.list(&mut self.pending);
        self.active.clear();
        self.fast.clear();
        self.deep.clear();
        self.grazing.clear();
        self.driven.clear();
        self.kinematic_touches.clear();
        self.approaches.clear();
        self.parted.clear();
        self.rebuilt = 0;
    }

    /// Works through `pending`.
    pub fn update(
        &mut self,
        context: &NarrowPhaseContext<'_>,
        contacts: &mut Contacts,
        max_lanes: u32,
        hook: &mut PairHook<'_>,
    ) {
        let (mut outputs, parts) = (
            std::mem::take(&mut self.outputs),
            threads::uneven_parts_for(self.pending.len(), MIN_CONTACTS_PER_THREAD),
        );
        outputs.resize_with(parts.max(outputs.len()), JobOutput::default);
        // The first thread appends to the list itself, which saves a small world the copy.
        std::mem::swap(&mut self.active, &mut outputs[0].active);
        let mut all = Window::new(contacts.pool.slots_mut());
        let jobs = threads::runs(&self.pending, parts).zip(&mut outputs);
        let jobs = jobs.map(|((slots, end), outputs)| NarrowPhaseJob {
            context,
            slots,
            contacts: all.take_before(end),
            outputs,
        });
        threads::for_each(jobs, |job| Lanes::<()>::new(max_lanes).run(job));
        std::mem::swap(&mut self.active, &mut outputs[0].active);
        self.pending.clear();

        outputs.iter_mut().for_each(|found| self.active.append(&mut found.active));
        for slot in outputs.iter_mut().flat_map(|found| found.special.drain(..)) {
            self.handle_special(slot, &mut contacts.pool[slot], context, hook);
        }
        for found in &mut outputs {
            self.rebuilt += std::mem::take(&mut found.rebuilt);
            self.fast.extend(found.fast.drain(..).filter(|&slot| contacts.pool[slot].point_count > 0));
            self.grazing.append(&mut found.grazing);
            for slot in found.deep.drain(..) {
                if is_deep_in_wall(&contacts.pool[slot], context.bodies, context.joints) {
                    contacts.pool[slot].invalidate();
                    self.deep.push(slot);
                }
            }
            // A sleeping body has no points with an awake one, so any such points are new.
            for slot in found.gained_points.drain(..).filter(|&slot| contacts.pool[slot].point_count > 0) {
                let is_asleep =
                    |&motion: &u32| motion != STATIC_SLOT && !context.bodies.motions.awake.contains(motion);
                self.to_wake.extend(contacts.pool[slot].edge(slot).motions.into_iter().filter(is_asleep));
            }
        }
        self.to_wake.sort_unstable();
        self.outputs = outputs;
    }

    /// After the solve: undoes what hooks did to surfaces, so that between ticks each follows from its colliders.
    pub fn restore_surfaces(&mut self, bodies: &Bodies, contacts: &mut Contacts) {
        self.modified.drain(..).for_each(|slot| contacts.pool[slot].mix(bodies));
    }

    /// Hooks, events, conveyors and kinematic bodies, for the few contacts that have any.
    fn handle_special(
        &mut self,
        slot: u32,
        contact: &mut Contact,
        context: &NarrowPhaseContext<'_>,
        hook: &mut PairHook<'_>,
    ) {
        let (motions, tuning) = (&context.bodies.motions, context.tuning);
        if contact.is(property::HOOKED) && contact.point_count > 0 {
            // It may have been asked about already in this tick.
            contact.mix(context.bodies);
            let mut surface = contact.surface();
            if hook(&pair(contact, context.bodies), &mut surface) {
                self.active.push(contact.edge(slot))
            } else {
                contact.clear_points()
            }
            if surface != contact.surface() {
                contact.set_surface(surface);
                self.modified.push(slot);
            }
        }
        let is_solid_with_events = contact.is(property::EVENTS) && !contact.is(property::SENSOR);
        if is_solid_with_events && contact.point_count > 0 {
            self.approaches.push(Approach {
                contact: slot,
                separations: contact.result.separations,
                normal_velocities: contact.normal_velocities(&motions.velocities),
            });
        } else if is_solid_with_events && contact.has(state::TOUCHING) {
            self.parted.push(slot);
        }
        if contact.has(state::IMPACT_REPORTED) {
            let velocities = contact.normal_velocities(&motions.velocities);
            let approaches = |point: usize| {
                contact.result.separations[point] < tuning.margin
                    && velocities[point] < -QUIET_SHARE * tuning.impact_speed
            };
            contact.set(state::IMPACT_REPORTED, approaches(0) || approaches(1));
        }
        let is_kinematic_moving =
            contact.is(property::KINEMATIC) && motions.awake.contains(contact.motions[0]);
        if is_kinematic_moving && contact.point_count > 0 {
            self.kinematic_touches.extend(contact.motions);
        }
        if (is_kinematic_moving || contact.is(property::CONVEYOR)) && contact.point_count > 0 {
            self.driven.push(contact.motions[1]);
        }
    }
}

fn pair(contact: &Contact, bodies: &Bodies) -> Pair {
    let gap = contact.min_separation();
    Pair { parties: contact.touch(bodies).parties, normal: contact.normal(), gap }
}

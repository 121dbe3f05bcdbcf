//! One thread's solver. It copies a chunk out of the world, steps the copy, and writes the results back while their
//! places are still in the cache.

use super::stepper::{Flight, Places, Problem, Stepper};
use crate::body::{Motions, STILL};
use crate::contact::{Active, Contact};
use crate::joint::{Joints, Outcome};
use crate::math::Row;
use crate::threads::Striped;
use crate::tuning::Tuning;

/// What all workers share.
pub(super) struct Tables<'a> {
    pub velocities: Striped<'a, Row>,
    pub travel: Striped<'a, Row>,
    pub contacts: Striped<'a, Contact>,
    /// Without its velocities.
    pub motions: &'a Motions,
    pub joints: &'a Joints,
    pub places: Places<'a>,
    pub tuning: &'a Tuning,
}

pub(super) struct Worker {
    /// The chunk's contacts, general joints and pins.
    pub links: [Vec<Active>; 3],
    /// These two gather the results of every chunk that it takes.
    pub joints: Vec<(u32, Outcome)>,
    pub rising: Vec<u32>,
    stepper: Stepper,
    /// By place: velocities, retentions and accelerations.
    rows: [Vec<Row>; 3],
    /// The null contact, and then the chunk's.
    contacts: Vec<Contact>,
    /// Where those are in the world.
    slots: Vec<u32>,
}

impl Worker {
    pub fn new(max_lanes: u32) -> Self {
        let (links, joints, rising, rows, slots) = Default::default();
        Self { links, joints, rising, stepper: Stepper::new(max_lanes), rows, contacts: Vec::new(), slots }
    }

    /// Takes `bodies` and its `links` through a tick.
    pub fn solve(&mut self, bodies: &[u32], tables: &Tables<'_>) {
        let &Tables { motions, joints, places, tuning, .. } = tables;
        self.copy_in(bodies, tables);
        let [velocities, retentions, accelerations] = &mut self.rows;
        self.stepper.make_room(velocities.len());
        self.stepper.prepare(
            Problem::new(bodies, &self.links),
            places,
            motions,
            &self.contacts,
            joints,
            tuning,
        );
        for _ in 0..tuning.settings.substeps {
            self.stepper.substep(Flight { velocities, retentions, accelerations }, &[], tuning);
        }
        self.write_back(bodies, tables);
    }

    fn copy_in(&mut self, bodies: &[u32], tables: &Tables<'_>) {
        let [velocities, retentions, accelerations] = &mut self.rows;
        for (own, all) in
            [(retentions, &tables.motions.retentions), (accelerations, &tables.motions.accelerations)]
        {
            own.clear();
            own.push(all[STILL as usize]);
            own.extend(bodies.iter().map(|&motion| all[motion as usize]));
        }
        velocities.clear();
        velocities.resize(bodies.len() + 1, Row::ZERO);
        tables.velocities.visit(bodies, |index, velocity| velocities[index + 1] = *velocity);

        self.slots.clear();
        self.slots.extend(
            self.links[0].iter_mut().zip(1..).map(|(link, own)| std::mem::replace(&mut link.slot, own)),
        );
        self.contacts.clear();
        self.contacts.push(Contact::default());
        tables.contacts.visit(&self.slots, |_, contact| self.contacts.push(*contact));
    }

    fn write_back(&mut self, bodies: &[u32], tables: &Tables<'_>) {
        let (velocities, travel) = (&self.rows[0][1..], &self.stepper.travel[1..]);
        tables.velocities.visit(bodies, |index, velocity| *velocity = velocities[index]);
        tables.travel.visit(bodies, |index, moved| *moved = travel[index]);

        let (risen, own) = (self.rising.len(), &mut self.contacts[..]);
        self.stepper.report_contacts(tables.tuning, &mut self.rising, |slot, result| {
            own[slot as usize].record(result)
        });
        tables.contacts.visit(&self.slots, |index, contact| {
            contact.record([own[index + 1].gaps, own[index + 1].impulses])
        });
        self.rising[risen..].iter_mut().for_each(|place| *place = bodies[*place as usize - 1]);
        self.stepper.report_joints(|slot, result| self.joints.push((slot, result)));
    }
}

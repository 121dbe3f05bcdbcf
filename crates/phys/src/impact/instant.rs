//! One instant of the impact pass. Contacts that close together are measured before any is resolved, and
//! resolved together, so a plank that lands level on two posts hits both alike.

use std::cmp::Reverse;

use super::link::{self, Link};
use super::{Closing, Impact, ImpactPass, Response, Stage};
use crate::body::STILL;
use crate::contact::{latch, traits};
use crate::math::{Row, Vec2, max};

/// How many resting contacts a bounce may lean on. A ball bounces off a crate as off the floor below it.
const MAX_BACKING: usize = 24;

impl ImpactPass {
    pub(super) fn resolve_instant(&mut self, stage: &mut Stage<'_>, first: u32, now: f32) {
        let Some(speed) = self.collect(stage, first, now) else { return };

        self.responses.clear();
        self.instant_start = stage.events.len();
        for index in 0..self.links.len() {
            let response = self.report(stage, self.links[index], now);
            self.responses.push(response);
        }
        let struck = self.links.len();
        for index in 0..struck {
            self.marks[self.links[index].contact as usize].strikes += 1;
            self.regap(stage, self.links[index].contact, self.links[index].gaps);
            smash(stage, &self.links[index], self.responses[index]);
        }
        for index in 0..struck {
            if self.has_broken_body(stage, self.links[index].contact) {
                (self.links[index].touching, self.links[index].restitution) = ([false; 2], 0.0);
            }
        }
        self.add_backing(stage, now);
        link::collide(&mut self.links, &mut stage.bodies.motions.velocities, speed);
        self.passed_on.extend(self.links[struck..].iter().map(|link| (link.contact, link.borne())));
        self.look_onward(stage, now);
    }

    /// Links `first` and every queued contact that closes with it. Returns `first`'s approach speed, unless
    /// an earlier impact has put it off.
    fn collect(&mut self, stage: &mut Stage<'_>, first: u32, now: f32) -> Option<f32> {
        self.links.clear();
        let speed = self.closing(stage, first, now)?.speed;
        // Strictly after `now`, so that whatever is put off is put off to a later time.
        let until = max(now + stage.tuning.slop / speed, now.next_up());
        let mut contact = first;
        loop {
            match self.closing(stage, contact, now).filter(|_| !self.marks[contact as usize].linked) {
                Some(closing) if closing.time <= until => self.link_struck(stage, contact, closing, now),
                Some(closing) => self.queue.push(Reverse((closing.time.to_bits(), contact))),
                None => {}
            }
            match self.queue.peek() {
                Some(&Reverse((time, next))) if f32::from_bits(time) <= until && !self.links.is_empty() => {
                    contact = next
                }
                _ => return (!self.links.is_empty()).then_some(speed),
            }
            self.queue.pop();
        }
    }

    fn link_struck(&mut self, stage: &mut Stage<'_>, contact: u32, closing: Closing, now: f32) {
        let mut link = self.link(stage, contact, now);
        let touching_gap = max(link.gaps[closing.point], 0.0) + stage.tuning.slop;
        link.touching = link.gaps.map(|gap| gap <= touching_gap);
        link.restitution = stage.contacts.pool[contact].restitution(stage.bodies);
        self.links.push(link);
    }

    fn link(&mut self, stage: &mut Stage<'_>, slot: u32, now: f32) -> Link {
        self.watch(slot);
        self.marks[slot as usize].linked = true;
        let motions = stage.contacts.pool[slot].motions;
        motions.into_iter().for_each(|motion| self.catch_up(stage, motion, now));

        // A stored velocity is that of the middle of the last substep. A falling body has gained more since,
        // and a bounce that ignored this would gain or lose height each time.
        let lags = motions.map(|motion| {
            if motion == STILL || stage.solver.support[motion as usize] != Row::ZERO {
                return Row::ZERO;
            }
            stage.bodies.motions.accelerations[motion as usize] * (now + 0.5 * stage.tuning.substep)
        });
        let gaps = self.gaps_at(stage, slot, now);
        Link::new(slot, &stage.contacts.pool[slot], &stage.bodies.motions.inverse_masses, gaps, lags)
    }

    /// Measures a link's impact, asks the caller what it does, and records it.
    fn report(&mut self, stage: &mut Stage<'_>, link: Link, now: f32) -> Response {
        if stage.contacts.pool[link.contact].has(latch::REPORTED) || self.has_broken_body(stage, link.contact)
        {
            return Response::SOLID;
        }
        let mut impact = self.measure(stage, &link, now);
        stage.contacts.pool[link.contact].set(latch::REPORTED, true);
        if stage.events[self.instant_start..].iter().any(|earlier| is_echo(earlier, &impact, stage)) {
            return Response::SOLID;
        }
        let response = (stage.judge)(&impact);
        impact.broken = response.broken;
        stage.events.push(impact);
        for side in (0..2).filter(|&side| response.broken[side]) {
            self.broken.insert(impact.bodies[side].0.slot);
        }
        response
    }

    fn measure(&self, stage: &Stage<'_>, link: &Link, now: f32) -> Impact {
        let (bodies, contact) = (&*stage.bodies, &stage.contacts.pool[link.contact]);
        let impulses = blow(stage, link);
        let impulse = impulses[0] + impulses[1];
        let opening = link.opening(&bodies.motions.velocities);
        let speed = (0..2)
            .filter(|&point| link.touching[point])
            .fold(0.0, |speed, point| max(speed, -opening[point]));

        let second = link.motions[1];
        let center: Vec2 =
            (bodies.motions.poses[second as usize] + self.travel_at(stage, second, now)).linear();
        let share = if impulse > 0.0 { impulses[1] / impulse } else { 0.0 };
        let owners = contact.colliders.map(|collider| bodies.colliders[collider].body);
        Impact {
            bodies: owners.map(|body| bodies.id(body)),
            colliders: contact.colliders.map(|collider| bodies.collider_id(collider)),
            user_data: owners.map(|body| bodies.records[body].user_data),
            point: center + contact.arm(0) + (contact.arm(1) - contact.arm(0)) * share,
            normal: contact.normal(),
            speed,
            impulse,
            broken: [false; 2],
            tick: stage.tick,
        }
    }

    /// Links the dull resting contacts behind a bounce, nearest first. Bouncy ones pass it on pair by pair.
    fn add_backing(&mut self, stage: &mut Stage<'_>, now: f32) {
        let struck = self.links.len();
        let (mut index, mut room) =
            (0, MAX_BACKING * self.links.iter().filter(|link| link.restitution > 0.0).count());
        while index < self.links.len() && room > 0 {
            let from = self.links[index];
            index += 1;
            if index <= struck && from.restitution == 0.0 {
                continue;
            }
            self.for_each_neighbour(stage, from.motions, |pass, stage, slot| {
                let dull = !stage.contacts.pool[slot].is(traits::BOUNCY);
                if room == 0 || !dull || pass.marks[slot as usize].linked || pass.has_broken_body(stage, slot)
                {
                    return;
                }
                let touching = pass.gaps_at(stage, slot, now).map(|gap| gap <= stage.tuning.slop);
                if touching != [false; 2] {
                    let mut link = pass.link(stage, slot, now);
                    link.touching = touching;
                    pass.links.push(link);
                    room -= 1;
                }
            });
        }
    }

    /// Schedules whatever the bodies just struck will now run into.
    fn look_onward(&mut self, stage: &mut Stage<'_>, now: f32) {
        for index in 0..self.links.len() {
            self.marks[self.links[index].contact as usize].linked = false;
            self.for_each_neighbour(stage, self.links[index].motions, |pass, stage, slot| {
                if pass.marks[slot as usize].arriving || stage.contacts.pool[slot].may_be_struck(stage.tuning)
                {
                    pass.watch(slot);
                    pass.schedule(stage, slot, now);
                }
            });
        }
    }

    /// Visits the active contacts of two bodies, if they are dynamic.
    fn for_each_neighbour(
        &mut self,
        stage: &mut Stage<'_>,
        motions: [u32; 2],
        mut visit: impl FnMut(&mut Self, &mut Stage<'_>, u32),
    ) {
        for motion in motions {
            if !stage.bodies.motions.details[motion].is_dynamic {
                continue;
            }
            let mut colliders = stage.bodies.walk(stage.bodies.motions.details[motion].body);
            while let Some(collider) = colliders.next(stage.bodies) {
                let mut contacts = stage.contacts.walk(stage.bodies, collider);
                while let Some(slot) = contacts.next(stage.contacts) {
                    if stage.contacts.pool[slot].count > 0 {
                        visit(self, stage, slot);
                    }
                }
            }
        }
    }
}

/// Whether an impact is the same blow as an earlier one of its instant, felt on both sides of a seam.
fn is_echo(earlier: &Impact, impact: &Impact, stage: &Stage<'_>) -> bool {
    let motion = |impact: &Impact| stage.bodies.records[impact.bodies[0].0.slot].motion;
    earlier.colliders[1] == impact.colliders[1]
        && motion(earlier) == motion(impact)
        && earlier.broken == [false; 2]
        && earlier.point.distance(impact.point) < stage.tuning.margin
        && earlier.normal.dot(impact.normal) > 0.99
}

/// The impulses that would stop a link. A second point that lands within the tick is part of the same
/// blow, so a nearly flat landing reads nearly as a flat one.
fn blow(stage: &Stage<'_>, link: &Link) -> [f32; 2] {
    let included = [0, 1].map(|point| link.touching[point] || link.gaps[point] < stage.tuning.margin);
    let allowed =
        [0, 1].map(|point| if link.touching[point] { 0.0 } else { link.gaps[point] / stage.tuning.tick });
    link.stopping_impulses(&stage.bodies.motions.velocities, included, allowed)
}

/// Applies what a breaking body absorbs. It never exceeds the stopping impulse, so energy cannot rise.
fn smash(stage: &mut Stage<'_>, link: &Link, response: Response) {
    if response.broken == [false; 2] {
        return;
    }
    let impulses = blow(stage, link);
    let stopping = impulses[0] + impulses[1];
    let share = if response.absorbs < stopping { response.absorbs / stopping } else { 1.0 };
    link.apply(&mut stage.bodies.motions.velocities, impulses.map(|impulse| impulse * share), 0.0);
}

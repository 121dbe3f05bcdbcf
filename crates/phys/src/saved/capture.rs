//! From a world's state to its records.

use super::caches;
use super::form::{self, Slots};
use super::grid::capture_grid;
use super::joint::{capture_joint, capture_joint_cache};
use crate::body::{Bodies, Mass, STATIC_SLOT};
use crate::broadphase::Broadphase;
use crate::character::{Character, CharacterSettings, Characters};
use crate::contact::Contacts;
use crate::contact::flags::state;
use crate::event::{Event, EventLog, Party, Touch};
use crate::id::BodyId;
use crate::joint::Joints;
use crate::math::{Aabb, Spatial};
use crate::region::Regions;
use crate::simd::Packed;
use crate::store::NONE;
use crate::store::{AdjacencyLists, Array, Item, Pool, Storage, Table};
use crate::tuning::Tuning;

/// A world's state, borrowed.
#[derive(Clone, Copy)]
pub(crate) struct State<'a> {
    pub tuning: &'a Tuning,
    pub bodies: &'a Bodies,
    pub broadphase: &'a Broadphase,
    pub contacts: &'a Contacts,
    pub joints: &'a Joints,
    pub characters: &'a Characters,
    pub regions: &'a Regions,
    pub event_log: &'a EventLog,
    pub tick: u64,
    pub remainder: u64,
}

/// `describe` is given each slot in use from `first` on.
fn slots<T: Item, S: Storage, R>(pool: &Pool<T, S>, first: u32, describe: impl Fn(u32) -> R) -> Slots<R> {
    let mut is_used: Vec<bool> = (0..pool.size() as u32).map(|slot| slot >= first).collect();
    pool.free().iter().for_each(|&slot| is_used[slot as usize] = false);
    let items = (0..).zip(is_used).map(|(slot, is_used)| is_used.then(|| Box::new(describe(slot))));
    Slots { items: items.collect(), free: pool.free() }
}

pub(super) fn table<T: Item, R>(
    Table { own, shared }: &Table<T>,
    describe: impl Fn(u32) -> R,
) -> form::Table<R> {
    [
        (slots(&own.records, 0, |index| describe(index << 1)), own.generations.clone()),
        (
            slots(&shared.records, 0, |index| describe(index << 1 | 1)),
            shared.generations.items().copied().collect(),
        ),
    ]
}

fn edges(links: &AdjacencyLists, node: u32) -> Vec<u32> {
    links.of(node).map(|link| link.edge).collect()
}

fn triple(Spatial { x, y, angular, .. }: Spatial) -> [f32; 3] {
    [x, y, angular]
}

fn party(Party { collider, cell, body, user_data, collider_user_data }: Party) -> form::Party {
    form::Party { collider: collider.to_bits(), cell, body: body.to_bits(), user_data, collider_user_data }
}

fn touch(Touch { parties, sensors }: Touch, has_lapsed: bool) -> form::Touch {
    form::Touch { parties: parties.map(party), sensors, has_lapsed }
}

fn character(&Character { body, settings, ground, dropping, moved }: &Character) -> form::Character {
    let CharacterSettings { up, max_slope, step_height, snap_distance, max_lift, push_force } = settings;
    form::Character {
        body,
        up: up.into(),
        max_slope,
        step_height,
        snap_distance,
        max_lift,
        push_force,
        ground: ground.map(|ground| (party(ground.party), ground.normal.into())),
        dropping_through: dropping.map(BodyId::to_bits),
        moved: moved.into(),
    }
}

fn waiting_event(event: &Event) -> Option<form::Event> {
    match *event {
        Event::Slept(id) => Some(form::Event::Slept(id.to_bits())),
        Event::Woke(id) => Some(form::Event::Woke(id.to_bits())),
        Event::SpeedCapped(id) => Some(form::Event::SpeedCapped(id.to_bits())),
        Event::Crowded => Some(form::Event::Crowded),
        _ => None,
    }
}

impl State<'_> {
    pub fn form(&self) -> form::World {
        let Self { bodies, contacts, joints, event_log, .. } = *self;
        let touching = contacts.pool.slots().iter().filter(|contact| contact.has(state::TOUCHING));
        let touching = touching.map(|contact| touch(contact.touch(bodies), false));
        form::World {
            settings: self.settings(),
            bodies: table(&bodies.records, |slot| self.body(slot)),
            motions: slots(&bodies.motions.details, 1, |slot| self.motion(slot)),
            colliders: table(&bodies.colliders, |slot| self.collider(slot)),
            grids: Slots {
                items: bodies
                    .grids
                    .slots()
                    .iter()
                    .map(|grid| Some(Box::new(capture_grid(grid.as_ref()?))))
                    .collect(),
                free: bodies.grids.free(),
            },
            joints: table(&joints.table, |slot| capture_joint(&joints.table[slot])),
            characters: self.characters.list.iter().map(character).collect(),
            touches: event_log.lapsed.iter().map(|&lapsed| touch(lapsed, true)).chain(touching).collect(),
            waiting_events: event_log.events[event_log.delivered..]
                .iter()
                .filter_map(waiting_event)
                .collect(),
            remainder: self.remainder,
        }
    }

    fn settings(&self) -> form::Settings {
        let settings = self.tuning.settings;
        form::Settings {
            tick: self.tick,
            gravity: settings.gravity.into(),
            units_per_metre: settings.units_per_metre,
            tick_rate: settings.tick_rate,
            substeps: settings.substeps,
            sleep: settings.sleep,
            sleep_speed: settings.sleep_metres_per_second,
            impact_speed: settings.impact_metres_per_second,
            max_speed: settings.max_metres_per_second,
            max_backlog: settings.max_backlog,
        }
    }

    fn body(&self, slot: u32) -> form::Body {
        let (body, frame) = (&self.bodies.records[slot], self.bodies.frame(slot));
        let properties = body.properties;
        form::Body {
            kind: body.kind as u8,
            enabled: body.enabled,
            position: frame.position.into(),
            angle: if body.motion == STATIC_SLOT {
                body.angle
            } else {
                self.bodies.motions.poses[body.motion as usize].angle
            },
            rotation: [frame.rotation.cos, frame.rotation.sin],
            damping: [properties.linear_damping, properties.angular_damping],
            gravity_scale: properties.gravity_scale,
            mass: match properties.mass {
                Mass::FromColliders | Mass::Added(_) => None,
                Mass::Total(mass) => Some((mass, None)),
                Mass::Exact(exact) => Some((exact.mass, Some((exact.center.into(), exact.inertia)))),
            },
            locks: [properties.locks.x, properties.locks.y, properties.locks.rotation],
            can_sleep: properties.can_sleep,
            user_data: body.user_data,
            colliders: self.bodies.colliders_of(slot).collect(),
            motion: body.motion,
        }
    }

    fn motion(&self, slot: u32) -> form::Motion {
        let motions = &self.bodies.motions;
        let (velocity, details) = (motions.velocities[slot as usize], motions.details[slot]);
        form::Motion {
            center_of_mass: motions.poses[slot as usize].position().into(),
            velocity: velocity.linear().into(),
            angular_velocity: velocity.angular,
            force: details.force.linear().into(),
            torque: details.force.angular,
            awake: motions.awake.contains(slot),
            sleep_was_reported: details.sleep_was_reported,
            target: [motions.targeted.contains(slot), motions.arrived.contains(slot)],
            last_travel: triple(motions.caches[slot as usize].last_delta),
        }
    }

    fn collider(&self, slot: u32) -> form::Collider {
        let collider = &self.bodies.colliders[slot];
        let (material, role, filter) = (collider.material, collider.role, collider.filter);
        form::Collider {
            corners: collider.shape.corners().iter().map(|corner| corner.packed().pack()).collect(),
            radius: collider.shape.radius(),
            grid: (collider.grid != NONE).then_some(collider.grid),
            density: material.density,
            friction: material.friction,
            restitution: material.restitution,
            rolling_resistance: material.rolling_resistance,
            surface_speed: material.surface_speed,
            one_way: role.one_way.into(),
            is_sensor: role.is_sensor,
            contact_events: role.contact_events,
            asks_hooks: role.asks_hooks,
            layers: filter.layers,
            mask: filter.mask,
            group: filter.group,
            user_data: collider.user_data,
        }
    }

    pub fn caches(&self) -> caches::Caches {
        let Self { bodies, broadphase, contacts, joints, .. } = *self;
        let motion = |slot: u32| {
            let cache = bodies.motions.caches[slot as usize];
            let history = bodies.motions.histories[slot as usize];
            caches::Motion {
                slow_ticks: cache.sleep.ticks,
                start_speed: cache.sleep.start_speed,
                fitted_range: cache.range.pack(),
                fitted_angle: cache.sleep.fitted_angle,
                residual: triple(bodies.motions.residuals[slot as usize]),
                is_unfinished: bodies.motions.unfinished.contains(slot),
                is_reshaped: bodies.motions.reshaped.contains(slot),
                sampled_velocity: triple(history.velocity),
                imbalance: triple(history.imbalance),
                slow_samples: history.slow_samples,
                confined_samples: history.confined_samples,
                was_balanced: history.was_balanced,
                excursion: triple(bodies.motions.excursions[slot as usize]),
                joints: edges(&joints.links, slot),
            }
        };
        let proxy = |slot: u32| {
            let (Aabb { min, max }, collider) =
                (broadphase.proxies[slot].bounds, broadphase.proxies[slot].collider);
            let (has_moved, contacts) = (broadphase.moved.contains(slot), edges(&contacts.links, slot));
            caches::Proxy { collider, fat_box: [min.x, min.y, max.x, max.y], has_moved, contacts }
        };
        let is_current =
            |&proxy: &u32| !broadphase.moved.contains(proxy) && !broadphase.removed.contains(proxy);
        let waiting = contacts.waiting.iter().filter(|pair| pair.iter().all(is_current));
        let mut waiting: Vec<_> = waiting.map(|&[a, b]| [a.min(b), a.max(b)]).collect();
        waiting.sort_unstable();
        caches::Caches {
            motions: slots(&bodies.motions.details, 1, motion)
                .items
                .into_iter()
                .flatten()
                .map(|motion| *motion)
                .collect(),
            proxies: slots(&broadphase.proxies, 0, proxy),
            waiting,
            contacts: slots(&contacts.pool, 1, |slot| self.contact(slot)),
            joints: joints.table.slots().map(|slot| capture_joint_cache(&joints.table[slot])).collect(),
            fixed_joints: edges(&joints.links, STATIC_SLOT),
            reactions: bodies
                .motions
                .reactions
                .iter()
                .map(|found| (found.motion, triple(found.acceleration)))
                .collect(),
            seamed: bodies.colliders.slots().filter(|&slot| bodies.colliders[slot].may_have_seams).collect(),
        }
    }

    fn contact(&self, slot: u32) -> caches::Contact {
        let contact = &self.contacts.pool[slot];
        caches::Contact {
            colliders: contact.colliders,
            part: contact.part_a,
            points: contact.point_count,
            normal_and_arms: contact.jacobian.axis.pack(),
            lever_arms: contact.jacobian.arms.pack(),
            result: contact.result.pack(),
            impulses: contact.impulses.pack(),
            features: contact.feature_id,
            flags: contact.state,
            built_at: contact.built_at.pack(),
            allowed_drift: contact.parameters.allowed_drift,
        }
    }
}

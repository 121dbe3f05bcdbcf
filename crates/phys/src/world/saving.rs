//! Saved worlds.

use std::fmt;

use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::clock::PARTS_PER_TICK;
use super::def::WorldDef;
use super::state::World;
use crate::saved::{self, Document, LoadError, form};

impl World {
    /// The world as bytes that any machine and any later release can load. They leave out only the last
    /// tick's impacts, events and counters. For rollback, a clone is far quicker.
    pub fn to_bytes(&self) -> Vec<u8> {
        let state = self.state();
        saved::encode(&Document {
            core: state.form(),
            extensions: state.extensions(),
            caches: Some(state.caches()),
        })
    }

    /// Loads a saved world, with the same ids. Within one [`SIMULATION_VERSION`](crate::SIMULATION_VERSION) it
    /// continues bit for bit. Under another, its bodies wake and their contacts are rebuilt.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LoadError> {
        let Document { core: form, extensions, caches } = saved::decode(bytes)?;
        let mut world =
            Self::new(definition(&form.settings).time_scale(extensions.time_scale.unwrap_or(1.0)))?;
        world.redraws.note_everything();
        if form.remainder >= PARTS_PER_TICK || form.settings.tick > u64::MAX / 2 {
            return Err(LoadError::Inconsistent("the clock"));
        }
        let restored = saved::restore(&form, &extensions, &world.tuning)?;
        (world.tick, world.remainder) = (form.settings.tick, form.remainder);
        (world.bodies, world.joints, world.characters, world.regions) =
            (restored.bodies, restored.joints, restored.characters, restored.regions);
        // A touch that has lapsed is taken up without an event when its contact is found again.
        let lapsed = restored.touches.into_iter().filter(|&(_, has_lapsed)| has_lapsed || caches.is_none());
        (world.event_log.lapsed, world.event_log.events) =
            (lapsed.map(|(touch, _)| touch).collect(), restored.events);
        match caches {
            Some(caches) => {
                (world.broadphase, world.contacts) =
                    saved::restore_caches(&caches, &mut world.bodies, &mut world.joints, &world.tuning)?
            }
            None => world.rebuild_caches(),
        }
        Ok(world)
    }

    fn rebuild_caches(&mut self) {
        for joint in self.joints.table.slots().collect::<Vec<_>>() {
            self.joints.link(&self.bodies, joint);
        }
        self.bodies.motions.awake.clear();
        let enabled: Vec<u32> =
            self.bodies.records.slots().filter(|&body| self.bodies.records[body].enabled).collect();
        for collider in enabled.iter().flat_map(|&body| self.bodies.colliders_of(body)).collect::<Vec<_>>() {
            self.enter(collider);
        }
        enabled.into_iter().for_each(|body| self.wake_body(body));
    }
}

fn definition(saved: &form::Settings) -> WorldDef {
    WorldDef::default()
        .gravity(saved.gravity.into())
        .units_per_metre(saved.units_per_metre)
        .tick_rate(saved.tick_rate)
        .substeps(saved.substeps)
        .sleep(saved.sleep)
        .sleep_speed(saved.sleep_speed)
        .impact_speed(saved.impact_speed)
        .max_speed(saved.max_speed)
        .max_backlog(saved.max_backlog)
}

/// As the bytes of [`World::to_bytes`], so that no format can round a number.
impl Serialize for World {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.to_bytes())
    }
}

impl<'de> Deserialize<'de> for World {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_byte_buf(Loader)
    }
}

struct Loader;

impl<'de> Visitor<'de> for Loader {
    type Value = World;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the bytes of a saved world")
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<World, E> {
        World::from_bytes(bytes).map_err(E::custom)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, bytes: A) -> Result<World, A::Error> {
        self.visit_bytes(&Vec::<u8>::deserialize(de::value::SeqAccessDeserializer::new(bytes))?)
    }
}

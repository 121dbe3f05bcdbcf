//! Editing the world while going through what happened in it.

use super::state::World;
use crate::event::Event;
use crate::impact::Impact;

impl World {
    /// Calls `react` for each of the [`events`](Self::events) in order, with the world to edit. It allocates nothing.
    ///
    /// Edits leave the list as it is, so a later event may name something that has just been removed. The events that the
    /// edits cause come with the next tick. If `react` runs a tick, that replaces the list and ends the visit.
    ///
    /// ```
    /// # use phys::*;
    /// # let mut world = World::new(WorldDef::default())?;
    /// # let (pit, ball) = (world.add_body(BodyDef::fixed())?, world.add_body(BodyDef::dynamic())?);
    /// # world.add_collider(pit, ColliderDef::new(Shape::circle(2.0)?).sensor(true))?;
    /// # world.add_collider(ball, ColliderDef::new(Shape::circle(0.5)?))?;
    /// world.step();
    /// world.for_each_event(|world, event| {
    ///     if let Event::SensorEntered { visitor, .. } = event {
    ///         // It may have entered two sensors, and be gone already.
    ///         let _ = world.remove_body(visitor.body);
    ///     }
    /// });
    /// assert!(world.body(ball).is_err());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn for_each_event(&mut self, react: impl FnMut(&mut Self, Event)) {
        self.for_each_in(Self::events, react);
    }

    /// The same as [`for_each_event`](Self::for_each_event), for the [`impacts`](Self::impacts).
    pub fn for_each_impact(&mut self, react: impl FnMut(&mut Self, Impact)) {
        self.for_each_in(Self::impacts, react);
    }

    fn for_each_in<T: Copy>(&mut self, list: fn(&Self) -> &[T], mut react: impl FnMut(&mut Self, T)) {
        let tick = self.tick;
        for index in 0..list(self).len() {
            match list(self).get(index) {
                Some(&item) if self.tick == tick => react(self, item),
                _ => return,
            }
        }
    }
}

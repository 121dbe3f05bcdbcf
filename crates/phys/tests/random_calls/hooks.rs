//! Hooks that break some things, let some pass, and edit the world between the ticks of one call.

use phys::{BodyKind, ContactSurface, Hooks, Impact, Pair, Response, Vec2, World};
use scenes::Body;

/// The user data of a body that breaks.
pub const BRITTLE: u64 = 1;

#[derive(Default)]
pub struct Whims {
    pub edits: bool,
    /// Every question that was asked, in order.
    pub asked: String,
}

impl Hooks for Whims {
    /// Restores a broken floor, or else shoots at one.
    fn before_tick(&mut self, world: &mut World) {
        let is_floor =
            |body: &phys::BodyRef<'_>| body.user_data() == BRITTLE && body.kind() != BodyKind::Dynamic;
        let floors: Vec<_> = world.bodies().filter(|body| self.edits && is_floor(body)).collect();
        let tick = world.tick() as usize;
        let Some(floor) = floors.get(tick / 2 % floors.len().max(1)) else { return };
        let (id, at) = (floor.id(), floor.position());
        if !floor.is_enabled() {
            world.set_enabled(id, true).unwrap();
        } else if tick.is_multiple_of(2) && at.length() < 1000.0 {
            let start = at + Vec2::new((tick % 50) as f32, -0.4 - 0.1 * (tick % 7) as f32);
            Body::ball(0.05, start.x, start.y).moving(0.0, 50.0).add_to(world, 0);
        }
    }

    fn allow_contact(&mut self, pair: &Pair) -> bool {
        self.asked += &format!("{pair:?}");
        pair.normal.x < 0.5
    }

    fn modify_surface(&mut self, pair: &Pair, surface: &mut ContactSurface) {
        self.asked += &format!("{surface:?}");
        if pair.normal.x < -0.5 {
            (surface.friction, surface.restitution, surface.surface_speed) =
                (1.0 / pair.gap, pair.normal.y, 1.0);
        }
    }

    fn impact(&mut self, impact: &Impact) -> Response {
        self.asked += &format!("{impact:?}");
        Response::smash(
            impact.user_data.map(|data| data == BRITTLE && impact.speed > 5.0),
            impact.speed - 6.0,
        )
    }
}

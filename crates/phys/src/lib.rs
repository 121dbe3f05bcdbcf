//! A fast 2D rigid-body physics engine that gives the same bits on every machine.
//!
//! ```
//! use phys::{BodyDef, ColliderDef, Shape, Vec2, World, WorldDef};
//!
//! fn main() -> Result<(), phys::Error> {
//!     let mut world = World::new(WorldDef::default().gravity(Vec2::new(0.0, -10.0)).sleep(true))?;
//!
//!     let ground = world.add_body(BodyDef::fixed().position(Vec2::new(0.0, -1.0)).angle(0.0))?;
//!     world.add_collider(ground, ColliderDef::new(Shape::rect(400.0, 2.0)?))?; // full width and height
//!
//!     let ball = world.add_body(
//!         BodyDef::dynamic()
//!             .position(Vec2::new(0.0, 5.0))
//!             .velocity(Vec2::new(0.0, -2.0))
//!             .angular_damping(0.5)
//!             .user_data(7), // a u64 that the engine never reads
//!     )?;
//!     world.add_collider(ball, ColliderDef::new(Shape::circle(0.5)?).density(2.0).friction(0.6).restitution(0.3))?;
//!
//!     let start = world.clone();
//!     while !world.is_settled() {
//!         world.step(); // one fixed tick
//!         for impact in world.impacts() {
//!             println!("{} N·s at {} m/s", impact.impulse, impact.speed);
//!         }
//!     }
//!     let body = world.body(ball)?; // a stale id is an error, never a panic or another body
//!     println!("{} {} {} {:x}", body.position(), body.velocity(), body.angle(), world.state_hash());
//!
//!     world.remove_body(ground)?;
//!     world.clone_from(&start); // rollback; allocates nothing once warm
//!     Ok(())
//! }
//! ```
//!
//! Start from [`World`]. Units are metres, kilograms, seconds and radians with y up, unless a
//! [`WorldDef`] says otherwise. A call that returns an [`Error`] has changed nothing.
//!
//! | Feature | Adds |
//! |---|---|
//! | `parallel` | Threads within a tick of a large world, on the current `rayon` pool, with the same bits |
//! | `serde` | Saved worlds: `World::to_bytes` and `World::from_bytes`, and `serde` for worlds, ids and definitions |
//! | `mint` | Conversions between [`Vec2`] and `mint`'s vectors and points |

mod body;
mod broadphase;
mod character;
mod collide;
mod constraint;
mod contact;
mod continuous;
#[cfg(feature = "serde")]
mod data;
mod error;
mod event;
mod id;
mod impact;
mod integrate;
mod island;
mod joint;
pub mod limits;
mod math;
mod narrow_phase;
mod region;
mod saved;
mod shape;
mod simd;
mod solver;
mod store;
mod threads;
mod tiles;
mod touch;
mod tuning;
mod version;
mod world;

pub use body::{BodyDef, BodyKind, ColliderDef, Filter, Locks, Mass, Mix};
pub use character::{CharacterDef, Movement, Surface};
pub use collide::Closest;
pub use contact::ContactSurface;
pub use error::Error;
pub use event::{Event, Party};
pub use id::{BodyId, ColliderId, JointId, RegionId};
pub use impact::{Impact, Response};
pub use joint::{JointDef, JointKind, JointLimits, JointMotor, JointSpring};
pub use math::{Pose, Vec2, trig};
pub use narrow_phase::Pair;
pub use region::{Falloff, RegionDef, RegionKind};
#[cfg(feature = "serde")]
pub use saved::LoadError;
pub use shape::{MassProperties, Shape};
#[cfg(phys_timing)]
pub use threads::shared_seconds;
pub use tiles::{Cell, TileGrid};
pub use version::SIMULATION_VERSION;
pub use world::{
    Advance, BlastHit, BodyRef, Chain, ChainDef, ColliderRef, ContactPoint, ContactRef, Counters, DebugDraw,
    DebugView, Difference, Explosion, Hit, Hooks, Ink, JointRef, Profile, QueryFilter, RegionRef, Stage,
    Subject, World, WorldDef,
};

/// Has the tests compile and run the manual's code.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../../docs/guide.md")]
    struct Guide;
    #[doc = include_str!("../../../docs/regions.md")]
    struct Regions;
    #[doc = include_str!("../../../docs/determinism.md")]
    struct Determinism;
    #[doc = include_str!("../../../docs/integration.md")]
    struct Integration;
    #[doc = include_str!("../../../README.md")]
    struct Readme;
}

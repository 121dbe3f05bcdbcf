//! `phys` under the sync test of the `ggrs` crate, which rolls back eight ticks in every tick and compares hashes.

use ggrs::{Config, GgrsRequest, PredictRepeatLast, SessionBuilder};
use phys::{BodyDef, BodyId, ColliderDef, JointDef, Shape, Vec2, World, WorldDef};

type Failure = Box<dyn std::error::Error>;

struct Sync;

impl Config for Sync {
    type Input = u8;
    type InputPredictor = PredictRepeatLast;
    /// Ids are part of a world's state, so the world is all that needs saving.
    type State = World;
    type Address = ();
}

/// A player drops a crate, ties the last two together, or takes the first away.
fn obey(world: &mut World, player: usize, input: u8) -> Result<(), phys::Error> {
    let crates: Vec<BodyId> = world.bodies().skip(1).map(|body| body.id()).collect();
    match (input, &crates[..]) {
        (0 | 1, _) => {
            let place = Vec2::new(4.0 * player as f32 - 2.0, 6.0);
            let body = world.add_body(BodyDef::dynamic().position(place).velocity(-place))?;
            world.add_collider(body, ColliderDef::new(Shape::rect(1.0, 0.6)?).restitution(0.3))?;
        }
        (2, &[.., a, b]) => {
            _ = world.add_joint(
                JointDef::distance(a, b, world.body(a)?.position(), world.body(b)?.position())
                    .break_force(90.0),
            )?
        }
        (3, &[first, ..]) => world.remove_body(first)?,
        _ => {}
    }
    Ok(())
}

/// Returns the final world, and how many ticks were simulated. `meddle` is game code that runs in every tick.
fn play(ticks: u32, mut meddle: impl FnMut(&mut World)) -> Result<(World, u32), Failure> {
    let builder = SessionBuilder::<Sync>::new().with_max_prediction_window(9).with_check_distance(8);
    let (mut session, mut simulated) = (builder.start_synctest_session()?, 0);
    let mut world = World::new(WorldDef::default())?;
    let ground = world.add_body(BodyDef::fixed())?;
    world.add_collider(ground, ColliderDef::new(Shape::half_plane(Vec2::ZERO, Vec2::Y)?))?;

    for tick in 0..ticks {
        session.add_local_input(0, (tick * 7 % 31) as u8)?;
        session.add_local_input(1, (tick * 11 % 37) as u8)?;
        for request in session.advance_frame()? {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, Some(world.clone()), Some(world.state_hash().into()))
                }
                GgrsRequest::LoadGameState { cell, .. } => {
                    world.clone_from(&*cell.data().ok_or("nothing was saved")?)
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    for (player, (input, _)) in inputs.into_iter().enumerate() {
                        obey(&mut world, player, input)?;
                    }
                    meddle(&mut world);
                    world.step();
                    simulated += 1;
                }
            }
        }
    }
    Ok((world, simulated))
}

fn main() -> Result<(), Failure> {
    let (world, simulated) = play(600, |_| {})?;
    println!("{simulated} ticks simulated for {}, all in sync: {:?}", world.tick(), world.counters());
    Ok(())
}

#[test]
fn rollbacks_stay_in_sync() {
    let (world, simulated) = play(600, |_| {}).unwrap();
    assert!(simulated > 8 * 600 && world.joints().count() > 0 && world.bodies().count() > 20);
}

#[test]
fn state_kept_outside_the_world_is_caught() {
    let mut wind = 0.0;
    let meddle = |world: &mut World| {
        wind += 1.0e-3;
        world.set_gravity(Vec2::new(wind, -10.0)).unwrap();
    };
    assert!(play(60, meddle).is_err());
}

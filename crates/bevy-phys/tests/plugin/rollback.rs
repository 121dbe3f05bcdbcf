//! The real `bevy_ggrs`, in sync tests and between peers.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy_ggrs::ggrs::{Message as Packet, NonBlockingSocket};
use bevy_ggrs::prelude::*;
use bevy_ggrs::{ConfirmedFrameCount, LoadWorld, LocalInputs, LocalPlayers, RollbackFrameCount, SaveWorld};
use bevy_phys::prelude::*;

use crate::game::{Game, Random, assert_near, at};
use crate::order::plain_run;
use crate::script::{Id, Script, add_script, assert_same_record, seeds, stir};

/// A peer's address is its player's number.
type Config = GgrsConfig<u8, usize>;

#[derive(Resource, Default)]
struct Counts {
    mismatches: u32,
    loads: u32,
}

#[derive(Resource, Default)]
struct Buttons(u8);

fn networked(setup: impl FnOnce(&mut App)) -> Game {
    Game::with(PhysicsPlugin::default(), |app| {
        app.add_plugins((GgrsPlugin::<Config>::default(), PhysicsRollbackPlugin));
        // The length of the frames that `Game::ticks` runs.
        app.insert_resource(Time::<Fixed>::from_hz(60.0));
        app.init_resource::<Counts>().init_resource::<Buttons>().add_systems(ReadInputs, read_inputs);
        app.add_observer(|_: On<SyncTestMismatch>, mut counts: ResMut<Counts>| counts.mismatches += 1);
        app.add_systems(LoadWorld, |mut counts: ResMut<Counts>| counts.loads += 1);
        setup(app);
    })
}

fn scripted(seed: u64, setup: impl FnOnce(&mut App)) -> Game {
    networked(|app| {
        add_script(app, GgrsSchedule, seed);
        app.rollback_resource_with_clone::<Script>().rollback_component_with_copy::<Id>();
        setup(app);
    })
}

fn read_inputs(mut commands: Commands, players: Res<LocalPlayers>, buttons: Res<Buttons>) {
    let inputs: HashMap<usize, u8> = players.0.iter().map(|&player| (player, buttons.0)).collect();
    commands.insert_resource(LocalInputs::<Config>(inputs));
}

fn start_sync_test(game: &mut Game, distance: usize) {
    let builder = SessionBuilder::<Config>::new().with_num_players(1).unwrap().with_check_distance(distance);
    game.insert_resource(Session::SyncTest(builder.start_synctest_session().unwrap()));
}

fn counts(game: &Game) -> &Counts {
    game.world().resource()
}

#[test]
fn the_sync_test_passes_with_spawns_despawns_and_joints_and_equals_a_run_without_rollback() {
    for seed in seeds(2) {
        let (mut game, random) = (scripted(seed, |_| {}), &mut Random::new(seed, 0));
        start_sync_test(&mut game, [7, 2, 4, 3][seed as usize % 4]);
        for _ in 0..100 {
            stir(game.world_mut(), random);
            game.ticks(1);
        }
        assert_eq!(counts(&game).mismatches, 0, "seed {seed}");
        assert!(counts(&game).loads > 90);
        assert_same_record(game.world().resource(), &plain_run(seed, 100), 100);
    }
}

#[test]
fn a_game_may_roll_back_and_checksum_transforms_itself_at_any_frame_rate() {
    let mut game = scripted(7, |app| {
        let bits =
            |it: &Transform| u64::from(it.translation.x.to_bits()) << 32 | u64::from(it.rotation.z.to_bits());
        app.rollback_component_with_clone::<Transform>().checksum_component::<Transform>(bits);
    });
    start_sync_test(&mut game, 3);
    (0..100).for_each(|_| game.frame(Duration::from_millis(7)));
    assert_eq!(counts(&game).mismatches, 0);
    assert_same_record(game.world().resource(), &plain_run(7, 40), 40);
}

#[test]
fn the_sync_test_catches_a_push_that_is_not_rolled_back() {
    let mut game = networked(|app| {
        let cheat = |mut forces: Single<&mut Forces>, mut calls: Local<f32>| {
            *calls += 1.0;
            forces.apply_force(Vec2::X * *calls);
        };
        app.add_systems(GgrsSchedule, cheat.before(PhysicsSystems::Sync));
    });
    game.crate_at(0.0, 0.0);
    start_sync_test(&mut game, 2);
    game.ticks(10);
    assert!(counts(&game).mismatches > 0);
}

#[test]
fn despawn_rollback_removes_a_body_and_a_rollback_revives_it() {
    let hash_with = |distance: usize| {
        let mut game = networked(|_| {});
        game.floor();
        let (lower, upper) = (game.crate_at(0.0, 0.5), game.crate_at(0.0, 1.5));
        game.spawn((Collider::circle(0.1), ChildOf(lower)));
        game.spawn(Joint::distance(lower, upper));
        let remove = move |frame: Res<RollbackFrameCount>, mut commands: Commands| {
            if frame.0 == 20 {
                commands.entity(lower).despawn_rollback();
            }
        };
        game.add_systems(GgrsSchedule, remove.before(PhysicsSystems::Sync));
        start_sync_test(&mut game, distance);
        game.ticks(55);
        assert_eq!((counts(&game).mismatches, game.physics().engine().counters().colliders), (0, 2));
        assert_near(game.position(upper).y, 0.5, 0.01);
        game.physics().state_hash()
    };
    assert_eq!(hash_with(6), hash_with(0));
}

#[test]
fn entities_that_join_the_simulation_late_survive_a_rollback_to_before_that() {
    let hash_with = |distance: usize| {
        let mut game = networked(|_| {});
        let level = game.spawn((at(3.0, 0.0), children![Name::new("scenery")]));
        let prop = game.spawn((Rollback, at(0.0, 5.0), LinearVelocity(Vec2::X)));
        let join = move |frame: Res<RollbackFrameCount>, mut commands: Commands| {
            if frame.0 == 10 {
                commands.spawn((RigidBody::Dynamic, ChildOf(level)));
                commands.entity(prop).insert(RigidBody::Dynamic);
            }
        };
        game.add_systems(GgrsSchedule, join.before(PhysicsSystems::Sync));
        start_sync_test(&mut game, distance);
        game.ticks(20);
        let children = game.world().get::<Children>(level).map(|children| children.len());
        assert_eq!((counts(&game).mismatches, children, game.velocity(prop).x), (0, Some(2), 1.0));
        game.physics().state_hash()
    };
    assert_eq!(hash_with(4), hash_with(0));
}

#[test]
fn two_rollbacks_to_one_frame_find_entities_that_the_first_spawned_again() {
    let mut game = networked(|_| {});
    let step = |game: &mut Game| {
        game.world_mut().resource_mut::<RollbackFrameCount>().0 += 1;
        game.world_mut().run_schedule(bevy_ggrs::AdvanceWorld);
        game.physics().state_hash()
    };
    let (post, bob) = (game.spawn(RigidBody::Static), game.crate_at(2.0, 0.0));
    game.spawn((Collider::circle(0.3), at(0.5, 0.0), ChildOf(bob)));
    game.spawn(Joint::distance(post, bob));
    // With no session, the window is zero frames.
    game.world_mut().remove_resource::<bevy_ggrs::MaxPredictionWindow>();
    step(&mut game);
    game.world_mut().run_schedule(SaveWorld);
    let expected = step(&mut game);

    for despawns in [true, false, true] {
        let world = game.world_mut();
        let bodies: Vec<Entity> = world.query_filtered::<Entity, With<RigidBody>>().iter(world).collect();
        bodies.into_iter().filter(|_| despawns).for_each(|body| _ = world.despawn(body));
        step(&mut game);
        game.world_mut().resource_mut::<RollbackFrameCount>().0 = 1;
        game.world_mut().run_schedule(LoadWorld);
        assert_eq!(step(&mut game), expected);
    }
}

#[test]
fn a_second_session_begins_as_a_first_does() {
    let mut game = scripted(1, |_| {});
    start_sync_test(&mut game, 2);
    game.ticks(40);
    game.world_mut().remove_resource::<Session<Config>>();
    game.ticks(1);
    let world = game.world_mut();
    let roots: Vec<Entity> =
        world.query_filtered::<Entity, (With<Id>, Without<ChildOf>)>().iter(world).collect();
    roots.into_iter().for_each(|root| _ = world.despawn(root));
    game.insert_resource(Script::new(2)).insert_resource(Gravity(Vec2::new(0.0, -10.0)));
    game.insert_resource(SubstepCount(4)).insert_resource(PhysicsTime::default());

    start_sync_test(&mut game, 2);
    game.ticks(40);
    assert_same_record(game.world().resource(), &plain_run(2, 40), 40);
}

#[test]
fn transforms_move_evenly_between_rollback_frames() {
    let mut game =
        networked(|app| _ = app.insert_resource(Gravity::ZERO).insert_resource(RollbackFrameRate(30)));
    let puck = game.spawn((RigidBody::Dynamic, Collider::circle(0.5), LinearVelocity(Vec2::X * 10.0)));
    start_sync_test(&mut game, 2);
    (0..20).for_each(|_| game.frame(Duration::from_millis(7)));
    for _ in 0..50 {
        let before = game.drawn(puck).x;
        game.frame(Duration::from_millis(7));
        assert_near(game.drawn(puck).x - before, 0.07, 1.0e-3);
    }
}

/// Packets in flight, each with its sender, its receiver and the frames that it has yet to wait.
type Wire = Arc<Mutex<VecDeque<(usize, usize, usize, Packet)>>>;

/// One end of a slow network in memory.
struct Socket {
    player: usize,
    wire: Wire,
}

impl NonBlockingSocket<usize> for Socket {
    fn send_to(&mut self, packet: &Packet, &to: &usize) {
        self.wire.lock().unwrap().push_back((self.player, to, 2 + 2 * self.player, packet.clone()));
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, Packet)> {
        let mut wire = self.wire.lock().unwrap();
        let (arrived, flying) = wire.drain(..).partition(|&(_, to, wait, _)| to == self.player && wait == 0);
        *wire = flying;
        VecDeque::into_iter(arrived).map(|(from, _, _, packet)| (from, packet)).collect()
    }
}

#[test]
fn three_peers_that_guess_each_others_input_wrongly_agree() {
    let wire = Wire::default();
    let peer = |player: usize| {
        let mut game = scripted(3, |app| {
            let take_input = |inputs: Res<PlayerInputs<Config>>, mut script: ResMut<Script>| {
                script.input = inputs.iter().map(|&(buttons, _)| u64::from(buttons)).sum();
            };
            app.add_systems(
                bevy_ggrs::AdvanceWorld,
                take_input.before(bevy_ggrs::AdvanceWorldSystems::First),
            );
        });
        let mut builder = SessionBuilder::<Config>::new().with_num_players(3).unwrap();
        for other in 0..3 {
            let kind = if other == player { PlayerType::Local } else { PlayerType::Remote(other) };
            builder = builder.add_player(kind, other).unwrap();
        }
        let builder =
            builder.with_max_prediction_window(30).with_disconnect_timeout(Duration::from_secs(3600));
        game.insert_resource(Session::P2P(
            builder.start_p2p_session(Socket { player, wire: wire.clone() }).unwrap(),
        ));
        game
    };
    let (mut peers, random) = ([0, 1, 2].map(peer), &mut Random::new(0, 0));
    let confirmed = |game: &Game| game.world().resource::<ConfirmedFrameCount>().0;
    for _ in 0..1000 {
        for game in &mut peers {
            if random.below(3) == 0 {
                game.insert_resource(Buttons(random.below(4) as u8));
            }
            stir(game.world_mut(), random);
            game.ticks(1);
        }
        wire.lock().unwrap().iter_mut().for_each(|(_, _, wait, _)| *wait = wait.saturating_sub(1));
        if peers.iter().all(|game| confirmed(game) > 70) {
            break;
        }
    }
    for game in &peers {
        assert!(confirmed(game) > 70, "only {} frames were confirmed", confirmed(game));
        assert!(counts(game).loads > 5, "only {} rollbacks", counts(game).loads);
        assert_same_record(game.world().resource(), peers[0].world().resource(), 60);
    }
}

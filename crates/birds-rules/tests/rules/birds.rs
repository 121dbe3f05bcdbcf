//! Each bird's flight and ability.

use birds_rules::BirdKind::{self, Balloon, Basic, Bomb, Boomerang, Dash, Egg, Heavy, Split};
use birds_rules::Material::{self, Ice, Stone, Wood};
use birds_rules::phys::Vec2;
use birds_rules::{Event, Game, Shot};

use crate::{WHOLE_SHOT, assert_near, blasts, block, field, launched, played, run};

/// One tick's gravity, in metres a second.
const TICK_FALL: Vec2 = Vec2::new(0.0, -10.0 / 60.0);

fn velocities(game: &Game) -> Vec<Vec2> {
    game.projectiles().map(|(_, body)| body.velocity()).collect()
}

fn position(game: &Game) -> Vec2 {
    game.projectiles().next().unwrap().1.position()
}

/// A bird one tick after a tap in mid-flight, and its velocity before it.
fn tapped(bird: BirdKind) -> (Game, Vec2) {
    let mut game = launched(&field(&[bird]), Shot::new(450, 1000).tap_at(60));
    run(&mut game, 60);
    let before = velocities(&game)[0];
    game.step();
    (game, before)
}

#[test]
fn every_bird_flies_the_same_parabola_without_drag() {
    for &bird in BirdKind::ALL.iter() {
        let mut game = launched(&field(&[bird]), Shot::new(300, 1000));
        run(&mut game, 60);
        // After a second at 22 m/s and 30°: 22 cos 30° along, and 2 + 11 - 5 up.
        assert!(position(&game).distance(Vec2::new(19.05, 8.0)) < 0.03, "{bird}");
    }
}

#[test]
fn basic_and_heavy_birds_ignore_a_tap() {
    for bird in [Basic, Heavy] {
        let (game, before) = tapped(bird);
        assert!(game.events().is_empty() && velocities(&game)[0].distance(before + TICK_FALL) < 1e-3);
    }
}

#[test]
fn a_split_bird_becomes_three_at_the_same_speed_fanned_out() {
    let (game, before) = tapped(Split);
    let after: Vec<Vec2> = velocities(&game).into_iter().map(|velocity| velocity - TICK_FALL).collect();
    assert_eq!(after.len(), 3);
    for (velocity, sine) in after.into_iter().zip([0.0, 0.0872, -0.0872]) {
        assert_near(velocity.length(), before.length(), 1e-3);
        assert_near(before.normalize().perp_dot(velocity.normalize()), sine, 1e-3); // sin 5°
    }
}

#[test]
fn a_dash_bird_speeds_up_along_its_path_once() {
    let (mut game, before) = tapped(Dash);
    assert!(velocities(&game)[0].distance(1.7 * before + TICK_FALL) < 1e-3);
    assert!(!game.tap());
}

#[test]
fn a_bomb_goes_off_on_a_tap_or_shortly_after_it_lands() {
    let (game, _) = tapped(Bomb);
    assert!(
        velocities(&game).is_empty()
            && game.events().iter().any(|event| matches!(event, Event::Blast { .. }))
    );

    let events = run(&mut launched(&field(&[Bomb]), Shot::new(0, 500)), WHOLE_SHOT);
    let (landing, _) = events.iter().find(|(_, event)| matches!(event, Event::BirdHit { .. })).unwrap();
    assert_eq!(blasts(&events).iter().map(|(tick, _)| tick - landing).collect::<Vec<_>>(), [42]); // 0.7 s
}

#[test]
fn an_egg_drops_straight_down_and_bursts_while_its_bird_climbs() {
    let (mut game, before) = tapped(Egg);
    assert!(velocities(&game)[0].y > before.y + 5.0);
    let x = position(&game).x - before.x / 60.0;
    let [(_, at)] = blasts(&run(&mut game, WHOLE_SHOT))[..] else { panic!("one egg, one blast") };
    assert!((at.x - x).abs() < 0.01 && at.y < 0.5, "{at}");
}

#[test]
fn a_boomerang_comes_back() {
    let (mut game, before) = tapped(Boomerang);
    let turn = position(&game).x;
    run(&mut game, 70);
    assert_near(velocities(&game)[0].x, -before.x, 1e-3);
    assert!(position(&game).x < turn - 5.0);
}

#[test]
fn a_balloon_pushes_its_neighbours_apart_without_harm() {
    let mut level = field(&[Balloon]);
    level.sling = [0.0, 1.0];
    level.blocks = [-1.2, 1.2].map(|x| block(Stone, [1.0, 1.0], [x, 0.0])).into();
    let game = played(&level, Shot::new(-900, 100));
    let xs: Vec<f32> = game.standing().take(2).map(|(_, body, _)| body.position().x).collect();
    assert!(game.blocks_broken() == 0 && xs[0] < -1.7 && xs[1] > 1.7, "{xs:?}");
}

/// The points for damage that a point-blank shot does to a row of posts.
fn harm(bird: BirdKind, material: Material) -> u32 {
    let mut level = field(&[bird]);
    level.blocks = (0..12).map(|post| block(material, [0.4, 3.0], [3.0 + 0.6 * post as f32, 0.0])).collect();
    level.rules.insert("score.block".into(), 0.0);
    played(&level, Shot::new(0, 1000)).score()
}

#[test]
fn each_specialist_beats_the_basic_bird_on_its_material() {
    for (bird, material) in [
        (Split, Ice),
        (Dash, Wood),
        (Bomb, Stone),
        (Boomerang, Wood),
        (Heavy, Ice),
        (Heavy, Wood),
        (Heavy, Stone),
    ] {
        let (theirs, basic) = (harm(bird, material), harm(Basic, material));
        assert!(theirs > basic, "{bird} does {theirs} to {material}, and the basic bird {basic}");
    }
}

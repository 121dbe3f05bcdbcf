//! The container of a saved world. These tests write its bytes themselves, from the layout in docs/determinism.md.

use phys::{BodyRef, Cell, Event, JointKind, JointSpring, LoadError, Vec2, World};

use crate::support::{assert_near, resealed};

const FORMAT_1_FIXTURE: &[u8] = include_bytes!("../fixtures/world-1.bin");
/// One bay of `scenes::machine_hall`, after 30 ticks. It has no caches, so every simulation version reads all of it.
const FORMAT_2_FIXTURE: &[u8] = include_bytes!("../fixtures/world-2.bin");
const HEADER_LENGTH: usize = 24;
const CORE: u32 = 0;
const CACHES: u32 = 1;

type Section = (u32, Vec<u8>);

/// A saved world, taken apart.
#[derive(Clone)]
struct File {
    simulation: u32,
    sections: Vec<Section>,
}

fn with_header(format: u32, simulation: u32, body: &[u8]) -> Vec<u8> {
    resealed([b"physwrld", &format.to_le_bytes()[..], &simulation.to_le_bytes(), &[0; 8], body].concat())
}

fn varint(value: usize) -> Vec<u8> {
    if value < 0x80 { vec![value as u8] } else { [vec![value as u8 | 0x80], varint(value >> 7)].concat() }
}

impl File {
    fn read(bytes: &[u8]) -> Self {
        let [format, simulation] = [2, 3].map(|word| u32::from_le_bytes(bytes.as_chunks().0[word]));
        let body = &bytes[HEADER_LENGTH..];
        if format == 2 {
            return Self { simulation, sections: postcard::from_bytes(body).unwrap() };
        }
        // Format 1 stores no lengths. Another simulation version reads only the core, so that is the shortest
        // start of the body which it loads.
        let is_too_short = |&end: &usize| World::from_bytes(&with_header(1, u32::MAX, &body[..end])).is_err();
        let (core, caches) = body.split_at(Vec::from_iter(0..body.len()).partition_point(is_too_short));
        Self { simulation, sections: vec![(CORE, core.to_vec()), (CACHES, caches.to_vec())] }
    }

    /// A world with every kind of record, saved by this release.
    fn fresh() -> Self {
        let mut world = scenes::fairground();
        (0..90).for_each(|_| world.step());
        let file = Self::read(&world.to_bytes());
        assert_eq!(file.hash(), Ok(world.state_hash()));
        file
    }

    fn edited(&self, edit: impl FnOnce(&mut Vec<Section>)) -> Self {
        let mut file = self.clone();
        edit(&mut file.sections);
        file
    }

    fn body(&self) -> Vec<u8> {
        let section =
            |(tag, bytes): &Section| [varint(*tag as usize), varint(bytes.len()), bytes.clone()].concat();
        varint(self.sections.len()).into_iter().chain(self.sections.iter().flat_map(section)).collect()
    }

    /// The state's hash, after loading it as format 2.
    fn hash(&self) -> Result<u64, LoadError> {
        hash_of(&with_header(2, self.simulation, &self.body()))
    }
}

fn hash_of(bytes: &[u8]) -> Result<u64, LoadError> {
    World::from_bytes(bytes).map(|world| world.state_hash())
}

#[test]
fn format_1_still_opens() {
    let mut world = World::from_bytes(FORMAT_1_FIXTURE).unwrap();
    assert_eq!((world.tick(), world.joints().count()), (90, 7));
    assert_eq!(world.bodies().filter(BodyRef::is_character).count(), 2);
    let colliders = world.bodies().flat_map(|body| body.colliders());
    assert!(colliders.filter_map(|collider| collider.tiles()).any(|grid| grid.get(0, 0) == Cell::SOLID));
    for _ in 0..100 {
        world.step();
        assert!(!world.events().iter().any(|event| matches!(event, Event::BodyLost(_))));
    }
}

#[test]
fn format_1_keeps_its_bodies_and_the_settings_of_its_joints() {
    use JointKind::{Distance, Drag, Motor, Prismatic, Revolute, Weld, Wheel};
    let world = World::from_bytes(FORMAT_1_FIXTURE).unwrap();
    assert_eq!(world.bodies().count(), 43);
    let joints @ [_, slider, rod, weld, wheel, motor, drag] =
        <[_; 7]>::try_from(world.joints().collect::<Vec<_>>()).unwrap();
    assert_eq!(joints.map(|joint| joint.kind()), [Revolute, Prismatic, Distance, Weld, Wheel, Motor, Drag]);
    assert_eq!(slider.limits().map(|limits| [limits.lower, limits.upper]), Some([-0.1, 0.5]));
    let motors =
        [slider, wheel, motor].map(|joint| joint.motor().map(|motor| [motor.speed, motor.max_effort]));
    assert_eq!(motors, [[1.0, 5.0], [3.0, 1.0], [0.0, 1.0]].map(Some));
    assert!(matches!(rod.spring(), Some(JointSpring::Frequency { hertz: 3.0, damping_ratio: 0.3, .. })));
    assert_eq!((weld.break_force(), motor.velocity(), motor.max_force()), (Some(500.0), Vec2::X, 4.0));
    assert_eq!((drag.anchors()[0], drag.max_force()), (Vec2::new(12.0, 7.0), 30.0));
}

#[test]
fn format_2_still_opens() {
    let mut world = World::from_bytes(FORMAT_2_FIXTURE).unwrap();
    assert_eq!(FORMAT_2_FIXTURE[8..12], 2_u32.to_le_bytes());
    assert_eq!((world.tick(), world.bodies().count()), (30, 13));
    let ids: Vec<_> = world.joints().map(|joint| joint.id()).collect();
    let [pulley, wheel, pinion, rack, gear, rack_gear, bungee, winch, axle, _, weld] =
        <[_; 11]>::try_from(world.joints().collect::<Vec<_>>()).unwrap();
    assert_eq!((pulley.kind(), pulley.ratio()), (JointKind::Pulley, Some(2.0)));
    assert_eq!(pulley.pulley_points(), Some([Vec2::new(0.0, 8.0), Vec2::new(2.0, 8.0)]));
    assert_eq!((gear.geared_joints(), gear.ratio()), (Some([wheel.id(), pinion.id()]), Some(-3.0)));
    assert_eq!((rack_gear.geared_joints(), rack_gear.ratio()), (Some([pinion.id(), rack.id()]), Some(0.25)));
    assert_eq!((bungee.is_rope(), bungee.target(), bungee.limits()), (true, 2.0, None));
    assert!(matches!(bungee.spring(), Some(JointSpring::Stiffness { stiffness: 200.0, damping: 4.0, .. })));
    assert!(matches!(
        axle.spring(),
        Some(JointSpring::Stiffness { stiffness: 30_000.0, damping: 2000.0, .. })
    ));
    assert_eq!((winch.is_rope(), winch.motor().map(|motor| motor.speed)), (true, Some(-0.5)));
    assert_eq!(weld.break_force(), Some(1000.0));

    // The machines go on where they were: the wheel has turned at 1 rad/s for a second.
    (0..30).for_each(|_| world.step());
    let [pulley, rack] = [0, 3].map(|index| world.joint(ids[index]).unwrap());
    assert_near(pulley.translation(), pulley.limits().unwrap().upper, 0.005);
    assert_near(rack.translation(), 0.75, 0.01);
}

#[test]
fn format_2_still_opens_with_regions_forces_mixing_rules_and_a_time_scale() {
    let mut world = World::from_bytes(include_bytes!("../fixtures/world-2-regions.bin")).unwrap();
    let [water, wind, gravity, pull] =
        <[_; 4]>::try_from(world.regions().map(|region| region.def()).collect::<Vec<_>>()).unwrap();
    assert_eq!((world.time_scale(), water.get_density(), water.get_user_data()), (0.5, 4.0, 7));
    assert_eq!((wind.get_velocity().x, wind.get_mask()), (9.0, 6));
    assert_eq!((gravity.get_replaces_gravity(), pull.get_strength(), pull.get_radius()), (true, 15.0, 2.0));
    let hull = world.bodies().next().unwrap();
    assert_eq!((hull.mass(), hull.constant_force().y, hull.max_speed()), (6.0, -20.0, Some(3.0)));
    let collider = hull.colliders().next().unwrap().def();
    assert_eq!(
        (collider.get_friction_mix(), collider.get_restitution_mix()),
        (phys::Mix::Max, phys::Mix::Min)
    );

    // It presses down with 80 N, and the water would bear 160 N: it floats half under.
    (0..3000).for_each(|_| world.step());
    assert_near(world.bodies().next().unwrap().position().y, 0.0, 0.02);
}

#[test]
fn format_1_loads_as_its_sections_do_in_format_2() {
    assert_eq!(FORMAT_1_FIXTURE[8..12], 1_u32.to_le_bytes());
    assert_eq!(File::read(FORMAT_1_FIXTURE).hash(), Ok(hash_of(FORMAT_1_FIXTURE).unwrap()));
}

#[test]
fn a_world_that_format_1_holds_is_written_in_it() {
    assert_eq!(scenes::many_pyramids(1).build().world.to_bytes()[8..12], 1_u32.to_le_bytes());
}

#[test]
fn an_unknown_odd_section_is_skipped() {
    let file = File::fresh();
    let grown = file.edited(|sections| sections.extend([(1001, vec![0xff; 300]), (u32::MAX, Vec::new())]));
    assert_eq!(grown.hash(), file.hash());
}

#[test]
fn an_unknown_even_section_is_refused_by_its_tag() {
    let file = File::fresh().edited(|sections| sections.extend([(999, vec![1]), (1000, vec![1])]));
    assert_eq!(file.hash(), Err(LoadError::UnknownSection(1000)));
    assert_eq!(File { simulation: u32::MAX, ..file }.hash(), Err(LoadError::UnknownSection(1000)));
    assert!(LoadError::UnknownSection(1000).to_string().contains("section 1000"));
}

#[test]
fn without_its_caches_a_world_loads_as_under_another_simulation_version() {
    let file = File::fresh();
    let rebuilt = File { simulation: u32::MAX, ..file.clone() }.hash().unwrap();
    assert_eq!(file.edited(|sections| sections.retain(|&(tag, _)| tag != CACHES)).hash(), Ok(rebuilt));
    assert_ne!(file.hash(), Ok(rebuilt));
}

#[test]
fn sections_that_are_unsorted_doubled_or_missing_are_errors() {
    let file = File::fresh();
    let [order, list] = ["the order of the sections", "the list of sections"].map(LoadError::Inconsistent);
    assert_eq!(file.edited(|sections| sections.swap(0, 1)).hash(), Err(order));
    for index in 0..2 {
        assert_eq!(
            file.edited(|sections| sections.insert(index, sections[index].clone())).hash(),
            Err(order)
        );
    }
    assert_eq!(file.edited(|sections| sections.retain(|&(tag, _)| tag != CORE)).hash(), Err(list));
    assert_eq!(file.edited(Vec::clear).hash(), Err(list));
}

#[test]
fn bytes_left_over_or_missing_are_damage() {
    let file = File::fresh();
    for index in 0..2 {
        assert_eq!(file.edited(|sections| sections[index].1.push(0)).hash(), Err(LoadError::Damaged));
        assert_eq!(file.edited(|sections| _ = sections[index].1.pop()).hash(), Err(LoadError::Damaged));
    }
    let untagged = [&file.sections[0].1[..], &file.sections[1].1].concat();
    for (format, body) in [(1, untagged), (2, file.body())] {
        let load = |body: &[u8]| hash_of(&with_header(format, file.simulation, body));
        assert_eq!(load(&[&body[..], &[0]].concat()), Err(LoadError::Damaged));
        assert_eq!(load(&body[..body.len() - 1]), Err(LoadError::Damaged));
    }
}

#[test]
fn a_false_count_or_length_allocates_nothing_large() {
    let huge = varint(u32::MAX as usize);
    for body in [huge.clone(), [vec![1, CORE as u8], huge].concat()] {
        let bytes = with_header(2, phys::SIMULATION_VERSION, &body);
        let used = allocation_counter::measure(|| assert_eq!(hash_of(&bytes), Err(LoadError::Damaged)));
        assert!(used.bytes_max < 1024, "{used:?}");
    }
}

#[test]
fn only_formats_1_and_2_are_read() {
    let file = File::fresh();
    let load = |format: u32| hash_of(&with_header(format, file.simulation, &file.body()));
    assert_eq!(load(0), Err(LoadError::Damaged));
    assert_eq!(load(3), Err(LoadError::NewerFormat(3)));
    assert_eq!(load(u32::MAX), Err(LoadError::NewerFormat(u32::MAX)));
}

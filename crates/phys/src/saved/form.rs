//! The sections of a saved world that every later release reads. Files depend on the order and types of these fields: never change them.
//! A new feature gets a section of its own.

use super::record::record;

pub(crate) type Vector = [f32; 2];

/// An array with gaps, and the order in which the gaps are filled, last first.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Slots<T> {
    pub items: Vec<Option<Box<T>>>,
    pub free: Vec<u32>,
}

impl<T> Default for Slots<T> {
    fn default() -> Self {
        Self { items: Vec::new(), free: Vec::new() }
    }
}

/// The records behind ids, each half with its generations. An id's lowest bit is its half, the rest of its low
/// word its index, and its high word its generation.
pub(crate) type Table<T> = [(Slots<T>, Vec<u32>); 2];

record! {
    World {
        settings: Settings,
        bodies: Table<Body>,
        /// Slot 0 is taken, and empty.
        motions: Slots<Motion>,
        colliders: Table<Collider>,
        grids: Slots<Grid>,
        joints: Table<Joint>,
        characters: Vec<Character>,
        /// Pairs whose beginning was reported, and their end not yet.
        touches: Vec<Touch>,
        waiting_events: Vec<Event>,
        /// In billionths of a tick.
        remainder: u64,
    }

    Settings {
        tick: u64,
        gravity: Vector,
        units_per_metre: f32,
        tick_rate: u32,
        substeps: u32,
        sleep: bool,
        sleep_speed: f32,
        impact_speed: f32,
        max_speed: f32,
        max_backlog: u32,
    }

    Body {
        /// 0 is fixed, 1 dynamic and 2 kinematic.
        kind: u8,
        enabled: bool,
        position: Vector,
        angle: f32,
        /// Cosine and sine.
        rotation: Vector,
        /// Linear and angular.
        damping: [f32; 2],
        gravity_scale: f32,
        /// None, a total, or a mass with its centre and inertia.
        mass: Option<(f32, Option<(Vector, f32)>)>,
        /// Along x, along y, and of rotation.
        locks: [bool; 3],
        can_sleep: bool,
        user_data: u64,
        /// Slots, newest first.
        colliders: Vec<u32>,
        motion: u32,
    }

    Motion {
        center_of_mass: Vector,
        velocity: Vector,
        angular_velocity: f32,
        force: Vector,
        torque: f32,
        awake: bool,
        sleep_was_reported: bool,
        /// Its velocity is for the next tick only, or was for the last.
        target: [bool; 2],
        last_travel: [f32; 3],
    }

    Collider {
        /// Each a point and the normal of the edge that leaves it.
        corners: Vec<[f32; 4]>,
        radius: f32,
        grid: Option<u32>,
        density: f32,
        friction: f32,
        restitution: f32,
        rolling_resistance: f32,
        surface_speed: f32,
        one_way: Vector,
        is_sensor: bool,
        contact_events: bool,
        asks_hooks: bool,
        layers: u32,
        mask: u32,
        group: i32,
        user_data: u64,
    }

    Grid {
        size: [u32; 2],
        cell_size: Vector,
        y_down: bool,
        side_walls: bool,
        /// Each a pair of heights in sixteenths, whether it hangs, and whether it is one-way.
        kinds: Vec<([u8; 2], bool, bool)>,
        /// Runs of 2,048 indices into `kinds`, each kept once.
        runs: Vec<Vec<u16>>,
        /// The cells, row by row, as indices into `runs`.
        cells: Vec<u32>,
    }

    Joint {
        /// Revolute, prismatic, distance, weld, wheel, motor, drag, pulley or gear, from 0.
        kind: u8,
        bodies: [Option<u64>; 2],
        /// These two are in the bodies' frames.
        anchors: [Vector; 2],
        axis: Vector,
        reference_angle: f32,
        target: f32,
        limits: Option<[f32; 2]>,
        spring: Option<[f32; 2]>,
        linear_spring: Option<[f32; 2]>,
        motor: Option<[f32; 2]>,
        velocity: Vector,
        max_force: f32,
        break_force_and_torque: [Option<f32>; 2],
        collides: bool,
        user_data: u64,
        /// It counts whole turns.
        angle: f32,
        reaction: [f32; 3],
    }

    Character {
        body: u32,
        up: Vector,
        max_slope: f32,
        step_height: f32,
        snap_distance: f32,
        max_lift: f32,
        push_force: f32,
        ground: Option<(Party, Vector)>,
        dropping_through: Option<u64>,
        moved: Vector,
    }

    Party { collider: u64, cell: Option<[u32; 2]>, body: u64, user_data: u64, collider_user_data: u64 }

    Touch {
        parties: [Party; 2],
        sensors: [bool; 2],
        /// Its contact is gone, so the next tick ends it unless it finds another.
        has_lapsed: bool,
    }
}

record! {
    /// The section of joints: one of these for each joint that has a setting which [`Joint`] cannot hold.
    JointExtension {
        slot: u32,
        is_rope: bool,
        /// Whether `spring` is a stiffness and a damping, and not a frequency and a damping ratio.
        spring_is_stiffness: bool,
        linear_spring_is_stiffness: bool,
        ratio: Option<f32>,
        pulley_points: [Vector; 2],
        geared: Option<[u64; 2]>,
    }

    /// The section of regions is a [`Table`] of these.
    Region {
        /// Water, wind, uniform gravity or point gravity, from 0.
        kind: u8,
        /// As a collider's.
        corners: Vec<[f32; 4]>,
        radius: f32,
        position: Vector,
        angle: f32,
        density: f32,
        velocity: Vector,
        drag: f32,
        damping: f32,
        acceleration: Vector,
        center: Vector,
        strength: f32,
        field_radius: f32,
        /// Inverse square, inverse or constant, from 0.
        falloff: u8,
        replaces_gravity: bool,
        mask: u32,
        user_data: u64,
    }

    /// The section of bodies: one of these for each body that has a setting which [`Body`] cannot hold.
    BodyExtension {
        slot: u32,
        /// A mass with its centre and inertia.
        added_mass: Option<(f32, Vector, f32)>,
        constant_force: Vector,
        constant_local_force: Vector,
        constant_torque: f32,
        max_speed: Option<f32>,
        max_angular_velocity: Option<f32>,
    }

    /// The section of colliders: one of these for each collider with a mixing rule.
    ColliderExtension {
        slot: u32,
        /// Of friction and of restitution: standard, average, min, multiply or max, from 0.
        mixes: [u8; 2],
    }
}

/// What a call between ticks can cause.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Event {
    Slept(u64),
    Woke(u64),
    SpeedCapped(u64),
    Crowded,
}

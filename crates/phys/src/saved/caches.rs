//! What this version of the simulation remembers from tick to tick. Another version passes over it, so it may
//! change whenever `SIMULATION_VERSION` rises.

use super::form::Slots;
use super::record::record;

record! {
    Caches {
        /// For each motion in use.
        motions: Vec<Motion>,
        proxies: Slots<Proxy>,
        /// Slot 0 is taken, and empty.
        contacts: Slots<Contact>,
        /// Pairs of proxies that have not moved, each with the lower first; sorted.
        waiting: Vec<[u32; 2]>,
        /// For each joint in use.
        joints: Vec<Joint>,
        /// The joints of fixed bodies, newest first.
        fixed_joints: Vec<u32>,
        /// Motions, rising, each with the acceleration that its constraints gave it.
        reactions: Vec<(u32, [f32; 3])>,
        /// Colliders that may have seams.
        seamed: Vec<u32>,
    }

    Motion {
        slow_ticks: f32,
        start_speed: f32,
        fitted_range: [f32; 4],
        fitted_angle: f32,
        residual: [f32; 3],
        is_unfinished: bool,
        is_reshaped: bool,
        sampled_velocity: [f32; 3],
        imbalance: [f32; 3],
        slow_samples: u8,
        confined_samples: u8,
        was_balanced: bool,
        excursion: [f32; 3],
        /// Newest first.
        joints: Vec<u32>,
    }

    Proxy {
        collider: u32,
        fat_box: [f32; 4],
        has_moved: bool,
        /// Newest first.
        contacts: Vec<u32>,
    }

    Contact {
        colliders: [u32; 2],
        part: u32,
        points: u8,
        normal_and_arms: [f32; 4],
        lever_arms: [f32; 4],
        result: [f32; 4],
        impulses: [f32; 4],
        features: f32,
        flags: u8,
        built_at: [f32; 4],
        allowed_drift: f32,
    }

    Joint {
        impulses: [f32; 3],
        segments: [i8; 3],
        motor_impulse: f32,
        slip: f32,
        energy_debt: f32,
        pending_winch: f32,
        last_winch: f32,
        /// Each a stiffness and a damping.
        linear_spring: [f32; 2],
        angular_spring: [f32; 2],
    }
}

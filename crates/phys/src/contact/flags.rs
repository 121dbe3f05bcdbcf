//! A contact's two sets of flags.

/// What follows from the two colliders.
pub(crate) mod property {
    /// Side A is not dynamic.
    pub const ONE_BODY: u8 = 1;
    /// Its restitution is above zero.
    pub const BOUNCY: u8 = 2;
    pub const ONE_WAY: u8 = 4;
    /// Side A is kinematic.
    pub const KINEMATIC: u8 = 8;
    pub const SENSOR: u8 = 16;
    /// It sends begin and end events.
    pub const EVENTS: u8 = 32;
    /// The hooks are asked about it.
    pub const HOOKED: u8 = 64;
    /// It has a tangent speed.
    pub const CONVEYOR: u8 = 128;
}

/// What it remembers from tick to tick.
pub(crate) mod state {
    /// An impact was reported, and its approach has not yet died away.
    pub const IMPACT_REPORTED: u8 = 1;
    /// Its begin event was sent, and its end event not yet.
    pub const TOUCHING: u8 = 2;
    /// It is on its way through a one-way part.
    pub const PASSING: u8 = 4;
    /// It is a sensor's, and no tick has tested it for overlap yet. It stays awake until one has.
    pub const UNCHECKED: u8 = 8;
}

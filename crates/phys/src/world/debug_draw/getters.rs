//! Reads a debug view.

use super::DebugView;
use crate::math::Vec2;

/// Its settings, read back.
impl DebugView {
    /// The minimum and maximum corners of its [`area`](Self::area).
    pub fn get_area(&self) -> [Vec2; 2] {
        [self.area.min, self.area.max]
    }

    /// See [`colliders`](Self::colliders).
    pub fn get_colliders(&self) -> bool {
        self.colliders
    }

    /// See [`joints`](Self::joints).
    pub fn get_joints(&self) -> bool {
        self.joints
    }

    /// See [`contacts`](Self::contacts).
    pub fn get_contacts(&self) -> bool {
        self.contacts
    }

    /// See [`islands`](Self::islands).
    pub fn get_islands(&self) -> bool {
        self.islands
    }

    /// See [`bounds`](Self::bounds).
    pub fn get_bounds(&self) -> bool {
        self.bounds
    }

    /// See [`centers`](Self::centers).
    pub fn get_centers(&self) -> bool {
        self.centers
    }
}

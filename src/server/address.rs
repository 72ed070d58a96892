use super::workers::WorkerId;
use crate::engine::JoinEndpoint;
use crate::players::Attendance;

/// Where a match is joined, and the thread that it runs on.
#[derive(Clone)]
pub struct MatchAddress {
    pub endpoint: JoinEndpoint,
    pub worker: WorkerId,
    pub attendance: Attendance,
}

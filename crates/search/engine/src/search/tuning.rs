//! The numbers that steer the search. Margins are in units of score, exchanges in hundredths of a
//! pawn, and reductions in [`PLY`]ths of a ply.

/// One ply of reduction.
pub(super) const PLY: i32 = 1_024;

/// What differs between the games.
#[derive(Clone, Copy)]
pub(crate) struct Tuning {
    /// Half the first window round the last iteration's score.
    pub(super) aspiration: i32,
    /// An evaluation over beta by this much for each ply needs no search, up to a depth.
    pub(super) standing_margin: i32,
    pub(super) standing_depth: i32,
    /// A shallow search that beats beta by this much, and so much more for each ply, stands for
    /// the deep one.
    pub(super) probe_margin: (i32, i32),
    /// In draughts, that search has so many hundredths of the depth.
    pub(super) probe_share: i32,
    /// A quiet move is not expected to gain more than this, and so much more for each ply, up to a
    /// depth.
    pub(super) futility_margin: (i32, i32),
    pub(super) futility_depth: i32,
    /// So many moves are tried at any depth before the late ones are left out.
    pub(super) early_moves: i32,
    /// The best move is singular, from a depth on, if all others are worse by so many sixteenths
    /// for each ply.
    pub(super) singular_depth: i32,
    pub(super) singular_margin: i32,
    /// A move that is singular by this much more is extended twice.
    pub(super) double_margin: i32,
    /// The reduction of any late move, and the weight of the logarithms of depth and lateness.
    pub(super) reduction: (i32, i32),
    /// How much more a node is reduced that is expected to fail high.
    pub(super) cut_reduction: i32,
    /// How much more a move is reduced that forces the reply,
    pub(super) forcing_reduction: i32,
    /// or whose player stands no better than at the last turn.
    pub(super) worsening_reduction: i32,
    /// How much more for each unit by which the evaluation is short of alpha,
    pub(super) deficit_reduction: i32,
    /// and for each by which the move lowers it.
    pub(super) loss_reduction: i32,
    /// How much less in a position that has been on the best line.
    pub(super) principal_relief: i32,
    /// The history that is worth a ply of reduction.
    pub(super) history_per_ply: i32,
    /// A reduced search that beats the best by this much is repeated deeper than usual.
    pub(super) deeper_margin: i32,
    /// How many 64ths of the learned correction are added to the evaluation.
    pub(super) correction: i32,
    /// From this lead on, material counts for more, and a free capture is made at once.
    pub(super) far_ahead: i32,
}

impl Tuning {
    pub(crate) const CHESS: Self = Self {
        aspiration: 9,
        standing_margin: 45,
        standing_depth: 5,
        probe_margin: (110, 0),
        probe_share: 0,
        futility_margin: (75, 55),
        futility_depth: 5,
        early_moves: 3,
        singular_depth: 6,
        singular_margin: 10,
        double_margin: 9,
        reduction: (600, 420),
        cut_reduction: 1_400,
        forcing_reduction: -900,
        worsening_reduction: 600,
        deficit_reduction: 0,
        loss_reduction: 0,
        principal_relief: 900,
        history_per_ply: 10_000,
        deeper_margin: 25,
        correction: 36,
        far_ahead: 600,
    };

    pub(crate) const DRAUGHTS: Self = Self {
        aspiration: 6,
        standing_margin: 25,
        standing_depth: 4,
        probe_margin: (10, 5),
        probe_share: 40,
        futility_margin: (15, 15),
        futility_depth: 8,
        early_moves: 5,
        singular_depth: 8,
        singular_margin: 24,
        double_margin: 1_000,
        reduction: (400, 420),
        cut_reduction: 700,
        forcing_reduction: -500,
        worsening_reduction: 600,
        deficit_reduction: 0,
        loss_reduction: 0,
        principal_relief: 900,
        history_per_ply: 10_000,
        deeper_margin: 20,
        correction: 24,
        far_ahead: 200,
    };

    /// Men capture only forwards and kings do not fly, so there are fewer shots to look for, and
    /// the evaluation is a better guide.
    pub(crate) const ENGLISH: Self = Self {
        aspiration: 8,
        standing_margin: 22,
        standing_depth: 6,
        probe_margin: (22, 8),
        probe_share: 29,
        futility_margin: (47, 16),
        early_moves: 10,
        singular_depth: 6,
        singular_margin: 18,
        reduction: (470, 260),
        cut_reduction: 720,
        forcing_reduction: 950,
        worsening_reduction: 930,
        deficit_reduction: 35,
        loss_reduction: 16,
        principal_relief: 230,
        history_per_ply: 15_500,
        deeper_margin: 24,
        correction: 15,
        ..Self::DRAUGHTS
    };
}

/// A lead does not fade in so many idle plies. If it did, a side that is far ahead would put a
/// capture off to the horizon, where it starts the count again.
pub(super) const FREE_IDLE_PLIES: i32 = 16;
/// A pass is tried from this depth on, and checked by a real search from that one.
pub(super) const NULL_DEPTH: i32 = 3;
pub(super) const NULL_CHECK_DEPTH: i32 = 14;
/// The search after a pass is a ply shallower for each lead of this size over beta.
pub(super) const NULL_LEAD_PER_PLY: i32 = 100;
pub(super) const PROBE_DEPTH: i32 = 5;
/// From this depth on, a node with no known best move is searched a ply shallower.
pub(super) const UNKNOWN_NODE_DEPTH: i32 = 4;
/// A quiet move with a history under this, for each ply, is left out near the horizon.
pub(super) const POOR_HISTORY: i32 = -3_500;
/// What a move may lose in an exchange: for each squared ply if quiet, for each ply if noisy.
pub(super) const QUIET_LOSS: i32 = 22;
pub(super) const NOISY_LOSS: i32 = 95;
/// A quiet move that is singular by this much more is extended three times.
pub(super) const TRIPLE_MARGIN: i32 = 55;
/// Past the horizon, a capture is not expected to gain more than its victim and this.
pub(super) const HORIZON_MARGIN: i32 = 90;
pub(super) const HORIZON_LOSS: i32 = 30;

pub(super) const NOISY_RELIEF: i32 = 900;
/// For a quiet move where the known best is noisy.
pub(super) const OVERSHADOWED_REDUCTION: i32 = 800;
/// For the rest of the moves, once several have been refuted.
pub(super) const REFUTED_REDUCTION: i32 = 800;
/// The least and the most that a deficit or a loss counts for in a reduction.
pub(super) const SHORTFALL: (i32, i32) = (-50, 90);

/// What a move that fails high gains in its histories, and those before it lose.
#[inline(always)]
pub(super) fn history_bonus(depth: i32) -> i32 {
    (220 * depth - 90).min(2_000)
}

/// What a quiet move gains in its history for raising its player's evaluation by this much.
#[inline(always)]
pub(super) fn evaluation_bonus(rise: i32) -> i32 {
    (12 * rise + 200).clamp(-900, 1_200)
}

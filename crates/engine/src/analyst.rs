//! Our engine, or another in its place.

use dufresne_book::Position;
use fastrand::Rng;

use crate::level::Habits;
use crate::{Analysis, Engine, Limits, Outside, OutsideError};

/// Whatever searches for a player or a review. Only an outside engine can fail.
#[allow(missing_docs, reason = "the names say it")]
pub enum Analyst {
    Own(Engine),
    Outside(Outside),
}

impl From<Engine> for Analyst {
    fn from(engine: Engine) -> Self {
        Self::Own(engine)
    }
}

impl Analyst {
    /// What it is called.
    pub fn name(&self) -> &str {
        match self {
            Self::Own(_) => "Dufresne",
            Self::Outside(engine) => engine.name(),
        }
    }

    /// Searches with this many threads, if it can.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), OutsideError> {
        match self {
            Self::Own(engine) => engine.set_threads(threads),
            Self::Outside(engine) if engine.has_option("threads") => {
                engine.set_option("threads", &threads.to_string())?
            }
            Self::Outside(_) => {}
        }
        Ok(())
    }

    /// As [`Engine::search`].
    pub fn search(
        &mut self,
        history: &[Position],
        limits: Limits,
    ) -> Result<Option<Analysis>, OutsideError> {
        self.search_aloud(history, limits, &mut |_| ())
    }

    /// As [`Engine::search_aloud`].
    pub fn search_aloud(
        &mut self,
        history: &[Position],
        limits: Limits,
        report: &mut dyn FnMut(&Analysis),
    ) -> Result<Option<Analysis>, OutsideError> {
        match self {
            Self::Own(engine) => Ok(engine.search_aloud(history, limits, report)),
            Self::Outside(engine) => engine.search_aloud(history, limits, report),
        }
    }

    /// Of a level's habits, an outside engine can only be given the depth.
    pub(crate) fn choose(
        &mut self,
        history: &[Position],
        habits: Habits,
        limits: Limits,
        chance: &mut Rng,
    ) -> Result<Option<Analysis>, OutsideError> {
        match self {
            Self::Own(engine) => {
                // What it remembers of deeper searches would lift it above its level.
                if habits.depth != u32::MAX {
                    engine.forget();
                }
                Ok(engine.search_as(history, habits, limits, chance, None))
            }
            Self::Outside(_) if habits.depth == u32::MAX => self.search(history, limits),
            Self::Outside(_) => self.search(history, limits.depth(habits.depth)),
        }
    }
}

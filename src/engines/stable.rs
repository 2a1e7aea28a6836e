//! The engines that play and analyse: ours, and those that the command line puts in its place.

use std::path::Path;
use std::process::Command;
use std::str::FromStr;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use dufresne_engine::{Analyst, Engine, Outside, OutsideError};
use dufresne_game::Variant;

use crate::data;

const HASH_MEGABYTES: usize = 32;
/// So many engines are kept between searches, with what they remember.
const MOST_RESTING: usize = 3;

static SUBSTITUTES: OnceLock<Vec<Substitute>> = OnceLock::new();
static RESTING: Mutex<Vec<(Variant, Analyst)>> = Mutex::new(Vec::new());

/// A program and its arguments. No shell is involved.
#[derive(Clone)]
pub(crate) struct Program(pub(super) Vec<String>);

impl FromStr for Program {
    type Err = &'static str;

    /// The name of a file is taken whole, whatever spaces and backslashes it has.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let words = if Path::new(text).is_file() {
            Some(vec![text.to_owned()])
        } else {
            shlex::split(text)
        };
        words
            .filter(|it| !it.is_empty())
            .map(Self)
            .ok_or("expected a program, and perhaps its arguments")
    }
}

impl Program {
    pub(super) fn start(&self) -> Result<Outside, OutsideError> {
        Outside::start(Command::new(&self.0[0]).args(&self.0[1..]))
    }
}

struct Substitute {
    program: Program,
    name: String,
    games: Vec<Variant>,
}

/// Outside engines to use instead of ours.
#[derive(clap::Args)]
pub(crate) struct Substitutes {
    /// A UCI or Hub engine, with its arguments, to take the place of ours in the games that it
    /// plays; may be given more than once
    #[arg(long = "engine", value_name = "COMMAND")]
    programs: Vec<Program>,
}

impl Substitutes {
    /// Tries each, and settles them for the rest of the run.
    pub(crate) fn adopt(&self) -> Result<(), OutsideError> {
        let mut tried = Vec::new();
        for program in &self.programs {
            let engine = program.start()?;
            let games: Vec<_> =
                Variant::ALL.iter().copied().filter(|&it| engine.plays(it)).collect();
            tried.push(Substitute {
                program: program.clone(),
                name: engine.name().to_owned(),
                games,
            });
        }
        SUBSTITUTES.get_or_init(|| tried);
        Ok(())
    }

    /// As [`Self::adopt`], for a command that plays only this game.
    pub(crate) fn adopt_for(&self, variant: Variant) -> anyhow::Result<()> {
        self.adopt()?;
        let is_used = self.programs.is_empty() || substitute(variant).is_some();
        anyhow::ensure!(is_used, "no engine that --engine names plays {}", variant.title());
        Ok(())
    }
}

fn substitute(variant: Variant) -> Option<&'static Substitute> {
    SUBSTITUTES.get()?.iter().find(|it| it.games.contains(&variant))
}

/// What the engine for a game is called.
pub(crate) fn name_for(variant: Variant) -> &'static str {
    substitute(variant).map_or("Dufresne", |it| &it.name)
}

fn resting() -> MutexGuard<'static, Vec<(Variant, Analyst)>> {
    RESTING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Our engine, with the tables that have been built.
pub(super) fn own_engine(threads: usize) -> Engine {
    let mut engine = Engine::new(HASH_MEGABYTES);
    engine.set_tables(Some(Arc::clone(data::tables())));
    engine.set_threads(threads);
    engine
}

/// Lends the engine for a game. One that fails is not used again.
pub(crate) fn with_analyst<T>(
    variant: Variant,
    work: impl FnOnce(&mut Analyst) -> Result<T, OutsideError>,
) -> Result<T, OutsideError> {
    let rested = {
        let mut resting = resting();
        resting.iter().rposition(|it| it.0 == variant).map(|at| resting.remove(at).1)
    };
    let mut analyst = match (rested, substitute(variant)) {
        (Some(analyst), _) => analyst,
        (None, Some(substitute)) => Analyst::Outside(substitute.program.start()?),
        (None, None) => own_engine(1).into(),
    };
    let done = work(&mut analyst)?;
    let mut resting = resting();
    resting.push((variant, analyst));
    if resting.len() > MOST_RESTING {
        resting.remove(0);
    }
    Ok(done)
}

//! Endgame tables: `dufresne tables build` in an empty folder, and probes of what it has built.

use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use dufresne_game::Variant;
use dufresne_tables::{Endgame, Material, Tables};
use pico_args::Arguments;
use tempfile::TempDir;

use crate::memory::measured;
use crate::programs;
use crate::race::{Lap, Race};

/// The ending in which the Syzygy generator is raced, and those that it needs.
const LARGE: &str = "KRBvKR";
const SEQUELS: [&str; 3] = ["KRBvK", "KRvKR", "KRvKB"];
const PROBES: usize = 1_000_000;
/// No ending gives more than one position in this many to the probes.
const PROBE_STRIDE: usize = 13;

pub fn draughts(arguments: &mut Arguments) -> Result<Vec<Race>> {
    let pieces: String = arguments.opt_value_from_str("--pieces")?.unwrap_or("5".into());
    let game: String = arguments.opt_value_from_str("--game")?.unwrap_or("german".into());
    let (ours, title) = (programs::dufresne()?, format!("Tables for {game}, {pieces} pieces"));
    let lap = move || {
        let data = TempDir::new()?;
        let (lap, megabytes) = build(&ours, data.path(), &["--game", &game, "--pieces", &pieces])?;
        println!("  {megabytes:.0} MB of memory at the peak");
        Ok(lap)
    };
    Ok(vec![Race::new(title, "positions").with("Dufresne", lap)])
}

/// Each ending of up to four pieces in turn, so that its sub-tables exist.
pub fn small_chess(_: &mut Arguments) -> Result<Vec<Race>> {
    let (ours, data, mut times) = (programs::dufresne()?, TempDir::new()?, Vec::new());
    for ending in Material::up_to(Variant::Chess, 4)? {
        let (lap, _) = build(&ours, data.path(), &["--material", &ending.to_string()])?;
        times.push((lap.seconds, ending));
    }
    times.sort_by(|one, other| other.0.total_cmp(&one.0));
    println!("All {} tables: {:.2} s", times.len(), times.iter().map(|it| it.0).sum::<f64>());
    times.iter().take(5).for_each(|(seconds, ending)| println!("  {ending:<20}{seconds:>9.3} s"));
    Ok(Vec::new())
}

pub fn large_chess(arguments: &mut Arguments) -> Result<Vec<Race>> {
    let absolute = |path: &str| std::path::absolute(path);
    let generator: PathBuf = arguments.value_from_fn("--rtbgen", absolute)?;
    let small_files: PathBuf = arguments.value_from_fn("--syzygy", absolute)?;
    let (ours, threads) = (programs::dufresne()?, std::thread::available_parallelism()?);
    let our_lap = move || {
        let data = TempDir::new()?;
        for sequel in SEQUELS {
            build(&ours, data.path(), &["--material", sequel])?;
        }
        let (lap, _) = build(&ours, data.path(), &["--material", LARGE])?;
        Ok(Lap { count: 1, ..lap })
    };
    let their_lap = move || {
        let (folder, mut command) = (TempDir::new()?, Command::new(&generator));
        command.current_dir(&folder).env("RTBPATH", &small_files);
        command.args(["--threads", &threads.to_string(), LARGE]);
        let lap = Lap::of(|| programs::output(&mut command).map(|_| 1))?;
        ensure!(folder.path().join(format!("{LARGE}.rtbz")).exists(), "no table was written");
        Ok(lap)
    };
    Ok(vec![Race::new(LARGE, "tables").with("Dufresne", our_lap).with("rtbgen", their_lap)])
}

pub fn probe(_: &mut Arguments) -> Result<Vec<Race>> {
    Ok(vec![
        probe_race::<dufresne_chess::Position>(Variant::Chess, "KQvKR")?,
        probe_race::<dufresne_draughts::Position>(Variant::German, "KKmvKm")?,
    ])
}

/// Probes of mapped files, in an order that no cache can foresee.
fn probe_race<G: Endgame>(variant: Variant, name: &str) -> Result<Race> {
    let data = TempDir::new()?;
    let (tables, ending) = (Tables::open(data.path()), Material::parse(variant, name)?);
    tables.build(&[ending], Default::default())?;
    let mut samples: Vec<_> = tables.positions::<G>(ending)?.step_by(PROBE_STRIDE).collect();
    fastrand::Rng::with_seed(1).shuffle(&mut samples);
    let lap = move || {
        let _kept_until_the_end = &data;
        Lap::of(|| {
            for (position, value) in samples.iter().cycle().take(PROBES) {
                ensure!(tables.probe(black_box(position)) == Some(*value), "{position:?} differs");
            }
            Ok(PROBES as u64)
        })
    };
    Ok(Race::new(format!("{} {name}", variant.title()), "probes").with("Dufresne", lap))
}

/// Times a build, and gives the positions that are ready after it and the memory that it took.
fn build(program: &Path, data: &Path, endings: &[&str]) -> Result<(Lap, f64)> {
    let mut command = Command::new(program);
    let run =
        measured(command.args(["tables", "build", "--json", "--data"]).arg(data).args(endings))?;
    let report: serde_json::Value = serde_json::from_str(&run.printed)?;
    let count = report["positions"].as_u64().context("no positions were counted")?;
    Ok((Lap { count, seconds: run.seconds }, run.megabytes))
}

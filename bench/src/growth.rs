//! How the time and memory of a command grow with its file.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use pico_args::Arguments;
use tempfile::TempDir;

use crate::memory::measured;
use crate::programs;
use crate::race::Race;

const RUNS: usize = 3;

/// `check` and `convert` on 100 MB and on 1 GB.
pub fn streaming(arguments: &mut Arguments) -> Result<Vec<Race>> {
    let (games, folder) = (sample(arguments)?, TempDir::new()?);
    let copies = 100_000_000_usize.div_ceil(games.len().max(1));
    let files = [copies, 10 * copies].map(|it| repeated(&games, it, folder.path()));
    let files: Vec<_> = files.into_iter().collect::<Result<_>>()?;
    grow(&["check"], &files)?;
    grow(&["convert", "--to", "pgn", "-o", "/dev/null"], &files)?;
    Ok(Vec::new())
}

/// A PDF of a file as it is, and of 1,000 and 2,000 of its games.
pub fn publishing(arguments: &mut Arguments) -> Result<Vec<Race>> {
    let (games, folder) = (sample(arguments)?, TempDir::new()?);
    let count = games.windows(7).filter(|it| it == b"[Event ").count().max(1);
    let copies = [1, 1000_usize.div_ceil(count), 2 * 1000_usize.div_ceil(count)];
    let files = copies.map(|it| repeated(&games, it, folder.path()));
    let files: Vec<_> = files.into_iter().collect::<Result<_>>()?;
    println!("{:?} games", copies.map(|it| it * count));
    grow(&["publish", "--to", "pdf", "-o", "/dev/null"], &files)?;
    Ok(Vec::new())
}

fn sample(arguments: &mut Arguments) -> Result<Vec<u8>> {
    let path: PathBuf = arguments.value_from_str("--pgn")?;
    std::fs::read(&path).with_context(|| format!("cannot read {path:?}"))
}

fn repeated(games: &[u8], copies: usize, folder: &Path) -> Result<PathBuf> {
    let path = folder.join(format!("{copies}.pgn"));
    let mut file = File::create(&path)?;
    (0..copies).try_for_each(|_| file.write_all(games))?;
    file.sync_all()?;
    Ok(path)
}

/// Prints each file's best time, and its ratio to that of the file before.
fn grow(arguments: &[&str], files: &[PathBuf]) -> Result<()> {
    let (program, mut before) = (programs::dufresne()?, None);
    for file in files {
        let mut command = Command::new(&program);
        command.args(arguments).arg(file).stderr(Stdio::null());
        let runs: Vec<_> = (0..RUNS).map(|_| measured(&mut command)).collect::<Result<_>>()?;
        let seconds = runs.iter().map(|it| it.seconds).fold(f64::MAX, f64::min);
        let memory = runs.iter().map(|it| it.megabytes).fold(0.0, f64::max);
        let size = file.metadata()?.len() as f64 / 1e6;
        let ratio = before.replace(seconds).map(|it| format!(", {:.2}× the time", seconds / it));
        let (name, ratio) = (arguments[0], ratio.unwrap_or_default());
        println!("{name} of {size:.1} MB: {seconds:.2} s, {memory:.0} MB of memory{ratio}");
    }
    Ok(())
}

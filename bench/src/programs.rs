//! Builds and runs the programs that the benchmarks time.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::race::Lap;

const BENCH: &str = env!("CARGO_MANIFEST_DIR");

/// Builds a program of `peers/src/bin/` with its best settings, for this very processor.
pub fn peer(name: &str) -> Result<PathBuf> {
    let target = Path::new(BENCH).join("target");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(BENCH).env("RUSTFLAGS", "-C target-cpu=native");
    cargo.args(["build", "--quiet", "--profile=peer", "--package=peers", "--bin", name]);
    if dufresne_game::cpu::Modern::detect().is_some() {
        cargo.arg("--features=bmi2");
    }
    output(cargo.arg("--target-dir").arg(&target))?;
    Ok(target.join("peer").join(name))
}

/// Builds Dufresne as its users do. `DUFRESNE_PROGRAM` names a ready build to take instead.
pub fn dufresne() -> Result<PathBuf> {
    if let Some(ready) = std::env::var_os("DUFRESNE_PROGRAM") {
        return Ok(ready.into());
    }
    let root = Path::new(BENCH).join("..");
    let build = ["build", "--quiet", "--release", "--bin=dufresne", "--target-dir=target"];
    output(Command::new(env!("CARGO")).current_dir(&root).args(build))?;
    Ok(root.join("target/release/dufresne"))
}

/// What a command prints, if it succeeds.
pub fn output(command: &mut Command) -> Result<String> {
    let ended = command.output().with_context(|| format!("cannot start {command:?}"))?;
    let complaints = String::from_utf8_lossy(&ended.stderr);
    ensure!(ended.status.success(), "{command:?} ended with {}\n{complaints}", ended.status);
    Ok(String::from_utf8_lossy(&ended.stdout).into_owned())
}

/// A runner for a program that times itself, and prints its count and its seconds.
pub fn self_timed(program: &Path, arguments: &[&str]) -> impl FnMut() -> Result<Lap> + use<> {
    let mut command = Command::new(program);
    command.args(arguments);
    move || {
        let printed = output(&mut command)?;
        let lap = printed.trim().split_once(' ').and_then(|(count, seconds)| {
            Some(Lap { count: count.parse().ok()?, seconds: seconds.parse().ok()? })
        });
        lap.with_context(|| format!("expected a count and seconds, found {printed:?}"))
    }
}

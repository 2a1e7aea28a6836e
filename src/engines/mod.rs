//! The engines, and work on them.

mod bench;
mod contest;
mod dxp;
mod protocols;
mod stable;
mod train;

pub(crate) use self::stable::{Substitutes, name_for, with_analyst};
use crate::report::Status;
use crate::shards::Divisible;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Uci(protocols::Uci),
    Hub(protocols::Hub),
    Dxp(dxp::Exchange),
    Match(Box<contest::Match>),
    Bench(bench::Bench),
    #[command(subcommand)]
    Train(train::Train),
}

impl Command {
    pub(crate) fn divisible(self) -> Option<Box<dyn Divisible>> {
        match self {
            Self::Match(command) => Some(command),
            Self::Train(train::Train::Data(command)) => Some(Box::new(command)),
            _ => None,
        }
    }

    pub(crate) fn run(self) -> anyhow::Result<Status> {
        match self {
            Self::Uci(command) => command.run(),
            Self::Hub(command) => command.run(),
            Self::Dxp(command) => command.run(),
            Self::Match(command) => command.run(),
            Self::Bench(command) => command.run(),
            Self::Train(command) => command.run(),
        }?;
        Ok(Status::Done)
    }
}

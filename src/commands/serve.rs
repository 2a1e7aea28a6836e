//! `dufresne` and `dufresne serve`

use std::io::{self, Write};
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyhow::Context;
use dufresne_actions::files;
use dufresne_actions::{App, DataFolder, Item, NewFile, Opened};
use dufresne_server::Server;

use super::arguments::{Reading, Sites, Substitutes};
use super::sharing::{self, Sharing};
use crate::terminal::interrupt;
use crate::terminal::report::{self, Status};
use crate::{allocator, bundled};

/// The year of Dufresne's textbook. A steady port keeps bookmarks working.
const USUAL_PORT: u16 = 1884;
/// How often the wait looks for Ctrl-C.
const GLANCE: Duration = Duration::from_millis(50);
/// The app lists the rest.
const ERRORS_PRINTED: usize = 5;

/// Start the app: books beside a live board, and games against the program
#[derive(clap::Args)]
#[command(after_help = "Examples:
  dufresne serve games.pgn textbook.txt
  dufresne serve --share
  dufresne serve --port 0 --no-open")]
pub(crate) struct Serve {
    /// Books to put on the shelf: files of any format that Dufresne reads, or - for standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// The port on this computer; 0 picks a free one [default: 1884, if it is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,

    /// Only print the address, and do not open a browser
    #[arg(long)]
    no_open: bool,

    #[command(flatten)]
    sharing: Sharing,

    #[command(flatten)]
    substitutes: Substitutes,

    #[command(flatten)]
    reading: Reading,

    #[command(flatten)]
    sites: Sites,
}

impl Serve {
    pub(crate) fn run(self, data: &DataFolder) -> anyhow::Result<Status> {
        allocator::decline_huge_pages();
        let app = Arc::new(App::new(data.clone(), &self.substitutes.programs, &bundled::BOOKS)?);
        let (listener, (key, unkept)) = (self.listen()?, data.key()?);
        let ids = self.files.iter().map(|path| self.shelve(path, &app));
        let ids = ids.collect::<anyhow::Result<Vec<_>>>()?;
        let port = listener.local_addr()?.port();
        let (address, shared_at) =
            (format!("http://127.0.0.1:{port}/?key={key}"), self.sharing.origins(port)?);
        if !shared_at.is_empty() {
            app.club.settle(Default::default())?;
        }
        let languages = bundled::languages(data);
        let (pages, reach, answers) = (bundled::page, self.sites.reach(), Default::default());
        let tactics = dufresne_actions::rated::Stock::new(&bundled::TACTICS);
        let server = Server {
            app: Arc::clone(&app),
            languages,
            key,
            pages,
            reach,
            tactics,
            answers,
            shared_at,
        };
        let (invitations, running) = (server.invitations(), server.start(listener)?);
        let stop = interrupt::flag();
        writeln!(io::stdout(), "{address}")?;
        report::say("Dufresne is running at that address. Press Ctrl-C to stop it.\n");
        sharing::show(&invitations);
        if let Some(cause) = unkept {
            report::warning(&format!("the key in it holds only for this run: {cause}"));
        }
        if !self.no_open {
            let page = match &ids[..] {
                _ if !invitations.is_empty() => format!("{address}#/club"),
                [id] => format!("{address}#/book/{id}"),
                _ => address,
            };
            let door = data.door_to(&page);
            std::thread::spawn(move || {
                if !door.is_ok_and(|it| open::that_detached(it).is_ok()) {
                    report::say("No browser could be started, so open the address yourself.\n");
                }
            });
        }
        while !stop.load(Relaxed) {
            std::thread::sleep(GLANCE);
        }
        drop(running);
        match app.boards.close() {
            Some(cause) => report::say(&format!("\nStopped. A game is not saved. {cause}\n")),
            None => report::say("\nStopped. Your books, games and progress are kept.\n"),
        }
        Ok(Status::Done)
    }

    fn shelve(&self, path: &Path, app: &App) -> anyhow::Result<String> {
        let Opened { id, unsaved } =
            app.shelf.open(NewFile::at(path, &self.reading.options(&app.data))?)?;
        if let Item::Whole(open) = app.book(&id)? {
            let errors = open.findings.iter().filter(|it| it.is_error()).take(ERRORS_PRINTED);
            report::findings(Some(&files::name(path)), &errors.cloned().collect::<Vec<_>>());
        }
        if let Some(cause) = unsaved {
            report::warning(&format!(
                "{} stays on the shelf only for this run. {cause}",
                files::name(path)
            ));
        }
        Ok(id)
    }

    fn listen(&self) -> anyhow::Result<TcpListener> {
        let bind = |port| TcpListener::bind((self.sharing.interface(), port));
        match self.port {
            Some(port) => bind(port).with_context(|| {
                format!("cannot listen on port {port}; --port 0 picks a free one")
            }),
            None => bind(USUAL_PORT).or_else(|_| bind(0)).context("cannot listen on any port"),
        }
    }
}

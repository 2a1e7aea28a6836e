//! Asks Tesseract, which is a separate program, for the words of a picture.

use std::io::{self, Read, Seek, Write};
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use dufresne_formats::Recognition;
use dufresne_vision::Grey;

use super::words::Boxed;
use crate::error::Error;
use crate::limits;
use crate::sheet::Area;

const PROGRAM: &str = "tesseract";
const USUAL_LANGUAGE: &str = "eng";
/// All is taken for lines of one block, since Tesseract's own search for columns drops the numbers
/// of a table of moves.
const ARGUMENTS: [&str; 10] = [
    "stdin",
    "stdout",
    "--psm",
    "6",
    "--dpi",
    "300",
    "-c",
    "tessedit_create_tsv=1",
    "-c",
    "tessedit_do_invert=0",
];
const GLANCE: Duration = Duration::from_millis(5);

pub(crate) struct Tesseract {
    wanted: Recognition,
    /// The languages that are installed, if the program is.
    installed: OnceLock<Option<Vec<String>>>,
}

impl Tesseract {
    pub(crate) fn new(wanted: &Recognition) -> Self {
        Self { wanted: wanted.clone(), installed: OnceLock::new() }
    }

    fn installed(&self) -> Option<&[String]> {
        let ask = || {
            let listed =
                Command::new(PROGRAM).arg("--list-langs").stdin(Stdio::null()).output().ok()?;
            let names = String::from_utf8_lossy(&listed.stdout);
            Some(
                names
                    .lines()
                    .skip(1)
                    .map(str::trim)
                    .filter(|it| *it != "osd")
                    .map(str::to_owned)
                    .collect(),
            )
        };
        self.installed.get_or_init(ask).as_deref()
    }

    /// The languages that it will read.
    fn languages(&self) -> Option<&str> {
        match &self.wanted {
            Recognition::Off => None,
            Recognition::Languages(names) => Some(names),
            Recognition::Usual => {
                let all = self.installed()?;
                all.iter().find(|it| *it == USUAL_LANGUAGE).or(all.first()).map(String::as_str)
            }
        }
    }

    /// Differs wherever the words of a page would.
    pub(crate) fn name(&self) -> &str {
        self.languages().unwrap_or_default()
    }

    /// Whether it is to be used. It is an error if languages were asked for that cannot be had.
    pub(crate) fn is_ready(&self) -> Result<bool, Error> {
        let Recognition::Languages(names) = &self.wanted else {
            return Ok(self.languages().is_some());
        };
        let all =
            self.installed().ok_or_else(|| Error::Tesseract("is not installed".to_owned()))?;
        match names.split('+').find(|name| !all.iter().any(|it| it == name)) {
            Some(name) => {
                Err(Error::Tesseract(format!("has no language {name}, only {}", all.join(", "))))
            }
            None => Ok(true),
        }
    }

    /// How to get the words that are missing.
    pub(crate) fn advice(&self) -> String {
        match self.wanted {
            Recognition::Off => "leave out --ocr none to get the words and moves".to_owned(),
            _ => "install Tesseract (the package tesseract-ocr) to get the words and moves"
                .to_owned(),
        }
    }

    /// Line by line, in pixels.
    pub(crate) fn read(&self, page: &Grey) -> Result<Vec<Vec<Boxed>>, Error> {
        let table = self.run(page).map_err(|cause| Error::Tesseract(format!("failed: {cause}")))?;
        Ok(lines(&table))
    }

    fn run(&self, page: &Grey) -> io::Result<String> {
        let (mut input, mut output) = (tempfile::tempfile()?, tempfile::tempfile()?);
        write!(input, "P5\n{} {}\n255\n", page.width(), page.height())?;
        input.write_all(page.pixels())?;
        input.rewind()?;
        let mut command = Command::new(PROGRAM);
        // Pages are read side by side already.
        command.args(ARGUMENTS).args(["-l", self.name()]).env("OMP_THREAD_LIMIT", "1");
        let mut child =
            command.stdin(input).stdout(output.try_clone()?).stderr(Stdio::null()).spawn()?;
        let began = Instant::now();
        while child.try_wait()?.is_none() {
            if began.elapsed() > limits::RECOGNITION {
                child.kill().and_then(|()| child.wait())?;
                return Err(io::Error::other(format!(
                    "it took more than {} seconds",
                    limits::RECOGNITION.as_secs()
                )));
            }
            std::thread::sleep(GLANCE);
        }
        let (status, mut table) = (child.wait()?, Vec::new());
        output.rewind().and_then(|()| output.read_to_end(&mut table))?;
        if status.success() {
            Ok(String::from_utf8_lossy(&table).into_owned())
        } else {
            Err(io::Error::other(status.to_string()))
        }
    }
}

/// Each row has its level, five counts, its box, a confidence and its text.
fn lines(table: &str) -> Vec<Vec<Boxed>> {
    let mut lines = Vec::<Vec<Boxed>>::new();
    for row in table.lines() {
        match row.split('\t').collect::<Vec<_>>()[..] {
            ["4", ..] => lines.push(Vec::new()),
            ["5", _, _, _, _, _, left, top, width, height, _, text] if !text.trim().is_empty() => {
                let [left, top, width, height] =
                    [left, top, width, height].map(|it| f32::from(it.parse::<u16>().unwrap_or(0)));
                let area = Area { left, top, right: left + width, bottom: top + height };
                lines
                    .last_mut()
                    .into_iter()
                    .for_each(|it| it.push(Boxed { text: text.trim().to_owned(), area }));
            }
            _ => {}
        }
    }
    lines
}

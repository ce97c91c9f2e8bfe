//! Standard output and error, the progress bar, and the exit code.

use anstream::AutoStream;
use indicatif::{ProgressBar, ProgressStyle};
use kifu::unstable::{
    ExportError, Look, Paint, Progress, describe, is_unprintable, printable, printable_char,
};
use kifu::{ReadError, SaveError};
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::mpsc;
use std::time::{Duration, Instant};

/// The exit code. With several inputs, the highest counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    #[default]
    Well,
    Faults,
    Trouble,
}

/// What ends a run early.
#[derive(Debug)]
pub(super) enum Failure {
    /// Nobody wants more output.
    Done,
    Message(String),
}

pub(super) type Outcome<T = ()> = Result<T, Failure>;

impl From<String> for Failure {
    fn from(message: String) -> Failure {
        Failure::Message(message)
    }
}

impl From<&str> for Failure {
    fn from(message: &str) -> Failure {
        Failure::Message(message.to_owned())
    }
}

impl From<ReadError> for Failure {
    fn from(error: ReadError) -> Failure {
        Failure::Message(error.to_string())
    }
}

impl From<ExportError> for Failure {
    fn from(error: ExportError) -> Failure {
        match error {
            ExportError::Save(name, error) => Failure::refused(name, error),
            error => Failure::Message(error.to_string()),
        }
    }
}

impl Failure {
    pub fn refused(name: impl Display, error: SaveError) -> Failure {
        match error {
            SaveError::Io(error) => Failure::writing(name, &error),
            SaveError::NoPath if name.to_string() == "-" => {
                "-: standard input can't be rewritten in place".into()
            }
            error => format!("{name}: {error}").into(),
        }
    }

    pub fn writing(name: impl Display, error: &io::Error) -> Failure {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Failure::Done,
            _ => format!("{name}: can't write: {}", describe(error)).into(),
        }
    }
}

pub(super) struct Console {
    /// For standard output.
    pub look: Look,
    pub error_look: Look,
    pub is_terminal: bool,
    status: Status,
    work: Option<Work>,
}

/// Reading that may come to deserve a progress bar.
struct Work {
    paths: Vec<PathBuf>,
    /// Of each reader.
    progress: Vec<Progress>,
    started: Instant,
    bar: Option<ProgressBar>,
}

impl Console {
    pub fn new(colour: clap::ColorChoice, ascii: bool) -> Console {
        let look = |automatic: anstream::ColorChoice| Look {
            colour: colour == clap::ColorChoice::Always
                || colour == clap::ColorChoice::Auto && automatic != anstream::ColorChoice::Never,
            ascii,
        };
        Console {
            look: look(AutoStream::choice(&io::stdout())),
            error_look: look(AutoStream::choice(&io::stderr())),
            is_terminal: io::stdout().is_terminal(),
            status: Status::Well,
            work: None,
        }
    }

    pub fn raise(&mut self, status: Status) {
        self.status = self.status.max(status);
    }

    pub fn has_had_trouble(&self) -> bool {
        self.status == Status::Trouble
    }

    /// Prints what is safe for a terminal.
    pub fn print(&mut self, bytes: impl AsRef<[u8]>) -> Outcome {
        let bytes = bytes.as_ref();
        if bytes.is_empty() {
            return Ok(());
        }
        let write = || {
            let mut out = AutoStream::always(io::stdout().lock());
            out.write_all(bytes).and_then(|()| out.flush())
        };
        let written = if self.is_terminal {
            self.above_bar(write)
        } else {
            write()
        };
        written.map_err(|error| Failure::writing("standard output", &error))
    }

    /// Prints records: byte for byte into a file or a pipe, but without control characters on a terminal.
    pub fn print_records(&mut self, bytes: &[u8]) -> Outcome {
        if !self.is_terminal {
            return self.print(bytes);
        }
        self.print_text(&String::from_utf8_lossy(bytes))
    }

    /// Prints lines of a user's text, with a visible sign for each control character.
    pub fn print_text(&mut self, text: &str) -> Outcome {
        let text = text.replace("\r\n", "\n");
        let shown = |character: char| {
            if is_unprintable(character) && !"\n\t".contains(character) {
                printable_char(character)
            } else {
                character
            }
        };
        self.print(text.chars().map(shown).collect::<String>())
    }

    /// Prints what is safe for a terminal on standard error, where a failure can't be reported.
    pub fn tell(&self, text: &str) {
        if !text.is_empty() {
            self.above_bar(|| {
                _ = AutoStream::always(io::stderr().lock()).write_all(text.as_bytes())
            });
        }
    }

    pub fn note(&self, message: impl Display) {
        self.tell(&format!("{}\n", printable(&message.to_string())));
    }

    pub fn warn(&self, message: impl Display) {
        self.tell(&format!(
            "{}: {}\n",
            self.error_look.paint(Paint::Warning, "warning"),
            printable(&message.to_string())
        ));
    }

    /// Passes on what the guard has to say of replacing a file.
    pub fn replaced(&self, name: impl Display, outcome: Result<Vec<String>, SaveError>) -> Outcome {
        for warning in outcome.map_err(|refusal| Failure::refused(&name, refusal))? {
            self.warn(format_args!("{name}: {warning}"));
        }
        Ok(())
    }

    /// Says that a job couldn't be done. The run goes on.
    pub fn trouble(&mut self, message: impl Display) {
        self.raise(Status::Trouble);
        self.tell(&format!(
            "{}: {}\n",
            self.error_look.paint(Paint::Error, "error"),
            printable(&message.to_string())
        ));
    }

    fn above_bar<T>(&self, write: impl FnOnce() -> T) -> T {
        match self.work.as_ref().and_then(|work| work.bar.as_ref()) {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    pub fn begin_work(&mut self, paths: Vec<PathBuf>, progress: Progress) {
        self.begin_joint_work(paths, vec![progress]);
    }

    /// One bar for several readers.
    pub fn begin_joint_work(&mut self, paths: Vec<PathBuf>, progress: Vec<Progress>) {
        if io::stderr().is_terminal() {
            self.work = Some(Work {
                paths,
                progress,
                started: Instant::now(),
                bar: None,
            });
        }
    }

    pub fn show_progress(&mut self) {
        /// Work that ends sooner than this gets no bar.
        const PATIENCE: Duration = Duration::from_millis(400);
        let Some(work) = &mut self.work else {
            return;
        };
        if work.started.elapsed() <= PATIENCE {
            return;
        }
        let bar = work.bar.get_or_insert_with(|| {
            let (bar, template) = match Progress::total(&work.paths) {
                Some(total) => (
                    ProgressBar::new(total),
                    "[{bar:30}] {bytes} of {total_bytes}, {eta} left",
                ),
                None => (ProgressBar::no_length(), "{bytes} read, {bytes_per_sec}"),
            };
            bar.with_style(
                ProgressStyle::with_template(template)
                    .expect("the template is valid")
                    .progress_chars("=> "),
            )
        });
        bar.set_position(work.progress.iter().map(Progress::bytes).sum());
    }

    /// Keeps the bar up to date during a job that can't do so itself.
    pub fn show_progress_during<T>(&mut self, job: impl FnOnce() -> T) -> T {
        const TICK: Duration = Duration::from_millis(100);
        if self.work.is_none() {
            return job();
        }
        std::thread::scope(|scope| {
            // Dropping the sender, as the job ends, stops the ticks.
            let (_running, ended) = mpsc::channel::<()>();
            // The job is done even if there is no thread for its bar.
            _ = std::thread::Builder::new().spawn_scoped(scope, move || {
                while ended.recv_timeout(TICK) == Err(mpsc::RecvTimeoutError::Timeout) {
                    self.show_progress();
                }
            });
            job()
        })
    }

    pub fn end_work(&mut self) {
        if let Some(Work { bar: Some(bar), .. }) = self.work.take() {
            bar.finish_and_clear();
        }
    }

    pub fn finish(&mut self, outcome: Outcome) -> ExitCode {
        self.end_work();
        if let Err(Failure::Message(message)) = outcome {
            self.trouble(message);
        }
        ExitCode::from(self.status as u8)
    }
}

//! Standard output and error, the progress bar, and the exit code.

use super::Common;
use anstream::AutoStream;
use indicatif::{ProgressBar, ProgressStyle};
use kifu::diagnostic::words::{is_unprintable, printable, printable_char};
use kifu::document::{AddedGameTags, Folded, describe};
use kifu::files::{Progress, Target};
use kifu::render::{Look, Paint};
use kifu::{CheckedRecord, Diagnostic, Encoding, ReadError, Reader, SaveError};
use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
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

impl From<Box<Diagnostic>> for Failure {
    fn from(fault: Box<Diagnostic>) -> Failure {
        Failure::Message(format!("{} [{}]", fault.message(), fault.code()))
    }
}

impl Failure {
    pub fn refused(name: impl Display, error: SaveError) -> Failure {
        match error {
            SaveError::Io(error) => Failure::writing(name, &error),
            SaveError::NoPath if name.to_string() == "-" => {
                "-: standard input can't be rewritten in place".into()
            }
            SaveError::Selection { .. } => format!("{name}: {error}; `--force` replaces it").into(),
            SaveError::Encoding { is_guess: true, .. } => {
                format!("{name}: {error}; once `--encoding` names it, the file can become UTF-8")
                    .into()
            }
            SaveError::EmptyPage(reason) => reason.into(),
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
    screen: Screen,
    guesses: Guesses,
    /// In all outputs. They are told of once, at the end.
    game_tags: Mutex<AddedGameTags>,
    status: Status,
    /// The progress of each reader, and when they started. A bar is shown if they take long.
    work: Option<(Vec<Progress>, Instant)>,
}

/// Each file's guessed encoding, and whether the user has been told. Any thread can add to them.
#[derive(Clone, Default)]
pub(super) struct Guesses(Arc<Mutex<BTreeMap<String, (Encoding, bool)>>>);

/// Standard output for records: byte for byte into a file or a pipe, but without control
/// characters on a terminal.
#[derive(Clone)]
pub(super) struct Screen {
    is_terminal: bool,
    bar: Arc<Mutex<Option<ProgressBar>>>,
}

fn locked<T>(value: &Mutex<T>) -> MutexGuard<'_, T> {
    value.lock().unwrap_or_else(PoisonError::into_inner)
}

fn bar(total: Option<u64>, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    let bar = total.map_or_else(ProgressBar::no_length, ProgressBar::new);
    bar.with_style(style.progress_chars("=> "))
}

impl Guesses {
    pub fn add(&self, file: &str, encoding: Encoding) {
        locked(&self.0)
            .entry(file.to_owned())
            .or_insert((encoding, false));
    }
}

impl Screen {
    fn above_bar<T>(&self, write: impl FnOnce() -> T) -> T {
        match locked(&self.bar).as_ref() {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    fn print(&self, bytes: &[u8]) -> io::Result<()> {
        let write = || {
            let mut out = AutoStream::always(io::stdout().lock());
            out.write_all(bytes).and_then(|()| out.flush())
        };
        match (bytes.is_empty(), self.is_terminal) {
            (true, _) => Ok(()),
            (_, true) => self.above_bar(write),
            (_, false) => write(),
        }
    }
}

impl Write for Screen {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.is_terminal {
            self.print(with_signs(&String::from_utf8_lossy(bytes)).as_bytes())?;
        } else {
            self.print(bytes)?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Lines of a user's text, with a visible sign for each control character.
fn with_signs(text: &str) -> String {
    let shown = |character: char| {
        if is_unprintable(character) && !"\n\t".contains(character) {
            printable_char(character)
        } else {
            character
        }
    };
    text.replace("\r\n", "\n").chars().map(shown).collect()
}

impl Console {
    pub fn new(common: &Common) -> Console {
        let look = |automatic: anstream::ColorChoice| Look {
            colour: common.color == clap::ColorChoice::Always
                || common.color == clap::ColorChoice::Auto
                    && automatic != anstream::ColorChoice::Never,
            ascii: common.ascii,
        };
        Console {
            look: look(AutoStream::choice(&io::stdout())),
            error_look: look(AutoStream::choice(&io::stderr())),
            screen: Screen {
                is_terminal: io::stdout().is_terminal(),
                bar: Arc::default(),
            },
            guesses: common.guesses.clone(),
            game_tags: Mutex::default(),
            status: Status::Well,
            work: None,
        }
    }

    /// Whether standard output is a terminal.
    pub fn is_terminal(&self) -> bool {
        self.screen.is_terminal
    }

    pub fn screen(&self) -> Screen {
        self.screen.clone()
    }

    pub fn raise(&mut self, status: Status) {
        self.status = self.status.max(status);
    }

    pub fn has_had_trouble(&self) -> bool {
        self.status == Status::Trouble
    }

    /// Prints what is safe for a terminal.
    pub fn print(&mut self, bytes: impl AsRef<[u8]>) -> Outcome {
        let written = self.screen.print(bytes.as_ref());
        written.map_err(|error| Failure::writing("standard output", &error))
    }

    /// Prints records, as a [`Screen`] does.
    pub fn print_records(&mut self, bytes: &[u8]) -> Outcome {
        let written = self.screen.write_all(bytes);
        written.map_err(|error| Failure::writing("standard output", &error))
    }

    /// Prints lines of a user's text, with a visible sign for each control character.
    pub fn print_text(&mut self, text: &str) -> Outcome {
        self.print(with_signs(text))
    }

    /// Prints what is safe for a terminal on standard error, where a failure can't be reported.
    pub fn tell(&self, text: &str) {
        if !text.is_empty() {
            self.screen.above_bar(|| {
                _ = AutoStream::always(io::stderr().lock()).write_all(text.as_bytes())
            });
        }
    }

    pub fn note(&self, message: impl Display) {
        self.tell(&format!("{}\n", printable(&message.to_string())));
    }

    pub fn warn(&self, message: impl Display) {
        self.tell_as(Paint::Warning, "warning", message);
    }

    fn tell_as(&self, paint: Paint, label: &str, message: impl Display) {
        let (label, message) = (self.error_look.paint(paint, label), message.to_string());
        self.tell(&format!("{label}: {}\n", printable(&message)));
    }

    /// Passes on what the guard has to say of replacing a file.
    pub fn replaced(&self, name: impl Display, outcome: Result<Vec<String>, SaveError>) -> Outcome {
        for warning in outcome.map_err(|refusal| Failure::refused(&name, refusal))? {
            self.warn(format_args!("{name}: {warning}"));
        }
        Ok(())
    }

    pub fn count_game_tags(&self, added: AddedGameTags) {
        *locked(&self.game_tags) += added;
    }

    /// Replaces a file with something other than records, unless some input couldn't be read.
    pub fn write_file(&self, mut target: Target, bytes: &[u8]) -> Outcome {
        if self.has_had_trouble() {
            target.note_unread_input();
        }
        self.replaced(target.name().to_owned(), target.write_other_text(bytes))
    }

    /// Says that a job couldn't be done. The run goes on.
    pub fn trouble(&mut self, message: impl Display) {
        self.raise(Status::Trouble);
        self.error(message);
    }

    /// As [`Console::trouble`], but the caller sees to the exit code.
    pub fn error(&self, message: impl Display) {
        self.tell_as(Paint::Error, "error", message);
    }

    /// Reports a job's failure as trouble, so that the next job can be done.
    pub fn go_on(&mut self, outcome: Outcome) -> Outcome {
        match outcome {
            Err(Failure::Message(message)) => self.trouble(message),
            other => other?,
        }
        Ok(())
    }

    /// As [`Reader::fold_in_order`], but it shows progress, and reports what is wrong with a file.
    pub fn fold<S: Default + Send>(
        &mut self,
        reader: Reader,
        add: impl Fn(CheckedRecord, &mut S) + Sync,
        mut receive: impl FnMut(&mut Console, Folded<S>) -> Outcome + Send,
    ) -> Outcome {
        reader.fold_in_order(add, |folded| {
            if let Folded::End { file, trouble, .. } = folded
                && let Some(trouble) = trouble
            {
                self.trouble(format_args!("{file}: {trouble}"));
            }
            self.show_progress();
            receive(self, folded)
        })
    }

    /// Starts the clock for one bar over all these readers.
    pub fn begin_work(&mut self, progress: Vec<Progress>) {
        if io::stderr().is_terminal() {
            self.work = Some((progress, Instant::now()));
        }
    }

    /// Counts records instead of bytes, with a clock that runs while one is worked on.
    pub fn begin_slow_work(&mut self, total: impl FnOnce() -> Option<u64>) {
        if self.work.take().is_none() {
            return;
        }
        let bar = match total() {
            Some(total) => bar(
                Some(total),
                "[{bar:30}] {pos} of {len} records in {elapsed}, {eta} left",
            ),
            None if io::stdin().is_terminal() => return,
            None => bar(None, "{pos} records in {elapsed}"),
        };
        bar.enable_steady_tick(Duration::from_millis(250));
        *locked(&self.screen.bar) = Some(bar);
    }

    pub fn count_slow_records(&self, records: usize) {
        if self.work.is_none()
            && let Some(bar) = locked(&self.screen.bar).as_ref()
        {
            bar.inc(records as u64);
        }
    }

    pub fn show_progress(&mut self) {
        /// Work that ends sooner than this gets no bar.
        const PATIENCE: Duration = Duration::from_millis(400);
        let Some((progress, started)) = &self.work else {
            return;
        };
        if started.elapsed() <= PATIENCE {
            return;
        }
        let mut shown = locked(&self.screen.bar);
        let bar = shown.get_or_insert_with(|| match progress.iter().map(Progress::total).sum() {
            Some(total) => bar(
                Some(total),
                "[{bar:30}] {bytes} of {total_bytes}, {eta} left",
            ),
            None => bar(None, "{bytes} read, {bytes_per_sec}"),
        });
        bar.set_position(progress.iter().map(Progress::bytes).sum());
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

    /// Takes the bar away, and names the encodings that were guessed.
    pub fn end_work(&mut self) {
        self.work = None;
        if let Some(bar) = locked(&self.screen.bar).take() {
            bar.finish_and_clear();
        }
        for (file, (encoding, is_told)) in locked(&self.guesses.0).iter_mut() {
            if !std::mem::replace(is_told, true) {
                self.note(format_args!(
                    "{file}: not UTF-8, so read as {encoding}; `--encoding` overrides that guess"
                ));
            }
        }
    }

    pub fn finish(&mut self, outcome: Outcome) -> ExitCode {
        self.end_work();
        if let Some(message) = locked(&self.game_tags).message() {
            self.warn(message);
        }
        _ = self.go_on(outcome);
        ExitCode::from(self.status as u8)
    }
}

//! `kifu analyze`

use super::{Counts, Flags, Found, Product, Run, look_for};
use crate::common::require_paths;
use crate::export::Selection;
use crate::{Common, Console, Failure, Outcome};
use clap::{Args, ValueEnum};
use kifu::analysis::{SolveError, Solver};
use kifu::diagnostic::words::count;
use kifu::render::{Look, review_report};
use kifu::{Record, SaveError};
use std::path::PathBuf;

const PLIES: &str = "plies";
const PROBLEMS: &str = "problems";

/// Find the moves that lose by force, the shots that were played and those that were missed
#[derive(Args)]
#[command(after_help = "\
Examples:
  kifu analyze games.pdn
  kifu analyze -w games.pdn
  kifu analyze games.pdn --format problems | kifu convert --to handout -o lesson.html")]
pub(crate) struct Analyze {
    /// Files, folders or archives [default: standard input]
    paths: Vec<PathBuf>,
    /// What to write [default: human]
    #[arg(long, value_enum)]
    format: Option<Format>,
    #[command(flatten)]
    flags: Flags,
    /// Annotate the files in place, atomically
    #[arg(short, long, conflicts_with = "output")]
    write: bool,
    #[command(flatten)]
    selection: Selection,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// Each finding with its line
    Human,
    /// A line for each finding
    Json,
    /// The games, with comments, marks and variations added
    #[value(alias = "pdn")]
    Text,
    /// A record for each shot, played or missed, that has only one first move
    Problems,
}

impl Analyze {
    pub fn run(&self, common: &Common, console: &mut Console) -> Outcome {
        if !self.write {
            let counts = self.analyze(&self.paths, self.flags.output.clone(), common, console)?;
            console.note(self.summary(&counts));
            return Ok(());
        }
        if self.format() != Format::Text {
            return Err(
                "`-w` writes the games with their annotations, so it goes with `--format text`"
                    .into(),
            );
        }
        require_paths(&self.paths)?;
        let mut all = Counts::default();
        for path in self.rewritable_files(common, console)? {
            let outcome = self.analyze(
                std::slice::from_ref(&path),
                Some(path.clone()),
                common,
                console,
            );
            let outcome = outcome.map(|counts| {
                if counts.of(Counts::EDITED) > 0 {
                    console.note(format_args!(
                        "{}: annotated {}",
                        path.display(),
                        count(counts.of(Counts::EDITED), "game")
                    ));
                }
                all.absorb(counts);
            });
            console.go_on(outcome)?;
        }
        console.note(self.summary(&all));
        Ok(())
    }

    fn format(&self) -> Format {
        self.format.unwrap_or(if self.write {
            Format::Text
        } else {
            Format::Human
        })
    }

    /// The files of the paths that can be read and are not packed. The others are reported.
    fn rewritable_files(&self, common: &Common, console: &mut Console) -> Outcome<Vec<PathBuf>> {
        let mut files = Vec::new();
        console.fold(
            common.reader(&self.paths),
            |_, (): &mut ()| {},
            |console, folded| {
                match folded {
                    kifu::document::Folded::End {
                        path: Some(path),
                        trouble: None,
                        ..
                    } => files.push(path.to_owned()),
                    kifu::document::Folded::End {
                        file,
                        trouble: None,
                        ..
                    } => console.go_on(Err(Failure::refused(file, SaveError::NoPath)))?,
                    _ => {}
                }
                Ok(())
            },
        )?;
        common.require_rules_fit()?;
        Ok(files)
    }

    fn analyze(
        &self,
        paths: &[PathBuf],
        output: Option<PathBuf>,
        common: &Common,
        console: &mut Console,
    ) -> Outcome<Counts> {
        let (solver, target) = (self.flags.solver(), common.target(output.as_deref(), paths));
        let look = look_for(target.as_ref(), console);
        let product = match self.format() {
            Format::Human | Format::Json => Product::Report,
            Format::Text => Product::Annotated,
            Format::Problems => Product::NewRecords,
        };
        let search = |game: &mut Record, found: &mut Found| {
            self.analyze_game(&solver, game, found, look)
                .expect("nothing stops this solver")
        };
        Run {
            paths,
            selection: &self.selection,
            product,
            target,
            is_in_place: self.write,
            is_forced: self.flags.force,
        }
        .search_each(search, common, console)
    }

    /// Returns whether it has edited the record.
    fn analyze_game(
        &self,
        solver: &Solver,
        game: &mut Record,
        found: &mut Found,
        look: Look,
    ) -> Result<bool, SolveError> {
        let review = solver.analyze(game)?;
        found.counts.add(PLIES, game.main_line().moves().len());
        for finding in review.findings() {
            found.counts.add(finding.kind().name(), 1);
        }
        match self.format() {
            Format::Human => found.report += &review_report(&review, game, look),
            Format::Json => found.report.extend(
                review
                    .findings()
                    .iter()
                    .map(|finding| finding.to_json(game.origin())),
            ),
            Format::Text => return Ok(review.annotate(game)),
            Format::Problems => {
                let problems = solver.problems(game, &review)?;
                found.counts.add(PROBLEMS, problems.len());
                found.new_records.extend(problems);
            }
        }
        Ok(false)
    }

    fn summary(&self, counts: &Counts) -> String {
        let mut summary = format!("Analysed {}: ", count(counts.of(Counts::SEARCHED), "game"));
        let kinds = [
            ["loses", "losing move", "losing moves"],
            ["shot", "shot", "shots"],
            ["missed", "missed chance", "missed chances"],
        ];
        summary += &match counts.listed(&kinds) {
            _ if counts.of(PLIES) == 0 && counts.of(Counts::SEARCHED) > 0 => {
                "there are no moves, but `kifu solve` answers a set-up".to_owned()
            }
            findings if findings.is_empty() => "nothing found".to_owned(),
            findings => findings,
        };
        if self.format() == Format::Problems {
            summary += &format!("; made {}", count(counts.of(PROBLEMS), "problem"));
        }
        match counts.of(Counts::FAULTY) {
            0 => summary + ".",
            faulty => format!(
                "{summary}. {} with a fault, which `kifu check` explains; no move after it is analysed.",
                count(faulty, "record")
            ),
        }
    }
}

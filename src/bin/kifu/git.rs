//! `kifu git-diff`, `kifu git-merge` and `kifu setup-git`

use super::diff::{Style, read_editions};
use super::{Common, Console, Failure, Outcome, Status, merge};
use clap::Args;
use kifu::diagnostic::words::printable;
use kifu::document::Edition;
use kifu::document::describe;
use kifu::files::Target;
use kifu::games::Conventions;
use kifu::render::Paint;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

/// `diff` as git's external diff driver; see `setup-git`
#[derive(Args)]
#[command(after_help = "Example:\n  git config diff.kifu.command 'kifu git-diff'")]
pub(super) struct GitDiff {
    #[command(flatten)]
    style: Style,
    /// What git passes: path, old file, hash and mode, new file, hash and mode
    #[arg(required = true, allow_hyphen_values = true)]
    arguments: Vec<OsString>,
}

/// `merge` as git's merge driver; see `setup-git`
#[derive(Args)]
#[command(after_help = "Example:\n  git config merge.kifu.driver 'kifu git-merge %O %A %B %P'")]
pub(super) struct GitMerge {
    /// The version that both sides started from
    base: PathBuf,
    /// Our version, which is replaced with the result
    ours: PathBuf,
    /// Their version
    theirs: PathBuf,
    /// The file's path in the repository, perhaps after the size of conflict markers
    #[arg(value_name = "PATH", allow_hyphen_values = true)]
    rest: Vec<OsString>,
}

/// Make this git repository diff and merge *.pdn and *.bushi files with kifu
#[derive(Args)]
#[command(after_help = "Example:\n  kifu setup-git && git add .gitattributes")]
pub(super) struct SetupGit;

fn git(arguments: &[&str], paths: &[&Path]) -> Outcome<Output> {
    let output = Command::new("git")
        .args(arguments)
        .args(paths)
        .env_remove("GIT_EXTERNAL_DIFF")
        .output();
    output.map_err(|error| format!("can't run git: {}", describe(&error)).into())
}

/// What git prints, or what it complains of.
fn ask_git(arguments: &[&str]) -> Outcome<String> {
    let output = git(arguments, &[])?;
    let text = |bytes| String::from_utf8_lossy(bytes).trim_end().to_owned();
    if output.status.success() {
        Ok(text(&output.stdout))
    } else {
        Err(format!("git says: {}", text(&output.stderr)).into())
    }
}

impl GitDiff {
    /// git takes any exit code but 0 for a failure, so differences don't raise it.
    pub fn run(&self, common: &Common, console: &mut Console) -> Outcome {
        let (path, old, new, new_path) = match &self.arguments[..] {
            [path] => {
                return console.print(format!(
                    "* Unmerged path {}\n",
                    printable(&path.to_string_lossy())
                ));
            }
            [path, old, _, _, new, _, _, rest @ ..] => (
                path,
                Path::new(old),
                Path::new(new),
                rest.first().unwrap_or(path),
            ),
            _ => return Err(
                "git passes one argument, or seven or more; to compare two files, use `kifu diff`"
                    .into(),
            ),
        };
        // git's pager shows colour, although it is no terminal.
        console.look.colour |= common.color == clap::ColorChoice::Auto
            && std::env::var_os("GIT_PAGER_IN_USE").is_some()
            && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        let (path, new_path) = (path.to_string_lossy(), new_path.to_string_lossy());
        let heading = format!("diff --kifu a/{path} b/{new_path}");
        console.print(console.look.paint(Paint::Strong, printable(&heading)) + "\n")?;
        let [old_name, new_name] =
            [(old, "a", &path), (new, "b", &new_path)].map(|(file, side, path)| {
                if file == Path::new("/dev/null") {
                    "/dev/null".to_owned()
                } else {
                    format!("{side}/{path}")
                }
            });
        let editions = [(old, &old_name), (new, &new_name)]
            .map(|(file, name)| read_editions(Edition::read, &[file], Some(name), common));
        if let [Ok(old), Ok(new)] = &editions {
            let differs = self.style.print(&old[0], &new[0], console)?;
            return console.print(if differs {
                "\n"
            } else {
                "No change in meaning.\n"
            });
        }
        let options = ["diff", "--no-index", "--no-ext-diff", "--no-color", "--"];
        let patch = git(&options, &[old, new])?.stdout;
        // Its heading would name git's temporary files.
        let patch = String::from_utf8_lossy(&patch);
        match patch.find("\n@@ ") {
            Some(hunks) => console.print_text(&format!(
                "--- {old_name}\n+++ {new_name}{}",
                &patch[hunks..]
            )),
            None if patch.is_empty() => Ok(()),
            None => console.print_text(&format!("Binary files {old_name} and {new_name} differ\n")),
        }
    }
}

impl GitMerge {
    pub fn run(&self, common: &Common, console: &mut Console) -> Outcome {
        let name = self.rest.last().map(|name| name.to_string_lossy());
        let editions = read_editions(
            Edition::read_to_merge,
            &[&self.ours, &self.theirs, &self.base],
            name.as_deref(),
            common,
        );
        let reason = match editions {
            Ok(editions) if editions[0].is_plain_file() => {
                let target = common.target(Some(&self.ours), &[&self.ours]);
                match merge::join(&editions, Default::default(), target) {
                    // git can't pass `--encoding`.
                    Err(kifu::SaveError::Encoding { reason, .. }) => {
                        format!("{}: {reason}", editions[0].name())
                    }
                    merged => return merge::report(merged, Some(editions[0].name()), console),
                }
            }
            Err(Failure::Message(reason)) => reason,
            _ => "the file is packed".to_owned(),
        };
        console.warn(format_args!("{reason}; git merges it line by line"));
        let options = ["merge-file", "-Lours", "-Lbase", "-Ltheirs", "--"];
        let merged = git(&options, &[&self.ours, &self.base, &self.theirs])?;
        if !merged.status.success() {
            console.raise(Status::Faults);
        }
        Ok(())
    }
}

impl SetupGit {
    pub fn run(&self, console: &mut Console) -> Outcome {
        let path = Path::new(&ask_git(&["rev-parse", "--show-toplevel"])?).join(".gitattributes");
        let settings = [
            ("diff.kifu.command", "kifu git-diff"),
            ("merge.kifu.name", "game records, merged by meaning"),
            ("merge.kifu.driver", "kifu git-merge %O %A %B %P"),
        ];
        for (key, value) in settings {
            ask_git(&["config", "--local", key, value])?;
        }
        let target = Target::new(&path);
        let mut attributes = match std::fs::read(&path) {
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => Vec::new(),
            read => read.map_err(|error| format!("{}: {}", path.display(), describe(&error)))?,
        };
        for extension in Conventions::all_extensions() {
            let line = format!("*.{extension} diff=kifu merge=kifu");
            if !String::from_utf8_lossy(&attributes)
                .lines()
                .any(|other| other.trim() == line)
            {
                if attributes.last().is_some_and(|&last| last != b'\n') {
                    attributes.push(b'\n');
                }
                attributes.extend(line.bytes().chain([b'\n']));
            }
        }
        console.write_file(target, &attributes)?;
        console.note(
            format!("git now diffs and merges {} with kifu. Commit .gitattributes, and run this in each clone.", Conventions::extensions_in_words("*.", "and")),
        );
        Ok(())
    }
}

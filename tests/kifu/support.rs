//! Running the built binary in a folder of its own.

use serde_json::Value;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// `KIFU_BIN` names another build to try, such as an installed one.
pub fn binary() -> PathBuf {
    std::env::var_os("KIFU_BIN").map_or(env!("CARGO_BIN_EXE_kifu").into(), PathBuf::from)
}

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn fixture(name: &str) -> String {
    std::fs::read_to_string(project("fixtures").join(name)).unwrap()
}

pub struct Folder(tempfile::TempDir);

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub bytes: Vec<u8>,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    pub fn with(name: &str, bytes: impl AsRef<[u8]>) -> Folder {
        let folder = Folder::new();
        folder.put(name, bytes);
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn put(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Folder {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
        self
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    /// `arguments` are split at spaces.
    pub fn kifu(&self, arguments: &str) -> Run {
        self.feed(arguments, "")
    }

    pub fn feed(&self, arguments: &str, input: impl AsRef<[u8]>) -> Run {
        self.run(
            Command::new(binary()).args(arguments.split_whitespace()),
            input.as_ref(),
        )
    }

    /// Runs a shell command that finds `kifu` and a git with no settings of the user's.
    pub fn shell(&self, script: &str) -> Run {
        let path = format!(
            "{}:{}",
            binary().parent().unwrap().display(),
            std::env::var("PATH").unwrap()
        );
        let mut command = Command::new("sh");
        command
            .args(["-c", script])
            .env("PATH", path)
            .env("GIT_CONFIG_GLOBAL", "/dev/null")
            .env("GIT_CONFIG_NOSYSTEM", "1");
        for role in ["AUTHOR", "COMMITTER"] {
            command
                .env(format!("GIT_{role}_NAME"), "Test")
                .env(format!("GIT_{role}_EMAIL"), "test@example.com");
        }
        self.run(&mut command, b"")
    }

    pub fn run(&self, command: &mut Command, input: &[u8]) -> Run {
        command
            .current_dir(self.0.path())
            .env_remove("CLICOLOR_FORCE");
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            scope.spawn(move || stdin.write_all(input));
            child.wait_with_output().unwrap()
        });
        let err = String::from_utf8(output.stderr).unwrap();
        assert!(!err.contains("panicked"), "{err}");
        let out = String::from_utf8_lossy(&output.stdout).into_owned();
        Run {
            code: output.status.code().unwrap_or(-1),
            bytes: output.stdout,
            out,
            err,
        }
    }
}

pub fn kifu(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    Folder::new().feed(arguments, input)
}

/// What `fmt -w` makes of the text. That is what `fmt` prints, and a second `fmt` leaves it.
#[track_caller]
pub fn rewritten(text: &str) -> String {
    let folder = Folder::with("a.pdn", text);
    let run = folder.kifu("fmt -w a.pdn");
    let written = folder.text("a.pdn");
    assert_eq!(written, kifu("fmt", text).out, "{}", run.err);
    assert_eq!(kifu("fmt", &written).out, written);
    written
}

/// What `check` says of each record.
pub fn check(input: impl AsRef<[u8]>) -> Vec<Value> {
    kifu("check --format json", input).lines()
}

pub fn codes(record: &Value, severity: &str) -> Vec<String> {
    let diagnostics = record["diagnostics"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|found| found["severity"] == severity);
    diagnostics
        .map(|found| found["code"].as_str().unwrap().to_owned())
        .collect()
}

pub fn first_error(record: &Value) -> &Value {
    let mut diagnostics = record["diagnostics"].as_array().unwrap().iter();
    diagnostics
        .find(|found| found["severity"] == "error")
        .unwrap_or(&Value::Null)
}

/// What must not change however a record is saved.
pub fn verdicts(records: &[Value]) -> Vec<[&Value; 4]> {
    records
        .iter()
        .map(|record| ["game", "valid", "plies", "final"].map(|field| &record[field]))
        .collect()
}

impl Run {
    #[track_caller]
    pub fn exits(self, code: i32) -> Run {
        assert_eq!(
            self.code,
            code,
            "{}{}",
            self.out.chars().take(2000).collect::<String>(),
            self.err
        );
        self
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Run {
        assert!(
            self.err.contains(words) || self.out.contains(words),
            "no {words:?} in {}{}",
            self.out,
            self.err
        );
        self
    }

    pub fn lines(&self) -> Vec<Value> {
        self.out
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    /// Both streams, for a snapshot.
    pub fn transcript(&self) -> String {
        format!("{}{}[exit {}]", self.out, self.err, self.code)
    }
}

//! The comparisons in `docs/performance.md`. `cargo bench --bench speed -- WORD` runs some of them.

/// What the benchmarks share. Each uses a part of it.
pub mod support;

use kifu::Game;
use std::path::{Path, PathBuf};
use std::process::Command;
use support::{command, generate, json_lines, kifu, output, race, scratch, write};

const ROUNDS: usize = 15;
const ONE_THREAD: &str = "check --threads 1";

type Part = fn(&Path);

fn main() {
    let words: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    let oca = write("oca.pdn", support::oca());
    let parts: [(&str, Part); 9] = [
        ("rivals", rivals),
        ("games", games),
        ("threads", threads),
        ("writing", writing),
        ("visiting", visiting),
        ("start", start),
        ("proportion", proportion),
        ("limits", limits),
        ("memory", memory),
    ];
    for (name, part) in parts
        .into_iter()
        .filter(|(name, _)| words.is_empty() || words.iter().any(|word| word == name))
    {
        println!("\n{name}");
        part(&oca);
    }
}

fn plies(path: &Path) -> f64 {
    json_lines(kifu("check --format json", &[path]))
        .iter()
        .map(|record| record["plies"].as_f64().unwrap())
        .sum()
}

/// The text again and again, until it is as large as the OCA archive.
fn repeated(name: &str, text: &str, oca: &Path) -> PathBuf {
    write(
        name,
        format!("{text}\n").repeat(oca.metadata().unwrap().len() as usize / text.len() + 1),
    )
}

fn rivals(oca: &Path) {
    // dame-rs stops at the file's own terminators, such as `1-0`, but reads what `fmt` writes.
    let games = output(kifu("fmt", &[&support::data("pdn/dammen/wk2007.pdn")]));
    let international = repeated("international.pdn", &games, oca);
    let manifest = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/chess/Cargo.toml");
    let mut build = command(
        "cargo",
        "build --quiet --release --manifest-path",
        &[&manifest],
    );
    assert!(
        build
            .arg("--target-dir")
            .arg(scratch("chess"))
            .status()
            .unwrap()
            .success()
    );
    let yardstick = scratch("chess/release/chess-yardstick");
    let chess = write(
        "chess.pgn",
        output(command(&yardstick, "generate 1160000", &[])),
    );
    let chess_plies: f64 = output(command(&yardstick, "check", &[&chess]))
        .trim()
        .parse()
        .unwrap();

    let Some(python) = python_with_dame() else {
        return println!("  not run, since Python couldn't install dame-rs");
    };
    let mut dame = Command::new(python);
    dame.args([
        "-c",
        "import dame, sys; dame.OpeningBook.from_file(sys.argv[1], plies=1000)",
    ])
    .arg(&international);
    assert!(dame.status().unwrap().success());

    let rivals = [
        command(&yardstick, "check", &[&chess]),
        dame,
        kifu(ONE_THREAD, &[oca]),
        kifu(ONE_THREAD, &[&international]),
    ];
    let [chess_time, dame_time, oca_time, international_time] = race(rivals, ROUNDS);
    let chess_rate = chess_plies / chess_time;
    println!(
        "  pgn-reader with shakmaty: {:.1} million plies a second",
        chess_rate / 1e6
    );
    println!(
        "  dame-rs: {:.1} million",
        plies(&international) / dame_time / 1e6
    );
    for (name, rate) in [
        ("OCA", plies(oca) / oca_time),
        ("international", plies(&international) / international_time),
    ] {
        println!(
            "  kifu, {name}: {:.1} million, {:.2} times chess",
            rate / 1e6,
            rate / chess_rate
        );
    }
    println!(
        "  kifu, international: {:.1} times dame-rs",
        dame_time / international_time
    );
}

fn python_with_dame() -> Option<PathBuf> {
    let succeeds = |mut command: Command| command.status().is_ok_and(|status| status.success());
    let python = scratch("python/bin/python");
    let install = "-m pip install --quiet --disable-pip-version-check dame-rs==0.2.0";
    let has_python =
        python.exists() || succeeds(command("python3", "-m venv", &[&scratch("python")]));
    (has_python && succeeds(command(&python, install, &[]))).then_some(python)
}

fn games(oca: &Path) {
    let file = |game: Game| {
        let mut rng = fastrand::Rng::with_seed(1);
        let records: Vec<_> = (0..500)
            .map(|_| generate::record(game, 160, &mut rng).to_text())
            .collect();
        repeated(game.name(), &records.join("\n"), oca)
    };
    let dagaz = repeated(
        "dagaz.bushi",
        &std::fs::read_to_string(support::data("bushi/dagaz.bushi")).unwrap(),
        oca,
    );
    let oca_plies = plies(oca);
    for (name, path) in Game::all()
        .map(|game| (game.name(), file(game)))
        .chain([("bushi, Dagaz", dagaz)])
    {
        let [time, oca_time] = race([&path, oca].map(|path| kifu(ONE_THREAD, &[path])), ROUNDS);
        println!(
            "  {name:13} {:.2} of OCA's plies a second",
            plies(&path) / time / (oca_plies / oca_time)
        );
    }
}

fn threads(oca: &Path) {
    let large = write("oca-10.pdn", std::fs::read(oca).unwrap().repeat(10));
    let [one, two] = ["--threads 1", "--threads 2"]
        .map(|threads| output(kifu(&format!("check --format json {threads}"), &[&large])));
    assert!(one == two, "the output differs");
    // Two processes that share nothing show what the second core is worth on this machine.
    let mut pair = Command::new("sh");
    let script = format!("\"$0\" {ONE_THREAD} \"$1\" & \"$0\" {ONE_THREAD} \"$1\"; wait");
    pair.args(["-c", &script, env!("CARGO_BIN_EXE_kifu")])
        .arg(&large);
    let [one, two, pair] = race(
        [
            kifu(ONE_THREAD, &[&large]),
            kifu("check --threads 2", &[&large]),
            pair,
        ],
        ROUNDS,
    );
    println!(
        "  two threads: {:.2} times one; two processes: {:.2} times",
        one / two,
        2.0 * one / pair
    );
}

fn writing(oca: &Path) {
    let [check, jsonl, fmt] = race(
        ["check", "convert --to jsonl", "fmt"]
            .map(|job| kifu(&format!("{job} --threads 1"), &[oca])),
        ROUNDS,
    );
    println!(
        "  convert --to jsonl: {:.1} times the time of check\n  fmt: {:.1} times",
        jsonl / check,
        fmt / check
    );
}

fn visiting(oca: &Path) {
    let manifest = Path::new(env!("CARGO_MANIFEST_DIR")).join("Cargo.toml");
    let words = "build --quiet --release --example count --manifest-path";
    let mut build = command("cargo", words, &[&manifest]);
    assert!(build.status().unwrap().success());
    let example = Path::new(env!("CARGO_BIN_EXE_kifu")).with_file_name("examples/count");
    let [check, count] = race(
        [kifu("check", &[oca]), command(&example, "", &[oca])],
        ROUNDS,
    );
    println!(
        "  examples/count.rs: {:.0}% of the speed of check",
        100.0 * check / count
    );
}

fn start(_: &Path) {
    let small = write("small.pdn", "1. 32-28 19-23 2. 28x19 14x23 *\n");
    let [nothing, check] = race([Command::new("true"), kifu("check", &[&small])], 200);
    println!(
        "  one small record: {:.2} ms more than `true`",
        (check - nothing) * 1e3
    );
}

fn proportion(_: &Path) {
    let long_game = |plies: usize| {
        format!(
            "[GameType \"21\"]\n[FEN \"B:WK32:BK1\"]\n{}*\n",
            "1-5 32-28 5-1 28-32\n".repeat(plies / 4)
        )
        .repeat(20)
    };
    let long_chain = |squares: usize| {
        format!("[Game \"Bushi\"]\ne1{} *\n", ":e3:e1".repeat(squares / 2)).repeat(200)
    };
    let cases = [
        (
            "plies in a record",
            long_game as fn(usize) -> String,
            100_000,
        ),
        ("squares in a chain", long_chain, 10_000),
    ];
    for (what, text, size) in cases {
        let [small, large] =
            [size / 10, size].map(|size| write(&format!("size-{size}.pdn"), text(size)));
        let [small, large] = race(
            [kifu(ONE_THREAD, &[&small]), kifu(ONE_THREAD, &[&large])],
            5,
        );
        println!(
            "  {size} {what}: {:.1} times the time of a tenth as many",
            large / small
        );
    }
}

fn limits(oca: &Path) {
    let cases = [
        (
            "a 100 MB comment",
            format!("{{{}}}", "word ".repeat(20_000_000)),
        ),
        (
            "100,000 nested variations",
            "(1. d1:f3 ".repeat(100_000) + &")".repeat(100_000),
        ),
        (
            "a chain of ten million squares",
            format!("e10{}", ":e8:e10".repeat(5_000_000)),
        ),
    ];
    for (what, text) in cases {
        let path = write("limit.bushi", format!("1. e1:e3 {text} *\n\n1. e1:e3 *\n"));
        let verdicts = json_lines(kifu("check --format json", &[&path]));
        assert!(verdicts[0]["diagnostics"][0]["code"] == "limit" && verdicts[1]["valid"] == true);
        let mut capped = Command::new("sh");
        capped
            .args([
                "-c",
                "ulimit -v 524288 && exec \"$0\" check \"$1\"",
                env!("CARGO_BIN_EXE_kifu"),
            ])
            .arg(&path);
        let [time, oca_time] = race([capped, kifu(ONE_THREAD, &[oca])], 3);
        println!(
            "  {what}: refused in {time:.2} s, {:.1} times the time of OCA",
            time / oca_time
        );
    }
}

fn memory(oca: &Path) {
    if !support::can_measure_memory() {
        return;
    }
    let text = std::fs::read(oca).unwrap();
    let copies = 100_000_000 / text.len() + 1;
    let [small, large] = [("100MB.pdn", copies), ("1GB.pdn", 10 * copies)]
        .map(|(name, copies)| write(name, text.repeat(copies)));
    let binary = env!("CARGO_BIN_EXE_kifu");
    let measure = |script: String| {
        let report = Command::new("sh")
            .args(["-c", &script])
            .output()
            .unwrap()
            .stderr;
        let figures: Vec<f64> = String::from_utf8(report)
            .unwrap()
            .lines()
            .last()
            .unwrap()
            .split(' ')
            .map(|figure| figure.parse().unwrap())
            .collect();
        (figures[0], figures[1] / 1024.0)
    };
    let timed = |job: &str| format!("/usr/bin/time -f '%e %M' '{binary}' {job} > /dev/null");
    for job in ["check", "convert --to jsonl", "fmt"] {
        let [(tenth, _), (whole, peak)] =
            [&small, &large].map(|path| measure(timed(&format!("{job} '{}'", path.display()))));
        let (_, piped) = measure(format!("cat '{}' | {}", large.display(), timed(job)));
        println!(
            "  {job}, 1 GB: {peak:.0} MB from a path, {piped:.0} MB from a pipe, {:.1} times the time of a tenth",
            whole / tenth
        );
    }
    let (_, peak) = measure(format!(
        "'{binary}' convert --to json '{}' | {}",
        small.display(),
        timed("convert --to text")
    ));
    println!("  the JSON array of the 100 MB file back to text: {peak:.0} MB");
    for path in [small, large] {
        std::fs::remove_file(path).unwrap();
    }
}

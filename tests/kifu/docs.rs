//! The examples in the README and the docs, run as they stand.

use crate::support::{Folder, codes, kifu, project};
use kifu::Code;
use std::path::PathBuf;

/// The language and text of each fenced block.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(|block| block.split_once('\n'))
}

/// Every page of the manual, and every `README.md` beside the code, with its text.
fn pages() -> Vec<(PathBuf, String)> {
    let folders = ["docs", "src"].map(|folder| walkdir::WalkDir::new(project(folder)));
    let found = folders.into_iter().flatten();
    let paths = found.map(|entry| entry.unwrap().into_path());
    paths
        .chain(["README.md", "CHANGELOG.md"].map(project))
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .map(|path| (path.clone(), std::fs::read_to_string(path).unwrap()))
        .collect()
}

/// The name by which a link finds a heading.
fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase();
    let is_dropped = |sign: char| !sign.is_alphanumeric() && !"-_ ".contains(sign);
    words.replace(is_dropped, "").replace(' ', "-")
}

#[test]
fn every_link_leads_to_one_place() {
    let mut links = 0;
    for (path, page) in pages() {
        let targets = page.split("](").skip(1);
        let targets = targets.filter_map(|rest| Some(rest.split_once(')')?.0));
        for target in targets.filter(|target| !target.contains("://")) {
            let (file, wanted) = target.split_once('#').unwrap_or((target, ""));
            let file = match file {
                "" => path.clone(),
                file => path.with_file_name(file),
            };
            assert!(file.exists(), "{}: {target}", path.display());
            if !wanted.is_empty() {
                let text = std::fs::read_to_string(file).unwrap();
                let headings = text.lines().filter(|line| line.starts_with('#'));
                let found = headings.filter(|heading| anchor(heading) == wanted);
                assert_eq!(found.count(), 1, "{}: {target}", path.display());
            }
            links += 1;
        }
    }
    assert!(links > 100);
}

#[test]
fn every_code_is_explained_with_an_example_that_draws_it() {
    let page = std::fs::read_to_string(project("docs/reference/codes.md")).unwrap();
    assert_eq!(page.matches("\n### ").count(), Code::ALL.len());
    for code in Code::ALL {
        let section = page
            .split_once(&format!("\n### {code}\n"))
            .unwrap_or_else(|| panic!("{code} has no section"))
            .1;
        let (language, example) = blocks(section).next().unwrap();
        kifu(&format!("explain {code}"), "")
            .exits(0)
            .says(example.lines().next().unwrap());
        let input = if language == "sh" {
            Folder::new().shell(example).bytes
        } else {
            example.into()
        };
        if *code == Code::Replaced {
            kifu("fmt", input).says("warning[replaced]");
            continue;
        }
        let severity = format!("{:?}", code.severity()).to_lowercase();
        let record = &kifu("check --format json", input).lines()[0];
        assert!(
            codes(record, &severity).contains(&code.to_string()),
            "{code}: {record}"
        );
        assert_eq!(
            codes(record, "error").len(),
            usize::from(severity == "error"),
            "{code}: {record}"
        );
    }
}

/// In a `console` block, a line of `...` stands for any lines.
#[test]
fn every_transcript_is_what_kifu_prints() {
    let mut commands = 0;
    for (_, page) in pages() {
        let folder = Folder::new();
        folder
            .shell(&format!("cp -r '{}' .", project("fixtures").display()))
            .exits(0);
        for (language, block) in blocks(&page) {
            if let Some(name) = language.strip_prefix("pdn file=") {
                folder.put(name, block);
            }
            for step in format!("\n{block}")
                .split("\n$ ")
                .skip(1)
                .filter(|_| language == "console")
            {
                let (command, expected) = step.split_once('\n').unwrap_or((step, ""));
                let printed = format!(
                    "\n{}\n",
                    folder.shell(&format!("({command}) 2>&1")).out.trim_end()
                );
                let mut rest = printed.as_str();
                let expected = format!("\n{}\n", expected.trim_end());
                for part in expected.split("\n...") {
                    rest = rest
                        .split_once(part)
                        .unwrap_or_else(|| panic!("`{command}` prints:{printed}"))
                        .1;
                }
                assert!(
                    expected.contains("\n...") || printed == expected,
                    "`{command}` prints:{printed}"
                );
                commands += 1;
            }
        }
    }
    assert!(commands > 10);
}

#[test]
fn the_help_of_each_command_has_an_example_and_no_list_of_games() {
    let help = kifu("--help", "").exits(0).out;
    let listed = help
        .lines()
        .take_while(|line| !line.starts_with("Options"))
        .filter(|line| line.starts_with("  ") && !line.starts_with("   "));
    assert!(!help.contains("git-diff") && !help.contains("git-merge"));
    let names: Vec<_> = listed
        .filter_map(|line| line.split_whitespace().next())
        .collect();
    assert!(names.len() > 12);
    assert!(help.contains("spantsiretti"));
    for name in names {
        let own = kifu(&format!("{name} --help"), "").exits(0).out;
        let (_, examples) = own.split_once("\nExample").unwrap();
        assert!(examples.contains(&format!("kifu {name}")), "{name}");
        assert!(!own.contains("spantsiretti"), "{name}");
    }
}

#[test]
fn completions_and_the_man_page_know_the_commands() {
    ["bash", "zsh", "fish"].into_iter().for_each(|shell| {
        _ = kifu(&format!("completions {shell}"), "")
            .exits(0)
            .says("bonus-after")
    });
    kifu("man", "")
        .exits(0)
        .says(".TH kifu 1")
        .says("kifu\\-replay");
    let folder = Folder::new();
    folder.kifu("man --dir pages").exits(0);
    assert!(folder.text("pages/kifu-check.1").contains("\\-\\-strict"));
}

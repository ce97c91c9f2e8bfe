//! The examples in the README and the docs, run as they stand.

use crate::support::{Folder, codes, kifu, project};
use kifu::Code;

/// The language and text of each fenced block.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(|block| block.split_once('\n'))
}

fn pages() -> Vec<String> {
    let docs = std::fs::read_dir(project("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let pages = docs
        .chain([project("README.md")])
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages
        .map(|path| std::fs::read_to_string(path).unwrap())
        .collect()
}

#[test]
fn every_code_is_explained_with_an_example_that_draws_it() {
    let page = std::fs::read_to_string(project("docs/codes.md")).unwrap();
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
    for page in pages() {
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
fn every_command_has_an_example_in_its_help() {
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
    for name in names {
        assert!(
            kifu(&format!("{name} --help"), "")
                .exits(0)
                .out
                .split("\nExample")
                .nth(1)
                .unwrap()
                .contains(&format!("kifu {name}")),
            "{name}"
        );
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

//! `kifu explain`. `docs/reference/codes.md` is the one source of what it prints.

use super::{Console, Outcome};
use clap::Args;
use kifu::Code;
use kifu::render::Paint;

const PAGE: &str = include_str!("../../../docs/reference/codes.md");

/// Give the rule behind a diagnostic's code, with an example
#[derive(Args)]
#[command(after_help = "Example:\n  kifu explain must-capture")]
pub(super) struct Explain {
    /// A code such as must-capture [default: list them all]
    #[arg(value_parser = parse_code)]
    code: Option<Code>,
}

pub(super) fn parse_code(name: &str) -> Result<Code, String> {
    Code::named(&name.replace('_', "-")).ok_or_else(|| {
        let names: Vec<_> = Code::ALL.iter().map(|code| code.name()).collect();
        let near = similar::get_close_matches(name, &names, 1, 0.6)
            .first()
            .map(|near| format!("did you mean `{near}`? "));
        format!(
            "there is no such code; {}`kifu explain` lists them all",
            near.unwrap_or_default()
        )
    })
}

fn section(code: Code) -> &'static str {
    let section = PAGE
        .split_once(&format!("\n### {code}\n"))
        .map_or("", |(_, rest)| rest);
    section.split("\n##").next().unwrap_or_default().trim()
}

impl Explain {
    pub fn run(&self, console: &mut Console) -> Outcome {
        let Some(code) = self.code else {
            let line = |&code: &Code| {
                format!(
                    "{code:20}{:9}{}\n",
                    code.severity(),
                    section(code).lines().next().unwrap_or_default()
                )
            };
            return console.print(Code::ALL.iter().map(line).collect::<String>());
        };
        let mut text = console
            .look
            .paint(Paint::Strong, format_args!("{}[{code}]", code.severity()))
            + "\n\n";
        let mut in_example = false;
        for line in section(code).lines() {
            if line.starts_with("```") {
                in_example = !in_example;
                text += if in_example { "For example:\n\n" } else { "" };
            } else {
                text += &format!("{}{line}\n", if in_example { "    " } else { "" });
            }
        }
        console.print(text)
    }
}

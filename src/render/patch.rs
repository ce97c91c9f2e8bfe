//! A unified diff, as `patch` and `git apply` take it.

use similar::TextDiff;

/// The path as git takes it: with `/` for the system's `separator`, and no `.` or doubled slash.
fn plain_path(path: &str, separator: char) -> String {
    let parts: Vec<&str> = path
        .split(['/', separator])
        .filter(|part| !matches!(*part, "" | "."))
        .collect();
    let root = if path.starts_with(['/', separator]) {
        "/"
    } else {
        ""
    };
    format!("{root}{}", parts.join("/"))
}

/// It works on bytes, so that the patch applies to a file in any encoding and with any line ends.
pub fn unified(name: &str, old: &[u8], new: &[u8]) -> Vec<u8> {
    if old == new {
        return Vec::new();
    }
    let name = plain_path(name, std::path::MAIN_SEPARATOR);
    // A tab ends a name that has spaces.
    let end = if name.contains(' ') { "\t" } else { "" };
    let mut patch = format!("--- {name}{end}\n+++ {name}{end}\n").into_bytes();
    // To `patch`, only LF ends a line.
    let [old, new] = [old, new].map(|bytes| {
        bytes
            .split_inclusive(|&byte| byte == b'\n')
            .collect::<Vec<_>>()
    });
    let diff = TextDiff::configure()
        .newline_terminated(true)
        .diff_slices(&old, &new);
    for hunk in diff.unified_diff().iter_hunks() {
        hunk.to_writer(&mut patch)
            .expect("writing to memory can't fail");
    }
    patch
}

#[cfg(test)]
mod tests {
    use super::plain_path;

    #[test]
    fn a_backslash_parts_folders_only_on_windows() {
        assert_eq!(plain_path(r".\club/2026\\a.pdn", '\\'), "club/2026/a.pdn");
        assert_eq!(plain_path(r"./club//a\b.pdn", '/'), r"club/a\b.pdn");
    }
}

//! A unified diff, as `patch` and `git apply` take it.

use similar::{Algorithm, DiffTag, capture_diff_slices, group_diff_ops};

/// The path without the `.` and the doubled slashes that git refuses.
fn plain_path(path: &str) -> String {
    let parts: Vec<&str> = path
        .split('/')
        .filter(|part| !matches!(*part, "" | "."))
        .collect();
    let root = if path.starts_with('/') { "/" } else { "" };
    format!("{root}{}", parts.join("/"))
}

/// It works on bytes, so that the patch applies to a file in any encoding and with any line ends.
pub fn unified(name: &str, old: &[u8], new: &[u8]) -> Vec<u8> {
    const CONTEXT: usize = 3;
    let [old, new] = [old, new].map(|bytes| {
        bytes
            .split_inclusive(|&byte| byte == b'\n')
            .collect::<Vec<_>>()
    });
    if old == new {
        return Vec::new();
    }
    let name = plain_path(name);
    // A tab ends a name that has spaces.
    let end = if name.contains(' ') { "\t" } else { "" };
    let mut patch = format!("--- {name}{end}\n+++ {name}{end}\n").into_bytes();
    for hunk in group_diff_ops(capture_diff_slices(Algorithm::Myers, &old, &new), CONTEXT) {
        let (first, last) = (hunk[0], hunk[hunk.len() - 1]);
        let range = |start: usize, end: usize| {
            format!("{},{}", start + usize::from(end > start), end - start)
        };
        let (old_range, new_range) = (
            range(first.old_range().start, last.old_range().end),
            range(first.new_range().start, last.new_range().end),
        );
        patch.extend(format!("@@ -{old_range} +{new_range} @@\n").bytes());
        for (tag, old_range, new_range) in hunk.iter().map(|change| change.as_tag_tuple()) {
            if tag == DiffTag::Equal {
                write_lines(b' ', &old[old_range], &mut patch);
            } else {
                write_lines(b'-', &old[old_range], &mut patch);
                write_lines(b'+', &new[new_range], &mut patch);
            }
        }
    }
    patch
}

fn write_lines(sign: u8, lines: &[&[u8]], patch: &mut Vec<u8>) {
    for line in lines {
        patch.push(sign);
        patch.extend_from_slice(line);
        if !line.ends_with(b"\n") {
            patch.extend(b"\n\\ No newline at end of file\n");
        }
    }
}

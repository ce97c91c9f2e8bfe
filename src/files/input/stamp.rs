//! The state of a file at one moment, by which to tell later whether somebody has changed it.

use std::fs::Metadata;
use std::path::Path;
use std::time::SystemTime;

#[derive(Clone, Copy, Debug)]
pub struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
    node: Node,
}

/// What Unix tells besides. It shows an edit that kept the length and put the time back.
#[derive(Clone, Copy, Debug, Default)]
struct Node {
    number: u64,
    changed: (i64, i64),
    links: u64,
}

impl Stamp {
    /// `None` if there is no plain file at the path.
    pub fn of(path: &Path) -> Option<Stamp> {
        let metadata = path.metadata().ok().filter(Metadata::is_file)?;
        Some(Stamp {
            length: metadata.len(),
            modified: metadata.modified().ok(),
            node: Node::of(&metadata),
        })
    }

    /// Whether the file is still as it was at an earlier time.
    pub fn is_unchanged_since(self, earlier: Stamp) -> bool {
        // Replacing another hard link to the file moves its time of change too.
        let is_untouched =
            self.node.changed == earlier.node.changed || self.node.links != earlier.node.links;
        is_untouched
            && (self.length, self.modified, self.node.number)
                == (earlier.length, earlier.modified, earlier.node.number)
    }

    /// How many other names the file has.
    pub fn other_links(self) -> u64 {
        self.node.links.saturating_sub(1)
    }
}

impl Node {
    #[cfg(unix)]
    fn of(metadata: &Metadata) -> Node {
        use std::os::unix::fs::MetadataExt;
        Node {
            number: metadata.ino(),
            changed: (metadata.ctime(), metadata.ctime_nsec()),
            links: metadata.nlink(),
        }
    }

    #[cfg(not(unix))]
    fn of(_: &Metadata) -> Node {
        Node::default()
    }
}

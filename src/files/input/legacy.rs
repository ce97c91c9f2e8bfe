//! Telling the older encodings apart.

use super::western;
use crate::diagnostic::words::{list, quoted};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{
    Encoding, IBM866, ISO_8859_2, KOI8_R, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252, WINDOWS_1254,
    WINDOWS_1257,
};

/// What a word that looks wrong is tried in.
const RIVALS: [&Encoding; 8] = [
    WINDOWS_1250,
    WINDOWS_1257,
    WINDOWS_1254,
    ISO_8859_2,
    WINDOWS_1252,
    WINDOWS_1251,
    KOI8_R,
    IBM866,
];

/// Counts of the bytes above 127 in text that is not UTF-8.
#[derive(Clone, Copy, Default)]
struct Counts {
    /// Russian words are runs of such bytes. Western letters with accents stand alone.
    russian: usize,
    western: usize,
    letters_in_1251: usize,
    letters_in_866: usize,
}

impl Counts {
    fn add(&mut self, bytes: &[u8]) {
        let mut at = 0;
        for run in bytes.chunk_by(|one, other| one.is_ascii() == other.is_ascii()) {
            let (before, after) = (bytes[..at].last(), bytes.get(at + run.len()));
            at += run.len();
            let is_square = after.is_some_and(u8::is_ascii_digit)
                && !before.is_some_and(u8::is_ascii_alphabetic);
            let is_whole_word = !before.into_iter().chain(after).any(u8::is_ascii_alphabetic);
            match run {
                [..0x80, ..] => continue,
                // Cyrillic а, с, е and х typed in a move.
                [0xe0 | 0xe5 | 0xf1 | 0xf5] | [0xf5, 0xe0 | 0xe5 | 0xf1] if is_square => {
                    self.russian += run.len()
                }
                [first, _, _, ..] if run.iter().any(|byte| byte != first) => {
                    self.russian += run.len()
                }
                // Dashes, quotes and spaces are the same in both Windows encodings.
                _ if run.iter().all(|byte| matches!(byte, ..0xc0 | 0xd7)) => continue,
                // No western word is two accented letters, though some are one.
                [0xc0..=0xff, 0xc0..=0xff] if is_whole_word => self.russian += run.len(),
                _ if is_whole_word && self.russian > 0 => {}
                _ => self.western += run.len(),
            }
            self.letters_in_1251 += run.iter().filter(|&&byte| byte >= 0xc0).count();
            self.letters_in_866 += run
                .iter()
                .filter(|byte| matches!(byte, 0x80..0xb0 | 0xe0..0xf0))
                .count();
        }
    }

    fn encoding(self) -> &'static Encoding {
        match self {
            _ if self.russian == 0 || self.russian < self.western => WINDOWS_1252,
            _ if self.letters_in_866 > self.letters_in_1251 => IBM866,
            _ => WINDOWS_1251,
        }
    }
}

/// The evidence so far on a file's older encoding.
pub(super) struct Legacy {
    counts: Counts,
    /// A second opinion, which knows the encodings that kifu doesn't guess.
    detector: Box<EncodingDetector>,
    fed: usize,
}

impl Legacy {
    pub fn new() -> Legacy {
        Legacy {
            counts: Counts::default(),
            detector: Box::new(EncodingDetector::new(Iso2022JpDetection::Deny)),
            fed: 0,
        }
    }

    pub fn observe(&mut self, bytes: &[u8]) {
        const ENOUGH: usize = 32 << 10;
        self.counts.add(bytes);
        for line in bytes
            .split_inclusive(|&byte| byte == b'\n')
            .filter(|line| !line.is_ascii())
        {
            let line = &line[..line.len().min(ENOUGH - self.fed)];
            self.fed += line.len();
            self.detector.feed(line, false);
        }
    }

    /// The encoding of one record, and why it may be another.
    pub fn judge(&self, bytes: &[u8]) -> (&'static Encoding, Option<String>) {
        const PLAIN_EVIDENCE: usize = 12;
        let mut own = Counts::default();
        own.add(bytes);
        let shared = self.counts.encoding();
        let is_russian_among_western = shared == WINDOWS_1252 && own.russian >= PLAIN_EVIDENCE;
        let is_western_among_russian = shared != WINDOWS_1252
            && own.russian == 0
            && own.western > 0
            && has_accented_word(bytes);
        if is_russian_among_western || is_western_among_russian {
            return (own.encoding(), doubt_of_spelling(bytes, own.encoding()));
        }
        if shared == WINDOWS_1252 && looks_like_dos(bytes) && self.rival(bytes, shared).is_none() {
            let doubt = "this is read as windows-1252, but may be a DOS code page, which `iconv` can convert";
            return (shared, Some(doubt.to_owned()));
        }
        let by_detector = || {
            let rival = self.rival(bytes, shared)?.name();
            Some(format!(
                "this is read as {}, but may be {rival}; `--encoding` settles it",
                shared.name()
            ))
        };
        (
            shared,
            doubt_of_spelling(bytes, shared).or_else(by_detector),
        )
    }

    /// The detector's choice, if it reads the record in another way.
    fn rival(&self, bytes: &[u8], encoding: &'static Encoding) -> Option<&'static Encoding> {
        let rival = self.detector.guess(None, Utf8Detection::Deny);
        let differs = rival != encoding
            && rival.decode_without_bom_handling(bytes).0
                != encoding.decode_without_bom_handling(bytes).0;
        // The detector is swayed by a few signs, so it is heard only about letters.
        let has_letters = self.counts.russian + self.counts.western > 0;
        (differs && has_letters).then_some(rival)
    }
}

/// Names a word that looks wrong in `encoding`, and what it is in others.
fn doubt_of_spelling(bytes: &[u8], encoding: &'static Encoding) -> Option<String> {
    let text = encoding.decode_without_bom_handling(bytes).0;
    let word = if encoding == WINDOWS_1252 {
        western::odd_word(&text)
    } else {
        odd_cyrillic_word(&text)
    }?;
    let word_bytes = encoding.encode(word).0;
    let mut readings: Vec<(String, &str)> = Vec::new();
    for rival in RIVALS {
        let reading = rival.decode_without_bom_handling(&word_bytes).0;
        let is_word =
            reading.chars().all(char::is_alphabetic) && odd_cyrillic_word(&reading).is_none();
        let is_latin_for_russian = !reading.contains(is_cyrillic)
            && word_bytes.len() > 3
            && !word_bytes.iter().any(u8::is_ascii);
        if is_word
            && !is_latin_for_russian
            && reading != word
            && readings.iter().all(|(known, _)| *known != reading)
        {
            readings.push((reading.into_owned(), rival.name()));
        }
    }
    let others = match readings.as_slice() {
        [] => "in another encoding".to_owned(),
        _ => list(
            readings
                .iter()
                .map(|(reading, name)| format!("{} in {name}", quoted(reading))),
            "or",
        ),
    };
    Some(format!(
        "this is read as {}, but {} may be {others}; `--encoding` settles it",
        encoding.name(),
        quoted(word)
    ))
}

fn is_cyrillic(letter: char) -> bool {
    matches!(letter, '\u{400}'..='\u{4ff}')
}

/// The first word that is partly Latin, as accented names turn out, or has its capitals inverted,
/// as KOI8 does.
fn odd_cyrillic_word(text: &str) -> Option<&str> {
    // People type the look-alikes by mistake, and glue the squares `a` to `h` to their words.
    let is_plainly_latin =
        |letter: char| letter.is_ascii_lowercase() && !"abcdefghikopxy".contains(letter);
    let is_inverted = |word: &str| {
        let mut letters = word.chars();
        letters.next().is_some_and(char::is_lowercase)
            && letters.clone().count() > 1
            && letters.all(char::is_uppercase)
    };
    let mut words = text
        .split(|character: char| !character.is_alphabetic())
        .filter(|word| word.contains(is_cyrillic));
    words.find(|word| word.contains(is_plainly_latin) || is_inverted(word))
}

fn has_accented_word(bytes: &[u8]) -> bool {
    bytes.windows(3).any(|three| {
        three[0].is_ascii_alphabetic() && three[1] >= 0xc0 && three[2].is_ascii_lowercase()
    })
}

/// Whether there is a byte that is an accented letter under DOS, and makes no sense there under
/// Windows.
fn looks_like_dos(bytes: &[u8]) -> bool {
    let is_sign_in_word = |three: &[u8]| {
        matches!(
            three,
            [b'A'..=b'z', 0x82..=0x84 | 0x86..=0x89 | 0x94, b'a'..=b'z']
        )
    };
    bytes
        .iter()
        .any(|byte| matches!(byte, 0x81 | 0x8d | 0x8f | 0x90 | 0x9d))
        || bytes.windows(3).any(is_sign_in_word)
}

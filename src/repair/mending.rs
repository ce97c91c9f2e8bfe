//! A whole record mended: each repair is made in its text, which is then read and judged again.

use super::ReadAs;
use super::apply::{Trace, apply, first_number};
use crate::diagnostic::{Code, Diagnostic, Suggestion};

/// A record's text as far as it has been mended.
///
/// [`Record::mend`](crate::Record::mend) gives one with the certain repairs made. To choose the
/// repairs yourself, begin with [`Record::start_mending`](crate::Record::start_mending):
///
/// ```
/// use kifu::Trace;
///
/// let text = "[GameType \"20\"]\n1. 32-28 19-23 2. 28x19 14x32 *";
/// let mut record: kifu::Record = text.parse()?;
/// record.suggest();
/// let mut mending = record.start_mending(Trace::Omit);
/// for fault in record.diagnostics() {
///     if let Some(likeliest) = fault.suggestions().first() {
///         mending.try_repair(fault, likeliest);
///     }
/// }
/// assert!(mending.text().ends_with("28x19 14x23 *"));
/// # Ok::<(), kifu::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Mending {
    text: String,
    /// `None` if the record must be left as it is.
    read_as: Option<ReadAs>,
    trace: Trace,
    repairs: Vec<Suggestion>,
    faults: usize,
}

impl Mending {
    pub(crate) fn new(text: String, faults: usize, read_as: Option<ReadAs>, trace: Trace) -> Self {
        Mending {
            text,
            read_as,
            trace,
            repairs: Vec::new(),
            faults,
        }
    }

    /// The record's text, with the repairs made.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The repairs that were made, in order. Their places are those in the text that was read.
    pub fn repairs(&self) -> &[Suggestion] {
        &self.repairs
    }

    /// How many errors the text still has.
    pub fn faults_left(&self) -> usize {
        self.faults
    }

    /// False if no repair can be made: the record is valid, its game is unknown, it has something
    /// that its new text would lack, or its file fails as a whole.
    pub fn takes_repairs(&self) -> bool {
        self.read_as.is_some()
    }

    /// Makes one of a fault's suggestions if that leaves fewer errors, and says whether it did.
    ///
    /// A repair of the main line that breaks a variation is not what was meant, so it isn't made.
    pub fn try_repair(&mut self, fault: &Diagnostic, repair: &Suggestion) -> bool {
        self.make(fault, repair, self.faults).is_some()
    }

    /// Makes a suggestion that a person has chosen, however many errors it leaves.
    /// Returns false if it has no edits, or if earlier repairs have made it void.
    pub fn force_repair(&mut self, fault: &Diagnostic, repair: &Suggestion) -> bool {
        self.make(fault, repair, usize::MAX).is_some()
    }

    /// Tries each fault's certain suggestion.
    pub(crate) fn make_certain_repairs(&mut self, faults: &[Diagnostic]) {
        for fault in faults {
            if let Some(repair) = fault.certain_suggestion() {
                self.try_repair(fault, repair);
            }
        }
    }

    /// Makes a repair if it leaves fewer errors than `limit`. Earlier repairs may have shifted the
    /// text, so the repair is searched for again in it.
    fn make(&mut self, fault: &Diagnostic, repair: &Suggestion, limit: usize) -> Option<()> {
        if repair.edits.is_empty() {
            return None;
        }
        let read_as = self.read_as.as_ref()?;
        let events = read_as.parse_one(&self.text)?;
        let record = events.record(&self.text, 0);
        let mut verdict = read_as.check(record);
        super::search_faults(record, &mut verdict);
        // A result has one repair, but JSON states it once and record text twice.
        let is_result = fault.code == Code::WrongResult;
        let same_repair = verdict
            .diagnostics
            .iter()
            .filter(|other| other.ply == fault.ply && other.variation == fault.variation)
            .filter(|other| (other.code == Code::WrongResult) == is_result)
            .flat_map(|other| &other.suggestions)
            .find(|other| is_result || replacements(other).eq(replacements(repair)))?;
        let first_number = first_number(record, verdict.game?, &verdict);
        let text = apply(record, first_number, &same_repair.edits, self.trace);

        let events = read_as.parse_one(&text)?;
        let mended = events.record(&text, 0);
        let findings = read_as.check(mended).diagnostics;
        let text = crate::check::with_ply_count_kept(record, mended).unwrap_or(text);
        let faults = findings.iter().filter(|fault| fault.is_error()).count();
        (faults < limit).then(|| {
            (self.text, self.faults) = (text, faults);
            self.repairs.push(repair.clone());
        })
    }
}

fn replacements(repair: &Suggestion) -> impl Iterator<Item = (usize, &str)> {
    repair
        .edits
        .iter()
        .map(|edit| (edit.ply(), edit.replacement()))
}

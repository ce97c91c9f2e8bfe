//! Dividing batches among the threads, for work that takes far longer than parsing a whole batch.

use super::{Batch, Input, Scratch};

/// Is given a record's number in its file.
pub type IsSlow<'a> = Box<dyn Fn(usize) -> bool + Send + 'a>;

/// Hands a batch out again for each of its slow records.
pub struct Shares<'a> {
    is_slow: IsSlow<'a>,
    /// How many records the current file has had.
    records: usize,
    /// The next comes last.
    waiting: Vec<Batch>,
}

impl<'a> Shares<'a> {
    pub fn new(is_slow: IsSlow<'a>, records: usize) -> Self {
        Shares {
            is_slow,
            records,
            waiting: Vec::new(),
        }
    }

    pub fn next(&mut self) -> Option<Input> {
        self.waiting.pop().map(Input::Batch)
    }

    /// The first share of a batch. The others wait for [`Shares::next`].
    pub fn first_of(&mut self, input: Input) -> Input {
        let Input::Batch(batch) = input else {
            self.records = 0;
            return input;
        };
        let length = batch.load(&mut Scratch::default(), 0).len();
        let mut end = length;
        for start in (1..length)
            .rev()
            .filter(|index| (self.is_slow)(self.records + index + 1))
        {
            self.waiting.push(Batch {
                share: Some(start..end),
                ..batch.clone()
            });
            end = start;
        }
        self.records += length;
        Input::Batch(Batch {
            share: Some(0..end),
            ..batch
        })
    }
}

//! Keeping unsaved work in the journal, and offering back what an earlier replayer left there.

use super::annotating::first_words;
use super::app::{App, Mode};
use super::cursor::Navigate;
use super::dialog::{Answer, Menu};
use super::journal::{Draft, Found, Work};
use super::study::Study;
use chrono::{DateTime, Local};
use kifu::diagnostic::words::count;
use kifu::{Game, MovePath};

const WIDEST_LINE: usize = 70;

/// What to do with work that was found.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Recovery {
    TakeBack,
    Later,
    ThrowAway,
}

impl Study {
    /// Such as `Ann - Bob, up to 4. e5xc7+d2-d3`.
    fn summary(&self) -> String {
        let record = &self.record;
        let title = record
            .title()
            .unwrap_or(format!("Record {}", self.index + 1));
        let title = first_words(&title, WIDEST_LINE / 2);
        let end = MovePath::main_line(record.main_line().moves().len());
        match end.counts(record).0.zip(record.move_at(&end)) {
            Some((number, last)) if last.setups().is_empty() => {
                format!("{title}, up to {number} {}", last.text())
            }
            Some((number, last)) => {
                format!("{title}, up to the set-up after {number} {}", last.text())
            }
            None => format!("{title}, with no move yet"),
        }
    }
}

impl App {
    /// Brings the journal up to date. It is called before each picture, so what is seen is safe.
    pub(super) fn keep_work(&mut self) {
        if std::mem::take(&mut self.open_file.is_touched)
            && let Err(why) = self.write_journal()
        {
            self.status = Err(why);
        }
    }

    fn write_journal(&mut self) -> Result<(), String> {
        let drafts = self.open_file.drafts();
        if drafts.is_empty() {
            self.journal.clear();
            return Ok(());
        }
        let work = Work {
            drafts,
            last_edited: self.study.index,
            summary: self.study.summary(),
            is_recording: self.is_recording(),
        };
        let written = self.journal.write(work);
        written.map_err(|error| {
            format!("Save often, since no copy of your work can be kept: {error}.")
        })
    }

    /// Offers the newest work that was found. With none left, it goes on to what was asked for.
    pub(super) fn offer_work(&mut self) {
        let Some(Found { work, time, .. }) = self.journal.found.last() else {
            return self.ask_for_game();
        };
        let time = DateTime::<Local>::from(*time).format("%Y-%m-%d %H:%M");
        let choices = [
            ("Take it back", Recovery::TakeBack),
            ("Not now: offer it again next time", Recovery::Later),
            ("Throw it away", Recovery::ThrowAway),
        ];
        let choices = choices.map(|(text, what)| (' ', text, Answer::Recover(what)));
        let mut details = vec![first_words(&work.summary, WIDEST_LINE)];
        if work.drafts.len() > 1 {
            details.push(format!(
                "and {}",
                count(work.drafts.len() - 1, "other record")
            ));
        }
        self.mode = Mode::Menu(Menu {
            details,
            on_escape: Answer::Recover(Recovery::Later),
            ..Menu::new(format!("There is unsaved work from {time}."), choices)
        });
    }

    pub(super) fn recover(&mut self, what: Recovery) {
        let Some(found) = self.journal.found.pop() else {
            return;
        };
        match what {
            Recovery::TakeBack => self.take_back(found),
            Recovery::ThrowAway => found.slot.remove(),
            Recovery::Later => {}
        }
        self.offer_work();
    }

    fn take_back(&mut self, Found { work, slot, .. }: Found) {
        let file = &self.open_file.file;
        let read = |draft: &Draft| match &draft.after {
            Some(text) => file
                .read_draft(text, draft.game.as_deref().and_then(Game::named))
                .map(Some),
            None => Some(None),
        };
        let Some(records) = work.drafts.iter().map(read).collect::<Option<Vec<_>>>() else {
            self.status = Err("The work can't be read, so it is left where it is.".to_owned());
            return;
        };
        let (mut shown, mut displaced) = (None, 0);
        for (draft, record) in work.drafts.iter().zip(records) {
            let place =
                (draft.before.as_ref()).and_then(|old| self.open_file.find(old, draft.index));
            displaced += usize::from(draft.before.is_some() && place.is_none() && record.is_some());
            let index = self.open_file.restore(place, record);
            if shown.is_none() || draft.index == work.last_edited {
                shown = index.or(shown);
            }
        }
        self.new_record = None;
        if let Some(index) = shown {
            self.study = Study::new(index, self.open_file.record(index));
            self.study.go(MovePath::START.end(&self.study.record));
            if work.is_recording && !self.is_removed() {
                self.keep_recording();
            }
        }
        self.status = self.write_journal().map(|()| match displaced {
            0 => "Your work is back, and still unsaved.".to_owned(),
            _ => format!(
                "The file has changed in {}, so your version is added at its end.",
                count(displaced, "record")
            ),
        });
        if self.status.is_ok() {
            slot.remove();
        }
    }
}

//! What a tag tells, whatever the language of its name.

use std::borrow::Cow;

/// What a tag tells of a game. Each has a standard name, and others in Italian, French, Dutch,
/// German, Spanish, Portuguese and Russian.
///
/// ```
/// use kifu::{Record, TagRole};
///
/// let record: Record = "[Wit \"Anna\"] [Чёрные \"Борис\"] 1. 32-28 *".parse()?;
/// assert_eq!(record.tag_for(TagRole::White), Some("Anna"));
/// assert_eq!(record.tag_for(TagRole::Black), Some("Борис"));
/// assert_eq!(TagRole::of("Risultato"), Some(TagRole::Result));
/// # Ok::<(), kifu::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TagRole {
    /// Who has the white pieces.
    White,
    /// Who has the black pieces.
    Black,
    /// The tournament or match.
    Event,
    /// The place.
    Site,
    /// The day, or at least the year.
    Date,
    /// The round of the event.
    Round,
    /// The result, as it is written.
    Result,
}

impl TagRole {
    /// The role of a tag with this name, in any letter case.
    pub fn of(name: &str) -> Option<TagRole> {
        use TagRole::*;
        let name = in_ascii(name);
        [White, Black, Event, Site, Date, Round, Result]
            .into_iter()
            .find(|role| role.rank(&name).is_some())
    }

    pub(crate) fn of_player(side: crate::board::Side) -> TagRole {
        match side {
            crate::board::Side::White => TagRole::White,
            crate::board::Side::Black => TagRole::Black,
        }
    }

    /// Where `name` stands among this role's names. The standard one is 0.
    #[inline]
    pub(crate) fn rank(self, name: &str) -> Option<usize> {
        let name = in_ascii(name);
        let mut names = self.names().iter();
        names.position(|known| known.eq_ignore_ascii_case(&name))
    }

    /// The names as a writer spells them in ASCII, those that say most first.
    #[rustfmt::skip]
    fn names(self) -> &'static [&'static str] {
        match self {
            TagRole::White => &[
                "White", "Bianco", "Bianchi", "Blancs", "Blanc", "Wit", "Weiss", "Blancas",
                "Blanco", "Brancas", "Branco", "Belye",
            ],
            TagRole::Black => &[
                "Black", "Red", "Nero", "Neri", "Noirs", "Noir", "Zwart", "Schwarz", "Negras",
                "Negro", "Pretas", "Preto", "Chernye", "Chiornye", "Chyornye",
            ],
            // Italian archives give the event as `Dati`.
            TagRole::Event => &[
                "Event", "Evento", "Torneo", "Gara", "Manifestazione", "Evenement", "Tournoi",
                "Competition", "Toernooi", "Wedstrijd", "Turnier", "Veranstaltung", "Ereignis",
                "Torneio", "Campeonato", "Turnir", "Sorevnovanie", "Sobytie", "Dati",
            ],
            TagRole::Site => &[
                "Site", "Luogo", "Localita", "Lieu", "Plaats", "Ort", "Lugar", "Local", "Mesto",
            ],
            TagRole::Date => &[
                "Date", "Data", "Datum", "Fecha", "UTCDate", "Anno", "Annee", "Jaar", "Jahr",
                "Ano", "God",
            ],
            TagRole::Round => &[
                "Round", "Turno", "Ronde", "Runde", "Ronda", "Rodada", "Tur", "Raund",
            ],
            TagRole::Result => &[
                "Result", "Risultato", "Resultat", "Uitslag", "Resultaat", "Ergebnis",
                "Resultado", "Rezul_tat", "Rezultat",
            ],
        }
    }
}

/// The soft sign of `Результат` becomes an apostrophe, which a tag's name can't hold.
#[inline]
fn in_ascii(name: &str) -> Cow<'_, str> {
    if name.is_ascii() {
        name.into()
    } else {
        deunicode::deunicode(name).replace('\'', "_").into()
    }
}

//! What a file does not say and must be worked out by what replays: the game, the rule set and
//! the language of the piece letters.

use dufresne_chess::Letters;
use dufresne_draughts::WrittenMove;
use dufresne_game::{Family, Phrase, Side, Variant, phrase};
use dufresne_model::{Finding, FindingKind};

use super::between_games::words_outside_comments;
use super::body::Summary;
use super::declared::{self, Declared};
use super::header::Header;
use super::{Games, Purpose};

/// So many of [`Letters::ALL`] are common enough to be believed after one move.
const COMMON_LANGUAGES: usize = 8;
/// Another rule set must replay this many more plies to overrule a game's own, or this many
/// where the game cannot even start. Fewer, and an illegal move is the likelier cause.
const CONVINCING_PLIES: u64 = 4;
const CONVINCING_PLIES_FROM_START: u64 = 2;
/// Unlike a rule set, the wrong language shows in nearly every game, so it must in so many.
const TELLING_GAMES: usize = 12;

/// How to read the games of a file that do not speak for themselves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Dialect {
    pub(super) family: Family,
    pub(super) chess: Variant,
    pub(super) draughts: Variant,
    pub(super) letters: Letters,
    /// Whether a1 is at the left hand of Black, who starts.
    pub(super) is_turned: bool,
    /// Whether the squares are then numbered from Black's side too, as on PlayStrategy.
    pub(super) turns_numbers: bool,
    /// The game that the user named, which is not second-guessed.
    given: Option<Variant>,
    /// Whether some game of draughts relies on the guess of a rule set.
    is_guessed: bool,
}

/// How well a dialect reads some games.
#[derive(Default, Clone, Copy)]
struct Score {
    moves: u64,
    foreign_moves: u64,
    errors: usize,
}

impl Score {
    fn add(&mut self, summary: &Summary) {
        self.moves += summary.moves;
        self.foreign_moves += summary.foreign_moves;
        self.errors += summary.errors();
    }
}

impl Dialect {
    pub(super) const fn variant(self) -> Variant {
        match self.family {
            Family::Chess => self.chess,
            Family::Draughts => self.draughts,
        }
    }

    /// Whether it is draughts under a rule set that nobody has named.
    pub const fn is_guessed_draughts(self) -> bool {
        self.is_guessed
    }

    fn playing(self, variant: Variant) -> Self {
        let dialect = Self { family: variant.family(), is_turned: false, ..self };
        match variant.family() {
            Family::Chess => Self { chess: variant, ..dialect },
            Family::Draughts => Self { draughts: variant, ..dialect },
        }
    }

    /// This dialect, as far as a game's own tags allow.
    pub(super) fn for_game(self, header: &Header<'_>) -> Self {
        match &header.declared {
            Some((Declared::Game(variant, _), value)) => {
                let turns_numbers = header.get("P1").is_some();
                let is_from_starter = || turns_numbers || declared::is_turned(value);
                let is_turned = variant.starter() == Side::Black && is_from_starter();
                Self { is_turned, turns_numbers, ..self.playing(*variant) }
            }
            Some((Declared::Unsupported(_), _))
                if header.tags.iter().any(|tag| tag.name.eq_ignore_ascii_case("GameType")) =>
            {
                self.playing(self.draughts)
            }
            _ => Self { family: header.family().unwrap_or(self.family), ..self },
        }
    }

    /// Every other way to read, likeliest first.
    fn others(self) -> impl Iterator<Item = Self> {
        let languages =
            Letters::ALL.iter().map(move |&letters| Self { letters, ..self.playing(self.chess) });
        let is_allowed = move |rules: &Variant| {
            self.given.is_none_or(|it| it.family() == Family::Chess || it == *rules)
        };
        let rule_sets =
            Variant::RULE_SETS.into_iter().filter(is_allowed).map(move |rules| self.playing(rules));
        let mut all: Vec<Self> =
            rule_sets.chain(languages).filter(|&other| other != self).collect();
        all.sort_by_key(|other| other.family != self.family);
        all.into_iter()
    }

    /// Whether what this dialect read shows that its language is really the file's.
    fn is_evidenced(self, foreign_moves: u64) -> bool {
        let is_common = Letters::ALL[..COMMON_LANGUAGES].contains(&self.letters);
        self.family == Family::Draughts
            || self.letters.is_english()
            || foreign_moves > u64::from(!is_common)
    }

    /// Works out the dialect from the start of a file, and says what was chosen.
    pub fn survey(head: &str, has_more: bool, given: Option<Variant>) -> (Self, Option<Finding>) {
        let mut dialect = Self {
            family: Family::Chess,
            chess: Variant::Chess,
            draughts: Variant::German,
            letters: Letters::ENGLISH,

            is_turned: false,
            turns_numbers: false,
            given,
            is_guessed: false,
        };
        let first_move = words_outside_comments(head)
            .take(200)
            .find(|word| super::replay::looks_like_any_move(word));
        let is_numeric = first_move.is_some_and(|it| {
            it.starts_with(|c: char| c.is_ascii_digit()) && WrittenMove::parse(it).is_some()
        });
        dialect.family = if is_numeric { Family::Draughts } else { Family::Chess };
        // A file's rule set carries over to its untagged games, but Chess960 does not.
        let first_game = Games::new(head, dialect).next_dialect();
        let first_game = Self { chess: Variant::Chess, is_turned: false, ..first_game };
        dialect = given.map_or(first_game, |given| dialect.playing(given));

        // The last game of a head may be cut short.
        let judge = |dialect: Self| {
            let (mut score, mut last, mut is_guessed) = (Score::default(), None, false);
            let (mut games, mut faulty) = (Games::new(head, dialect), Vec::new());
            while let Some((summary, used, is_declared)) = games.try_next() {
                if summary.errors() > 0 {
                    faulty
                        .push((&head[games.start..summary.end.max(games.start)], summary.errors()));
                }
                is_guessed |=
                    !is_declared && used.family == Family::Draughts && given != Some(used.draughts);
                last.replace(summary).inspect(|summary| score.add(summary));
            }
            last.filter(|_| !has_more || score.moves == 0).inspect(|summary| score.add(summary));
            (Self { is_guessed, ..dialect }, score, faulty)
        };
        let (mut best, mut score, faulty) = judge(dialect);
        let first_score = score;
        let reached = Vec::from_iter(faulty.iter().map(|it| dialect.reach(it.0)));
        for other in dialect.others() {
            if score.errors == 0 {
                break;
            }
            // Nearly every rival stumbles at once, which is far quicker to see than its score.
            let most = if other.family == Family::Chess { TELLING_GAMES } else { usize::MAX };
            let mut trials = faulty.iter().zip(&reached).take(most);
            if !trials.any(|(&(game, errors), &own)| errors > 1 || other.reach(game) > own) {
                continue;
            }
            let (other, its, _) = judge(other);
            let is_better = (its.moves, score.errors) > (score.moves, its.errors);
            let is_convincing =
                its.errors < first_score.errors || its.moves > first_score.moves + 1;
            if is_better && is_convincing && other.is_evidenced(its.foreign_moves) {
                (best, score) = (other, its);
            }
        }
        (best, best.remark(score.errors == 0))
    }

    /// The moves of one game before its first error, and whether it has none.
    fn reach(self, game: &str) -> (u64, bool) {
        let mut games = Games::new(game, self);
        games.next_header();
        let summary = games.replay(self.for_game(&games.header), &mut (), Purpose::Rescue).summary;
        (summary.moves, summary.errors() == 0)
    }

    fn remark(self, is_flawless: bool) -> Option<Finding> {
        if self.is_guessed {
            let why = if is_flawless {
                phrase!("the first rule set that replays it")
            } else {
                phrase!("the rule set that replays most of it")
            };
            let message = phrase!(
                "No GameType tag: the file is read as {0}, {1}; --game names another",
                self.draughts,
                why
            );
            return Some(Finding::note(FindingKind::RuleSet, message));
        }
        (!self.letters.is_english()).then(|| self.letters_remark())
    }

    fn letters_remark(self) -> Finding {
        Finding::note(
            FindingKind::PieceLetters,
            phrase!("The piece letters are read as {0}", Phrase::new(self.letters.name())),
        )
    }

    /// Finds a dialect that reads the whole of a game in which this one `failed`, and says so.
    /// A rule set that the tags or the user name is obeyed, and another that fits is only a hint.
    pub(super) fn rescue(
        self,
        header: &Header<'_>,
        failed: &Summary,
        attempt: impl Fn(Self) -> Summary,
    ) -> Option<(Option<Self>, Finding)> {
        let is_position_wrong =
            failed.findings.iter().any(|(_, it)| it.kind == FindingKind::InvalidPosition);
        let is_unreadable =
            failed.findings.iter().any(|(_, it)| it.kind == FindingKind::UnreadableMove);
        let needed = match failed.moves {
            0 if is_position_wrong && header.declared.is_none() => 0,
            0 if is_position_wrong || header.fen.is_none() => CONVINCING_PLIES_FROM_START,
            moves => moves + CONVINCING_PLIES,
        };
        let is_named = header.declared.is_some() || self.given == Some(self.variant());
        if is_named && self.variant().starter() == Side::Black {
            let turned = Self { is_turned: !self.is_turned, ..self };
            let message =
                phrase!("The squares are read as they are named from the other side of the board");
            if attempt(turned).errors() == 0 {
                return Some((Some(turned), Finding::note(FindingKind::RuleSet, message)));
            }
        }
        let free = Self { given: None, ..self };
        let other = free.others().find(|other| {
            let is_language = other.family == Family::Chess && self.family == Family::Chess;
            let is_worth_trying = match is_language {
                true => is_unreadable || other.letters.is_english(),
                false => other.family == self.family || failed.moves == 0,
            };
            is_worth_trying && header.family().is_none_or(|family| family == other.family) && {
                let summary = attempt(*other);
                summary.errors() == 0
                    && other.is_evidenced(summary.foreign_moves)
                    && (is_language || summary.moves >= needed)
            }
        })?;
        let (was, is) = (self.variant().title(), other.variant().title());
        let is_bound = header.declared.is_some() || is_named && other.family == self.family;
        Some(match () {
            () if other.variant() == self.variant() => (Some(other), other.letters_remark()),
            () if is_bound => {
                let hint = phrase!(
                    "This game is read as {0}, but all its moves are legal in {1}",
                    Phrase::new(was),
                    Phrase::new(is)
                );
                (None, Finding::note(FindingKind::RuleSet, hint))
            }
            () => {
                let message = phrase!(
                    "This game does not replay as {0}, and is read as {1}",
                    Phrase::new(was),
                    Phrase::new(is)
                );
                (Some(other), Finding::note(FindingKind::RuleSet, message))
            }
        })
    }
}

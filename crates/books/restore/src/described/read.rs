//! Turns sentences into statements. A square's part in a move follows from the verb or the
//! preposition before it, and from the word after it.

use dufresne_draughts::Square;
use dufresne_game::{Side, Variant};

use super::statements::{Description, Mood, Statement};
use super::words::{Noun, Word, words};

/// What the next squares are.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Role {
    /// No verb has come yet.
    #[default]
    Standing,
    Mover,
    Victim,
    Target,
    Passed,
}

/// A statement that is still being read, and may stand for several: "to 18 or 19".
#[derive(Clone, Copy, Default)]
struct Draft {
    statement: Statement,
    targets: u64,
    /// Whether it takes just one of its victims.
    is_choice: bool,
    /// Whether its piece is only that of the statement before it.
    is_borrowed: bool,
}

impl Draft {
    fn says_something(&self) -> bool {
        self.targets | self.statement.victims != 0 || self.statement.victim_count.is_some()
    }

    fn statements(&self) -> Vec<Statement> {
        let all = self.statement.victims;
        let victims = match self.is_choice {
            true => Square::each(all).map(Square::bit).collect(),
            false => vec![all],
        };
        let targets = Square::each(self.targets).map(Some);
        let targets = targets.chain((self.targets == 0).then_some(None));
        let each =
            |to| victims.iter().map(move |&victims| Statement { to, victims, ..self.statement });
        targets.flat_map(each).collect()
    }
}

/// Reads what is said of one diagram, paragraph by paragraph.
#[derive(Clone)]
pub(super) struct Reader {
    variant: Variant,
    facts: Description,
    done: Vec<Draft>,
    draft: Draft,
    /// The side that was last named, and whether in this sentence.
    side: Option<(Side, bool)>,
    role: Role,
    /// What the pieces of the list being read are.
    kind: (Option<Side>, Option<Noun>),
    /// The last piece that was only said to stand somewhere.
    standing: Option<Square>,
    /// Whether the draft began in an earlier sentence, and nothing says that it goes on.
    is_stale: bool,
}

/// The sentences of a paragraph, each with its full stop.
pub(super) fn sentences(paragraph: &str) -> impl DoubleEndedIterator<Item = &str> {
    paragraph.split_inclusive(['.', '!', '?']).filter(|it| it.contains(char::is_alphanumeric))
}

/// The squares that a paragraph names.
pub(super) fn squares_in(paragraph: &str, variant: Variant) -> u64 {
    let bit = |word| if let Word::Square(square) = word { square.bit() } else { 0 };
    words(paragraph, variant).into_iter().fold(0, |squares, word| squares | bit(word))
}

impl Reader {
    pub(super) fn new(variant: Variant) -> Self {
        Self {
            variant,
            facts: Description::default(),
            done: Vec::new(),
            draft: Draft::default(),
            side: None,
            role: Role::Standing,
            kind: (None, None),
            standing: None,
            is_stale: false,
        }
    }

    /// All that has been read so far.
    pub(super) fn description(&self) -> Description {
        let drafts = self.done.iter().chain([&self.draft]).filter(|it| it.says_something());
        Description {
            statements: drafts.flat_map(Draft::statements).collect(),
            ..self.facts.clone()
        }
    }

    pub(super) fn read(&mut self, paragraph: &str) {
        let mut follows_squares = false;
        for sentence in sentences(paragraph) {
            let words = words(sentence, self.variant);
            let has_squares = words.iter().any(|it| matches!(it, Word::Square(_)));
            let is_remark = |it: &Word| matches!(it, Word::Crowned | Word::Wins) && follows_squares;
            // Any other sentence states a rule in general.
            let adds = |it: &Word| is_remark(it) || matches!(it, Word::Choices(_));
            if has_squares || words.iter().any(adds) {
                self.read_sentence(&words);
            } else if self.is_untouched()
                && let Some(&Word::Side(side)) =
                    words.iter().rfind(|it| matches!(it, Word::Side(_)))
            {
                self.side = Some((side, false));
            }
            follows_squares = has_squares;
        }
    }

    fn is_untouched(&self) -> bool {
        self.done.is_empty() && !self.draft.says_something()
    }

    fn read_sentence(&mut self, words: &[Word]) {
        self.side = self.side.map(|(side, _)| (side, false));
        (self.role, self.kind, self.is_stale) = (Role::Standing, (None, None), true);
        if !self.draft.statement.is_allowed() {
            self.begin_another();
        }
        for (at, &word) in words.iter().enumerate() {
            self.read_word(word, &words[..at], &words[at + 1..]);
        }
    }

    fn read_word(&mut self, word: Word, before: &[Word], after: &[Word]) {
        if !matches!(word, Word::Square(_) | Word::Comma | Word::And | Word::Or | Word::Noun(_)) {
            self.kind = (None, None);
        }
        match word {
            Word::Square(square) => self.read_square(square, before, after),
            Word::Side(side) => match after {
                [Word::Noun(_), Word::Square(_), ..] | [Word::Square(_), ..] => {
                    self.kind = (Some(side), None)
                }
                _ if matches!(significant(after), Some(Word::Wins)) => {
                    self.spoken_of().winner = Some(side)
                }
                _ => self.turn_to(side),
            },
            Word::Noun(noun) => {
                let is_coloured = matches!(before.last(), Some(Word::Side(_)));
                self.kind = (self.kind.0.filter(|_| is_coloured), Some(noun));
                if noun == Noun::King && after.first().is_some_and(|it| it.is_verb()) {
                    // A man that is crowned "may not go on as a king", though it starts as a man.
                    let statement = &mut self.draft.statement;
                    statement.is_king |= self.role == Role::Standing && statement.is_allowed();
                }
            }
            Word::Take | Word::Step | Word::Move => self.read_verb(word, before, after),
            // "The diagonal 2-20".
            Word::To if self.role == Role::Passed && matches!(before, [.., Word::Cross, _]) => {}
            Word::Land | Word::To => {
                self.adopt_standing();
                self.role = Role::Target;
            }
            Word::From | Word::With => self.role = Role::Mover,
            Word::Cross => self.role = Role::Passed,
            Word::May | Word::Must | Word::Best => {
                let is_new_move = after.iter().find(|it| it.is_verb() || **it == Word::Land);
                if self.is_stale && is_new_move != Some(&Word::Land) && !goes_on(after) {
                    self.begin_another();
                }
                let statement = &mut self.draft.statement;
                match word {
                    Word::Must if statement.is_allowed() => statement.mood = Mood::Must,
                    Word::Best => statement.mood = Mood::Best,
                    _ => {}
                }
            }
            Word::Not | Word::Nor => self.read_denial(after),
            Word::Then => (self.is_stale, self.draft.statement.goes_on) = (false, true),
            Word::That if self.role == Role::Victim => {
                self.draft.statement.victims |= self.standing.take().map_or(0, Square::bit)
            }
            Word::Pieces(count) if self.role == Role::Victim => {
                self.draft.statement.victim_count = Some(count)
            }
            Word::Choices(count) => {
                self.facts.choices = Some((self.side.map_or(Side::White, |it| it.0), count))
            }
            Word::Crowned => self.spoken_of().crowns = Some(!is_denied(before)),
            Word::Or if self.role == Role::Victim && self.draft.statement.victims != 0 => {
                let is_victim = |it: &&Word| !matches!(it, Word::Noun(_) | Word::Side(_));
                if let Some((at, Word::Square(_))) =
                    after.iter().enumerate().find(|it| is_victim(&it.1))
                {
                    self.draft.is_choice |= !is_subject(&after[at + 1..]);
                }
            }
            Word::Break => {
                if !self.draft.statement.is_allowed() {
                    self.begin_another();
                }
                self.role = Role::Standing;
            }
            _ => {}
        }
    }

    fn read_verb(&mut self, verb: Word, before: &[Word], after: &[Word]) {
        let goes_to = after.iter().find(|it| matches!(it, Word::Square(_) | Word::Take));
        if verb != Word::Take && !matches!(goes_to, Some(Word::Square(_))) {
            return;
        }
        // "Takes 17, or takes 18", "may take 17 or may go to 18".
        let is_other = before.iter().rfind(|it| **it != Word::May) == Some(&Word::Or);
        if self.is_stale || is_other {
            self.begin_another();
        }
        self.adopt_standing();
        self.role = if verb == Word::Take { Role::Victim } else { Role::Mover };
        let statement = &mut self.draft.statement;
        statement.captures = match verb {
            Word::Take => Some(true),
            Word::Step if statement.victims == 0 => Some(false),
            _ => statement.captures.filter(|_| statement.victims != 0),
        };
    }

    fn read_denial(&mut self, after: &[Word]) {
        match significant(after) {
            Some(Word::Crowned) => {}
            Some(Word::Both) => {
                let victims = self.draft.statement.victims;
                self.begin_another();
                let statement = &mut self.draft.statement;
                (statement.mood, statement.victims) = (Mood::MayNot, victims);
            }
            _ => {
                self.begin_another();
                self.draft.statement.mood = Mood::MayNot;
            }
        }
    }

    fn read_square(&mut self, square: Square, before: &[Word], after: &[Word]) {
        let (bit, (side, noun)) = (square.bit(), self.kind);
        match after {
            [Word::Occupied, ..] | [Word::Not, Word::Empty, ..] => {
                return self.facts.occupied |= bit;
            }
            [Word::Empty, ..] | [Word::Not, Word::Occupied, ..] => return self.facts.empty |= bit,
            _ => {}
        }
        let is_named = matches!(before.last(), Some(Word::Noun(_)));
        let begins_clause =
            is_named && matches!(before, [.., Word::Comma, _] | [.., Word::Comma, _, _]);
        let statement = self.draft.statement;
        let has_mover = statement.from.is_some() && !self.draft.is_borrowed;
        let role = match self.role {
            Role::Passed if !is_named => return,
            Role::Victim if statement.victims == 0 && !begins_clause => {
                let starts_there = after.first() == Some(&Word::To) && !has_mover;
                if starts_there { Role::Mover } else { Role::Victim }
            }
            Role::Target if self.draft.targets == 0 && !is_named => Role::Target,
            _ if is_subject(after) => Role::Mover,
            _ if after.first() == Some(&Word::Land)
                && (begins_clause || self.role == Role::Standing) =>
            {
                Role::Mover
            }
            Role::Target | Role::Passed if is_named => Role::Standing,
            role => role,
        };
        match role {
            Role::Target => return self.draft.targets |= bit,
            Role::Mover => self.name_mover(square, side, before),
            Role::Victim => {
                let statement = &mut self.draft.statement;
                statement.victims |= bit;
                (statement.last_victim, statement.goes_on) = (Some(square), false);
            }
            _ if noun.or(side.map(|_| Noun::Piece)).is_none() => return,
            _ => {
                self.standing = Some(square);
                self.facts.occupied |= bit;
                // "White has men on 22 and 26."
                let owner = self.side.filter(|it| it.1 && !self.draft.says_something());
                if let Some((owner, _)) = owner.filter(|_| side.is_none()) {
                    self.facts.sides[owner as usize] |= bit;
                }
            }
        }
        if let Some(side) = side {
            self.facts.sides[side as usize] |= bit;
        }
        self.facts.kings |= if noun == Some(Noun::King) { bit } else { 0 };
        self.facts.men |= if noun == Some(Noun::Man) { bit } else { 0 };
    }

    fn name_mover(&mut self, square: Square, side: Option<Side>, before: &[Word]) {
        let earlier = self.draft.statement;
        let is_taken = earlier.from.is_some() && !self.draft.is_borrowed;
        if self.is_stale || is_taken {
            let is_parallel = !self.is_stale && self.draft.says_something();
            self.begin_another();
            // "… from 3 to 12, or from 28 to 19" goes without its verb.
            if is_parallel && !before.ends_with(&[Word::Take]) {
                self.draft.statement.captures = earlier.captures;
            }
        }
        if let Some(side) = side {
            self.side = Some((side, false));
        }
        (self.draft.is_borrowed, self.standing) = (false, None);
        let statement = &mut self.draft.statement;
        statement.is_king &= statement.from.is_none();
        statement.from = Some(square);
        statement.side = self.side.filter(|it| it.1).map(|it| it.0);
        statement.likely_side = self.side.map(|it| it.0);
        self.role = if self.role == Role::Victim { Role::Victim } else { Role::Standing };
    }

    /// "The king on 15, with its diagonals open, can move": the piece comes long before its verb.
    fn adopt_standing(&mut self) {
        if !self.draft.says_something()
            && (self.draft.statement.from.is_none() || self.draft.is_borrowed)
            && self.role != Role::Victim
            && let Some(square) = self.standing.filter(|&it| !self.is_foe(it))
        {
            self.name_mover(square, None, &[]);
        }
    }

    fn is_foe(&self, square: Square) -> bool {
        self.side.is_some_and(|(side, _)| self.facts.sides[!side as usize] & square.bit() != 0)
    }

    fn turn_to(&mut self, side: Side) {
        let is_same = self.draft.statement.side.or(self.draft.statement.likely_side) == Some(side);
        self.side = Some((side, true));
        if !is_same || self.is_stale {
            let mood = self.draft.statement.mood;
            let keeps_mood = !self.draft.says_something() && !self.is_stale;
            self.begin_another();
            self.draft.statement.mood = if keeps_mood { mood } else { Mood::May };
        }
        if !is_same {
            (self.draft.statement.from, self.draft.statement.is_king) = (None, false);
        }
        self.draft.statement.side = Some(side);
    }

    /// The allowed move that a remark such as "and is crowned" is about.
    fn spoken_of(&mut self) -> &mut Statement {
        let is_it = |it: &Draft| it.says_something() && it.statement.is_allowed();
        match self.done.iter_mut().rfind(|it| is_it(it)) {
            Some(earlier) if !is_it(&self.draft) => &mut earlier.statement,
            _ => &mut self.draft.statement,
        }
    }

    /// Ends the draft, and begins one that is about the same piece until another is named.
    fn begin_another(&mut self) {
        let Statement { from, side, is_king, .. } = self.draft.statement;
        let likely_side = self.side.map(|it| it.0);
        let statement = Statement { from, side, is_king, likely_side, ..Statement::default() };
        let is_borrowed = self.draft.is_borrowed || self.draft.says_something() || self.is_stale;
        let next = Draft { statement, is_borrowed, ..Draft::default() };
        self.done
            .extend(Some(std::mem::replace(&mut self.draft, next)).filter(Draft::says_something));
        self.is_stale = false;
    }
}

/// The next word that is more than padding.
fn significant(words: &[Word]) -> Option<Word> {
    words.iter().copied().find(|it| !matches!(it, Word::Other | Word::Then))
}

/// Whether the square before these words is where a move starts.
fn is_subject(after: &[Word]) -> bool {
    after.first().is_some_and(|it| it.is_verb() || *it == Word::To)
}

fn goes_on(after: &[Word]) -> bool {
    after.first() == Some(&Word::Then)
}

fn is_denied(before: &[Word]) -> bool {
    before.iter().rfind(|it| **it != Word::Other) == Some(&Word::Not)
}

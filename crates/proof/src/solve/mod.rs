//! Proves wins, draws and mates in chess and draughts.

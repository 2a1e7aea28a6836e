//! Tells a table of words from one that only lays out other blocks.

use dufresne_model::Text;

use crate::document::Block;
use crate::limits::MAX_ADDED_CELLS;

/// A table of one column and no more rows than these is only the lines of the cell that holds it.
const MOST_STACKED_ROWS: usize = 4;
/// Side-by-side passages have no more plain rows than these for each row of blocks: a title above
/// and a remark or two below.
const MOST_PLAIN_ROWS: usize = 3;

pub(super) struct Cell {
    blocks: Vec<Block>,
    columns: usize,
    rows: usize,
}

impl Cell {
    pub(super) fn new(mut blocks: Vec<Block>, columns: usize, rows: usize) -> Self {
        if let [Block::Table(rows)] = &blocks[..]
            && rows.len() <= MOST_STACKED_ROWS
            && rows.iter().all(|row| row.len() == 1)
        {
            let mut lines = Text::default();
            for (index, cell) in rows.iter().flatten().enumerate() {
                lines.push_str(if index > 0 { "\n" } else { "" });
                lines.push(cell);
            }
            blocks = vec![Block::Lines(lines)];
        }
        Self { blocks, columns, rows }
    }

    fn is_plain(&self) -> bool {
        matches!(&self.blocks[..], [] | [Block::Paragraph(_) | Block::Lines(_)])
    }

    fn into_text(mut self) -> Text {
        match self.blocks.pop() {
            Some(Block::Paragraph(text) | Block::Lines(text)) => text,
            _ => Text::default(),
        }
    }
}

/// Makes blocks of a book's tables.
#[derive(Default)]
pub(super) struct Tables {
    added_cells: usize,
}

impl Tables {
    pub(super) fn is_over_limit(&self) -> bool {
        self.added_cells > MAX_ADDED_CELLS
    }

    /// A table's blocks in reading order.
    pub(super) fn blocks(&mut self, mut rows: Vec<Vec<Cell>>) -> Vec<Block> {
        rows.retain(|row| !row.is_empty());
        if let [row] = &rows[..]
            && row.len() == 1
        {
            return rows.into_iter().flatten().flat_map(|it| it.blocks).collect();
        }
        let (mut blocks, mut plain) = (Vec::new(), Vec::new());
        let mut rows = rows.into_iter().peekable();
        while let Some(first) = rows.next() {
            let width = first.len();
            let mut alike = vec![first];
            alike.extend(std::iter::from_fn(|| rows.next_if(|it| it.len() == width)));
            let plain_rows = alike.iter().filter(|it| is_plain(it)).count();
            if plain_rows <= MOST_PLAIN_ROWS * (alike.len() - plain_rows) {
                blocks.extend(self.grid(std::mem::take(&mut plain)));
                blocks.extend(by_columns(alike, width));
                continue;
            }
            for row in alike {
                if is_plain(&row) {
                    plain.push(row);
                } else {
                    blocks.extend(self.grid(std::mem::take(&mut plain)));
                    blocks.extend(row.into_iter().flat_map(|it| it.blocks));
                }
            }
        }
        blocks.extend(self.grid(plain));
        blocks
    }

    /// Plain rows as a table, with empty cells where others span. None if all are blank.
    fn grid(&mut self, rows: Vec<Vec<Cell>>) -> Option<Block> {
        let mut grid: Vec<Vec<Text>> = Vec::new();
        // For each column, the first row that no cell above reaches into.
        let mut free_from: Vec<usize> = Vec::new();
        for (index, cells) in rows.into_iter().enumerate() {
            let mut row = Vec::new();
            for cell in cells {
                while free_from.get(row.len()).is_some_and(|&it| it > index)
                    && self.pad(&mut row, 1)
                {}
                let (start, columns, rows) = (row.len(), cell.columns, cell.rows);
                row.push(cell.into_text());
                self.pad(&mut row, columns - 1);
                free_from.resize(free_from.len().max(row.len()), 0);
                free_from[start..row.len()].fill(index.saturating_add(rows));
            }
            grid.push(row);
        }
        for row in &mut grid {
            let missing = free_from.len() - row.len();
            self.pad(row, missing);
        }
        grid.iter().flatten().any(|it| !it.is_blank()).then_some(Block::Table(grid))
    }

    fn pad(&mut self, row: &mut Vec<Text>, count: usize) -> bool {
        self.added_cells = self.added_cells.saturating_add(count);
        if !self.is_over_limit() {
            row.resize_with(row.len() + count, Text::default);
        }
        !self.is_over_limit()
    }
}

fn is_plain(row: &[Cell]) -> bool {
    row.iter().all(Cell::is_plain)
}

fn by_columns(rows: Vec<Vec<Cell>>, width: usize) -> Vec<Block> {
    // Rows of diagrams are read one after the other, each with its captions.
    let is_figure = |it: &Cell| matches!(&it.blocks[..], [Block::Picture(..) | Block::Diagram(..)]);
    let has_figures = |row: &[Cell]| row.iter().any(is_figure);
    let (begins_with_figures, mut blocks) =
        (rows.first().is_some_and(|it| has_figures(it)), Vec::new());
    let mut columns = vec![Vec::new(); width];
    for row in rows {
        let is_figures = has_figures(&row);
        blocks.extend(
            columns
                .iter_mut()
                .filter(|_| is_figures && begins_with_figures)
                .flat_map(std::mem::take),
        );
        for (column, cell) in columns.iter_mut().zip(row) {
            column.extend(cell.blocks);
        }
        blocks.extend(
            columns
                .iter_mut()
                .filter(|_| is_figures && !begins_with_figures)
                .flat_map(std::mem::take),
        );
    }
    blocks.into_iter().chain(columns.into_iter().flatten()).collect()
}

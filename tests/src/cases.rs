//! The tables of cases with known answers in `tests/cases`.

/// The rows of a tab-separated table, without its header.
///
/// # Panics
/// If the table has no rows, or a row does not have `COLUMNS` columns.
pub fn rows<const COLUMNS: usize>(table: &str) -> Vec<[&str; COLUMNS]> {
    let columns = |line| str::split(line, '\t').collect::<Vec<_>>().try_into().expect(line);
    let rows: Vec<_> = table.lines().skip(1).map(columns).collect();
    assert!(!rows.is_empty(), "the table has no rows");
    rows
}

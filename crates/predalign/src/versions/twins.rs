//! Pairs the sentences that both versions have in the same words, and the rows that have the same key.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};
use similar::{Algorithm, DiffOp, capture_diff_slices};

use super::groups::{Group, Groups};
use super::version::{Version, key_of};
use crate::records::{BlockKind, Both, Which};

/// A lighter paragraph, such as "Yes.", may well be said again in another place.
const LEAST_MOVED_WEIGHT: f32 = 2.5;
/// So many of a table's first columns are tried as its key.
const KEY_COLUMNS: usize = 3;

/// The pairs of places at which two lists of keys agree, in order.
pub(super) fn matches(keys: Both<&[u64]>, algorithm: Algorithm) -> impl Iterator<Item = Both<usize>> + use<> {
    let equal = |op: DiffOp| match op {
        DiffOp::Equal { old_index, new_index, len } => {
            Some((0..len).map(move |at| Both::new(old_index + at, new_index + at)))
        }
        _ => None,
    };
    capture_diff_slices(algorithm, keys.a, keys.b).into_iter().filter_map(equal).flatten()
}

/// How firmly a group holds its place. What others stand under stays, and they move.
pub(super) fn firmness(versions: Both<&Version<'_>>, group: &Group) -> f32 {
    let (old, block) = (versions.a, versions.a.units[group.a.start].block);
    let heads = old.blocks.get(block + 1).is_some_and(|next| next.under == Some(block));
    let weight: f32 = old.units[group.a.clone()].iter().map(|unit| unit.weight).sum();
    let is_aside = matches!(old.kind(group.a.start), BlockKind::Margin | BlockKind::Note);
    if is_aside { 0.01 } else { 1.0 + weight + if heads { 8.0 } else { 0.0 } }
}

/// Pairs free sentences with equal keys inside each gap, in order.
fn in_order(versions: Both<&Version<'_>>, groups: &mut Groups, key: impl Fn(&Version<'_>, usize) -> u64) {
    for gap in groups.gaps(|group| firmness(versions, group)) {
        let free = Both::each(|side| Vec::from_iter(gap[side].clone().filter(|&unit| groups.is_free(side, unit))));
        let keys = Both::each(|side| Vec::from_iter(free[side].iter().map(|&unit| key(versions[side], unit))));
        for pair in matches(keys.as_ref().map(Vec::as_slice), Algorithm::Patience) {
            groups.pair(free.a[pair.a], free.b[pair.b]);
        }
    }
}

/// Pairs free sentences with equal keys, wherever they are.
fn anywhere(groups: &mut Groups, key: impl Fn(Which, usize) -> Option<u64>) {
    let mut waiting = FxHashMap::<u64, VecDeque<usize>>::default();
    for unit in groups.free(Which::B) {
        key(Which::B, unit).into_iter().for_each(|key| waiting.entry(key).or_default().push_back(unit));
    }
    for unit in groups.free(Which::A) {
        if let Some(twin) = key(Which::A, unit).and_then(|key| waiting.get_mut(&key)?.pop_front()) {
            groups.pair(unit, twin);
        }
    }
}

/// For each row, the key of the fewest first cells that tell the rows of its table apart.
fn row_keys(version: &Version<'_>) -> Vec<Option<u64>> {
    let key = |unit: usize, columns: usize| {
        let end = version.block(unit).cells.get(columns - 1).map_or(usize::MAX, |cell| cell.end);
        let tokens = version.tokens[version.units[unit].tokens.clone()].iter();
        key_of(tokens.take_while(|token| token.chars.end <= end).map(|token| token.key))
    };
    let units = Vec::from_iter(0..version.units.len());
    let same_table = |&x: &usize, &y: &usize| {
        [x, y].iter().all(|&unit| version.kind(unit) == BlockKind::Row)
            && version.block(x).under == version.block(y).under
    };
    let mut keys = vec![None; units.len()];
    for table in units.chunk_by(same_table).filter(|table| version.kind(table[0]) == BlockKind::Row) {
        let is_unique =
            |&columns: &usize| FxHashSet::from_iter(table.iter().map(|&unit| key(unit, columns))).len() == table.len();
        if let Some(columns) =
            (1..=KEY_COLUMNS.min(version.block(table[0]).cells.len().saturating_sub(1))).find(is_unique)
        {
            table.iter().for_each(|&unit| keys[unit] = Some(key(unit, columns)));
        }
    }
    keys
}

pub(super) fn twins(versions: Both<&Version<'_>>) -> Groups {
    let mut groups = Groups::new(versions.map(|version| version.units.len()));
    let in_context = |version: &Version<'_>, unit: usize| {
        let above = std::iter::successors(Some(unit), |&unit| version.parent(unit)).take(3);
        key_of(above.map(|unit| version.units[unit].key))
    };
    let has_words = |side: Which, unit: usize| versions[side].units[unit].weight > 0.0;
    in_order(versions, &mut groups, in_context);
    anywhere(&mut groups, |side, unit| has_words(side, unit).then(|| in_context(versions[side], unit)));
    let rows = versions.map(row_keys);
    let row_in_context = |side: Which, unit: usize| {
        let table = std::iter::successors(versions[side].parent(unit), |&unit| versions[side].parent(unit)).take(2);
        Some(key_of(table.map(|unit| versions[side].units[unit].key).chain([rows[side][unit]?])))
    };
    anywhere(&mut groups, row_in_context);
    in_order(versions, &mut groups, |version, unit| version.units[unit].key);
    anywhere(&mut groups, |side, unit| {
        let (own, kind) = (&versions[side].units[unit], versions[side].kind(unit));
        let stands_alone = !matches!(kind, BlockKind::Paragraph | BlockKind::Code) && has_words(side, unit);
        (stands_alone || own.weight >= LEAST_MOVED_WEIGHT).then_some(own.key)
    });
    // A table's header may have changed, but not its place.
    let gaps = groups.gaps(|group| firmness(versions, group));
    let gap_of = |side: Which, unit: usize| gaps.partition_point(|gap| gap[side].end <= unit) as u64;
    anywhere(&mut groups, |side, unit| Some(key_of([rows[side][unit]?, gap_of(side, unit)])));
    groups
}

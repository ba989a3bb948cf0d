//! The `[limits]` table of an exercise: the range of each key, and its default.

use crate::model::Limits;
use crate::pack::{checks::check_range, keys::LimitsTable};
use crate::reader::Document;
use std::ops::RangeInclusive;

const CPU_SECONDS: RangeInclusive<f64> = 0.05..=3600.0;
const WALL_SECONDS: RangeInclusive<f64> = 0.05..=86_400.0;
const MEMORY_MIB: RangeInclusive<u64> = 16..=262_144;
const OUTPUT_MIB: RangeInclusive<u64> = 1..=64;
const DISK_MIB: RangeInclusive<u64> = 1..=512;
const PROCESSES: RangeInclusive<u64> = 1..=1024;

/// The default wall limit is this many seconds, plus `WALL_PER_CPU_SECOND` times the CPU limit.
const SPARE_WALL_SECONDS: f64 = 4.0;
const WALL_PER_CPU_SECOND: f64 = 3.0;

/// Returns the table's limits, with defaults for the rest. Reports any that is out of range.
pub fn limits_of(table: &LimitsTable, document: &mut Document) -> Limits {
    check_ranges(table, document);
    let default = Limits::DEFAULT;
    let cpu_seconds = table.cpu_seconds.unwrap_or(default.cpu_seconds);
    Limits {
        cpu_seconds,
        wall_seconds: table
            .wall_seconds
            .unwrap_or(default_wall_seconds(cpu_seconds)),
        memory_mib: table.memory_mib.unwrap_or(default.memory_mib),
        output_mib: table.output_mib.unwrap_or(default.output_mib),
        disk_mib: table.disk_mib.unwrap_or(default.disk_mib),
        processes: table.processes.unwrap_or(default.processes),
    }
}

fn default_wall_seconds(cpu_seconds: f64) -> f64 {
    SPARE_WALL_SECONDS + WALL_PER_CPU_SECOND * cpu_seconds
}

fn check_ranges(table: &LimitsTable, document: &mut Document) {
    let seconds = [
        ("cpu_seconds", table.cpu_seconds, CPU_SECONDS),
        ("wall_seconds", table.wall_seconds, WALL_SECONDS),
    ];
    for (key, value, allowed) in seconds {
        check_range(key, value, allowed, &table.spans, document);
    }
    let whole_numbers = [
        ("memory_mib", table.memory_mib, MEMORY_MIB),
        ("output_mib", table.output_mib, OUTPUT_MIB),
        ("disk_mib", table.disk_mib, DISK_MIB),
        ("processes", table.processes, PROCESSES),
    ];
    for (key, value, allowed) in whole_numbers {
        check_range(key, value, allowed, &table.spans, document);
    }
}

#[cfg(test)]
mod tests {
    use super::{Document, Limits, LimitsTable, limits_of};

    #[test]
    fn an_empty_table_gives_the_same_limits_as_none() {
        let mut document = Document::new("exercise.toml", b"");
        let limits = limits_of(&LimitsTable::default(), &mut document);
        assert_eq!(limits, Limits::DEFAULT);
    }
}

//! Reads how a process exited, from the kernel or from its server.

use super::{launch::Reaped, os};
use crate::model::Ending;
use crate::sandbox::ending::{ProcessExit, Used};

pub fn of_child(Reaped { wait_status, usage }: &Reaped) -> ProcessExit {
    ProcessExit {
        status: status_of(*wait_status),
        used: Used {
            cpu_seconds: seconds(usage.ru_utime) + seconds(usage.ru_stime),
            peak_bytes: usage.ru_maxrss as u64 * os::RSS_UNIT,
        },
    }
}

/// Reads a server's notice of how its child exited. `None` unless it is three numbers.
pub fn told_by_server(notice: &[u8]) -> Option<ProcessExit> {
    let mut numbers: Vec<f64> = Vec::new();
    for word in String::from_utf8_lossy(notice).split_whitespace() {
        numbers.push(word.parse().ok()?);
    }
    let [wait_status, cpu_seconds, peak] = numbers[..] else {
        return None;
    };
    Some(ProcessExit {
        status: status_of(wait_status as i32),
        used: Used {
            cpu_seconds,
            peak_bytes: peak as u64 * os::RSS_UNIT,
        },
    })
}

fn status_of(wait_status: i32) -> Ending {
    if !libc::WIFSIGNALED(wait_status) {
        return Ending::Exited(libc::WEXITSTATUS(wait_status));
    }
    match libc::WTERMSIG(wait_status) {
        libc::SIGXFSZ => Ending::Disk,
        signal => Ending::Signalled(signal),
    }
}

fn seconds(time: libc::timeval) -> f64 {
    time.tv_sec as f64 + time.tv_usec as f64 / 1e6
}

#[cfg(test)]
mod tests {
    use super::told_by_server;
    use crate::model::{Ending, Limits};

    fn ending_of(notice: &str) -> Option<Ending> {
        let exit = told_by_server(notice.as_bytes())?;
        Some(exit.ending(&Limits::TOOL, 0))
    }

    #[test]
    fn a_limit_passed_between_looks_outweighs_a_clean_exit() {
        assert_eq!(ending_of("0 0.5 100"), Some(Ending::Exited(0)));
        assert_eq!(ending_of("0 99999.0 100"), Some(Ending::Cpu));
    }

    #[test]
    fn a_server_that_does_not_send_three_numbers_is_lost() {
        assert_eq!(ending_of(""), None);
        assert_eq!(ending_of("0 0.5"), None);
        assert_eq!(ending_of("0 0.5 much"), None);
    }
}

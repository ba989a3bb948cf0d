//! Turns the rules into classic BPF, the small program that the kernel runs on each system call.
//!
//! The program has one register. It loads 32 bits of the call's description, compares them, and may
//! skip some instructions forwards, until it reaches an action. It is assembled here because the
//! rules need several actions, one of them a question to the worker.

use super::rules::{
    ABSENT, ALLOW, FilterAction, NEWER_THAN_THESE_RULES, OPEN_TO_THE_WORKER, SyscallRule,
};
use libc::{
    BPF_ABS, BPF_ALU, BPF_AND, BPF_JEQ, BPF_JGE, BPF_JMP, BPF_K, BPF_LD, BPF_RET, BPF_W,
    sock_filter,
};

const AUDIT_ARCH_X86_64: u32 = 0xC000_003E;
const AUDIT_ARCH_AARCH64: u32 = 0xC000_00B7;
const ARCHITECTURE: u32 = if cfg!(target_arch = "x86_64") {
    AUDIT_ARCH_X86_64
} else {
    AUDIT_ARCH_AARCH64
};

// Offsets in the kernel's description of a call, `struct seccomp_data`.
const CALL_OFFSET: u32 = 0;
const ARCHITECTURE_OFFSET: u32 = 4;
const ARGUMENTS_OFFSET: u32 = 16;
const ARGUMENT_BYTES: u32 = 8;

/// The argument that carries the password: the sixth, which none of the worker's calls uses.
const PASSWORD_ARGUMENT: u32 = 5;

pub fn assemble(rules: &[SyscallRule], password: u64) -> Vec<sock_filter> {
    let mut program = vec![
        // Another architecture's calls have other numbers, and would slip past the rules.
        load(ARCHITECTURE_OFFSET),
        skip_if_equal(ARCHITECTURE, 1),
        finish(ABSENT),
        load(CALL_OFFSET),
        skip_if_below(NEWER_THAN_THESE_RULES, 1),
        finish(ABSENT),
    ];
    for rule in rules {
        let body = body_of(rule, password);
        program.push(skip_unless_equal(rule.call as u32, body.len()));
        program.extend(body);
    }
    program.push(finish(ALLOW));
    program
}

/// Assembles what follows once a rule's call has matched. Every way through it ends in an action,
/// so the next rule is reached only with the call's number still loaded.
fn body_of(rule: &SyscallRule, password: u64) -> Vec<sock_filter> {
    let mut body = Vec::new();
    if OPEN_TO_THE_WORKER.contains(&rule.call) {
        body.extend([
            load(low_half_of(PASSWORD_ARGUMENT)),
            skip_unless_equal(password as u32, 3),
            load(high_half_of(PASSWORD_ARGUMENT)),
            skip_unless_equal((password >> u32::BITS) as u32, 1),
            finish(ALLOW),
        ]);
    }
    for exception in &rule.exceptions {
        body.extend([
            load(low_half_of(exception.argument)),
            keep_bits(exception.mask),
            skip_unless_equal(exception.value, 1),
            finish(exception.action),
        ]);
    }
    body.push(finish(rule.usual));
    body
}

fn low_half_of(argument: u32) -> u32 {
    ARGUMENTS_OFFSET + ARGUMENT_BYTES * argument
}

fn high_half_of(argument: u32) -> u32 {
    low_half_of(argument) + ARGUMENT_BYTES / 2
}

fn load(offset: u32) -> sock_filter {
    statement(BPF_LD | BPF_W | BPF_ABS, offset)
}

fn keep_bits(mask: u32) -> sock_filter {
    statement(BPF_ALU | BPF_AND | BPF_K, mask)
}

fn finish(action: FilterAction) -> sock_filter {
    statement(BPF_RET | BPF_K, action)
}

fn skip_if_equal(value: u32, count: usize) -> sock_filter {
    jump(BPF_JEQ, value, count, 0)
}

fn skip_unless_equal(value: u32, count: usize) -> sock_filter {
    jump(BPF_JEQ, value, 0, count)
}

fn skip_if_below(value: u32, count: usize) -> sock_filter {
    jump(BPF_JGE, value, 0, count)
}

fn jump(comparison: u32, value: u32, skip_if_true: usize, skip_if_false: usize) -> sock_filter {
    sock_filter {
        jt: skip_if_true as u8,
        jf: skip_if_false as u8,
        ..statement(BPF_JMP | comparison | BPF_K, value)
    }
}

fn statement(code: u32, operand: u32) -> sock_filter {
    sock_filter {
        code: code as u16,
        jt: 0,
        jf: 0,
        k: operand,
    }
}

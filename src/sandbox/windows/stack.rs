//! Gives a built program the stack that it would have on Linux.
//!
//! Windows takes the size from the program's own header, where linkers put 1 or 2 MiB.

use crate::sandbox::usage::MIB;
use std::{fs, io, path::Path};

/// Where a program's file says that its header starts.
const PLACE_OF_HEADER: usize = 0x3c;
const SIGNATURE: &[u8] = b"PE\0\0";
/// Where the size is, from that start. A 64-bit program has four more bytes of it, which stay zero.
const PLACE_OF_STACK: usize = 96;
/// A 32-bit program has room for no more.
const MAX_STACK_MIB: u64 = 512;

/// Does nothing to a file that is no Windows program.
pub fn set_stack(program: &Path, mib: u64) -> io::Result<()> {
    let mut data = fs::read(program)?;
    let wanted = ((mib.min(MAX_STACK_MIB) * MIB) as u32).to_le_bytes();
    if let Some(size) = stack_size_in(&mut data)
        && *size != wanted
    {
        *size = wanted;
        fs::write(program, data)?;
    }
    Ok(())
}

fn stack_size_in(data: &mut [u8]) -> Option<&mut [u8; 4]> {
    let start = u32::from_le_bytes(*data.get(PLACE_OF_HEADER..)?.first_chunk()?);
    let header = data.get_mut(start as usize..)?;
    if !header.starts_with(SIGNATURE) {
        return None;
    }
    header.get_mut(PLACE_OF_STACK..)?.first_chunk_mut()
}

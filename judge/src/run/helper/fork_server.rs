//! Our end of the fork servers; see `build/fork_server.c` and `build/fork_server.py`.

use std::ffi::OsString;
use std::io::{self, IoSlice, Read};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use rustix::net::{SendAncillaryBuffer, SendAncillaryMessage, SendFlags, sendmsg};
use rustix::process::Pid;

use super::process_tree::is_child;
use super::starter::spawn;

/// A server that is silent for this long is given up, and the program is started plainly.
const PATIENCE: Duration = Duration::from_secs(20);

/// The longest message that a server reads.
const MESSAGE: usize = 4096;

/// A process of the program that stands still before any of the user's code.
pub(super) struct ForkServer {
    process: Child,
    socket: UnixStream,
}

impl ForkServer {
    /// A socket as its standard output is what makes the program a server. It does not read the
    /// input, but an interpreter takes note of what kind of file that is.
    pub(super) fn start(mut program: Command, input: BorrowedFd) -> io::Result<ForkServer> {
        let (socket, theirs) = UnixStream::pair()?;
        socket.set_read_timeout(Some(PATIENCE))?;
        program.stdin(input.try_clone_to_owned()?);
        program.stdout(OwnedFd::from(theirs)).stderr(Stdio::null());
        Ok(ForkServer { process: spawn(&mut program)?, socket })
    }

    pub(super) fn id(&self) -> Pid {
        Pid::from_child(&self.process)
    }

    /// Starts a copy, which is a child of ours, with those standard streams and in that folder.
    pub(super) fn copy(
        &mut self,
        arguments: &[OsString],
        streams: [BorrowedFd; 3],
        folder: BorrowedFd,
    ) -> io::Result<Pid> {
        let words = arguments.iter().flat_map(|word| [word.as_encoded_bytes(), &[0]]);
        let message: Vec<u8> = [0].iter().chain(words.flatten()).copied().collect();
        if message.len() > MESSAGE {
            return Err(io::ErrorKind::ArgumentListTooLong.into());
        }
        let files = [streams[0], streams[1], streams[2], folder];
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(4))];
        let mut control = SendAncillaryBuffer::new(&mut space);
        control.push(SendAncillaryMessage::ScmRights(&files));
        sendmsg(&self.socket, &[IoSlice::new(&message)], &mut control, SendFlags::empty())?;
        let mut id = [0; 4];
        self.socket.read_exact(&mut id)?;
        // That process will be killed, so this must be more than stray output.
        let copy = Pid::from_raw(i32::from_ne_bytes(id).max(0)).filter(|&copy| is_child(copy));
        copy.ok_or_else(|| io::Error::other("no copy"))
    }
}

impl Drop for ForkServer {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

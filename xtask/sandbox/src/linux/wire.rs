//! The messages between the judge and a launcher, over a Unix socket.

use std::io::{self, IoSlice, IoSliceMut, Read};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;

use rustix::io::retry_on_intr;
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Job, Outcome, Protections};

/// The first argument of a process that is to be a launcher.
pub const LAUNCHER_FLAG: &str = "--hardcase-launcher";

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// Runs a job. It comes with one descriptor to capture the output in, or two for input and
    /// output, which may be followed by the link to a partner.
    Run(Box<Job>),
    /// Runs a fork server, which comes with its four descriptors.
    Serve(Box<Job>),
    /// Ends the running job. Between jobs it means nothing.
    Cancel,
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    /// The handshake.
    Ready(Protections),
    Ran(Outcome),
    /// The program could not be executed, with this `errno`.
    NotStarted(i32),
    Failed(String),
}

const CONTROL_SPACE: usize = rustix::cmsg_space!(ScmRights(4));

pub fn send(
    socket: &UnixStream,
    message: &impl Serialize,
    fds: &[BorrowedFd<'_>],
) -> io::Result<()> {
    let body =
        postcard::to_allocvec(message).map_err(|error| io::Error::other(error.to_string()))?;
    let frame = [&(body.len() as u32).to_le_bytes()[..], &body].concat();
    let mut space = [MaybeUninit::uninit(); CONTROL_SPACE];
    let mut control = SendAncillaryBuffer::new(&mut space);
    if !fds.is_empty() {
        control.push(SendAncillaryMessage::ScmRights(fds));
    }
    let mut rest = &frame[..];
    while !rest.is_empty() {
        let sent = retry_on_intr(|| {
            rustix::net::sendmsg(socket, &[IoSlice::new(rest)], &mut control, SendFlags::NOSIGNAL)
        })?;
        control.clear();
        rest = &rest[sent..];
    }
    Ok(())
}

/// The next message and its descriptors. A closed socket is `UnexpectedEof`.
pub fn receive<T: DeserializeOwned>(mut socket: &UnixStream) -> io::Result<(T, Vec<OwnedFd>)> {
    let mut length = [0; 4];
    let mut space = [MaybeUninit::uninit(); CONTROL_SPACE];
    let mut control = RecvAncillaryBuffer::new(&mut space);
    let first = retry_on_intr(|| {
        let buffers = &mut [IoSliceMut::new(&mut length)];
        rustix::net::recvmsg(socket, buffers, &mut control, RecvFlags::CMSG_CLOEXEC)
    })?;
    let mut fds = Vec::new();
    for message in control.drain() {
        if let RecvAncillaryMessage::ScmRights(rights) = message {
            fds.extend(rights);
        }
    }
    socket.read_exact(&mut length[first.bytes..])?;
    let mut body = vec![0; u32::from_le_bytes(length) as usize];
    socket.read_exact(&mut body)?;
    let message =
        postcard::from_bytes(&body).map_err(|error| io::Error::other(error.to_string()))?;
    Ok((message, fds))
}

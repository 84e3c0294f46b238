//! Solvers that work side by side.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::{io, thread};

use super::Solver;
use crate::error::Error;
use crate::search::{self, Workspace};

type Task = Box<dyn FnOnce(&mut Solver) + Send>;

/// Threads that each have a [`Solver`], and take tasks in the order given. They end once the pool
/// is dropped and its tasks are done.
///
/// ```
/// use matein::{Color, Game, Limits, Pool, Query};
///
/// let pool = Pool::new(8, 2)?;
/// let pending = [Color::White, Color::Black].map(|side| {
///     let query = Query::least(side, 3);
///     pool.run(move |solver| solver.solve(&Game::default(), query, Limits::default()))
/// });
/// for answer in pending {
///     assert_eq!(answer.wait()??.verdict().mate(), None);
/// }
/// # Ok::<(), matein::Error>(())
/// ```
#[derive(Debug)]
pub struct Pool(Sender<Task>);

impl Pool {
    /// Shares so many MiB among `threads` solvers. There is at most one for each MiB, or searches
    /// on the plane would not reach their full depth.
    ///
    /// # Errors
    /// If the system refuses the memory or a thread.
    pub fn new(megabytes: u32, threads: u32) -> Result<Self, Error> {
        let count = search::affordable(threads.min(megabytes), megabytes);
        let shares = search::allocate(megabytes, count, count)?.into_iter();
        Self::of(shares.map(|slots| Solver { workspace: Workspace::new(slots, 1) }))
    }

    /// Gives each of `solvers` a thread.
    ///
    /// # Errors
    /// If the system refuses a thread.
    pub fn of(solvers: impl IntoIterator<Item = Solver>) -> Result<Self, Error> {
        let (sender, receiver) = mpsc::channel::<Task>();
        let receiver = Arc::new(Mutex::new(receiver));
        for mut solver in solvers {
            let receiver = Arc::clone(&receiver);
            let tasks = std::iter::from_fn(move || receiver.lock().ok()?.recv().ok());
            let serve = move || tasks.for_each(|task| task(&mut solver));
            thread::Builder::new().spawn(serve).map_err(Error::Thread)?;
        }
        Ok(Self(sender))
    }

    /// Queues a task, and returns at once.
    pub fn run<T: Send + 'static>(
        &self,
        task: impl FnOnce(&mut Solver) -> T + Send + 'static,
    ) -> Pending<T> {
        let (sender, receiver) = mpsc::sync_channel(1);
        // If no thread is left to take it, waiting for the result says so.
        _ = self.0.send(Box::new(move |solver| _ = sender.send(task(solver))));
        Pending(receiver)
    }
}

/// The result of a task that is being worked on.
#[derive(Debug)]
pub struct Pending<T>(Receiver<T>);

impl<T> Pending<T> {
    /// Waits for the result.
    ///
    /// # Errors
    /// If the task panicked, or no thread was left to take it.
    pub fn wait(self) -> Result<T, Error> {
        self.0.recv().map_err(|_| Error::Thread(io::Error::other("the search thread has ended")))
    }
}

//! Runs jobs on all cores, and delivers their results in order.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use super::job::{Detail, Job};
use super::timeout::DEFAULT_TIMEOUT;
use super::worker::{Crash, Worker};
use crate::chapter::{Lab, Outcome, STACK_BYTES};

/// How far the other jobs may run ahead of a slow one. It bounds the results that wait in memory.
const LEAD: usize = 2048;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Isolation {
    /// One long-lived process per core, replaced when a chapter crashes it
    Worker,
    /// A fresh process for each chapter, for code with global state
    Each,
    /// In this process, for debuggers and emulators: no deadline, and a crash ends the run
    None,
}

pub(crate) struct Pool {
    pub jobs: usize,
    isolation: Isolation,
    /// Overrides the timeout of every chapter.
    timeout: Option<Duration>,
    /// Workers that were started ahead of their first job.
    ready: Mutex<Vec<Worker>>,
}

struct Queue<T, F> {
    started: usize,
    delivered: usize,
    waiting: BTreeMap<usize, T>,
    deliver: F,
}

impl Pool {
    pub(crate) fn new(jobs: usize, isolation: Isolation, timeout: Option<Duration>) -> Self {
        Self { jobs, isolation, timeout, ready: Mutex::default() }
    }

    /// Starts the workers that `jobs` will need, while `prepare` runs. If one cannot start, its first job says so.
    pub(crate) fn start_workers_during<T>(&self, jobs: &[Job], prepare: impl FnOnce() -> T) -> T {
        let count = jobs.iter().filter(|job| self.needs_worker(job)).count().min(self.jobs);
        let start =
            || self.ready.lock().expect("no runner panics").extend((0..count).map_while(|_| Worker::start().ok()));
        thread::scope(|scope| {
            // Without this thread, the workers only start later.
            let _ = thread::Builder::new().spawn_scoped(scope, start);
            prepare()
        })
    }

    fn needs_worker(&self, job: &Job) -> bool {
        !job.chapter.external && self.isolation != Isolation::None
    }

    /// Runs `job(i)` for each `i` below `count`. `finish` processes the outcomes in parallel. `deliver` receives the
    /// results of `finish` one at a time, in order.
    pub(crate) fn run<'a, T: Send>(
        &self,
        count: usize,
        job: impl Fn(usize) -> Job<'a> + Sync,
        finish: impl Fn(usize, Outcome, Duration) -> T + Sync,
        deliver: impl FnMut(T) + Send,
    ) {
        let queue = Mutex::new(Queue { started: 0, delivered: 0, waiting: BTreeMap::new(), deliver });
        let moved = Condvar::new();
        let lock = || queue.lock().expect("no runner panics");
        let next = || {
            let mut queue =
                moved.wait_while(lock(), |queue| queue.started > queue.delivered + LEAD).expect("no runner panics");
            queue.started += 1;
            Some(queue.started - 1).filter(|&index| index < count)
        };
        let runner = || {
            let mut worker = None;
            while let Some(index) = next() {
                let start = Instant::now();
                let outcome = self.run_and_judge(job(index), &mut worker);
                let result = finish(index, outcome, start.elapsed());
                let Queue { delivered, waiting, deliver, .. } = &mut *lock();
                waiting.insert(index, result);
                while let Some(result) = waiting.remove(delivered) {
                    deliver(result);
                    *delivered += 1;
                }
                moved.notify_all();
            }
        };
        thread::scope(|scope| {
            // If the system cannot start more threads, those that did start do all the work.
            let spawn = |_| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, runner).ok();
            if (0..self.jobs.min(count)).map_while(spawn).count() == 0 {
                runner();
            }
        });
    }

    /// Runs `jobs` and returns their outcomes in order.
    pub(crate) fn outcomes(&self, jobs: &[Job]) -> Vec<Outcome> {
        let mut outcomes = Vec::new();
        self.run(jobs.len(), |index| jobs[index].clone(), |_, outcome, _| outcome, |outcome| outcomes.push(outcome));
        outcomes
    }

    /// Gates are judged on a free run, so a chapter that has both gates and anchors runs twice.
    fn run_and_judge(&self, job: Job, idle: &mut Option<Worker>) -> Outcome {
        let free = (job.detail == Detail::Full && job.params.anchors.is_some()).then(|| job.anchored_to(None));
        let outcome = self.run_one(job, idle);
        let needs_verdict = outcome.record.anchored_to().is_some()
            && outcome.record.gates().next().is_some()
            && outcome.problems().is_empty()
            && outcome.notes.skipped.is_none();
        match free.filter(|_| needs_verdict) {
            Some(free) => outcome.judged_by(self.run_one(free, idle)),
            None => outcome,
        }
    }

    fn run_one(&self, job: Job, idle: &mut Option<Worker>) -> Outcome {
        if !self.needs_worker(&job) {
            return super::in_process::run(job);
        }
        let limit = self.timeout.or(job.chapter.timeout).unwrap_or(DEFAULT_TIMEOUT);
        let limit = job.chapter.program(job.variant).map_or(limit, |program| program.worker_limit());
        let ready = idle.take().or_else(|| self.ready.lock().expect("no runner panics").pop());
        let attempt = ready.map_or_else(Worker::start, Ok).and_then(|mut worker| {
            let outcome = worker.run(&job, limit)?;
            // A panic may have left shared state half changed, so that worker is replaced too.
            *idle = (self.isolation == Isolation::Worker && outcome.problems().is_empty()).then_some(worker);
            Ok(outcome)
        });
        attempt.unwrap_or_else(|Crash { cause, output }| {
            let mut lab = Lab::new(job.params);
            lab.fail(cause);
            lab.notes.output = output;
            lab.finish()
        })
    }
}

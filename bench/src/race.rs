//! Runs several programs in turn on the same work, and compares their speeds.

use std::time::Instant;

use anyhow::{Context, Result, ensure};

/// One timed run.
pub struct Lap {
    /// How much was done, in the race's unit. All runners must agree on it.
    pub count: u64,
    pub seconds: f64,
}

impl Lap {
    /// Times `work`, which returns its count.
    pub fn of(work: impl FnOnce() -> Result<u64>) -> Result<Self> {
        let start = Instant::now();
        let count = work()?;
        Ok(Self { count, seconds: start.elapsed().as_secs_f64() })
    }
}

struct Runner {
    name: String,
    run: Box<dyn FnMut() -> Result<Lap>>,
    seconds: Vec<f64>,
}

/// One piece of work, and those who do it. The first runner is the one that is compared.
pub struct Race {
    title: String,
    unit: &'static str,
    runners: Vec<Runner>,
}

impl Race {
    /// `unit` is a plural, such as "nodes".
    pub fn new(title: impl Into<String>, unit: &'static str) -> Self {
        Self { title: title.into(), unit, runners: Vec::new() }
    }

    pub fn with(mut self, name: &str, run: impl FnMut() -> Result<Lap> + 'static) -> Self {
        self.runners.push(Runner { name: name.into(), run: Box::new(run), seconds: Vec::new() });
        self
    }

    /// Every round runs each runner once, so that a busy spell of the machine slows them all.
    pub fn run(mut self, rounds: usize) -> Result<()> {
        ensure!(rounds > 0, "a race needs at least one round");
        let mut count = None;
        for _ in 0..rounds {
            for Runner { name, run, seconds } in &mut self.runners {
                let lap = run().with_context(|| format!("{}: {name} failed", self.title))?;
                let agreed = *count.get_or_insert(lap.count);
                ensure!(lap.count == agreed, "{}: {name}: {}, not {agreed}", self.title, lap.count);
                seconds.push(lap.seconds);
            }
        }
        self.report(count.unwrap_or_default());
        Ok(())
    }

    fn report(&self, count: u64) {
        println!("{}: {count} {}", self.title, self.unit);
        let first = &self.runners[0];
        for (place, Runner { name, seconds, .. }) in self.runners.iter().enumerate() {
            let [_, median, _] = spread(seconds.iter().copied());
            let rate = in_words(count as f64 / median);
            print!("  {name:<20}{median:>9.3} s{rate:>16} {}/s", self.unit);
            if place > 0 {
                let ratios = seconds.iter().zip(&first.seconds).map(|(theirs, ours)| theirs / ours);
                let [least, median, most] = spread(ratios);
                print!("   {} is {median:.2}× ({least:.2} to {most:.2})", first.name);
            }
            println!();
        }
    }
}

/// The least, the median and the greatest.
fn spread(values: impl Iterator<Item = f64>) -> [f64; 3] {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    [0, values.len() / 2, values.len() - 1].map(|index| values[index])
}

fn in_words(rate: f64) -> String {
    match rate {
        1e7.. => format!("{:.0} million", rate / 1e6),
        100.0.. => format!("{rate:.0}"),
        _ => format!("{rate:.2}"),
    }
}

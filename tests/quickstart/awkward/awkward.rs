// Its input is the name of a habit and a number.
use std::cell::Cell;
use std::collections::HashMap;
use std::io::Read;
use std::sync::atomic::{AtomicUsize, Ordering};

static CALLS: AtomicUsize = AtomicUsize::new(0);
thread_local!(static OWN: Cell<usize> = Cell::new(3));

fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    let (habit, n) = line.trim().split_once(' ').unwrap();
    let n: usize = n.parse().unwrap();
    match habit {
        "globals" => print!("{} {}", CALLS.fetch_add(1, Ordering::SeqCst), OWN.with(|own| own.replace(n))),
        "streams" => print!("{}", std::io::stdin().bytes().take(n).count()),
        "exit" => {
            print!("{n}");
            std::process::exit(n as i32)
        }
        "heap" => print!("{}", (0..n * 20000).map(|i| (i, vec![i])).collect::<HashMap<_, _>>().len()),
        "throws" => print!("{}", [1, 2][n]),
        "thread" => std::thread::spawn(move || print!("{n}")).join().unwrap(),
        "file" => std::fs::write("note", "x").unwrap(),
        _ => panic!(),
    }
}

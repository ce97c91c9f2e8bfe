//! Mends the slips in a file whose meaning is clear, and prints the diff. `-w` also saves the file.
//!
//! `cargo run --example mend -- fixtures/slip.pdn`

use kifu::RecordFile;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args_os().skip(1);
    let path = arguments.next().ok_or("usage: mend FILE [-w]")?;

    let mut file = RecordFile::open(path)?;
    let summary = file.mend()?;
    for (index, mending) in summary.records() {
        for repair in mending.repairs() {
            eprintln!("record {}: {repair}", index + 1);
        }
    }
    eprintln!(
        "{} mended, {} left",
        summary.repairs_made(),
        summary.faults_left()
    );
    print!("{}", file.patch_text());

    if summary.repairs_made() > 0 && arguments.any(|argument| argument == "-w") {
        for warning in file.save()? {
            eprintln!("warning: {warning}");
        }
    }
    Ok(())
}

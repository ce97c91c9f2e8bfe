//! Packed files are read, or named with the reason why not.

use crate::support::{Folder, Run, fixture, kifu};
use std::io::Write;

const DRAUGHTS: &[u8] = b"[GameType \"20\"] 1. 32-28 *\n";
const BUSHI: &[u8] = b"[Game \"Bushi\"] 1. e1:e3 *\n";

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn bzip2(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// kifu's xz crate is built without its encoder.
fn xz(bytes: &[u8]) -> Vec<u8> {
    Folder::with("a", bytes).shell("xz -1 -c a").exits(0).bytes
}

fn zstd(bytes: &[u8]) -> Vec<u8> {
    ruzstd::encoding::compress_to_vec(bytes, ruzstd::encoding::CompressionLevel::Fastest)
}

fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in members {
        archive
            .start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn tar(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    for (name, bytes) in members {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        archive.append_data(&mut header, name, *bytes).unwrap();
    }
    archive.into_inner().unwrap()
}

/// Puts `new` at `offset` from each `mark`.
fn patch(bytes: &mut [u8], mark: &[u8], offset: usize, new: &[u8]) {
    for at in memchr::memmem::find_iter(bytes, mark).collect::<Vec<_>>() {
        bytes[at + offset..][..new.len()].copy_from_slice(new);
    }
}

/// The file of each record.
fn files(run: &Run) -> Vec<String> {
    let records = run.lines().into_iter().filter(|line| line["valid"] == true);
    records
        .map(|record| record["file"].as_str().unwrap().to_owned())
        .collect()
}

fn every_packing(name: &str, text: &[u8]) -> Vec<(String, Vec<u8>)> {
    let (zipped, tarred) = (zip(&[(name, text)]), tar(&[(name, text)]));
    vec![
        (format!("{name}.gz"), gzip(text)),
        (format!("{name}.bz2"), bzip2(text)),
        (format!("{name}.XZ"), xz(text)),
        (format!("{name}.zst"), zstd(text)),
        (format!("{name}.bz2.gz"), gzip(&bzip2(text))),
        ("a.tgz".into(), gzip(&tarred)),
        ("a.tar.bz2".into(), bzip2(&tarred)),
        ("a.tar.xz".into(), xz(&tarred)),
        ("a.tar.zst".into(), zstd(&tarred)),
        ("a.zip.gz".into(), gzip(&zipped)),
        ("nested.zip".into(), zip(&[("in.zip", &zipped)])),
        (
            "nested.tar".into(),
            tar(&[("in.zip", &zip(&[("in.tgz", &gzip(&tarred))]))]),
        ),
        ("a.tar".into(), tarred),
        ("a.zip".into(), zipped),
    ]
}

#[test]
fn every_packing_is_read_from_a_folder_and_a_pipe_and_is_never_written() {
    for name in ["english.pdn", "club.bushi"] {
        let (folder, text) = (Folder::with(name, fixture(name)), fixture(name));
        let (packings, formatted) = (every_packing(name, text.as_bytes()), kifu("fmt", &text).out);
        for (packed, bytes) in &packings {
            assert_eq!(kifu("fmt", bytes).exits(0).out, formatted, "{packed}");
            let path = format!("d/{packed}");
            folder
                .put(&path, bytes)
                .kifu(&format!("fmt -w {path}"))
                .exits(2)
                .says("packed");
            folder
                .kifu(&format!("convert {name} --to text -o {path}"))
                .exits(2)
                .says("packed");
            assert_eq!(&folder.bytes(&path), bytes);
        }
        assert_eq!(
            files(&folder.kifu("check --format json d").exits(0)).len(),
            packings.len()
        );
    }
}

#[test]
fn every_packing_that_is_cut_off_says_so() {
    for (packed, bytes) in every_packing("a.pdn", fixture("english.pdn").as_bytes()) {
        // A tar archive ends with two blocks of zeros.
        let length = if packed.ends_with(".tar") {
            bytes.len() - 1024
        } else {
            bytes.len()
        };
        for kept in [
            length / 2 + 200 * usize::from(packed.ends_with(".tar")),
            length - 3,
        ] {
            let run = kifu("check", &bytes[..kept]);
            assert!(
                run.code == 2 && run.err.contains("cut off"),
                "{packed} at {kept}: {}",
                run.err
            );
        }
    }
}

#[test]
fn every_member_of_a_zip_is_read_whatever_its_path() {
    let inner = zip(&[("c.bushi", BUSHI)]);
    let mut bytes = zip(&[
        ("../up.pdn", DRAUGHTS),
        ("/root.bushi", BUSHI),
        (".dot.pdn", DRAUGHTS),
        ("__MACOSX/._up.pdn", b"\0\x05\x16\x07"),
        ("in.zip", &inner),
        ("twin1.pdn", DRAUGHTS),
        ("twin2.pdn", BUSHI),
    ]);
    patch(&mut bytes, b"twin2", 0, b"twin1");
    let run = kifu("check --format json", bytes).exits(0);
    assert_eq!(
        files(&run),
        [
            "-!../up.pdn",
            "-!.dot.pdn",
            "-!/root.bushi",
            "-!in.zip!c.bushi",
            "-!twin1.pdn",
            "-!twin1.pdn"
        ]
    );
    assert_eq!(
        [&run.lines()[4]["game"], &run.lines()[5]["game"]],
        ["international", "bushi"]
    );
}

#[test]
fn joined_streams_and_padding_are_read() {
    let padded = |bytes: &[u8]| [gzip(bytes), vec![0; 700]].concat();
    let tarred = |bytes: &[u8]| tar(&[("a.pdn", bytes)]);
    for pack in [gzip, bzip2, xz, zstd, padded, tarred] {
        assert_eq!(
            files(
                &kifu(
                    "check --format json",
                    [pack(DRAUGHTS), pack(BUSHI)].concat()
                )
                .exits(0)
            )
            .len(),
            2
        );
    }
    let run = kifu(
        "check --format json",
        [padded(DRAUGHTS), BUSHI.to_vec()].concat(),
    );
    assert_eq!(
        files(&run.exits(2).says("something else follows the gzip data")).len(),
        1
    );
}

#[test]
fn what_is_not_unpacked_is_named_and_its_neighbours_are_read() {
    const INDEX_ENTRY: &[u8] = b"PK\x01\x02";
    let with_field = |offset, value| {
        let mut bytes = zip(&[("a.pdn", DRAUGHTS)]);
        patch(&mut bytes, INDEX_ENTRY, offset, &[value]);
        bytes
    };
    let (mut header, mut linked) = (tar::Header::new_gnu(), tar::Builder::new(Vec::new()));
    header.set_entry_type(tar::EntryType::Symlink);
    header.set_size(0);
    linked.append_link(&mut header, "a.pdn", "b.txt").unwrap();
    let cases = [
        (
            "a.rar",
            b"Rar!\x1a\x07\x00".to_vec(),
            "a.rar: this is a rar archive",
        ),
        (
            "a.7z",
            b"7z\xbc\xaf\x27\x1c".to_vec(),
            "a.7z: this is a 7z archive",
        ),
        (
            "a.pdn.lz4",
            b"\x04\x22\x4d\x18".to_vec(),
            "a.pdn.lz4: this is an lz4 file",
        ),
        (
            "a.pdn.zst",
            b"\x28\xb5\x2f\xfd\x00\xa0\x01\0\0".to_vec(),
            "a.pdn.zst: the zstd window of 1024 MiB",
        ),
        (
            "a.zip",
            with_field(8, 1),
            "a.zip!a.pdn: this member is encrypted",
        ),
        (
            "a.zip",
            with_field(10, 9),
            "a.zip!a.pdn: this member is packed with Deflate64",
        ),
        (
            "a.zip",
            zip(&[("b.rar", b"Rar!\x1a\x07\x00")]),
            "a.zip!b.rar: this is a rar archive",
        ),
        (
            "a.tar",
            linked.into_inner().unwrap(),
            "a.tar!a.pdn: this member is only a link to b.txt",
        ),
        (
            "a.zip",
            (0..9).fold(zip(&[]), |inner, _| zip(&[("a.zip", &inner)])),
            "more than 8 layers deep",
        ),
    ];
    for (name, bytes, words) in cases {
        let run = Folder::with(name, bytes)
            .put("z.bushi", BUSHI)
            .kifu("check --format json .");
        assert_eq!(files(&run.exits(2).says(words)), ["./z.bushi"]);
    }
}

#[test]
fn a_path_that_gives_nothing_says_so() {
    let notes = zip(&[("a.txt", b"a"), ("b.txt", b"b")]);
    kifu("check", tar(&[("in.zip", &notes), ("c.txt", b"c")]))
        .exits(2)
        .says("this archive has no .pdn");
    Folder::with("d/a.zip", notes)
        .kifu("check d")
        .exits(2)
        .says("this folder has no .pdn");
}

#[test]
fn the_name_of_a_member_stays_text() {
    let members: [(&str, &[u8]); 2] = [
        ("\x1b[2J\n.pdn", b"1. 32-21 *"),
        ("\x1b[2J\n.rar", b"Rar!\x1a\x07\x00"),
    ];
    for archive in [zip(&members), tar(&members)] {
        for command in [
            "check",
            "check --format short",
            "list",
            "fix",
            "fmt --check",
            "convert --to text",
        ] {
            let transcript = kifu(&format!("{command} --color never"), &archive)
                .exits(2)
                .transcript();
            assert!(
                transcript.contains("␛[2J .rar") && !transcript.contains('\x1b'),
                "{command}: {transcript}"
            );
        }
    }
}

#[test]
fn diff_and_merge_take_no_part_of_an_archive_for_the_whole() {
    for text in [DRAUGHTS, BUSHI] {
        let (folder, tarred) = (Folder::with("a.pdn", text), tar(&[("a.pdn", text)]));
        folder
            .put("two.zip", zip(&[("a.pdn", text), ("b.pdn", text)]))
            .put("cut.tar", &tarred[..530]);
        folder.put("one.tar", tarred);
        for command in ["diff", "merge"] {
            folder.kifu(&format!("{command} a.pdn one.tar")).exits(0);
            folder
                .kifu(&format!("{command} a.pdn two.zip"))
                .exits(2)
                .says("holds 2 files");
            folder
                .kifu(&format!("{command} a.pdn cut.tar"))
                .exits(2)
                .says("cut off");
        }
    }
}

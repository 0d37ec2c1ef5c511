use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{assert_refused, file, metrics, read};

fn npy(descr: &str, fortran_order: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header = format!("{{'descr': {descr}, 'fortran_order': {fortran_order}, 'shape': {shape}, }}\n");
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data].concat()
}

fn npz(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn every_width_and_byte_order_is_read() {
    let cases: [(&str, &[u8], &str); 13] = [
        ("'|S3'", b"ab\0c\xe9d", r"['ab','c\\xe9d']"),
        ("'>U1'", &[0, 0, 0x03, 0xc0, 0, 0, 0, 0], "['π','']"),
        ("'>c16'", &[1.5_f64, -2.0, 0.0, 3.0].map(f64::to_be_bytes).concat(), "[[1.5,-2.0],[0.0,3.0]]"),
        ("'<f8'", &[1.5_f64.to_le_bytes(), f64::NAN.to_le_bytes()].concat(), "[1.5,'NaN']"),
        ("'>f8'", &[1.5_f64.to_be_bytes(), (-2_f64).to_be_bytes()].concat(), "[1.5,-2.0]"),
        ("'>f4'", &[1.5_f32.to_be_bytes(), (-2_f32).to_be_bytes()].concat(), "[1.5,-2.0]"),
        ("'>f2'", &[0x7b, 0xff, 0xfc, 0x00], "[65504.0,'-inf']"),
        ("'<f2'", &[0x00, 0xbe, 0x00, 0x02], "[-1.5,0.000030517578125]"),
        ("'|i1'", &[0x80, 0x7f], "[-128,127]"),
        ("'>i2'", &[0xff, 0xfe, 1, 0], "[-2,256]"),
        ("'<i8'", &[i64::MIN.to_le_bytes(), 7_i64.to_le_bytes()].concat(), "[-9223372036854775808,7]"),
        ("'<u8'", &[u64::MAX.to_le_bytes(), 7_u64.to_le_bytes()].concat(), "[18446744073709551615,7]"),
        ("'|b1'", &[1, 0], "[true,false]"),
    ];
    for (descr, data, expected) in cases {
        let bytes = npy(descr, "False", "(2,)", data);
        assert_eq!(metrics("a.npy", &bytes), format!("{{'[root]':{expected}}}"));
        let is_f32 = read("a.npy", &bytes).metrics[0].as_array().unwrap().is_f32;
        assert_eq!(is_f32, descr.contains("f4") || descr.contains("f2"), "{descr}");
    }
}

#[test]
fn any_shape_is_read_in_either_order() {
    let cases: [(_, _, &[u8], _); 5] = [
        ("False", "(2, 3)", &[1, 2, 3, 4, 5, 6], "[[1,2,3],[4,5,6]]"),
        ("True", "(2, 3)", &[1, 4, 2, 5, 3, 6], "[[1,2,3],[4,5,6]]"),
        ("True", "(2, 1, 2)", &[1, 3, 2, 4], "[[[1,2]],[[3,4]]]"),
        ("False", "(2, 0)", &[], "'no items, shape [2, 0]'"),
        ("False", "()", &[9], "9"),
    ];
    for (fortran_order, shape, data, expected) in cases {
        assert_eq!(metrics("a.npy", npy("'|u1'", fortran_order, shape, data)), format!("{{'[root]':{expected}}}"));
    }
}

#[test]
fn a_long_array_is_read_whole() {
    let numbers: Vec<_> = (0..20_000).map(f64::from).collect();
    let data: Vec<_> = numbers.iter().flat_map(|x| x.to_le_bytes()).collect();
    assert_eq!(read("a.npy", npy("'<f8'", "False", "(20000,)", &data)).metrics[0].as_series(), Some(numbers));
}

#[test]
fn what_is_not_a_whole_array_of_numbers_is_refused() {
    let cases = [
        ("'|O'", "(1,)", "Python objects"),
        ("'<c32'", "(1,)", "long doubles"),
        ("'<M8[s]'", "(1,)", "neither numbers"),
        ("[('x', '<f8')]", "(1,)", "structured"),
        ("'<f8'", "(1,)", "cut off after 0 of 8 bytes"),
        ("'<f8'", "(4294967296, 4294967296)", "header is broken"),
    ];
    for (descr, shape, cause) in cases {
        assert_refused("a.npy", npy(descr, "False", shape, &[]), cause);
    }
    assert_refused("a.npy", npy("'|u1'", "False", "(1,)", &[1, 2]), "more data follows");
    assert_refused("a.npy", "t,y\n", "not a NumPy array");
}

#[test]
fn an_archive_has_a_metric_for_each_array() {
    let array = npy("'|u1'", "False", "(2,)", &[1, 2]);
    let archive = npz(&[("t.npy", &array), ("y.npy", &array)]);
    assert_eq!(metrics("a.npz", &archive), "{'t':[1,2],'y':[1,2]}");
    assert_refused("a.npz", npz(&[("y.npy", b"oops")]), "array \"y\": this is not a NumPy array");
    for end in 0..array.len() {
        assert!(file("a.npy", &array[..end]).is_err());
    }
    assert_refused("a.npz", &archive[..archive.len() / 2], "cannot unpack");
}

#[test]
fn an_archive_is_refused_by_its_unpacked_size_whether_or_not_it_states_it_truly() {
    let array = npy("'|u1'", "False", "(2,)", &[1, 2]);
    let mut archive = npz(&[("y.npy", &[array.clone(), vec![0; 1000]].concat())]);
    // The unpacked size stands 24 bytes into the file's entry in the central directory.
    let size_at = archive.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap() + 24;
    for (size, cause) in [(300_u32 << 20, "it unpacks to 300 MiB"), (array.len() as u32, "cannot unpack")] {
        archive[size_at..][..4].copy_from_slice(&size.to_le_bytes());
        assert_refused("a.npz", &archive, cause);
    }
}

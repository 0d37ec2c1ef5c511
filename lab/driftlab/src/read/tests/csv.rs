use proptest::prelude::*;

use super::{assert_refused, metrics, read};

#[track_caller]
fn assert_reads(text: &str, expected: &str) {
    assert_eq!(metrics("a.csv", text), expected, "{text:?}");
}

#[test]
fn a_table_is_the_same_however_it_is_saved() {
    let saved = [
        "t,y\n0,1234.5\n0.5,-2\n",
        "t,y\r0,1234.5\r0.5,-2",
        "\u{feff}\"t\",\"y\"\r\n\"0\",\"1234.5\"\r\n\"0.5\",\"-2\"\r\n\r\n",
        "t, y\n0, 1234.5\n  \n0.5, −2\n",
        "t\ty\n0\t1.2345e3\n0.5\t-2\n",
        "  t       y\n  0  1234.5\n0.5      -2\n",
        "t;y\n0;1234,5\n0,5;-2\n",
        "t;y\n0;1.234,5\n0,5;-2\n",
        "t;y\n0;1 234,5\n0,5;-2\n",
        "t;y\n0;1'234.5\n0.5;-2\n",
        "t,y\n0,\"1,234.5\"\n0.5,-2\n",
        "t,y\n0,\"1234,5\"\n\"0,5\",-2\n",
        "t,y\n0,0.12345D+04\n0.5,-2\n",
        "sep=|\nt|y\n0|1234.5\n0.5|-2\n",
        "t|y\n0|1234.5\n0.5|-2\n",
        "| t | y |\n|---|--:|\n| 0 | 1234.5 |\n| 0.5 | -2 |\n",
        ";\nt;y\n0;1234,5\n;\n0,5;-2\n;\n;\n",
        "t,y,,\n0,1234.5,,\n0.5,-2,,\n,,,\n",
        "t,y\n0,1234.5,\n0.5,-2,\n",
        "# t,y\n0,1234.5\n0.5,-2\n",
        "# t y\n0 1234.5\n0.5 -2\n",
        "# t,y\n0 1234.5\n0.5 -2\n",
        "# t y\n0,1234.5\n0.5,-2\n",
        ",t,y\n0,0,1234.5\n1,0.5,-2\n",
        "t,y\n-,-\n0,1234.5\n0.5,-2\n",
    ];
    for text in saved {
        assert_reads(text, "{'t':[0,0.5],'y':[1234.5,-2]}");
        assert_eq!(read("a.csv", text).rules, read("a.csv", saved[0]).rules, "{text:?}");
    }
}

#[test]
fn every_line_that_is_no_row_is_a_note_with_its_place() {
    let cases = [
        ("Drop test\nRun 3 of 4\n\n# dt=0.5\nt,y\n0,1\n1,2\n", "'Drop test','Run 3 of 4','# dt=0.5'"),
        ("Drop test, second run\nt,y\n0,1\n1,2\n", "'Drop test, second run'"),
        ("Run 3\nt y\n0 1\n1 2\nit took 3 s\n", "'Run 3','(after the last row)','it took 3 s'"),
        ("Drop test;\r\n;\r\nt;y\r\n0;1\r\n1;2\r\n", "'Drop test'"),
        ("# made by hand\n# t,y\n0,1\n1,2\n", "'# made by hand'"),
        ("t,y\n# units follow\n-,-\n#s,m\n0,1\n1,2\n", "'# units follow','#s,m'"),
        ("t,y\n0,1\n# 0.5,7\nWARNING: slow\n1,2\n", "'(after row 1)','# 0.5,7','WARNING: slow'"),
        ("t,y\n0,1\n1,2\n=======\nmean,of y,1.5\n", "'(after the last row)','=======','mean,of y,1.5'"),
        ("t,y\n0,1\n1,2\nIt failed, see the log\n", "'(after the last row)','It failed, see the log'"),
        ("3\nt,y\n0,1\n1,2\n", "'3'"),
    ];
    for (text, notes) in cases {
        assert_reads(text, &format!("{{'t':[0,1],'y':[1,2],'[notes]':[{notes}]}}"));
    }
}

#[test]
fn a_table_without_rows_is_an_empty_result() {
    assert_reads("", "{'[root]':[]}");
    assert_reads("\"\"\n", "{'[root]':[]}");
    assert_reads("\n# no hits\n", "{'[root]':[],'[notes]':['# no hits']}");
    assert_reads("x,y\n", "{'x':[],'y':[]}");
}

#[test]
fn a_column_of_times_that_never_decrease_is_the_axis_wherever_it_stands() {
    let cases = [
        ("Time,y\n0,1\n0,2\n", "Time"),
        ("y,t\n0,1\n1,2\n", "t"),
        ("t,y,time\n0,1,2\n", "time"),
        ("time,y,t\n0,1,2\n", "time"),
        ("T,y,t\n0,1,2\n", "t"),
        ("time,y,t\n1,1,0\n0,2,1\n", "t"),
        ("t,y\n1,1\n0,2\n", ""),
        ("t,y\nnan,1\n", ""),
    ];
    for (text, axis) in cases {
        assert_eq!(read("a.tsv", text).rules.of(&["y"]).over, axis, "{text:?}");
    }
}

#[test]
fn the_names_of_rs_rows_have_no_header() {
    for text in ["\"t\" \"y\"\n\"1\" 0 1.5\n\"2\" 1 2.5\n", "t\ty\n1\t0\t1.5\n2\t1\t2.5\n"] {
        assert_reads(text, "{'index':[1,2],'t':[0,1],'y':[1.5,2.5]}");
    }
    assert_reads("\"mass\"\n\"Earth\",1.5\n", "{'index':['Earth'],'mass':[1.5]}");
    assert_reads("Drop test\nt x y\n1 2 3\n", "{'t':[1],'x':[2],'y':[3],'[notes]':['Drop test']}");
}

#[test]
fn columns_get_names_that_differ() {
    assert_reads("1,2\n3,4\n", "{'column1':[1,3],'column2':[2,4]}");
    assert_reads("Drop test,\n1,2\n", "{'column1':[1],'column2':[2],'[notes]':['Drop test']}");
    assert_reads("x,x,,x_2\n1,2,3,4\n", "{'x':[1],'x_3':[2],'column3':[3],'x_2':[4]}");
    assert_reads(",x\n5,1\n7,2\n", "{'index':[5,7],'x':[1,2]}");
    assert_reads(",0,1\n0,1.5,2.5\n", "{'0':[1.5],'1':[2.5]}");
    assert_reads("t,0.1,0.2\n0,5,6\n", "{'t':[0],'0.1':[5],'0.2':[6]}");
    assert_reads("Drop test\nheight\n1.5\n", "{'height':[1.5],'[notes]':['Drop test']}");
    assert_reads("Drop test\nx v\n1.5 2\n", "{'x':[1.5],'v':[2],'[notes]':['Drop test']}");
    assert_reads("Total energy\n1.5\n2.5\n", "{'Total energy':[1.5,2.5]}");
}

#[test]
fn a_row_of_units_is_kept() {
    for text in ["t,y,id\ns,m/s,\n0,1,a\n", "t\ty\tid\n(s)\t[m/s]\t-\n0\t1\ta\n", "# t,y,id\n(s),(m/s),\n0,1,a\n"] {
        assert_reads(text, "{'t':[0],'y':[1],'id':['a']}");
        assert_eq!(["t", "y", "id"].map(|name| read("a.csv", text).unit(name).to_owned()), ["s", "m/s", ""]);
    }
}

#[test]
fn cells_keep_their_kind() {
    assert_reads("a,b,c\nTRUE,,nan\nfalse,n/a,-Inf\n", "{'a':[true,false],'b':[null,'n/a'],'c':['NaN','-inf']}");
    assert_reads("a,b\n18446744073709551615,17e18001\n", "{'a':[18446744073709551615],'b':['17e18001']}");
    assert_reads("t,y\n0,1 2 3\n1,\"(0.5, 1)\"\n", "{'t':[0,1],'y':[[1,2,3],[0.5,1]]}");
    assert_reads("a,b,c\n0011,0e123456,-1.#IND\n", "{'a':['0011'],'b':['0e123456'],'c':['NaN']}");
    assert_reads("n file x\n0 \"a \"\"b\" 1\n1     \"\" 2\n", "{'n':[0,1],'file':['a \\'b',null],'x':[1,2]}");
    assert_reads("id,tags\n1,a;b\n2,c;d\n", "{'id':[1,2],'tags':['a;b','c;d']}");
    assert_reads("v;x\n1.2;0,5\n1.3;2.500\n", "{'v':[1.2,1.3],'x':[0.5,2500]}");
}

#[test]
fn no_row_is_dropped_in_silence() {
    assert_reads("id,x\na,n/a\nb,\nc,1\n", "{'id':['a','b','c'],'x':['n/a',null,1]}");
    assert_reads("id,x\na,failed\nb,failed\nc,1\n", "{'id':['a','b','c'],'x':['failed','failed',1]}");
    assert_reads("1,\n2,3\n", "{'column1':[1,2],'column2':[null,3]}");
    assert_reads("x,y\n#N/A,1\n#ff0000,2\n,\n3,4\n", "{'x':['#N/A','#ff0000',null,3],'y':[1,2,null,4]}");
    assert_reads("x\r\n\r\n1\r\n\r\n2\r\n\"\"\r\n3\r\n\r\n", "{'x':[null,1,null,2,null,3]}");
    assert_reads("run,status\n#1,ok\n#2,failed\n", "{'run':['#1','#2'],'status':['ok','failed']}");
    assert_reads("x\n1.5\n\"\"\n\"\"\n", "{'x':[1.5,null,null]}");
    assert_reads("colour,name\n#ff0000,red\n", "{'colour':['#ff0000'],'name':['red']}");
    assert_reads("id, status\n#a1, failed\n", "{'id':['#a1'],'status':['failed']}");
    assert_reads("Total energy\nJ\n1.5\n", "{'Total energy':[1.5]}");
    assert_reads("energy\nJ\n1.5\n", "{'energy':[1.5]}");
    assert_reads("x v\nm m/s\n1 2\n", "{'x':[1],'v':[2]}");
    assert_reads(",left,right\ntime,x,x\n0,1,2\n", "{'time':[0],'x':[1],'x_2':[2],'[notes]':[',left,right']}");
    assert_reads("solver,euler\n\nt,x,y\n0,1,2\n", "{'t':[0],'x':[1],'y':[2],'[notes]':['solver,euler']}");
    for text in ["energy,1.5\nt,x,y\n0,1,2\n", "energy,1.5,\nt,x,y\n0,1,2\n"] {
        assert_reads(text, "{'t':[0],'x':[1],'y':[2],'[notes]':['energy,1.5']}");
    }
}

#[test]
fn a_broken_or_ambiguous_table_is_refused_with_its_line() {
    let cases = [
        ("t,y\r\n0,1\r\n\r\n1\r\n2,3\r\n", "line 4: this row has 1 cell, but the table from line 1 has 2"),
        ("t,y\n0,1\n1,2,3\n", "line 3: this row has 3 cells"),
        ("id,x,y\na,1,2\nb,1\nc,1,2\nd,1,2\n", "line 3: this row has 2 cells"),
        ("t,x,y\n0,1\n1,2,3\n2,3,4\n", "line 2: this row has 2 cells"),
        ("t,y\n0,\"a\n1,b\n", "line 2: a quote is opened"),
        ("t,y\n0,1\n<<<<<<< HEAD\n", "line 3: a merge conflict"),
        ("t;y\n0;7\n1;1,234\n", "line 3: \"1,234\" may be 1234 or 1.234"),
        ("y\n0,5\n1,5\n", "line 2: this may be two numbers"),
    ];
    for (text, cause) in cases {
        assert_refused("a.csv", text, cause);
    }
    assert_refused("a.csv", b"t,y\n0,caf\xe9\n", "line 2: this is not UTF-8");
    assert_refused("a.csv", ",".repeat(1 << 20) + "1", "line 1: this row is past the limit");
}

proptest! {
    #![proptest_config(crate::testing::seeded(256))]

    /// Quotes send a row to the csv crate, and no quotes to the quicker reader.
    #[test]
    fn quotes_around_the_cells_change_nothing(
        rows in prop::collection::vec(prop::collection::vec("[-+]?[0-9]{0,20}(\\.[0-9]{0,3})?(e[0-9]{0,3})?|nan|-inf|info", 2), 0..4),
        line_end in "\n|\r\n|\r|\n\n",
    ) {
        let table = |quote: &str| {
            let line = |cells: &Vec<String>| format!("{quote}{}{quote}{line_end}", cells.join(&format!("{quote},{quote}")));
            metrics("a.csv", format!("a,b{line_end}1,2{line_end}") + &rows.iter().map(line).collect::<String>())
        };
        prop_assert_eq!(table(""), table("\""));
    }

    #[test]
    fn every_float_is_read_back_bit_for_bit(
        rows in prop::collection::vec(any::<[f64; 3]>(), 1..6),
        delimiter in "[,;\t ]",
        has_header: bool,
    ) {
        let mark = if delimiter == ";" { "," } else { "." };
        let header = has_header.then(|| ["a", "b", "c"].map(String::from));
        let lines = header.into_iter().chain(rows.iter().map(|row| row.map(|x| format!("{x:.17e}").replace('.', mark))));
        let record = read("a.csv", lines.map(|cells| cells.join(&delimiter) + "\n").collect::<String>());
        prop_assert_eq!(record.metrics.len(), 3);
        for (index, values) in record.metrics.values().enumerate() {
            let bits: Vec<_> = values.as_series().unwrap().into_iter().map(f64::to_bits).collect();
            prop_assert_eq!(bits, rows.iter().map(|row| row[index].to_bits()).collect::<Vec<_>>());
        }
    }
}

mod common;

use std::io::Write;

use common::{assert_outlines, notes, outline, read, read_with};
use flate2::{Compression, write::GzEncoder};
use lookback_tables::{ReadOptions, Table, check_size};
use proptest::{prelude::*, test_runner::RngSeed};
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};

#[test]
fn xls_ods_and_sas_files_give_the_same_series() {
    for file in [
        &include_bytes!("files/sales.xls")[..],
        include_bytes!("files/sales.ods"),
        include_bytes!("files/sales.sas7bdat"),
    ] {
        let reading = read(file).unwrap();
        assert!(
            outline(&reading).starts_with("MONTH; Nord from 2022-01-01: 100.125 101.125"),
            "{}",
            outline(&reading)
        );
        assert_eq!((reading.dataset.series[1].id.as_str(), reading.account.sum), ("Süd", 7758.0));
        assert!(read(&file[..file.len() / 3]).is_err(), "a damaged file is refused");
    }
}

#[test]
fn the_sheet_with_the_data_is_found_and_another_can_be_chosen() {
    let mut workbook = Workbook::new();
    workbook.add_worksheet().set_name("Cover").unwrap().write(0, 0, "Report for 2024").unwrap();
    for (name, base) in [("Units", 1.0), ("Prices", 7.125)] {
        let sheet = workbook.add_worksheet().set_name(name).unwrap();
        sheet.write_row(2, 1, ["Day", "Sold"]).unwrap();
        for day in 1..=3_u8 {
            let date = ExcelDateTime::from_ymd(2024, 2, day).unwrap();
            sheet
                .write_with_format(
                    2 + u32::from(day),
                    1,
                    &date,
                    &Format::new().set_num_format("d/m/yy"),
                )
                .unwrap();
            sheet.write(2 + u32::from(day), 2, base + f64::from(day)).unwrap();
        }
    }
    let file = workbook.save_to_buffer().unwrap();
    let reading = read(&file).unwrap();
    assert_eq!(outline(&reading), "DAY; Sold from 2024-02-01: 2 3 4");
    assert!(notes(&reading).contains("Read the sheet \"Units\", and not \"Prices\""));
    let sheet = |name: &str| {
        read_with(&file, &ReadOptions { sheet: Some(name.into()), ..ReadOptions::default() })
    };
    assert_eq!(outline(&sheet("prices").unwrap()), "DAY; Sold from 2024-02-01: 8.125 9.125 10.125");
    assert!(sheet("Costs").unwrap_err().message.contains("\"Units\""));
}

#[test]
fn a_workbook_that_unpacks_past_the_limit_is_refused_unopened() {
    let mut file = Workbook::new().save_to_buffer().unwrap();
    // The unpacked size stands 24 bytes into an entry of the zip's directory.
    let entry = file.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    file[entry + 24..entry + 28].copy_from_slice(&600_000_000_u32.to_le_bytes());
    assert!(read(file).unwrap_err().message.contains("500 MB"));
    assert!(check_size(500_000_000).is_ok() && check_size(500_000_001).is_err());
}

#[test]
fn a_stray_cell_in_the_far_corner_of_a_sheet_is_named() {
    let mut workbook = Workbook::new();
    workbook.add_worksheet().write(0, 0, 1).unwrap().write(999_999, 16_383, 1).unwrap();
    assert!(read(workbook.save_to_buffer().unwrap()).unwrap_err().message.contains("XFD1000000"));
}

#[test]
fn windows_1252_is_read_from_a_single_accent_or_pound_sign() {
    let id = |file: &[u8]| read(file).unwrap().dataset.series[0].id.clone();
    assert_eq!(id(b"month,Caf\xE9\n2024-01,1\n2024-02,2"), "Café");
    assert_eq!(read(b"month,y\n2024-01,\xA310\n2024-02,\xA320").unwrap().account.sum, 30.0);
}

#[test]
fn text_is_cut_as_its_writer_meant() {
    assert_outlines(&[
        ("sep=;|month;y|2024-01;1,5|2024-02;2,5", "MONTH; y from 2024-01-01: 1.5 2.5"),
        ("sku,month,y|=\"007\",2024-01,1|=\"007\",2024-02,2", "MONTH; 007 from 2024-01-01: 1 2"),
        (
            "sku, month, y|\"a\", \"2024-01\", \"1\"|\"a\", \"2024-02\", \"2\"",
            "MONTH; a from 2024-01-01: 1 2",
        ),
        (
            "sku,month,y|12\" pipe,2024-01,1|12\" pipe,2024-02,2",
            "MONTH; 12\" pipe from 2024-01-01: 1 2",
        ),
        (
            "month,y,note|2024-01,1,\"a,|\"\"b\"\"\"|2024-02,2,\"c|d\"",
            "MONTH; y from 2024-01-01: 1 2",
        ),
        ("month,y|2024-01,1,,|2024-02,2,check|2024-03,3", "MONTH; y from 2024-01-01: 1 2 3"),
        ("sku month y|1 a 2024-01 5|2 a 2024-02 7", "MONTH; a from 2024-01-01: 5 7"),
    ]);
}

#[test]
fn an_open_quote_and_a_number_cut_at_its_comma_are_refused_with_their_row() {
    for (file, message) in [
        ("id,t,y|a,2024-01,1|\"a,2024-02,2|a,2024-03,3", "Row 3 has a quotation mark"),
        ("id,t,y|\"a,2024-01,1|\"a,2024-02,2|a,2024-03,3", "Row 2 has a quotation mark"),
        ("t,y|2024-01,10,5|2024-02,11,5", "Row 2 has more cells than the header, so \"10,5\""),
        (
            "t,y,price|2024-01,900,2.5|2024-02,1,234,2.5",
            "Row 3 has more cells than the header, so \"1,234\"",
        ),
    ] {
        let refusal = read(file.replace('|', "\n")).unwrap_err().message;
        assert!(refusal.contains(message), "{refusal}");
    }
}

#[test]
fn cells_survive_being_moved_in_batches() {
    let long_note = "é".repeat(100_000);
    let rows = (0..20_000)
        .map(|row| format!("{row},\"{}\"\r\n", if row == 9_000 { &long_note } else { "a,b" }));
    let table = Table::parse(rows.collect::<String>().as_bytes(), None).unwrap();
    assert_eq!((table.rows(), table.cell(9_000, 1)), (20_000, long_note.as_str()));
    assert!((0..20_000).all(|row| table.cell(row, 0) == row.to_string()));
}

#[test]
fn a_file_that_is_no_table_is_named_for_what_it_is() {
    for (file, name) in [
        (&b"%PDF-1.3\n1 0 obj"[..], "a PDF"),
        (b"\x89PNG\r\n\x1A\n", "an image"),
        (b" [\n {\"date\": \"2024-01\", \"y\": 1}]", "JSON"),
        (b"\xEF\xBB\xBF{\"rows\": []}", "JSON"),
        (b"<table><tr><td>2024-01</td></tr></table>", "HTML"),
        (b"<?xml version=\"1.0\"?><Workbook><Table>", "XML"),
    ] {
        assert!(read(file).unwrap_err().message.contains(name), "{name}");
    }
    assert_outlines(&[
        ("[t],[y]|2024-01,1|2024-02,2", "MONTH; [y] from 2024-01-01: 1 2"),
        ("<DATE>,<VOL>|2024-01,1|2024-02,2", "MONTH; <VOL> from 2024-01-01: 1 2"),
    ]);
}

#[test]
fn a_gzip_file_is_unpacked() {
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(b"month,y\n2024-01,1\n2024-02,2").unwrap();
    let packed = packer.finish().unwrap();
    assert_eq!(read(&packed).unwrap().account.sum, 3.0);
    assert!(read(&packed[..packed.len() - 9]).unwrap_err().message.contains("damaged"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn rows_with_and_without_quotes_keep_their_cells(
        rows in prop::collection::vec(prop::collection::vec("(a[a-zé]{0,70}|b[,\"\n]{1,2}b|\"b?\"|)", 2..5), 1..40),
        line_end in prop::sample::select(vec!["\r\n", "\n", "\r"]),
    ) {
        let quoted = |cell: &String| {
            if !cell.starts_with('a') && !cell.is_empty() { format!("\"{}\"", cell.replace('"', "\"\"")) } else { cell.clone() }
        };
        let lines: Vec<String> = rows.iter().map(|row| row.iter().map(quoted).collect::<Vec<_>>().join(",")).collect();
        let table = Table::parse(format!("sep=,{line_end}{line_end}{}", lines.join(line_end)), None).unwrap();
        prop_assert_eq!(table.rows(), rows.len() + 2);
        for (row, cells) in rows.iter().enumerate() {
            let found: Vec<&str> = (0..cells.len()).map(|column| table.cell(row + 2, column)).collect();
            prop_assert_eq!(cells, &found);
        }
    }
}

mod common;

use common::{notes, outline, read, read_with};
use lookback_tables::{ReadOptions, check_size};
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
    assert!(notes(&reading).contains("Read the sheet \"Units\", and not \"Cover\" and \"Prices\""));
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

//! Filling in the teacher's own worksheet.

use crate::support::*;

fn graded(names: [&str; 3]) -> Desk {
    let desk = Desk::new();
    desk.write(&format!("class/{}", names[0]), sample("hitbox", "edges"))
        .write(
            &format!("class/{}", names[1]),
            sample("hitbox", "no-final-newline"),
        );
    desk.write(&format!("class/{}", names[2]), "broken")
        .run("class class --out out -e hitbox")
        .exits(3);
    desk
}

fn fill(desk: &Desk, sheet: impl AsRef<[u8]>, options: &str) -> (Ran, Vec<u8>) {
    let ran = desk.write("sheet.csv", sheet).run(&format!(
        "report out/report.json --out out --worksheet sheet.csv {options}"
    ));
    (
        ran,
        std::fs::read(desk.path("out/sheet.csv")).unwrap_or_default(),
    )
}

#[test]
fn only_the_grade_and_feedback_cells_of_a_moodle_worksheet_change() {
    let desk = graded([
        "Ana_11_assignsubmission_file/hitbox.py",
        "João_12_assignsubmission_file/hitbox.py",
        "Rui_13_assignsubmission_file/a.zip",
    ]);
    let sheet = |[a, b, c, d]: [&str; 4]| {
        format!(
            "Turma de ICC\n\nIdentificador;\"Nome completo\";Status;Nota;\"Nota máxima\";\"Comentários de feedback\"\n\
             \"Participante 11\";Ana;\"Enviado;\n\"\"ok\"\"\";{a};10,00;{b}\n;;;;;\nParticipante 12;João;Enviado;{c};10,00{d}\nParticipante 14;Eva;Nada;7,00;10,00;antigo\n"
        )
    };
    let before = sheet(["", "", "1,00", ""]);
    let after = sheet([
        "10,00",
        "\"4.0 of 4.0\"",
        "8,50",
        ";\"3.4 of 4.0 | hitbox/intersection: 1.6 of 2.0 | hitbox/touching: 0.8 of 1.0\"",
    ]);
    let dialects: [fn(&str) -> Vec<u8>; 6] = [
        |text| text.into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| encoding_rs::WINDOWS_1252.encode(text).0.into(),
        |text| {
            format!("\u{feff}{}", text.replace(';', "\t"))
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        },
        |text| {
            text.replace(',', ".")
                .replace(';', ",")
                .replace("Nota máxima", "Maximum Grade")
                .replace("Nota", "Grade")
                .into()
        },
        |text| {
            text.replace("Nota máxima", "Najwyższa ocena")
                .replace("Nota", "Ocena")
                .into()
        },
    ];
    for save in dialects {
        let (ran, filled) = fill(&desk, save(&before), "");
        ran.says("no submission: Eva (14)")
            .says("of their own: Rui");
        assert_eq!(filled, save(&after), "{}", String::from_utf8_lossy(&filled));
    }
    let (_, filled) = fill(
        &desk,
        "Identifier,Full name,Grade,Maximum Grade,Feedback comments\nParticipant 13,Rui,,100.00,\n",
        "",
    );
    assert!(
        String::from_utf8(filled)
            .unwrap()
            .contains("Rui,,100.00,\"not graded: The archive a.zip")
    );
    fill(&desk, "a,b,c\n1,2,3", "")
        .0
        .exits(2)
        .says("sheet.csv")
        .says("neither");
}

#[test]
fn a_canvas_gradebook_gets_its_assignments_column() {
    let desk = graded([
        "ana_11_1_hitbox.py",
        "joao_LATE_12_2_hitbox.py",
        "rui_13_3_a.zip",
    ]);
    let sheet = |a: &str, b: &str| {
        format!(
            "Student,ID,Section,Essay (7),Hitbox (8),Final Score\n    Points Possible,,,5.00,20.00,(read only)\n\"S, Ana\",11,A,4,{a},1\n\"M, João\",12,A,,{b},2\n\"R, Rui\",13,A,,3,3"
        )
    };
    assert_eq!(
        String::from_utf8(fill(&desk, sheet("", "1"), "").1).unwrap(),
        sheet("20.00", "17.00")
    );
    fill(&desk, sheet("", "").replace("20.00", "n/a"), "")
        .0
        .exits(2)
        .says("`n/a`, not a number");
    let beside_a_longer_title = sheet("", "").replace("Essay", "Hitbox retake");
    let filled = String::from_utf8(fill(&desk, beside_a_longer_title, "").1).unwrap();
    assert!(filled.contains("12,A,,17.00,"));
    let renamed = sheet("", "").replace("Hitbox", "Lab 1");
    fill(&desk, &renamed, "")
        .0
        .exits(2)
        .says("--column")
        .says("`Lab 1 (8)`");
    assert!(
        String::from_utf8(fill(&desk, &renamed, "--column 'lab 1'").1)
            .unwrap()
            .contains(",17.00,")
    );
}

#[test]
fn the_generated_class_of_sixty_fills_both_platforms_sheets() {
    let desk = Desk::new();
    let expected = desk.downloads();
    let sheet = |header: &str, row: fn(&str, &str) -> String, is_filled: bool| {
        let grade = |outcome: &serde_json::Value| {
            outcome
                .as_f64()
                .filter(|_| is_filled)
                .map_or(String::new(), |score| format!("{:.2}", score * 25.0))
        };
        expected
            .as_object()
            .unwrap()
            .iter()
            .fold(header.to_string(), |text, (id, outcome)| {
                text + &row(id, &grade(outcome))
            })
    };
    let moodle: fn(&str, &str) -> String =
        |id, grade| format!("Participant {id},Someone,{grade},100.00\r\n");
    let canvas: fn(&str, &str) -> String = |id, grade| format!("\"One, Some\",{id},A,{grade}\n");
    let headers = [
        "Identifier,Full name,Grade,Maximum Grade\r\n",
        "Student,ID,Section,Lab (1)\nPoints Possible,,,100\n",
    ];
    for ((platform, row), header) in [("moodle", moodle), ("canvas", canvas)]
        .into_iter()
        .zip(headers)
    {
        desk.write("sheet.csv", sheet(header, row, false));
        desk.run(&format!(
            "class {platform}.zip -e hitbox --out out --worksheet sheet.csv"
        ))
        .exits(3)
        .never_says("only in");
        assert_eq!(desk.read("out/sheet.csv"), sheet(header, row, true));
    }
}

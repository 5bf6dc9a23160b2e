use itertools::Itertools;
use proptest::prelude::*;

use super::*;
use crate::files::decode;

fn bad_lines(text: &str) -> Vec<usize> {
    Race::read(text).unwrap_err().lines().iter().map(|bad| bad.line).collect()
}

fn names(pokemon: &[Pokemon]) -> Vec<&str> {
    pokemon.iter().map(|pokemon| pokemon.name.as_str()).collect()
}

#[test]
fn the_shipped_roster_and_the_example_are_in_the_form_of_an_export() {
    let shipped = Race::shipped_settings();
    assert!(shipped.pokemon().len() >= 150);
    assert_eq!(Race::write(&shipped), include_str!("../roster.csv"));
    assert_eq!(Race::write(&roster(Race::EXAMPLE)), Race::EXAMPLE);
}

#[test]
fn every_way_of_saving_a_roster_gives_the_same_pokemon() {
    let expected = "name,strength,dexterity,intelligence\nFlabébé,2,5,6\nMr. Mime,3,6,10\n";
    for file in [
        "Mr. Mime,3,6,10\nFlabébé,2,5,6".as_bytes(),
        b"Nombre;Fuerza;Destreza;Inteligencia\r\n\"Mr. Mime\";3;6;10\r\n;;;\r\nFlab\xe9b\xe9; 2; 5; 6\r\n",
        "My roster\nMr. Mime\t3\t6\t10\n\nFlabébé\t2\t5\t6\n".as_bytes(),
        "Class B, 2027\nINTELLIGENCE,Pokemon,Strength,Dexterity\n10,Mr. Mime,3,6\n6,Flabébé,2,5".as_bytes(),
        "Mr. Mime,3,6,10\nname,strength,dexterity,intelligence\nFlabébé,2,5,6".as_bytes(),
    ] {
        assert_eq!(Race::write(&roster(&decode(file))), expected, "{}", decode(file));
    }
}

#[test]
fn a_bad_file_is_refused_whole_with_each_fault_on_its_line() {
    let bad =
        Race::read("Abra,1,7,9\nOnix,7x,5,11\nMew,1,2\nMuk,1,2,3,4\nABRA,1,1,1\nSeel,4,3,5").unwrap_err();
    assert_eq!(
        bad.lines().iter().map(|bad| format!("{}: {}", bad.line, bad.reason)).collect_vec(),
        [
            "2: the strength must be a whole number from 0 to 10, not “7x”",
            "2: the intelligence must be a whole number from 0 to 10, not “11”",
            "3: the intelligence is missing (the cells are name, strength, dexterity, intelligence)",
            "4: there are 5 cells, more than the 4 expected (name, strength, dexterity, intelligence)",
            "5: the name “ABRA” is already on line 1",
        ]
    );
}

#[test]
fn a_name_is_short_visible_and_not_a_formula() {
    for name in ["=1+1", "+a", "-a", "@a", "＝a", "\" =a\"", "a\u{1b}[2J", "a\u{202e}b", &"é".repeat(41)] {
        assert_eq!(bad_lines(&format!("Abra,1,7,9\n{name},1,1,1")), [2], "{name}");
    }
    roster(&format!("Ho-Oh,1,7,9\n{},1,1,1", "é".repeat(40)));
}

#[test]
fn a_roster_has_from_two_to_two_thousand_pokemon() {
    let file = |size| (0..size).map(|number| format!("P{number},1,2,3\n")).collect::<String>();
    assert_eq!([0, 1, 2_001].map(|size| bad_lines(&file(size))), [[1], [1], [2_001]]);
    assert_eq!([2, 2_000].map(|size| roster(&file(size)).pokemon().len()), [2, 2_000]);
}

#[test]
fn pages_follow_one_another_in_alphabetical_order() {
    let roster = roster("Zubat,1,1,1\nÉkans,1,1,1\nabra,1,1,1\nEkans,1,1,1");
    assert_eq!(names(roster.after(None)), ["abra", "Ekans", "Ékans", "Zubat"]);
    assert_eq!(names(roster.after(Some("Ekans"))), ["Ékans", "Zubat"]);
    assert_eq!(names(roster.after(Some("Mew"))), ["Zubat"]);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn an_export_loads_back_unchanged(name in "[aé♀\"',;|][aé♀\"',;|= ]{0,8}") {
        let loaded = roster(&format!("Abra,1,7,9\n\"{}\",0,5,10", name.replace('"', "\"\"")));
        prop_assert!(names(loaded.pokemon()).contains(&name.trim()));
        prop_assert_eq!(roster(&decode(Race::write(&loaded).as_bytes())), loaded);
    }
}

//! The three uploads, as people save them.

use itertools::Itertools;
use recreo_games::{files::SettingsFile, lingo::Lingo, race::Race};
use recreo_openapi::{Client, PageQuery, Problem};
use recreo_tests::{PASSWORD, Players, TestServer, refusal};

/// The same text from several editors and spreadsheets. It must fit in Latin-1.
fn as_saved(text: &str) -> [Vec<u8>; 5] {
    let windows = text.replace('\n', "\r\n");
    let marked = format!("\u{feff}{windows}");
    [
        text.into(),
        marked.clone().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.chars().map(|character| u8::try_from(character).unwrap()).collect(),
    ]
}

fn bad_lines(problem: &Problem) -> Vec<usize> {
    assert_eq!((problem.status, &*problem.code), (422, "bad_file"));
    problem.errors.iter().map(|bad| bad.line).collect()
}

async fn exported<G: SettingsFile>(admin: &Client) -> String {
    String::from_utf8(admin.export_file::<G>().await.unwrap()).unwrap()
}

/// Loads each file over the shipped settings, and expects the same export of them all.
async fn loads_as<G: SettingsFile>(admin: &Client, texts: &[&str], expected: &str) {
    for file in texts.iter().flat_map(|text| as_saved(text)) {
        admin.load_file::<G>(G::EXAMPLE.as_bytes()).await.unwrap();
        admin.load_file::<G>(&file).await.unwrap();
        assert_eq!(exported::<G>(admin).await, expected, "{:?}", String::from_utf8_lossy(&file));
    }
}

#[tokio::test]
async fn a_configuration_file_loads_the_same_however_it_was_saved() {
    let server = TestServer::start().await;
    let admin = server.admin().await;
    let clean = "5 2 si\nARBOL\nSUEÑO\n6\nMUSICA\n";
    loads_as::<Lingo>(&admin, &[clean, "\n5 2 Sí\nárbol\n\n Sueño \narbol\n6\nMúsica"], clean).await;
    assert!(admin.load_file::<Lingo>(clean.as_bytes()).await.unwrap().warnings[0].contains("will repeat"));

    let refused = refusal(admin.load_file::<Lingo>(b"6 1 no\ncasa\ncoche\n6\nc0ches\nmaleta").await);
    assert_eq!((bad_lines(&refused), &*exported::<Lingo>(&admin).await), (vec![2, 5], clean));
}

#[tokio::test]
async fn a_roster_loads_the_same_however_it_was_saved() {
    let server = TestServer::start().await;
    let admin = server.admin().await;
    let clean = "name,strength,dexterity,intelligence\nFlabébé,2,5,6\nMr. Mime,3,6,10\n";
    let texts = [
        clean,
        "Mr. Mime,3,6,10\nFlabébé,2,5,6",
        "Pokémon de clase;;;\n;;;\nNombre;Fuerza;Destreza;Inteligencia\n\"Mr. Mime\";3;6;10\n\nFlabébé;2;5;6\n",
        "NAME\tSTRENGTH\tDEXTERITY\tINTELLIGENCE\n Flabébé \t2\t5\t6\nMr. Mime\t3\t6\t10\n",
    ];
    loads_as::<Race>(&admin, &texts, clean).await;

    let refused =
        refusal(admin.load_file::<Race>(b"Abra,1,7,9\nOnix,7x,5,2\nMew,11,1,1\nABRA,1,1,1\nDitto,5,5").await);
    assert_eq!((bad_lines(&refused), &*exported::<Race>(&admin).await), (vec![2, 3, 4, 5], clean));
}

#[tokio::test]
async fn a_class_list_reads_the_same_however_it_was_saved_and_a_dry_run_changes_nothing() {
    let server = TestServer::start().await;
    let admin = server.admin().await;
    let texts = [
        "ana,caballo-verde-7\nÍñigo\nadmin",
        "Usuario;Contraseña\nana;caballo-verde-7\nÍñigo;\nADMIN;\n;\n",
        "Clase de 5.º B\n\nUSERNAME\tPASSWORD\n ana \tcaballo-verde-7\n\nÍñigo\t\nadmin\t\n",
    ];
    for file in texts.into_iter().flat_map(as_saved) {
        let import = admin.import_users(&file, true).await.unwrap();
        let created = import.created.iter().map(|user| (&*user.username, user.generated)).collect_vec();
        assert_eq!((created, import.skipped.len()), (vec![("ana", false), ("Íñigo", true)], 1));
    }
    for (file, lines) in
        [("bea\nluis perez\nBEA\ncarla,corta", vec![2, 3, 4]), ("Contraseña\ncaballo-verde-7", vec![1])]
    {
        assert_eq!(bad_lines(&refusal(admin.import_users(file.as_bytes(), false).await)), lines);
    }
    assert_eq!(admin.users("", &PageQuery::default()).await.unwrap().items.len(), 1);
}

#[tokio::test]
async fn an_import_makes_accounts_that_work_and_leaves_those_that_exist_alone() {
    let server = TestServer::start().await;
    let (admin, [bea]) = (server.admin().await, server.players(["bea"]).await);
    let import =
        admin.import_users("ana;año-nuevo-27\nÍñigo\nBEA;otra-clave-9".as_bytes(), false).await.unwrap();
    assert_eq!((&import.created[0].password, &import.skipped[..]), (&None, &["BEA".to_owned()][..]));

    let generated = import.created[1].password.as_deref().unwrap();
    for (name, password) in [("ana", "año-nuevo-27"), ("Íñigo", generated), ("bea", PASSWORD)] {
        admin.login(name, password).await.unwrap();
    }
    bea.me().await.unwrap();
}

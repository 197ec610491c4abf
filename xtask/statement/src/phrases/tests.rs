use super::table::BUILT_IN;
use super::*;

fn tables(files: &[(&str, &str)]) -> OwnTables {
    let read = |text| Table::of_text(&format!("version = 1\n{text}")).unwrap();
    OwnTables(files.iter().map(|(code, text)| (code.to_string(), read(text))).collect())
}

#[test]
fn the_built_in_tables_have_every_key() {
    for (_, text) in BUILT_IN {
        let table = Table::of_text(text).unwrap();
        assert_eq!((table.headings.len(), table.phrases.len()), (Heading::ALL.len(), ALL.len()));
    }
}

#[test]
fn the_starting_table_lists_every_key_and_changes_nothing() {
    for (language, comment) in [("de", "# \"Author: {author}\""), ("ko-KR", "# \"출제: {author}\"")]
    {
        let text = starting_phrases(language).unwrap();
        assert!(text.contains(&format!("{comment}\nauthor = \"\"\n")), "{text}");
        assert!(ALL.iter().all(|phrase| text.contains(&format!("\n{} = ", phrase.key()))));
        let table = Table::of_text(&text).unwrap();
        assert!(table.headings.is_empty() && table.phrases.is_empty());
    }
    assert!(starting_phrases("../de").is_err());
}

#[test]
fn a_region_overrides_its_language_which_falls_back_to_english() {
    let own = tables(&[
        ("pt", "[phrases]\nread = 'Ler'\nwrite = 'Escrever'\nrange = 'até {high}, de {low}'"),
        ("pt-BR", "[phrases]\nread = 'Leia'"),
        ("ko", "[phrases]\nread = '받기'"),
    ]);
    let phrases = own.phrases("pt-BR");
    assert_eq!([READ, WRITE].map(|it| phrases.say(it, &[])), ["Leia", "Escrever"]);
    assert_eq!(phrases.say(RANGE, &["{high}", "9"]), "até 9, de {high}");
    assert_eq!(phrases.warning(), None);
    assert_eq!([phrases.say(EMPTY, &[]), phrases.heading(Heading::Notes)], ["empty", "Notes"]);
    assert!(phrases.warning().unwrap().contains("`empty`, `notes`; fill in phrases.pt-BR.toml"));
    let korean = own.phrases("ko");
    assert_eq!([READ, WRITE].map(|it| korean.say(it, &[])), ["받기", "쓰기"]);
    assert_eq!(korean.warning(), None);
}

#[test]
fn headings_are_known_whatever_their_case_number_or_colon() {
    let own = tables(&[("ru", "[headings]\nscoring = ['Система оценки', 'Подзадача']")]);
    let phrases = own.phrases("ru");
    for heading in ["СИСТЕМА ОЦЕНКИ:", "Подзадача 2 (30 баллов)", "3. Subtasks"]
    {
        assert_eq!(phrases.section_called(heading), Some(Heading::Scoring), "{heading}");
    }
    assert_eq!(phrases.section_called("Scoring a goal"), None);
    assert_eq!(phrases.section_called("1"), None);
}

#[test]
fn a_mistake_in_a_table_is_named_with_its_remedy() {
    for (text, complaint) in [
        ("[phrases]\nsampel_input = 'x'", "did you mean `sample_input`?"),
        ("[phrases]\nzzz = 'x'", "writes a table with every key"),
        ("[phrases]\nnotes = 'x'", "move it under `[headings]`"),
        ("read = 'x'", "put `read` under a line `[phrases]`"),
        ("[phrase]", "did you mean `phrases`?"),
        (
            "[phrases]\nrange = '{low} {hi_gh}'",
            "unknown placeholder `{hi_gh}`; use `{low}`, `{high}`",
        ),
        ("[phrases]\nrange = '{low} {high'", "is not closed"),
        ("[phrases]\nrange = '{low}'", "without `{high}`"),
        ("[phrases]\nrange = '${low}$ {high}'", "move it out of the formula"),
        ("[phrases]\nread = '{0}'", "has no placeholders"),
        ("[phrases]\nread = '$\\nothing$'", "cannot be set"),
        ("[phrases]\nread = 1", "put it in \"quotes\""),
        ("[headings]\nnotes = [1]", "headings are text"),
    ] {
        let error = Table::of_text(&format!("version = 1\n{text}")).err().expect(text).to_string();
        assert!(error.contains(complaint), "{error}");
    }
}

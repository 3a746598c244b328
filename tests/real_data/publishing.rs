//! A gold corpus of the DAnIEL articles, read by the tools that it is meant for.

use crate::news::DANIEL;
use crate::support::{Folder, data};
use crate::tools::python;

#[test]
fn datasets_loads_the_folder_and_spacy_converts_its_conll() {
    let folder = Folder::new();
    folder
        .run(&[
            "export",
            &data(DANIEL),
            "--format",
            "gold",
            "--output",
            "gold",
        ])
        .ok();
    let load = "import datasets\n\
        splits = datasets.load_dataset('gold')\n\
        rows = [row for split in splits.values() for row in split]\n\
        print(*splits, len(rows), sum(row['verdict'] == 'relevant' for row in rows))";
    assert_eq!(
        python("datasets", &folder, &["-c", load]),
        "train dev test 1252 88\n"
    );

    python(
        "spacy",
        &folder,
        &[
            "-m",
            "spacy",
            "convert",
            "gold/dev.conll",
            ".",
            "--lang",
            "xx",
        ],
    );
    let count = "import spacy\n\
        docs = list(spacy.tokens.DocBin().from_disk('dev.spacy').get_docs(spacy.blank('xx').vocab))\n\
        print(len(docs), sum(len(doc.ents) for doc in docs))";
    let conll = folder.read("gold/dev.conll");
    let expected = [
        conll.matches("-DOCSTART-").count(),
        conll.matches(" B-").count(),
    ];
    assert!(expected[1] >= 8);
    assert_eq!(
        python("spacy", &folder, &["-c", count]),
        format!("{} {}\n", expected[0], expected[1])
    );
}

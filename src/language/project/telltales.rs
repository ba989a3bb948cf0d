//! The telltale words by which a name shows that a file is not the answer, in English or
//! Portuguese.

use crate::model::text::{name_parts, parted_at_capitals};

const OLD_COPY: &str = "old antigo antiga antigos antigas velho backup backups bak bkp copy \
    copia draft drafts rascunho rascunhos";
/// The words for what only tests, shows or packages a program.
const TOOLING: &str = "test tests teste testes testa testar conftest example examples exemplo \
    exemplos demo setup build dist";

/// Counts the words of a path that set it aside: as an old copy, a draft, a test or a tool.
pub fn count_draft_or_test_words(path: &str) -> usize {
    count_old_copy_words(path) + count_words(path, TOOLING)
}

/// Counts the words of a path that say that it is an old copy or a draft.
pub fn count_old_copy_words(path: &str) -> usize {
    count_words(path, OLD_COPY)
}

fn count_words(path: &str, list: &str) -> usize {
    name_parts(&parted_at_capitals(path))
        .iter()
        .filter(|part| list.split_whitespace().any(|word| word == *part))
        .count()
}

#[cfg(test)]
mod tests {
    use super::{count_draft_or_test_words, count_old_copy_words};

    #[test]
    fn a_telltale_is_a_whole_word_in_any_spelling() {
        assert_eq!(count_old_copy_words("Backup/soma - Cópia (2).py"), 2);
        assert_eq!(count_old_copy_words("MainOld.java"), 1);
        assert_eq!(count_old_copy_words("gold/folder.py"), 0);
    }

    #[test]
    fn a_test_is_set_aside_but_is_no_old_copy() {
        assert_eq!(count_draft_or_test_words("test_sum.py"), 1);
        assert_eq!(count_old_copy_words("test_sum.py"), 0);
    }
}

import re

import pytest

from recommender.datasets import DatasetError, starter_films

TRANSLATED = ["title", "genres", "country", "synopsis"]
EVALUATIVE = re.compile(
    r"\b(chef-d’œuvre|(bouleversant|brillant|captivant|célèbre|culte|drôle|émouvant|excellent|fascinant"
    r"|hilarant|inoubliable|légendaire|magnifique|médiocre|meilleur|poignant|remarquable|superbe)e?s?)\b",
    re.IGNORECASE,
)


@pytest.fixture(scope="module")
def english():
    return starter_films()


@pytest.fixture(scope="module")
def french():
    return starter_films("fr")


def test_a_film_has_its_french_details(french):
    film = french.items.set_index("item").loc["318"]
    assert list(film[["title", "genres", "country"]]) == ["Les Évadés", "Policier|Drame", "États-Unis"]
    assert film["synopsis"].startswith("Un banquier est condamné à perpétuité")


def test_only_the_translated_columns_change(english, french):
    assert french.ratings.equals(english.ratings)
    assert list(french.items.columns) == list(english.items.columns)
    assert french.items.drop(columns=TRANSLATED).equals(english.items.drop(columns=TRANSLATED))


def test_another_language_is_refused():
    with pytest.raises(DatasetError, match="come in 'en' and 'fr', not in 'de'"):
        starter_films("de")


@pytest.mark.parametrize(("column", "names"), [("genres", 18), ("country", 27)])
def test_each_english_name_has_one_french_name_in_the_same_place(english, french, column, names):
    pairs = {
        pair
        for original, translated in zip(english.items[column], french.items[column], strict=True)
        for pair in zip(original.split("|"), translated.split("|"), strict=True)
    }
    assert len(pairs) == len(dict(pairs)) == len(set(dict(pairs).values())) == names


@pytest.mark.parametrize("column", ["title", "synopsis"])
def test_no_two_films_share(french, column):
    assert french.items[column].str.casefold().is_unique


@pytest.mark.parametrize("column", ["title", "synopsis"])
def test_typography_is_french(french, column):
    mistake = re.compile(r"['\"]|\.\.\.|(?<!\u00a0)[:;!?]")
    assert [text for text in french.items[column] if mistake.search(text)] == []


def test_no_synopsis_is_left_in_english(french):
    assert [text for text in french.items["synopsis"] if re.search(r"\b(the|and|his|her)\b", text)] == []


def test_synopses_are_two_sentences_of_similar_length(french):
    synopses = french.items["synopsis"]
    two_sentences = synopses.str.fullmatch(r"[A-ZÀÉ][^.!?]+\. [A-ZÀÉ][^.!?]+\.")
    assert list(synopses[~(two_sentences & synopses.str.split().str.len().between(25, 40))]) == []


def test_synopses_neither_praise_nor_criticise(french):
    assert [text for text in french.items["synopsis"] if EVALUATIVE.search(text)] == []

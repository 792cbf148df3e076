import io
import re

import pytest
from django.contrib.auth.models import User
from PIL import Image

from questionnaire.models import Dataset, Study
from questionnaire.study import images
from questionnaire.study.datasets import copy_with_ratings, load_dataset, store_dataset, store_reading
from questionnaire.study.importing import read_files
from questionnaire.study.summaries import Choices
from recommender.datasets import DatasetError, from_tables
from tests.recommender.data import table
from tests.support.files import picture, write, zip_of

pytestmark = pytest.mark.django_db

FILES = {
    "ratings.csv": "user,item,rating,mood\nparticipant-1,1,1,Sad\nbo,2,10,\n",
    "items.csv": "item,title,image\n1,Up,art\\up.jpg\n2,It,https://a.example/it.jpg\n",
    "art/up.jpg": picture(1200, 600),
}


def store(path):
    return store_reading("set", read_files(path, None, Choices()), "dish", "By us.")


def test_what_is_loaded_is_what_was_stored():
    dataset = from_tables(
        table("user,item,rating,mood,day\nNA,01,0.30000000000000004,,1\nnull,1,1e-7,None,2\n"),
        table('item,title,note\n01,"Say ""no"", Émile",\n1,,nan\n'),
    )

    stored = store_dataset("set", dataset)

    assert load_dataset(stored.digest) == dataset
    assert stored.factors == [["mood", ["None"]], ["day", ["1", "2"]]]


def test_a_name_takes_only_the_same_data_again_and_new_words_until_a_study_uses_it():
    one, other = (from_tables(table(f"user,item,rating\na,1,{rating}\n"), None) for rating in (1, 2))
    store_dataset("set", one)

    assert store_dataset("set", one, noun="song").noun == "song"
    Study.objects.create(slug="s", dataset=Dataset.objects.get(), protocol="")
    assert store_dataset("set", one, noun="dish").noun == "song"
    with pytest.raises(DatasetError, match="already named set"):
        store_dataset("set", other)


def test_an_image_is_shrunk_and_served_to_anyone_at_an_address_that_says_nothing(tmp_path, client):
    stored = store(zip_of(tmp_path / "set.zip", FILES))
    address, from_elsewhere = load_dataset(stored.digest).items["image"]

    response = client.get(address)

    assert re.fullmatch(r"/images/[0-9a-f]{32}\.webp", address)
    assert from_elsewhere == ""
    assert "1 of the images" in stored.summary
    assert Image.open(io.BytesIO(response.content), formats=["WEBP"]).size == (480, 240)
    assert b"secret" not in response.content
    assert client.get(f"/images/{'0' * 32}.webp").status_code == 404


@pytest.mark.parametrize(
    ("name", "problem"),
    [
        ("absent.jpg", "is not a file in the same folder or zip"),
        ("../outside.jpg", "is not a file in the same folder or zip"),
        ("ratings.csv", "is not a JPEG, PNG, WebP or GIF image"),
        ("large.jpg", "is over the limit"),
    ],
)
def test_a_bad_image_stops_the_import(tmp_path, monkeypatch, name, problem):
    monkeypatch.setattr(images, "MOST_PIXELS", 10**6)
    items = f"item,image\n1,art/up.jpg\n2,{name}\n"
    further = {"items.csv": items, "large.jpg": picture(1001, 1000), "../outside.jpg": picture(1, 1)}

    with pytest.raises(DatasetError, match=f"items.csv, row 3, column “image”: “{name}” {problem}"):
        store(write(tmp_path / "set", FILES | further))
    assert not Dataset.objects.exists()


def test_a_copy_gains_a_studys_ratings_on_its_own_scale_and_outlives_its_source(tmp_path, client):
    source, owner = store(write(tmp_path, FILES)), User.objects.create(username="ann")
    items = load_dataset(source.digest).items
    ratings = [
        {"user": "bo", "item": "1", "rating": 5, "mood": "Sad", "place": "Home"},
        {"user": "bo", "item": "2", "rating": 3, "mood": "Happy", "place": "Out"},
    ]

    copy = copy_with_ratings(source, "more", ratings, owner)
    source.delete()

    dataset = load_dataset(copy.digest)
    assert dataset.ratings.astype(object).fillna("").to_numpy().tolist() == [
        ["participant-1", "1", 1, "Sad", ""],
        ["bo", "2", 10, "", ""],
        ["participant-2", "1", 10, "Sad", "Home"],
        ["participant-2", "2", 5.5, "Happy", "Out"],
    ]
    assert dataset.items.equals(items)
    assert client.get(items["image"][0]).status_code == 200
    assert (copy.noun, copy.credit, copy.owner) == ("dish", "By us.", owner)
    assert copy.factors == [["mood", ["Happy", "Sad"]], ["place", ["Home", "Out"]]]

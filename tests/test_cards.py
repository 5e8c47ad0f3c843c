"""`maneuvers cards`: what goes on the page, and where the page may go."""

import html
import json
import re

import pytest
from test_list import HOUSE, has_controls, nasty_rules, run, written

import maneuvers
from maneuvers.library import forecasting


@pytest.fixture
def deck(tmp_path):
    def make(*words):
        """The words on each card, by id."""
        run("cards", *words, "-o", tmp_path / "deck.html")
        page = (tmp_path / "deck.html").read_text(encoding="utf-8")
        found = re.findall(r'(?s)<article [^>]*data-id="([^"]+)"[^>]*>(.*?)</article>', page)
        assert len(found) == len(dict(found))
        return {id: " ".join(html.unescape(re.sub("<[^>]*>", " ", card)).split()) for id, card in found}

    return make


def test_every_built_in_has_a_card_with_odds(deck, tmp_path):
    cards = deck()
    assert set(cards) == set(maneuvers.load())
    assert all("Sample scene:" in card and "%" in card for card in cards.values())
    assert not re.search(r"https?:|@import|url\(|\bsrc=", (tmp_path / "deck.html").read_text(encoding="utf-8"))


def test_a_card_says_what_the_record_does(deck):
    card = deck("wod/kick")["wod/kick"]
    kick = maneuvers.load()["wod/kick"]
    chance = f"{float(kick.odds(kick.sample_scene()).success):.0%}"
    assert all(words in card for words in ("Dexterity + Brawl", "Difficulty 7", "Strength + 1", "CC BY-SA", chance))


def test_what_does_not_apply_is_left_out(deck):
    cards = deck("wod/grapple", "wod/end-round")
    assert "Damage" not in cards["wod/grapple"] and "Difficulty" not in cards["wod/end-round"]


def test_games_and_ids_choose_the_cards(deck):
    assert {id.partition("/")[0] for id in deck("--game", "hero", "--game", "mekton")} == {"hero", "mekton"}
    assert list(deck("thrust", "swing", "sos/thrust", "--game", "sos")) == ["sos/thrust", "sos/swing"]


def test_a_replacement_shows_once_and_a_ban_not_at_all(deck, tmp_path):
    rules = written(tmp_path / "house.yaml", HOUSE)
    cards = deck("--game", "wod", "--rules", rules)
    assert not {"wod/punch", "wod/body-slam"} & set(cards)
    assert "replaces wod/punch" in cards["house/easier-punch"] and "Difficulty 5" in cards["house/easier-punch"]
    assert "house rule" in cards["house/headbutt"] and "house rule" not in cards["wod/kick"]
    later = written(tmp_path / "later.yaml", "game: wod\nmaneuvers: {jab: {replaces: wod/punch, damage: 1}}")
    assert list(deck("wod/punch", "house/easier-punch", "--rules", rules, "--rules", later)) == ["later/jab"]


def test_a_maneuver_with_no_odds_keeps_its_card(deck, tmp_path, monkeypatch):
    rules = written(tmp_path / "house.yaml", "game: wod\nmaneuvers: {feat: {requires: [{check: Strength > 90}]}}")
    assert "refused" in deck("feat", "--rules", rules)["house/feat"]

    def give_up(*arguments):
        raise maneuvers.TooComplex("past the limit")

    monkeypatch.setattr(forecasting, "odds", give_up)
    assert "too complex" in deck("wod/kick")["wod/kick"]


def test_an_authors_text_stays_text(deck, tmp_path):
    card = deck("nasty/trick", "--rules", nasty_rules(tmp_path))["nasty/trick"]
    page = (tmp_path / "deck.html").read_text(encoding="utf-8")
    assert "<img src=x" in card and "{{ 7 * 7 }}" in card
    assert "<img" not in page and "<b>bold" not in page and page.count("</script>") == 1 and not has_controls(page)


@pytest.mark.parametrize(
    ("name", "text"),
    [("house.yaml", HOUSE), ("house.html", HOUSE), ("fight", "combatants: {ann: {}}"), ("broken.yml", "game: [")],
)
def test_it_never_writes_over_rules_or_scenes(tmp_path, name, text):
    path = written(tmp_path / name, text)
    assert "unwritable-file" in run("cards", "wod/kick", "-o", path, status=1).stderr
    assert path.read_text(encoding="utf-8") == text


def test_it_replaces_an_earlier_page_and_reports_as_json(deck, tmp_path):
    deck("wod/punch")
    path = tmp_path / "deck.html"
    assert json.loads(run("cards", "wod/kick", "-o", path, "--json").stdout)["cards"] == ["wod/kick"]
    assert "wod/punch" not in path.read_text(encoding="utf-8") and list(tmp_path.iterdir()) == [path]


def test_a_mistake_writes_nothing(tmp_path):
    rules, path = written(tmp_path / "house.yaml", HOUSE), tmp_path / "deck.html"
    for words in (["wod/kik"], ["--game", "dnd"], ["wod/kick", "--game", "sos"], ["wod/body-slam", "--rules", rules]):
        assert "error" in run("cards", *words, "-o", path, status=1).stderr
    for place in (tmp_path, tmp_path / "missing" / "deck.html"):
        assert "unwritable-file" in run("cards", "wod/kick", "-o", place, status=1).stderr
    assert list(tmp_path.iterdir()) == [rules]

import pkgutil
import re
from collections.abc import Collection
from importlib import import_module

import pytest
from faker.providers import person

from games.players.names.profanity import censor, is_profane

NAMES = """
Dickson, Scunthorpe, Cockburn, Hancock, Dick Van Dyke, Dick, Fanny, Willy, Randy, Gaylord, Sexton,
Cummings, Assange, Penistone, Babcock, Dickens, Titus, Cassandra, McAssey, Lipshitz, Nigel, Lund,
Shittu, Titilayo, Titi, Fagbemi, Fagunwa, Kikelomo, Asuquo, Ashimolowo, Cockey, Nigeria, Niger,
Wang, Dong, Shi Ting, Shitao, Fu Kang, Poon, Tan Hoe, He Xu, Phuc, Bich, Pornchai, Kittiporn,
Dikshit, Harshit, Kshitij, Anusha, Ashit, Sukhdeep, Hardik, Wankhede, Salman Butt, Shital, Analisa,
Fukuda, Yamashita, Shota, Lolita, Quim, Guro, Semenya, Ann1, Bob69, Player455, xX_Ann_Xx, DickSmith,
Semen, Kike, Swastika Das, Ass Diop, Jan de Cock, Del Negro, Cumming, Babitch, Godie, Porn, A Dick,
Analía, Kösemen, Bøass, Zoë, 李雷, O'Neil, <b>x</b>, Ọláolúwa, Иван, محمد, प्रिया
"""
TABLE_TALK = """
king me, double jump, nice shot, I'll kill that king, your men are tied up, total domination,
a big black king, tight white defence, tit for tat, I suck at this, that sucks, 11-15 22x15,
4x5 45-5, 455, 8008, who're you, he'll huff it, it's hit, class pass, snatch a draw, good game xx,
juego con negro, en retard, il y a retard, spelet är slut, a Shiite, magna cum laude, кусок,
stop sniggering, assess the position, back rank, a cocky move, what the hell, gg wp, Q&A &amp; more
"""
PROFANE = """
fuck, FUCK you, f u c k, f.u.c.k, sh1t, fuuuck, fück, \uff46\uff55\uff43\uff4b, fu\u0441k, FuckYou,
fuckyou, fuck_you, fuck123, xXfuckXx, a$$hole, b!tch, n1gger, f*ck, you're a dick, cunts, shitty,
BigDick, Shit_99, kys, you retard, f\u200buck, shit!, wanker, Hitler88, shít, 🖕
"""


def listed(text):
    return [item.strip() for item in text.split(",")]


@pytest.mark.parametrize("ordinary", [NAMES, TABLE_TALK], ids=["names", "table talk"])
def test_ordinary_words_are_left_alone(ordinary):
    assert [text for text in listed(ordinary) if is_profane(text)] == []


def test_no_given_name_or_surname_in_fakers_locales_is_refused():
    names = set()
    for locale in pkgutil.iter_modules(person.__path__):
        provider = import_module(f"{person.__name__}.{locale.name}").Provider
        for key, values in vars(provider).items():
            if re.search("(first|middle|last)_.*names", key) and isinstance(values, Collection):
                names.update(name for name in values if isinstance(name, str))
    assert len(names) > 50_000
    assert sorted(filter(is_profane, names)) == []


def test_profanity_is_found_through_its_disguises():
    assert [text for text in listed(PROFANE) if not is_profane(text)] == []


def test_only_the_profane_words_are_masked():
    assert censor("Zoë, that sh1t move: FuckYou! <b>") == "Zoë, that *** move: ***! <b>"


@pytest.mark.parametrize("text", ["", " ", "\x00", "\ud800", "&#1114112;", "&#xD800;", "*" * 300])
def test_odd_text_comes_back_unchanged(text):
    assert censor(text) == text

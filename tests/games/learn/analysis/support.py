from games.learn.analysis import studies
from games.rules import pdn
from games.rules.sides import FIRST


def new_study(owner, title="Old Faithful", text="1. 11-15 {Rude words} 23-19 (1... 22-18) *"):
    return studies.create(owner, next(pdn.read_trees(text)), title, FIRST)

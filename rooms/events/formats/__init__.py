"""Who plays whom, and who is ahead, as pure functions. A player is any whole number.

Each takes `seeds`, the players from the strongest down, and `games`, the event so far in order.
"""

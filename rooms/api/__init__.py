"""The lidraughts Bot API, for bot accounts. docs/bot-api.md describes it."""

"""Refusals of a request before it reaches a view."""

from games.words.marks import Sentences, _

SENTENCES: Sentences = {
    "request-analysis-file-too-large": _(
        "That is larger than {mb:g} MB. Split the file, or paste only the game that you want."
    ),
    "request-analysis-too-large": _(
        "This analysis is larger than {mb:g} MB. It may have at most {moves:,} moves, "
        "and {characters:,} characters of comments."
    ),
    "request-charset": _(
        "That request is in a character set that the site does not read. Send it as UTF-8."
    ),
    "request-import-too-large": _("That is larger than {mb:g} MB. Split it into smaller files."),
    "request-paste-too-large": _(
        "That is larger than {mb:g} MB, the most that can be pasted. "
        "Upload it as a file of up to {file_mb:g} MB."
    ),
    "request-too-large": _("That is larger than {kb} KB, the most that can be sent here."),
    "request-too-many-chunks": _("That came in more than {most:,} chunks. Send larger ones."),
    "request-too-many-fields": _("That form has {fields:,} fields, and the most is {most:,}."),
    "site-busy": _("The site is very busy, so that was not done. Try again in {seconds} s."),
}

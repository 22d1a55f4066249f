from django import forms
from django.http import QueryDict

from games.learn.lessons.courses import Lesson
from games.lib.refusals import Invalid


class StepForm(forms.Form):
    """The rules say what is wrong with a move, so `moves` may be any text."""

    moves = forms.Field(required=False)
    best = forms.Field(required=False)

    def __init__(self, lesson: Lesson, data: QueryDict) -> None:
        super().__init__(data)
        self.last = len(lesson.steps)
        self.fields["step"] = forms.IntegerField(min_value=1, max_value=self.last)

    def step(self) -> int:
        if not self.is_valid():
            raise Invalid(f"This lesson has steps 1 to {self.last}.", field="step")
        return int(self.cleaned_data["step"])

    def clean_moves(self) -> list[str]:
        text: str = self.cleaned_data["moves"] or ""
        return text.split()

    def clean_best(self) -> bool:
        return self.cleaned_data["best"] is not None

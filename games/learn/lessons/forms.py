from django import forms
from django.http import QueryDict

from games.learn.fields import Paths
from games.learn.lessons.courses import Lesson
from games.lib.forms import WholeNumber, error
from games.lib.refusals import Invalid


class StepForm(forms.Form):
    step = WholeNumber(required=False)
    moves = Paths()

    def __init__(self, lesson: Lesson, data: QueryDict) -> None:
        super().__init__(data)
        self.last = len(lesson.steps)

    def clean_step(self) -> int:
        step: int = self.cleaned_data["step"] or 0
        if not 1 <= step <= self.last:
            raise error(Invalid("lesson-no-step", last=self.last))
        return step

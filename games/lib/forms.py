"""Forms whose errors are refusals."""

from typing import Any, TypeVar

from django import forms

from games.lib.refusals import Invalid, Refusal

Form = TypeVar("Form", bound=forms.BaseForm)


def error(refusal: Refusal) -> forms.ValidationError:
    """For a `clean` method to raise. Django puts it into words when it shows it."""
    message: Any = refusal
    return forms.ValidationError(message, code=refusal.code)


def valid(form: Form) -> Form:
    """The form, or its first error as a refusal that names the field."""
    for field, (first, *_) in form.errors.as_data().items():
        refusal: object = first.message
        if not isinstance(refusal, Refusal):
            refusal = Invalid("bad-field", label=form[field].label, why=first.messages[0])
        if field in form.fields:
            refusal.field = field
        raise refusal
    return form

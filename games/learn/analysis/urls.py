from django.urls import path

from games.learn.analysis.views import board, editor, engine, files, studies

urlpatterns = [
    path("analysis/", board.analysis, name="analysis"),
    path("analysis/moves/", board.moves, name="analysis-moves"),
    path("analysis/why-not/", board.refusal, name="analysis-why-not"),
    path("analysis/engine/", engine.engine, name="analysis-engine"),
    path("analysis/editor/", editor.editor, name="analysis-editor"),
    path("analysis/editor/check/", editor.check, name="analysis-check"),
    path("analysis/import/", files.import_pdn, name="analysis-import"),
    path("analysis/export/", files.export, name="analysis-export"),
    path("studies/", studies.save, name="study-create"),
    path("studies/<id:public_id>/", studies.study, name="study"),
    path("studies/<id:public_id>.pdn", files.study_pdn, name="study-pdn"),
    path("studies/<id:public_id>/save/", studies.save, name="study-save"),
    path("studies/<id:public_id>/delete/", studies.delete, name="study-delete"),
]

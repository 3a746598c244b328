"""Imports sent.jsonl into doccano, gives the answers of answers.json there, and exports the project.

It runs doccano's own tasks in this process, on a database in the present folder. For each kind of
project that can hold a verdict, it writes an archive in each format that doccano offers, and
prints the archives' names.
"""

import json
import os
import shutil

os.environ["DOCCANO_HOME"] = os.getcwd()
import backend.cli  # Sets doccano's paths and settings.
import django
from django.conf import settings

settings.DJANGO_DRF_FILEPOND_ALLOW_EXTERNAL_UPLOAD_DIR = True
settings.DJANGO_DRF_FILEPOND_UPLOAD_TMP = os.path.abspath("uploads")
django.setup()
for command in ["migrate", "create_roles"]:
    django.core.management.call_command(command, verbosity=0, stdout=open(os.devnull, "w"))

from data_export.celery_tasks import export_dataset
from data_export.pipeline.catalog import Options
from data_import.celery_tasks import import_dataset
from django.contrib.auth.models import User
from django.core.files import File
from django_drf_filepond.models import TemporaryUpload
from django_drf_filepond.utils import _get_file_id
from label_types.models import CategoryType, SpanType
from labels.models import Category, Span
from projects import models
from roles.models import Role

with open("answers.json", encoding="utf-8") as file:
    answers = json.load(file)
names = ["coordinator", *sorted({answer["annotator"] for answer in answers})]
users = {name: User.objects.create(username=name) for name in names}


def new_project(model, kind, **columns):
    project = model.objects.create(name=kind, project_type=kind, created_by=users["coordinator"])
    for user in users.values():
        role = Role.objects.get(name=settings.ROLE_ANNOTATOR)
        models.Member.objects.get_or_create(project=project, user=user, defaults={"role": role})
    upload = _get_file_id()
    with open("sent.jsonl", "rb") as file:
        TemporaryUpload.objects.create(
            upload_id=upload, file_id=_get_file_id(), file=File(file), upload_name="sent.jsonl", upload_type="F"
        )
    outcome = import_dataset.run(users["coordinator"].id, project.id, "JSONL", [upload], kind, **columns)
    assert not outcome["error"], outcome["error"][:3]
    return project


def utf16_length(text):
    return len(text.encode("utf-16-le")) // 2


def give(answer, project, with_spans):
    example = project.examples.get(meta__epimotif_id=answer["id"])
    given = {"example": example, "user": users[answer["annotator"]]}
    verdict, _ = CategoryType.objects.get_or_create(project=project, text=answer["verdict"])
    Category.objects.create(label=verdict, **given)
    for kind, start, end in answer["marks"] if with_spans else []:
        label, _ = SpanType.objects.get_or_create(project=project, text=kind)
        # The browser counts as JavaScript does.
        start, end = utf16_length(example.text[:start]), utf16_length(example.text[:end])
        Span.objects.create(label=label, start_offset=start, end_offset=end, **given)


kinds = models.ProjectType
projects = {
    "spans": new_project(models.IntentDetectionAndSlotFillingProject, kinds.INTENT_DETECTION_AND_SLOT_FILLING),
    "classes": new_project(models.TextClassificationProject, kinds.DOCUMENT_CLASSIFICATION, column_label="cats"),
}
for name, project in projects.items():
    for answer in answers:
        give(answer, project, with_spans=name == "spans")
    for option in Options.filter_by_task(project.project_type):
        archive = f"{name}-{option['name']}.zip"
        shutil.move(export_dataset.run(project.id, option["name"]), archive)
        print(archive)

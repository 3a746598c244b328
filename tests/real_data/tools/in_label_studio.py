"""Imports sent.json into Label Studio, gives the answers of answers.json there, and exports the project.

It calls Label Studio's own API in this process, on a database in the present folder. It writes a
file in each format that Label Studio offers for the project, and prints the files' names.
"""

import json
import os
import sys

# Label Studio would otherwise report to its makers.
os.environ.update(
    LABEL_STUDIO_BASE_DATA_DIR=os.getcwd(),
    COLLECT_ANALYTICS="false",
    LATEST_VERSION_CHECK="false",
    SENTRY_DSN="",
    FRONTEND_SENTRY_DSN="",
)
results = sys.stdout
sys.stdout = sys.stderr
from label_studio import server

server._setup_env()
server._apply_database_migrations()

from organizations.models import Organization
from rest_framework.test import APIClient
from tasks.models import Task
from users.models import User

with open("answers.json", encoding="utf-8") as file:
    answers = json.load(file)


def sign_in(name):
    user = User.objects.create_user(email=f"{name}@example.org", username=name)
    team = Organization.objects.first() or Organization.create_organization(created_by=user, title="Team")
    team.add_user(user)
    user.active_organization = team
    user.save()
    client = APIClient()
    client.force_authenticate(user)
    return client


def done(response):
    assert response.status_code < 300, response.content[:2000]
    return response


clients = {name: sign_in(name) for name in ["coordinator", *sorted({answer["annotator"] for answer in answers})]}
coordinator = clients["coordinator"]
with open("sent.xml", encoding="utf-8") as file:
    created = coordinator.post("/api/projects/", {"title": "News", "label_config": file.read()}, format="json")
project = f"/api/projects/{done(created).json()['id']}"
with open("sent.json", "rb") as file:
    done(coordinator.post(f"{project}/import", {"sent.json": file}, format="multipart"))

for answer in answers:
    task = Task.objects.get(data__epimotif_id=answer["id"])
    parts = [("verdict", "choices", {"choices": [answer["verdict"]]})]
    for kind, start, end in answer["marks"]:
        words = task.data["text"][start:end]
        parts.append(("spans", "labels", {"start": start, "end": end, "text": words, "labels": [kind]}))
    result = [{"from_name": name, "to_name": "text", "type": kind, "value": value} for name, kind, value in parts]
    done(clients[answer["annotator"]].post(f"/api/tasks/{task.id}/annotations/", {"result": result}, format="json"))

for offered in done(coordinator.get(f"{project}/export/formats")).json():
    if not offered.get("disabled"):
        reply = done(coordinator.get(f"{project}/export", {"exportType": offered["name"], "download_all_tasks": "true"}))
        name = offered["name"] + os.path.splitext(reply["filename"])[1]
        with open(name, "wb") as file:
            file.write(reply.getvalue())
        print(name, file=results)

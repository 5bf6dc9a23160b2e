"""Leads Schemathesis to real matches, as it would otherwise see little but 404 and 412.

Whatever a case gets wrong on purpose stays wrong: only well-formed values are replaced.
"""

import os
import re
from itertools import count

import requests
import schemathesis

SETUPS = {"lingo": {"mode": "training"}, "race": {}, "duel": {"clock": "stepped"}}
TESTER = f"Bearer {os.environ['TOKEN']}"

session = requests.Session()
calls = count()
# The bearer of each match that is known to exist.
owners = {}


def post(path, bearer, body=None):
    reply = session.post(os.environ["RECREO_URL"] + path, json=body, headers={"Authorization": bearer})
    reply.raise_for_status()
    return reply.json()


def remember(match):
    owners[match["id"]] = f"Bearer {match['guest_token']}" if "guest_token" in match else TESTER
    return match["id"]


def new_match(game, path):
    """A match in the state that the route needs."""
    matches = f"/v1/{game}/matches"
    id = remember(post(matches, TESTER, SETUPS[game]))
    if "/share" in path:
        post(f"{matches}/{id}/leave", owners[id])
    return id


@schemathesis.auth()
class Tester:
    def get(self, case, context):
        return TESTER

    def set(self, case, bearer, context):
        case.headers["Authorization"] = bearer


@schemathesis.hook
def before_call(context, case, kwargs):
    parameters, path = case.path_parameters or {}, case.operation.path
    game = next((game for game in SETUPS if f"/{game}/" in path), None)
    # One case in four is left as it was made. So is one that tests the token: an edit would put it back.
    tests_token = case.meta and case.meta.phase.data.parameter == "Authorization"
    is_led = next(calls) % 4 > 0 and not tests_token

    if is_led and re.fullmatch("[0-9a-f]{16}", str(parameters.get("id"))):
        if parameters["id"] not in owners:
            parameters["id"] = new_match(game, path)
        if case.meta and case.meta.generation.mode.is_positive:
            for condition in ("If-Match", "Idempotency-Key"):
                case.headers.pop(condition, None)
    if is_led and "token" in parameters:
        id = new_match(game, path)
        parameters["token"] = post(f"/v1/{game}/matches/{id}/share", owners[id])["token"]
    # The run must not suspend or remove its own account.
    if parameters.get("username") == "tester" and case.method != "GET":
        parameters["username"] = "ana"

    # A training is its guest's, even when a player starts it.
    owner = owners.get(str(parameters.get("id")), TESTER)
    if case.headers.get("Authorization") == TESTER != owner and not tests_token and "/admin/" not in path:
        case.headers["Authorization"] = owner


@schemathesis.hook
def after_call(context, case, response):
    if response.status_code == 201 and case.operation.path.endswith("/matches"):
        remember(response.json())
